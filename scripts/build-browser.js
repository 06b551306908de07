// Builds Tactum's entry points for users' own pages, into dist/browser/. The result is modules
// that name no other kind of file, so that it works in any bundler, in none, and from any origin.
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { selfContained, WITHOUT_NODE } from './self-contained.js';
import './shared.js';

const SCENE_LIST = resolve('src/scenes/index.ts');
const LOOP = resolve('src/runtime/browser/loop-worker.ts');

/** Each built-in scene's name and file. */
const SCENES = [
  ...readFileSync(SCENE_LIST, 'utf8').matchAll(/(\w+): \(\) => import\('(.+)'\)/g),
].map(([, name, file]) => [name, resolve(dirname(SCENE_LIST), file)]);

const COMMON = {
  bundle: true,
  minify: true,
  target: 'es2022',
  charset: 'utf8',
  logLevel: 'warning',
  define: WITHOUT_NODE,
};

/** A worker runs at most one built-in scene, whose script goes first and leaves it in a global. */
const sceneFromGlobal = {
  name: 'scene-from-global',
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /^\.\// }, ({ importer, kind }) => {
      if (importer !== SCENE_LIST || kind !== 'dynamic-import') return undefined;
      return { path: 'scene', namespace: 'global' };
    });
    onLoad({ filter: /./, namespace: 'global' }, () => ({
      contents: 'export default builtInScene.default',
    }));
  },
};

async function scriptOf(file) {
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: [file],
    write: false,
    globalName: file === LOOP ? undefined : 'builtInScene',
    plugins: [sceneFromGlobal, selfContained],
  });
  return outputFiles[0].text;
}

/** The module that src/runtime/browser/worker-code.d.ts declares. */
const workerCode = {
  name: 'worker-code',
  setup({ onLoad, onResolve }) {
    const files = new Map([['loop', LOOP], ...SCENES].map(([id, file]) => [`${id}-worker`, file]));
    const loader = (name) => `async () => (await import('tactum:${name}-worker')).default`;
    const index = `export const loopCode = ${loader('loop')};
      const scenes = { ${SCENES.map(([name]) => `${name}: ${loader(name)}`)} };
      export const sceneCode = (name) => scenes[name]();`;
    onResolve({ filter: /^tactum:/ }, ({ path }) => ({ path: path.slice(7), namespace: 'tactum' }));
    onLoad({ filter: /./, namespace: 'tactum' }, async ({ path }) => {
      if (path === 'worker-code') return { contents: index };
      return { contents: await scriptOf(files.get(path)), loader: 'text' };
    });
  },
};

await build({
  ...COMMON,
  entryPoints: {
    tactum: 'src/index.ts',
    touch: 'src/touch/index.ts',
    world2d: 'src/world2d/index.ts',
    run: 'src/runtime/browser/index.ts',
  },
  outdir: 'dist/browser',
  chunkNames: 'parts/[name]-[hash]',
  format: 'esm',
  splitting: true,
  plugins: [workerCode, selfContained],
});
