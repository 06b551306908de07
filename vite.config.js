import { defineConfig } from 'vite';
import { arduinoLibrary } from './scripts/arduino-library.js';
import { languageService } from './scripts/editor/plugin.js';
import { manual } from './scripts/manual/plugin.js';
import { withFilesInside } from './scripts/self-contained.js';
import { withoutView } from './scripts/without-view.js';

/** Box2D's script names Node's modules, in a branch that a browser never takes. */
function onLog(level, log, report) {
  if (!/externalized.*box2d-wasm/.test(log.message)) report(level, log);
}

const rolldownOptions = { onLog, checks: { pluginTimings: false } };

/** The sandbox gets its code as the text of one script, so it can load no further part. */
function sandboxInOneFile() {
  let isSandbox = false;
  return {
    name: 'sandbox-in-one-file',
    enforce: 'pre',
    options: ({ input }) => void (isSandbox = /sandbox.inside/.test(String(input))),
    transform(code, file) {
      if (!isSandbox || !/Box2D\.simd\.js$|world2d.load\.ts$/.test(file)) return undefined;
      return withFilesInside(code, file).replaceAll('import.meta.url', '""');
    },
    outputOptions: (options) => (isSandbox ? { ...options, codeSplitting: false } : undefined),
  };
}

export default defineConfig({
  root: 'src/app',
  // Relative addresses, so that the page also works under a sub-path.
  base: './',
  logLevel: 'warn',
  plugins: [manual(), arduinoLibrary(), languageService()],
  worker: {
    format: 'es',
    plugins: () => [
      { name: 'without-view', enforce: 'pre', transform: withoutView },
      sandboxInOneFile(),
      languageService(),
    ],
    rolldownOptions,
  },
  build: {
    outDir: '../../dist/page',
    emptyOutDir: true,
    target: 'es2022',
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 800,
    rolldownOptions,
  },
});
