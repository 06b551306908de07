/**
 * The force loop in Chromium, while the page draws and records. `npm run bench -- browser-loop`
 * plays each game, a user's scene in the sandbox, and both kinds of scene on a Hapkit's twin.
 * To run some of them, give this script a part of their names.
 */
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import type { Browser, Page } from 'playwright-core';
import { launchChromium, startServer } from '../test/support/launch.ts';
import { report } from './report.ts';
import { quantile } from './spheres-pile.ts';

const WARM_UP_MS = 3000;
const MEASURED_MS = 15_000;

interface Case {
  readonly name: string;
  readonly query?: string;
  /** A user's scene, from the top of the project. */
  readonly file?: string;
  readonly onBoard?: boolean;
}

const STACK = '?scene=stack&lives=0';
const CASES: readonly Case[] = [
  { name: 'stack', query: STACK },
  ...['race', 'spheres', 'touch', 'maze', 'ball'].map((name) => ({
    name,
    query: `?scene=${name}`,
  })),
  { name: '2,000 spheres', query: '?scene=spheres&count=2000&boxSize=20' },
  { name: "a user's scene", file: 'examples/10-seesaw.ts' },
  { name: 'stack on a board', query: STACK, onBoard: true },
  { name: "a user's scene on a board", file: 'examples/04-paddle-ball.ts', onBoard: true },
];

const pathOf = (file: string): string => fileURLToPath(new URL(`../${file}`, import.meta.url));

function bundle(contents: string): string {
  const stdin = { contents, resolveDir: pathOf('') };
  return buildSync({ stdin, bundle: true, write: false }).outputFiles[0].text;
}

/** `stamp` notes the time, and `takeStamps` gives those since its last call. */
const STAMPS = `
  const stamps = new Float64Array(100_000);
  let count = 0;
  const stamp = () => void (stamps[count++ % stamps.length] = performance.now());
  self.takeStamps = () => [[...stamps.subarray(0, count)], (count = 0)][0];`;

/** Paced as the engine is, in the same page at the same time, so the same things hold up both. */
const EMPTY_LOOP = `
  import { Pacer } from './src/runtime/loop/pacer.ts';
  ${STAMPS}
  new Pacer((ticksDue) => ticksDue === 1 && stamp()).start();`;

/** The firmware's twin behind a mock of Web Serial. Both run on the engine's thread, and cost it time. */
const BOARD = `
  import { injectCalibratedBoard } from './test/support/injected-board.ts';
  import { REAL_CLOCK } from './src/devices/transport/link.ts';
  ${STAMPS}
  // The mock would poll with a timer, which a real port does not, and which delays the loop.
  const cell = new Int32Array(new SharedArrayBuffer(4));
  REAL_CLOCK.sleep = (ms) => Atomics.waitAsync(cell, 0, 0, ms).value;
  injectCalibratedBoard();
  const { write } = WritableStreamDefaultWriter.prototype;
  WritableStreamDefaultWriter.prototype.write = function (bytes) {
    stamp();
    return write.call(this, bytes);
  };`;

/** The spheres' world can fall behind its scene's steps, so its own clock is the one that counts. */
const WATCH_FRAMES = `
  window.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      this.addEventListener('message', ({ data }) => {
        if (data.type !== 'frame') return;
        const { clockMs, steps, armed, snapshot } = data;
        const longestGapMs = Math.max(window.loop?.longestGapMs ?? 0, data.longestGapMs);
        const simulatedMs = location.search.includes('spheres') ? 1000 * snapshot?.time : steps;
        window.loop = { clockMs, simulatedMs, armed, longestGapMs };
      });
    }
  };`;
const TAKE_LOOP = '[{ ...loop }, (loop.longestGapMs = 0)][0]';

type Loop = Record<'clockMs' | 'simulatedMs' | 'longestGapMs', number> & { armed: boolean };

const press = (page: Page, name: string): Promise<void> =>
  page.getByRole('button', { name }).first().click();

async function plugInBoard(page: Page): Promise<void> {
  await page.route('**/assets/engine-worker-*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${bundle(BOARD)}\n${await response.text()}` });
  });
  const headers = { 'Cross-Origin-Embedder-Policy': 'require-corp' };
  await page.route('**/empty-loop.js', (route) =>
    route.fulfill({ body: bundle(EMPTY_LOOP), headers, contentType: 'text/javascript' }),
  );
}

/** A simulated person follows the dialog. */
async function setZero(page: Page): Promise<void> {
  await press(page, 'Set zero');
  const prompt = page.locator('form[data-prompt]');
  const close = page.getByRole('dialog').getByRole('button', { name: 'Close' });
  for (;;) {
    await prompt.or(close).waitFor();
    if (await close.isVisible()) return close.click();
    const id = await prompt.getAttribute('data-prompt');
    await workerOf(page, 'engine-worker').evaluate(`person.respond('${id}')`);
    await page.keyboard.press('Enter');
    await page.locator(`form[data-prompt=${id}]`).waitFor({ state: 'detached' });
  }
}

function workerOf(page: Page, name: string): ReturnType<Page['workers']>[number] {
  return page.workers().filter((worker) => worker.url().includes(name))[0];
}

/** The median, the 99th percentile and the longest, ms. */
function gapsOf(stamps: readonly number[]): number[] {
  const gaps = stamps.slice(1).map((stamp, at) => stamp - stamps[at]);
  return [quantile(gaps, 0.5), quantile(gaps, 0.99), Math.max(...gaps)];
}

async function measure(page: Page, { name, onBoard }: Case): Promise<void> {
  const stampers = onBoard ? ['engine-worker', 'empty-loop'] : [];
  const takeStamps = (): Promise<number[][]> =>
    Promise.all(stampers.map((each) => workerOf(page, each).evaluate<number[]>('takeStamps()')));
  await takeStamps();
  const start = await page.evaluate<Loop>(TAKE_LOOP);
  await page.waitForTimeout(MEASURED_MS);
  const end = await page.evaluate<Loop>(TAKE_LOOP);
  const [feels, empty] = (await takeStamps()).map(gapsOf);
  await page.getByRole('button', { name: 'End recording' }).waitFor();
  if (!end.armed) throw new Error(`the force of ${name} was cut`);
  report({
    name: `${name}: simulated time over real time`,
    value: (100 * (end.simulatedMs - start.simulatedMs)) / (end.clockMs - start.clockMs),
    unit: '%',
    atLeast: 99.5,
    detail: `the longest gap was ${end.longestGapMs.toFixed(1)} ms`,
  });
  if (!onBoard) return;
  const shown = (gaps: number[]): string => gaps.map((ms) => ms.toFixed(2)).join(', ');
  report({
    name: `${name}: the 99th-percentile gap between Feels, over an empty loop's`,
    value: feels[1] / empty[1],
    atMost: 1.5,
    detail: `median, 99th and longest: ${shown(feels)} ms, against ${shown(empty)} ms`,
  });
}

async function play(browser: Browser, played: Case): Promise<void> {
  const { query = '', file, onBoard } = played;
  const server = await startServer(...(file ? [pathOf(file)] : []));
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  try {
    await page.addInitScript(WATCH_FRAMES);
    if (onBoard) await plugInBoard(page);
    await page.goto(server.url + query);
    if (onBoard) {
      await setZero(page);
      await page.evaluate('void (window.empty = new Worker("empty-loop.js"))');
    }
    await press(page, 'Play with force');
    if (!onBoard) await press(page, 'Autopilot');
    await press(page, 'Record');
    await page.waitForTimeout(WARM_UP_MS);
    await measure(page, played);
  } finally {
    await page.close();
    await server.stop();
  }
}

const [filter = ''] = process.argv.slice(2);
const browser = await launchChromium();
try {
  console.log(`Chromium ${browser.version()}`);
  for (const played of CASES) if (played.name.includes(filter)) await play(browser, played);
} finally {
  await browser.close();
}
