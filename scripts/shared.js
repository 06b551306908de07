import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** Holds the hash of what dist/ was built from. */
export const STAMP = 'dist/.built-from';

/** Runs a command with its output on standard error, and ends this process if it fails. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { stdio: ['inherit', 2, 2], ...options });
  if (error) console.error(`cannot run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

export function runNode(...args) {
  run(process.execPath, args);
}

export function holds(stamp, hash) {
  return existsSync(stamp) && readFileSync(stamp, 'utf8') === hash;
}

export function hashOf(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

export function sourceHash() {
  const sources = ['src', 'kernel', 'examples', 'docs', 'firmware', 'scripts']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => !file.endsWith('.test.ts') && statSync(file).isFile());
  const settings = ['package.json', 'tsconfig.json', 'tsconfig.build.json', 'vite.config.js'];
  settings.push('package-lock.json');
  // The page's Help shows these too, since the manual links to them.
  const texts = readdirSync('.').filter((file) => file.endsWith('.md'));
  return hashOf([...settings, ...[...sources, ...texts].sort()]);
}
