// Makes code that names no other kind of file, for users' own pages and for the sandbox.
import { readFileSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { withoutView } from './without-view.js';

const TYPES = { '.wasm': 'application/wasm', '.hex': 'text/plain' };

/** For esbuild's `define`. */
export const WITHOUT_NODE = { process: 'undefined', 'import.meta.url': '""' };

/** Puts WebAssembly and the firmware image into the code of the file at `path`. */
export function withFilesInside(code, path) {
  return code.replace(/new URL\(['"]([^'"]+)['"], ?import\.meta\.url\)/g, (call, file, at) => {
    // A doc comment may show such a call.
    if (/^\s*\/?\*/.test(code.slice(code.lastIndexOf('\n', at), at))) return call;
    const type = TYPES[extname(file)];
    if (!type) throw new Error(`${path} names ${file}, which cannot go into a module`);
    const bytes = readFileSync(resolve(dirname(path), file), 'base64');
    return `new URL('data:${type};base64,${bytes}')`;
  });
}

/** An esbuild plugin that does so, and takes out what only Node can load. */
export const selfContained = {
  name: 'self-contained',
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /^(fs|path)$/ }, ({ path }) => ({ path, namespace: 'node' }));
    onLoad({ filter: /./, namespace: 'node' }, () => ({ contents: '' }));
    onLoad({ filter: /\.ts$|Box2D\.simd\.js$/, namespace: 'file' }, ({ path }) => ({
      loader: extname(path).slice(1),
      contents: withFilesInside(withoutView(readFileSync(path, 'utf8'), path), path).replace(
        /import\(\/\* @vite-ignore \*\/ \w+\)/g,
        "Promise.reject(Error('it needs Node'))",
      ),
    }));
  },
};
