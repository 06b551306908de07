// The quick check: the types, the lint and the format, and the unit tests nearest to what has changed.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import './shared.js';

const CACHE = 'node_modules/.cache';
const UNIT_TEST = /^(src\/.*|test\/[^/]*)\.test\.ts$/;

/** These take a few seconds, and everything rests on them. */
const ALWAYS_TESTED = /^src\/(core|io)\//;
const MOST_NEAR_TESTS = 8;

function git(...args) {
  return execFileSync('git', args, { encoding: 'utf8', stdio: 'pipe' })
    .split(/[\0\n]/)
    .filter(Boolean);
}

/** Where this work left the main branch. */
function base() {
  for (const branch of ['origin/main', 'main']) {
    try {
      return git('merge-base', 'HEAD', branch)[0];
    } catch {
      // There is no such branch here.
    }
  }
  return 'HEAD';
}

/** Changed tests, then those that import a changed file, then those in the folder of one. */
function testsNear(changed, tests) {
  const folders = new Set(changed.map(posix.dirname));
  const importsChange = (test) =>
    [...readFileSync(test, 'utf8').matchAll(/from '(\.[^']+)'/g)].some(([, path]) =>
      changed.includes(posix.join(posix.dirname(test), path)),
    );
  const isBeside = (test) => test.startsWith('src/') && folders.has(posix.dirname(test));
  const ranks = [(test) => changed.includes(test), importsChange, isBeside];
  return [...new Set(ranks.flatMap((isNear) => tests.filter(isNear)))];
}

/** Resolves with whether it passed. Its output is shown only if it did not. */
function step(name, program, args) {
  const startMs = performance.now();
  const child = spawn(process.execPath, [`node_modules/${program}`, ...args]);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  return new Promise((resolve) => {
    child.on('close', (code) => {
      const seconds = Math.round((performance.now() - startMs) / 1000);
      console.log(code === 0 ? `ok    ${name}, ${seconds} s` : `FAIL  ${name}\n${output}`);
      resolve(code === 0);
    });
  });
}

const untracked = git('ls-files', '-z', '--others', '--exclude-standard');
const edited = git('diff', '-z', '--name-only', process.argv[2] ?? base(), '--');
const changed = [...edited, ...untracked].filter(existsSync);
const tests = [...git('ls-files', '-z'), ...untracked].filter(
  (file) => UNIT_TEST.test(file) && existsSync(file),
);
const near = testsNear(changed, tests);
// A test that starts the built program would need a new build first.
const quick = near
  .filter((test) => !/\b(scratchCli|MAIN)\b/.test(readFileSync(test, 'utf8')))
  .slice(0, MOST_NEAR_TESTS);
const chosen = tests.filter((test) => ALWAYS_TESTED.test(test) || quick.includes(test));

const types = () =>
  step('types', 'typescript/bin/tsc', [
    '--incremental',
    ...['--tsBuildInfoFile', `${CACHE}/tsc.tsbuildinfo`],
  ]);
const format = () => step('format', 'oxfmt/bin/oxfmt', ['--check']);
const lint = () => step('lint', 'oxlint/bin/oxlint', []);
const unit = () =>
  step(`${chosen.length} files of unit tests`, 'vitest/vitest.mjs', [
    ...['run', '--project=unit'],
    ...chosen,
  ]);

const lanes = [
  async () => [await types(), await lint()],
  async () => [await format(), await unit()],
];
const passed = (await Promise.all(lanes.map((lane) => lane()))).flat().every(Boolean);
const left = near.filter((test) => !chosen.includes(test));
if (left.length > 0)
  console.log(`Also near this change, and not run: npm test -- ${left.join(' ')}`);
process.exitCode = passed ? 0 : 1;
