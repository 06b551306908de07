// Serves the page from its source, and reloads it when a file is saved.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { createServer, normalizePath } from 'vite';
import { selfContained, WITHOUT_NODE } from './self-contained.js';
import { runNode } from './shared.js';

const KERNEL = normalizePath(resolve('kernel'));
const BUNDLED = '/@bundled/';

/**
 * The sandbox has no network, so it gets its runtime as the text of one script. A build makes that
 * of a `?worker&url` import, whereas Vite's dev server would give a module with imports.
 */
function bundledWorkers() {
  const entries = [];
  const inputs = new Set();
  return {
    name: 'tactum-bundled-workers',
    enforce: 'pre',
    load(id) {
      const [file, query] = id.split('?');
      if (query !== 'worker&url') return undefined;
      if (!entries.includes(file)) entries.push(file);
      return `export default '${BUNDLED}${entries.indexOf(file)}';`;
    },
    configureServer({ middlewares, watcher, ws, config }) {
      middlewares.use(BUNDLED, (request, response, next) => {
        const entry = entries[Number(request.url.slice(1))];
        if (!entry) return next();
        const options = { bundle: true, write: false, metafile: true, target: 'es2022' };
        const define = { ...config.define, ...WITHOUT_NODE };
        build({ ...options, entryPoints: [entry], define, plugins: [selfContained] }).then(
          (built) => {
            for (const file of Object.keys(built.metafile.inputs)) inputs.add(resolve(file));
            watcher.add([...inputs]);
            response.setHeader('Content-Type', 'text/javascript').end(built.outputFiles[0].text);
          },
          next,
        );
      });
      watcher.on('change', (file) => inputs.has(resolve(file)) && ws.send({ type: 'full-reload' }));
    },
  };
}

function kernel() {
  return {
    name: 'tactum-kernel',
    configureServer({ watcher, ws }) {
      watcher.add(KERNEL).on('change', (file) => {
        if (!normalizePath(file).startsWith(KERNEL)) return;
        const { status } = spawnSync(process.execPath, ['scripts/build-kernel.js'], {
          stdio: 'inherit',
        });
        if (status === 0) ws.send({ type: 'full-reload' });
      });
    },
  };
}

const { port } = parseArgs({ options: { port: { type: 'string' } } }).values;
const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isNewer = (name) => changedAt(`kernel/${name}`) > changedAt('dist/spheres.wasm');
if (readdirSync('kernel').some(isNewer)) runNode('scripts/build-kernel.js');
const server = await createServer({
  configFile: 'vite.config.js',
  logLevel: 'info',
  clearScreen: false,
  plugins: [bundledWorkers(), kernel()],
  // Vite does not look inside workers. A package that it found only later would reload the page.
  optimizeDeps: { entries: ['index.html', '**/*-worker.ts', '../runtime/browser/*-worker.ts'] },
  server: {
    host: '127.0.0.1',
    port: port === undefined ? undefined : Number(port),
    // As in `tactum serve`, these give the page the SharedArrayBuffer with which its loop sleeps.
    headers: {
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    },
  },
});
await server.listen();
server.printUrls();
