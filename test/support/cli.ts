import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeEach } from 'vitest';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));
export const MAIN = join(ROOT, 'dist/cli/main.js');

/** Removes what a failed test added to `folder`, or `new` and `export` would refuse its second try. */
export function undoFailedTries(folder) {
  beforeEach(({ task, onTestFailed }) => {
    if (task.concurrent) return;
    const kept = readdirSync(folder);
    onTestFailed(() => {
      const made = readdirSync(folder).filter((name) => !kept.includes(name));
      for (const name of made) rmSync(join(folder, name), { recursive: true, force: true });
    });
  });
}

/** The built program, in an empty folder that is removed after the file's tests. */
export function scratchCli() {
  const folder = mkdtempSync(join(tmpdir(), 'tactum-cli-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  undoFailedTries(folder);
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const write = (name, contents) => writeFileSync(join(folder, name), contents);
  /** `words` is split at its spaces, and `more` is not. */
  const tactum = (words, ...more) => {
    const args = [MAIN, ...words.split(' '), ...more];
    return spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8', timeout: 100_000 });
  };
  /** A `tactum run` that must succeed: its JSON, and its CSV as text and by column. */
  const run = (words, ...more) => {
    const { status, stdout, stderr } = tactum(`run --json --csv out.csv ${words}`, ...more);
    if (status !== 0) throw new Error(`exit ${status}: ${stderr}`);
    const text = read('out.csv');
    const [names, ...rows] = text
      .trimEnd()
      .split('\n')
      .map((line) => line.split(','));
    const csv = Object.fromEntries(names.map((name, at) => [name, rows.map((row) => +row[at])]));
    return { json: JSON.parse(stdout), csv, text, stderr };
  };
  return { folder, read, write, tactum, run };
}
