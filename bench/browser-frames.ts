/**
 * Pictures a second in Chromium with no GPU, over an empty page's frames, while the autopilot plays
 * with the force on. `browser-frames.ts race` measures one scene.
 */
import type { Page } from 'playwright-core';
import { SCENE_NAMES } from '../src/scenes/index.ts';
import { launchChromium, startServer } from '../test/support/launch.ts';
import { report } from './report.ts';

interface Case {
  readonly name: string;
  readonly query: string;
  readonly atLeast: number;
  /** The time that it has to find its resolution, and the time that is measured, ms. */
  readonly timesMs: readonly [number, number];
}

const HEAVY_MS = [3000, 5000] as const;
const LIGHT_MS = [700, 2300] as const;

const CASES: Case[] = [
  ...SCENE_NAMES.map((name) => {
    const is3d = name === 'spheres' || name === 'touch';
    const timesMs = is3d || name === 'race' ? HEAVY_MS : LIGHT_MS;
    return { name, query: `scene=${name}`, atLeast: is3d ? 0.5 : 0.9, timesMs };
  }),
  {
    name: '2,000 spheres',
    query: 'scene=spheres&count=2000&boxSize=20',
    atLeast: 0.25,
    timesMs: HEAVY_MS,
  },
];

/**
 * A picture counts if something was painted on a canvas of the stage in an animation frame, and the
 * armed world had moved on since the last one. The autopilot of `touch` often stands still, and then
 * there is nothing to draw. So `stillMs` counts the time in which its cursor has not moved by 0.02 mm,
 * which is a seventh of a pixel. `sharpness` is that of the coarsest canvas on the stage.
 */
const COUNT_PICTURES = `{
  const counts = { pictures: 0, stillMs: 0 };
  let [frame, shown, isPainted, lastMs] = [undefined, undefined, false, 0];
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener('message', ({ data }) => {
        if (data.type === 'frame' && data.armed) frame = data;
      });
    }
  };
  const watch = ({ prototype }, name) => {
    const paint = prototype[name];
    prototype[name] = function (...args) {
      isPainted ||= this.canvas.closest('.picture') !== null;
      return paint.apply(this, args);
    };
  };
  watch(CanvasRenderingContext2D, 'fill');
  watch(CanvasRenderingContext2D, 'fillRect');
  watch(WebGL2RenderingContext, 'drawElements');
  // The balls of spheres are painted apart, at a resolution of their own.
  let apart;
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...args) {
    apart = this.canvas;
    putImageData.apply(this, args);
  };
  const standsStill = (now = [], before = []) =>
    Math.hypot(...[0, 1, 2].map((axis) => now[axis] - before[axis])) < 2e-5;
  const count = (nowMs) => {
    requestAnimationFrame(count);
    if (isPainted && frame !== shown) [shown, counts.pictures] = [frame, counts.pictures + 1];
    else if (frame !== shown && standsStill(frame.snapshot?.proxy, shown?.snapshot?.proxy)) {
      counts.stillMs += nowMs - lastMs;
    }
    [isPainted, lastMs] = [false, nowMs];
  };
  requestAnimationFrame(count);
  window.readCounts = () => {
    const canvases = [...document.querySelectorAll('.picture > canvas')];
    const sharpness = Math.min(...canvases.map(({ width }) => Math.min(width, apart?.width ?? width))) / canvases[0].clientWidth;
    return { ...counts, lateTicks: frame.lateTicks, sharpness, ms: performance.now() };
  };
}`;

/** One pixel changes in each frame, so that there is a frame to present. */
const EMPTY_PAGE = `<div class="picture"><canvas width="1" height="1"></canvas></div><script>
  const pen = document.querySelector('canvas').getContext('2d');
  let pictures = 0;
  const draw = () => {
    requestAnimationFrame(draw);
    pen.fillStyle = pictures++ % 2 ? 'black' : 'white';
    pen.fillRect(0, 0, 1, 1);
  };
  draw();
  window.readCounts = () => ({ pictures, stillMs: 0, ms: performance.now() });
</script>`;

type Counts = Record<'pictures' | 'stillMs' | 'lateTicks' | 'sharpness' | 'ms', number>;
type Measured = Record<'rate' | 'stillShare' | 'sharpness' | 'lateTicks', number>;

/** The rate is that of the pictures painted, or of the frames that Chromium presented if that is lower. */
async function measure(page: Page, [settlingMs, measuredMs]: Case['timesMs']): Promise<Measured> {
  await page.waitForTimeout(settlingMs);
  await browser.startTracing(page, {
    categories: ['-*', 'disabled-by-default-devtools.timeline.frame'],
  });
  const start = await page.evaluate<Counts>('readCounts()');
  await page.waitForTimeout(measuredMs);
  const end = await page.evaluate<Counts>('readCounts()');
  const trace = JSON.parse(String(await browser.stopTracing())) as {
    traceEvents: { name: string; ts: number }[];
  };
  await page.close();
  const timesUs = trace.traceEvents.filter(({ name }) => name === 'DrawFrame').map(({ ts }) => ts);
  const presented = (1e6 * (timesUs.length - 1)) / (Math.max(...timesUs) - Math.min(...timesUs));
  const painted = (1000 * (end.pictures - start.pictures)) / (end.ms - start.ms);
  const stillShare = (end.stillMs - start.stillMs) / (end.ms - start.ms);
  const rate = Math.min(painted, presented) / (1 - stillShare);
  return { rate, stillShare, sharpness: end.sharpness, lateTicks: end.lateTicks - start.lateTicks };
}

const [wanted] = process.argv.slice(2);
const cases = CASES.filter(({ name }) => !wanted || name.split(' ').includes(wanted));
if (cases.length === 0) {
  console.error(`No scene is named "${wanted}". Choose from: ${SCENE_NAMES.join(', ')}`);
  process.exit(2);
}

const server = await startServer();
const browser = await launchChromium();
try {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  const emptyPage = await context.newPage();
  await emptyPage.setContent(EMPTY_PAGE);
  const empty = await measure(emptyPage, LIGHT_MS);
  for (const { name, query, atLeast, timesMs } of cases) {
    const page = await context.newPage();
    await page.addInitScript(COUNT_PICTURES);
    await page.goto(`${server.url}?${query}&seed=1`);
    await page.getByRole('button', { name: 'Play with force' }).click();
    await page.getByRole('button', { name: 'Autopilot' }).click();
    const { rate, stillShare, sharpness, lateTicks } = await measure(page, timesMs);
    report({
      name: `pictures a second of ${name}, over an empty page's`,
      value: rate / empty.rate,
      atLeast,
      detail:
        `${rate.toFixed(1)} and ${empty.rate.toFixed(1)}, at ${Math.round(100 * sharpness)}% ` +
        `of full resolution, with ${lateTicks} late ticks` +
        (stillShare > 0
          ? `, leaving out the ${Math.round(100 * stillShare)}% of the time that it stood still`
          : ''),
    });
  }
} finally {
  await browser.close();
  await server.stop();
}
