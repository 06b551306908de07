/**
 * The game's loop in Chromium, against an empty loop with the same pacer. The two run at the same
 * time in the same page, so whatever else the computer does holds up both.
 */
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { launchChromium, startServer } from '../test/support/launch.ts';
import { report } from './report.ts';

const WARM_UP_MS = 4000;
const MEASURED_MS = 15_000;

const EMPTY_LOOP = `
  import { Pacer } from './pacer.ts';
  let ticks = 0;
  new Pacer(() => ticks++).start();
  onmessage = () => postMessage({ ticks, clockMs: performance.now() });`;

/** Keeps the newest count of each loop in `window.loops`. */
const WATCH_LOOPS = `
  window.loops = {};
  window.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      this.addEventListener('message', ({ data: { ticks, clockMs } }) => {
        if (clockMs) loops[options.name ?? 'game'] = { ticks, clockMs };
      });
    }
  };
  const empty = new Worker('empty-loop.js', { name: 'empty' });
  setInterval(() => empty.postMessage(0), 100);`;

type Loops = Record<'game' | 'empty', { ticks: number; clockMs: number }>;

const resolveDir = fileURLToPath(new URL('../src/runtime/loop', import.meta.url));
const stdin = { contents: EMPTY_LOOP, resolveDir };
const [{ text: body }] = buildSync({ stdin, bundle: true, write: false }).outputFiles;
const tenBlocks = Array.from({ length: 10 }, (_, index) => {
  return { x: 0.6 * ((index % 5) - 2), y: 0.3 + 0.6 * Math.floor(index / 5) };
});

const server = await startServer();
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const headers = { 'Cross-Origin-Embedder-Policy': 'require-corp' };
  await page.route('**/empty-loop.js', (route) =>
    route.fulfill({ body, headers, contentType: 'text/javascript' }),
  );
  await page.addInitScript(WATCH_LOOPS);
  await page.goto(`${server.url}?seed=1&lives=0&blocks=${JSON.stringify(tenBlocks)}`);
  await page.getByRole('button', { name: 'Play with force' }).click();
  await page.getByRole('button', { name: 'Autopilot' }).click();
  await page.waitForTimeout(WARM_UP_MS);
  const start = await page.evaluate<Loops>('loops');
  await page.waitForTimeout(MEASURED_MS);
  const end = await page.evaluate<Loops>('loops');
  const [game, empty] = (['game', 'empty'] as const).map((loop) => {
    return (
      (1000 * (end[loop].ticks - start[loop].ticks)) / (end[loop].clockMs - start[loop].clockMs)
    );
  });
  report({
    name: "the game's loop rate against an empty loop's",
    value: (100 * game) / empty,
    unit: '%',
    atLeast: 97,
    detail: `${game.toFixed(0)} and ${empty.toFixed(0)} Hz in Chromium ${browser.version()}`,
  });
} finally {
  await browser.close();
  await server.stop();
}
