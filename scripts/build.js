// Builds the program into dist/, the page into dist/page/, and the library for pages into dist/browser/.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { holds, runNode, sourceHash, STAMP } from './shared.js';

// npm runs `prepare` twice when it installs from git.
if (process.argv.includes('--if-changed') && holds(STAMP, sourceHash())) process.exit();

rmSync('dist', { recursive: true, force: true });
// `npm run typecheck` checks the types. A build only emits, which is quicker. No other step reads
// what it emits, so it runs beside them.
const emit = ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json', '--noCheck'];
const compiler = spawn(process.execPath, emit, { stdio: ['ignore', 2, 2] });
process.on('exit', () => compiler.kill());
runNode('scripts/build-kernel.js');
runNode('scripts/build-browser.js');
runNode('scripts/build-packages.js');
runNode('node_modules/vite/bin/vite.js', 'build');
const [status] = await once(compiler, 'exit');
if (status !== 0) process.exit(status ?? 1);
chmodSync('dist/cli/main.js', 0o755);
writeFileSync(STAMP, sourceHash());
