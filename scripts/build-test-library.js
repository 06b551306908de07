// Builds the Arduino library as WebAssembly, for the tests. Given a file, it writes there instead.
// The result is committed, so that the tests in virtual time need no compiler.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from './shared.js';

const LIBRARY = 'firmware/Tactum/src';
const BENCH = 'test/support/library';
const FLAGS = [
  '--target=wasm32-wasi',
  '-std=gnu++11',
  '-O2',
  '-fno-exceptions',
  '-fno-rtti',
  '-nostdinc++',
  '-isystem/usr/include/wasm32-wasi',
  '-Wall',
  '-Wextra',
  '-Werror',
  `-I${LIBRARY}`,
  `-I${BENCH}`,
];

const [output = join(BENCH, 'compiled.ts')] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'tactum-library-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

const sourcesIn = (from) => readdirSync(from).filter((file) => file.endsWith('.cpp'));
const sources = [
  ...sourcesIn(join(LIBRARY, 'tactum')).map((file) => `tactum/${file}`),
  ...sourcesIn(BENCH),
].sort();
const [unit, object, built] = ['cpp', 'o', 'wasm'].map((kind) => join(folder, `library.${kind}`));
writeFileSync(unit, sources.map((file) => `#include "${file}"\n`).join(''));
run('clang++', [...FLAGS, '-c', '-o', object, unit]);
// Linking through clang would also run any wasm-opt on the path, and give other bytes.
run('wasm-ld', [
  '--no-entry',
  '--strip-all',
  '--export=__wasm_call_ctors',
  '-o',
  built,
  object,
  '/usr/lib/wasm32-wasi/libc.a',
]);
writeFileSync(
  output,
  `// Made by \`npm run firmware\`: the Arduino library and its bench, as WebAssembly in base 64.
export const COMPILED =
  '${readFileSync(built).toString('base64')}';
`,
);
