/**
 * Installs Tactum in an empty project, as a user would. That is slow, so only install.test.ts does
 * it. Other tests of the package are functions that it calls with the project's folder.
 */
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll } from 'vitest';
import { ROOT } from '../support/cli.ts';

const scratch = fs.mkdtempSync(join(tmpdir(), 'tactum-package-'));
const source = join(scratch, 'source');

// A git hook's variables, or those of `npm test`, would point these commands back at the checkout.
export const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => {
    return !/^(git_|npm_(package|lifecycle|config_local_prefix)|node_(env|path)$)/i.test(name);
  }),
);

/** Runs a command, and returns what it printed. `words` is split at its spaces. */
export async function run(cwd, words, ...more) {
  const [program, ...args] = words.split(' ');
  try {
    return (await promisify(execFile)(program, [...args, ...more], { cwd, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

export const ORIGINS = {
  // The install from git builds from nothing, so this one packs the build that is there.
  async tarball() {
    fs.cpSync(join(ROOT, 'dist'), join(source, 'dist'), { recursive: true });
    const manifest = JSON.parse(fs.readFileSync(join(source, 'package.json'), 'utf8'));
    fs.writeFileSync(join(source, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
    const printed = await run(source, 'npm pack --silent --pack-destination', scratch);
    return join(scratch, printed.trim().split('\n').at(-1));
  },
  git: () => `git+${pathToFileURL(source)}`,
};

/** Call it once, first. It copies the working tree, with all that is not yet committed. */
export function useSource() {
  beforeAll(async () => {
    const files = await run(ROOT, 'git ls-files -z --cached --others --exclude-standard');
    for (const file of files.split('\0')) {
      if (file && fs.existsSync(join(ROOT, file))) fs.cpSync(join(ROOT, file), join(source, file));
    }
    await run(source, 'git init --quiet');
    await run(source, 'git add --all');
    const settings = '-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false';
    await run(source, `git ${settings} commit --quiet --no-verify --message=test`);
  });

  afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));
}

/** Installs before the tests of the enclosing `describe`, and returns the project's folder. */
export function useInstallation(origin) {
  const project = join(scratch, origin);
  beforeAll(async () => {
    fs.mkdirSync(project);
    fs.writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "commonjs" }');
    const install = 'npm install --prefer-offline --no-audit --no-fund';
    await run(project, install, await ORIGINS[origin]());
  });
  return project;
}
