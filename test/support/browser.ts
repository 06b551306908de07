import { mkdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { waitEagerly } from './eager-waits.ts';
import { launchChromium, startServer } from './launch.ts';

export { launchChromium, startServer };

const SCREENSHOTS = fileURLToPath(new URL('../../test-results/', import.meta.url));

/**
 * Gives a file of tests the built page's `server`, and a `browser`. `open(query, options)` is
 * `openPage` on them. After each test its pages are closed, and must have had no problems.
 */
export function useSite() {
  const visits = [];
  const site = {
    /** The page that was opened last. */
    visit: undefined,
    async open(query = '', options = {}) {
      visits.push((site.visit = await openPage(site.browser, site.server.url + query, options)));
      return site.visit;
    },
  };
  beforeAll(async () => {
    [site.server, site.browser] = await Promise.all([startServer(), launchChromium()]);
  });
  afterAll(() => Promise.all([site.server?.stop(), site.browser?.close()]));
  afterEach(async () => {
    const ended = visits.splice(0);
    await Promise.all(ended.map((visit) => visit.close()));
    expect(ended.flatMap((visit) => visit.problems)).toEqual([]);
  });
  return site;
}

/** Opens any page in a fresh profile. `problems` collects errors, and requests to any other origin. */
export async function openOwnPage(browser, url, { before, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const page = await context.newPage();
  waitEagerly(page);
  const [problems, requests] = [[], []];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  context.on('request', (request) => {
    requests.push(request.url());
    const { origin, protocol } = new URL(request.url());
    if (!['data:', 'blob:'].includes(protocol) && origin !== new URL(url).origin)
      problems.push(request.url());
  });
  await before?.(page);
  await page.goto(url);
  return { page, problems, requests, close: () => context.close() };
}

/**
 * Opens the built-in page like that. `window.frame` is the host's newest frame, and `window.peaks`
 * the extremes of each column.
 */
export async function openPage(browser, url, { before, ...options } = {}) {
  const prepare = async (page) => {
    await page.addInitScript({ content: `(${WATCH_FRAMES})()` });
    await page.addInitScript({ content: FEWER_FRAMES });
    await page.addInitScript({ content: ROUGH_EDGES });
    await before?.(page);
  };
  const visit = await openOwnPage(browser, url, { ...options, before: prepare });
  await until(visit.page, () => window.frame?.ticks > 0);
  return visit;
}

/**
 * Drawing without a GPU would take most of the machine at 60 frames a second, so it gets about 15.
 * `window.hurryFrame()` lets the next one come at once, for a test that only waits for it.
 */
const FEWER_FRAMES = `{
  const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = window;
  const [held, waiting] = [new Map(), new Map()];
  const release = (draw, id) => {
    if (held.delete(id)) waiting.set(id, request((now) => (waiting.delete(id), draw(now))));
  };
  window.requestAnimationFrame = (draw) => {
    const id = setTimeout(() => release(draw, id), 50);
    held.set(id, draw);
    return id;
  };
  window.cancelAnimationFrame = (id) => (held.delete(id), cancel(waiting.get(id) ?? 0));
  window.hurryFrame = () => held.forEach(release);
}`;

/** Smooth edges take four samples of each pixel, which WebGL without a GPU works out one by one. */
const ROUGH_EDGES = `{
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, antialias: false });
  };
}`;

// As text, so that no compiler adds helpers that the page lacks.
const WATCH_FRAMES = `() => {
  let columns = [];
  window.peaks = {};
  window.values = {};
  const watch = (data) => {
    if (data.type === 'opened') columns = data.columns;
    if (data.type !== 'frame') return;
    window.frame = data;
    data.rows.forEach((value, at) => {
      const { name } = columns[at % columns.length];
      const { min = value, max = value } = window.peaks[name] ?? {};
      window.peaks[name] = { min: Math.min(min, value), max: Math.max(max, value) };
      window.values[name] = value;
    });
  };
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener('message', ({ data }) => watch(data));
    }
  };
  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      this.addEventListener('message', ({ data }) => watch(JSON.parse(data)));
    }
  };
}`;

/** Follows an address without loading the page again. */
export function goTo(page, address) {
  return page.evaluate((to) => {
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, address);
}

/** Waits for a condition in the page. Playwright's own wait needs eval, which the page forbids. */
export async function until(page, condition, argument?, timeoutMs = 30_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const result = await page.evaluate(condition, argument);
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`still not true: ${condition}`);
    await sleep(25);
  }
}

/** Saves a picture under test-results/, for a person to look at. In CI nobody does. */
export async function screenshot(page, name) {
  if (process.env.CI && !process.env.SCREENSHOTS) return;
  mkdirSync(SCREENSHOTS, { recursive: true });
  await page.screenshot({ path: `${SCREENSHOTS}${name}.png` });
}

/** Give it as `before`. The editor's type checker takes seconds of processor time at each start. */
export function withoutTypeChecker(page) {
  return page.addInitScript(() => {
    window.Worker = new Proxy(Worker, {
      construct(Real, [address, options], made) {
        const idle =
          /language/.test(String(address)) &&
          URL.createObjectURL(new Blob([], { type: 'text/javascript' }));
        return Reflect.construct(Real, [idle || address, options], made);
      },
    });
  });
}

/** Drags in a view's frame, between shares of its width. A frame gets the mouse a moment after a card has gone. */
export async function dragInFrame(page, from, to) {
  const { x, y, width, height } = await page.locator('.picture').boundingBox();
  const moveTo = (share, steps) => page.mouse.move(x + share * width, y + 0.55 * height, { steps });
  const hovered = page.frameLocator('.picture iframe').locator('.picture:hover');
  await expect.poll(() => moveTo(from, 1).then(() => hovered.count()), { timeout: 30_000 }).toBe(1);
  await page.mouse.down();
  await moveTo(to, 3);
}
