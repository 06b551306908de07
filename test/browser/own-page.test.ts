/** `tactum/run` in a user's page that has a strict policy, and gets the library from another origin. */
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { loadFirmware } from '../../src/devices/hapkit/flash/image.ts';
import { maths } from '../../src/index.ts';
import * as inNode from '../../src/runtime/node/index.ts';
import { SCENE_NAMES } from '../../src/scenes/index.ts';
import { bundle } from '../support/browser-devices.ts';
import { launchChromium, openOwnPage, screenshot, until } from '../support/browser.ts';
import { ROOT } from '../support/cli.ts';
import { serveFolder } from '../support/file-server.ts';
import { mathsSamples } from '../support/maths-samples.ts';
import { readAll } from '../support/recordings.ts';

const SOON = { timeout: 20_000 };
const folder = fs.mkdtempSync(join(tmpdir(), 'tactum-own-page-'));

let library, site, browser, visit;
beforeAll(async () => {
  library = await serveFolder(join(ROOT, 'dist/browser'), { 'Access-Control-Allow-Origin': '*' });
  site = await serveFolder(folder, {
    'Content-Security-Policy': `default-src 'self'; script-src 'self' ${library.url} 'wasm-unsafe-eval'; worker-src blob:; connect-src data:`,
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Embedder-Policy': 'require-corp',
  });
  const files = {
    'favicon.ico': '',
    'index.html': `<!doctype html><meta name="viewport" content="width=device-width">
      <script type="module" src="main.js"></script><h1>My page</h1>`,
    'main.js': `import * as tactum from '${library.url}tactum.js';
      import * as run from '${library.url}run.js';
      const spring = tactum.defineScene({
        controls: { handle: tactum.linearAxis({ travel: 0.05 }) },
        start: () => ({
          step({ handle }) {
            window.steps = (window.steps ?? 0) + 1;
            handle.spring({ at: 0.01, stiffness: 100 });
          },
        }),
      });
      Object.assign(window, { tactum, run, spring });`,
  };
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(join(folder, name), text);
  browser = await launchChromium();
});
afterAll(async () => {
  await browser.close();
  for (const server of [library, site]) server.stop();
  fs.rmSync(folder, { recursive: true });
});
afterEach(async () => {
  await visit.close();
  expect(visit.problems.filter((problem) => !problem.startsWith(library.url))).toEqual([]);
});

/** Opens the page with code at the top of its workers, and at the start of its window. */
async function open(inWorker = '', inWindow = '', options = {}) {
  const inject = `{
    const create = URL.createObjectURL;
    const code = ${JSON.stringify(bundle(inWorker))};
    URL.createObjectURL = (blob) => create(new Blob([code, blob], { type: blob.type }));
  }`;
  const before = (page) => page.addInitScript(bundle(inWindow) + inject);
  visit = await openOwnPage(browser, site.url, { before, ...options });
  return visit.page;
}

/** Starts `window.live` with a panel, and returns its worker. */
async function start(page, scene?, options?) {
  const started = page.waitForEvent('worker');
  await page.evaluate(
    async ([scene, options]) => {
      window.live = await window.run.startSimulation(scene ?? window.spring, options);
      window.run.showPanel(window.live);
    },
    [scene, options],
  );
  return started;
}

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const shows = (page, text) => page.getByText(text, { exact: typeof text === 'string' }).waitFor();

const hide = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);

/** Has the simulated person set the zero, by keyboard. */
async function setZero(page, worker) {
  await press(page, 'Set zero');
  for (const id of ['rail-left', 'hold-negative']) {
    await page.locator(`form[name=${id}]`).waitFor();
    await worker.evaluate((prompt) => self.person.respond(prompt), id);
    await page.keyboard.press('Enter');
  }
  await shows(page, /The zero is set/);
  await worker.evaluate(() => self.person.move('handle', 0));
  await page.keyboard.press('Enter');
  await shows(page, 'Ready');
  await page.locator('summary:focus').waitFor();
}

const BOARD = `import { injectUnchosenBoard } from './injected-board.ts'; injectUnchosenBoard();`;
const CHOOSER = 'navigator.serial.requestPort = async () => {};';

it('connects and zeroes a Hapkit, gives it a true force, and stops it', { retry: 0 }, async () => {
  const page = await open(BOARD, CHOOSER);
  // A game that keeps every key for itself, and listened first.
  await page.evaluate(() =>
    addEventListener('keydown', (event) => event.key === 'Escape' && event.stopPropagation(), true),
  );
  const worker = await start(page);
  await shows(page, 'Force off · Simulated');
  await worker.evaluate(() => void navigator.serial.requestPort());
  await press(page, 'Connect a board');
  await shows(page, 'Needs its zero');
  await screenshot(page, 'own-page-unzeroed');
  await setZero(page, worker);
  await shows(page, 'Force off');
  const drive = () => worker.evaluate(() => Math.abs(self.twin.kit.drive));
  expect(await drive()).toBe(0);

  const turnOn = async () => {
    await press(page, 'Turn force on');
    await expect.poll(drive, SOON).toBeGreaterThan(0.1);
  };
  const endsForce = async (way) => {
    await way();
    // So the loop's own watch for a silent page is not what ended it.
    expect(await page.evaluate(() => [window.live.armed, window.live.fault])).toEqual([
      false,
      undefined,
    ]);
    await expect.poll(drive, SOON).toBe(0);
  };
  await turnOn();
  const error = () =>
    worker.evaluate(() => {
      const { force, handle } = self.twin.kit;
      return Math.abs(force / (100 * (0.01 - handle.position)) - 1);
    });
  await expect.poll(error, SOON).toBeLessThan(0.05);
  expect(await page.evaluate(() => window.steps)).toBeGreaterThan(100);
  await endsForce(() => page.keyboard.down('Escape'));
  await page.keyboard.up('Escape');
  await endsForce(() => page.keyboard.press('Space'));
  await turnOn();
  await endsForce(() => press(page, 'Stop (Esc)'));
  await turnOn();
  await endsForce(() => hide(page, true));
  await endsForce(() => page.evaluate(() => window.live.arm()));
  await hide(page, false);

  await turnOn();
  await worker.evaluate(() => self.port.unplug());
  await shows(page, 'Lost; looking for it…');
  await shows(page, 'Force off');
  expect(await page.evaluate(() => window.live.fault)).toMatch(/disconnected/);
  await screenshot(page, 'own-page-lost');
});

const WHEEL = `import { MockWheel, inputReport } from './mock-wheel.ts';
  const wheel = (self.wheel = new MockWheel('G29'));
  Object.defineProperty(navigator, 'hid', {
    value: Object.assign(wheel.hid, { getDevices: async () => [wheel] }),
  });
  self.centre = () => wheel.dispatchEvent(
    Object.assign(new Event('inputreport'), { data: inputReport('G29', { counts: 32768 }) }));`;

it("ends a wheel's force on every way out", { retry: 0 }, async () => {
  const page = await open(WHEEL, WHEEL);
  await page.evaluate(() =>
    addEventListener('keydown', (event) => event.stopImmediatePropagation(), true),
  );
  const worker = await start(page, 'spring', { params: { position: 0.03 } });
  await until(page, () => window.live.real && window.wheel.opened);
  const level = () => worker.evaluate(() => Math.abs(self.wheel.level));
  await worker.evaluate(() => self.centre());
  for (const way of [
    () => page.keyboard.press('Escape'),
    () => page.evaluate(() => dispatchEvent(new Event('pagehide'))),
  ]) {
    await press(page, 'Turn force on');
    await expect.poll(level, SOON).toBeGreaterThan(10);
    await way();
    expect(await page.evaluate(() => window.live.armed)).toBe(false);
    await expect.poll(level, SOON).toBe(0);
  }
  // The window has a wheel object of its own, which it uses when the worker cannot.
  const stops = () => page.evaluate(() => window.wheel.sent.length);
  await expect.poll(stops).toBe(1);
  await worker.evaluate(() => void setTimeout(() => self.crash()));
  await shows(page, /The engine stopped/);
  await expect.poll(stops).toBe(2);
  visit.problems = visit.problems.filter((problem) => !problem.includes('crash'));
});

it('lends the devices to one simulation at a time, and leaves nothing behind', async () => {
  const page = await open(WHEEL);
  const session = await page.context().newCDPSession(page);
  const listeners = async () => {
    const { result } = await session.send('Runtime.evaluate', { expression: 'window' });
    const found = await session.send('DOMDebugger.getEventListeners', {
      objectId: result.objectId,
    });
    return found.listeners.map(({ type }) => type).filter((type) => /key|page|change/.test(type));
  };
  await start(page);
  await until(page, () => (window.first = window.live).real);
  const second = await start(page);
  await shows(page, /Another simulation in this page has the real devices/);
  expect(await second.evaluate(() => self.wheel.opened)).toBe(false);
  await page.evaluate(() => window.first.close());
  await until(page, () => window.live.real);
  expect(await listeners()).toContain('keydown');
  await page.evaluate(() => window.live.close());
  expect(await listeners()).toEqual([]);
  expect(await page.locator('tactum-panel').count()).toBe(0);
  await expect.poll(() => page.workers(), SOON).toEqual([]);
});

it('installs the firmware, and offers the other drivers, on a phone', async () => {
  const image = JSON.stringify([...(await loadFirmware())]);
  const code = `import { injectBoard } from './injected-board.ts';
    injectBoard(${image}); navigator.serial.requestPort();`;
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
  const page = await open(code, '', phone);
  await page.evaluate(() => (document.documentElement.style.colorScheme = 'dark'));
  await start(page);
  await shows(page, 'Not connected');
  for (const summary of await page.locator('.card summary').all()) await summary.click();
  await page.getByLabel(/file/i).setInputFiles({
    name: '<b>mine.json',
    mimeType: 'application/json',
    buffer: Buffer.from('{ "name": '),
  });
  await shows(page, /<b>mine\.json/);
  await press(page, 'Close');
  await screenshot(page, 'own-page-phone');
  const { x, width } = await page.getByRole('region').boundingBox();
  expect([x >= 0, x + width <= 360]).toEqual([true, true]);
  await press(page, 'Flash firmware');
  await press(page, 'Replace it');
  await press(page, 'Close');
  await shows(page, 'Not calibrated');
});

it("runs every built-in scene in a worker, and simulates with Node's very bits", async () => {
  const page = await open();
  expect(await page.evaluate(() => Object.keys(window.run))).toEqual(Object.keys(inNode).sort());
  for (const name of SCENE_NAMES) {
    const { fault, time, digest } = await page.evaluate(async (scene) => {
      const live = await window.run.startSimulation(scene);
      await new Promise((resolve) => live.listen(resolve));
      await live.close();
      const text = JSON.stringify(await window.run.simulate(scene, { seconds: 2 }));
      const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
      return { fault: live.fault, time: live.row.time_s, digest: [...new Uint8Array(hash)] };
    }, name);
    expect([name, fault, time > 0]).toEqual([name, undefined, true]);
    const text = JSON.stringify(await inNode.simulate(name, { seconds: 2 }));
    expect.soft(digest, name).toEqual([...createHash('sha256').update(text).digest()]);
  }
  const options = { device: 'emulated', seconds: 0.2 };
  const inPage = await page.evaluate((given) => window.run.simulate('wall', given), options);
  expect(inPage).toEqual(await inNode.simulate('wall', options));
});

it('records at once, while its codec is still on the way', async () => {
  const page = await open();
  const bytes = await page.evaluate(async () => {
    const simulation = await window.run.openSimulation('wall');
    const parts = [];
    const end = simulation.record((part) => parts.push(...part));
    simulation.step(0.6);
    await end();
    return parts;
  });
  const { reader } = await readAll(Uint8Array.from(bytes));
  expect(reader).toMatchObject({ ticks: 600, truncated: false });
});

it("has maths with Node's very bits", async () => {
  const page = await open();
  const resultsOf = (samples, { maths } = window.tactum) =>
    Object.keys(maths).map((name) => samples.map((pair) => maths[name](...pair)).join());
  const samples = mathsSamples(2000);
  expect(await page.evaluate(resultsOf, samples)).toEqual(resultsOf(samples, { maths }));
});

it('has tactum/world2d, with its physics inside', async () => {
  const page = await open();
  const speed = await page.evaluate(`import('${library.url}world2d.js').then(async (world2d) => {
    await world2d.loadPhysics();
    const world = new world2d.World({ gravity: 2 });
    const disc = world.disc({ radius: 0.01 });
    world.step();
    return disc.vy;
  })`);
  expect(speed).toBeCloseTo(-0.002, 6);
});

it('says what is wrong with a real name, a missing parent and a forgotten await', async () => {
  const page = await open();
  const messages = await page.evaluate(async () => {
    const { run, spring } = window;
    const starting = run.startSimulation(spring, { device: 'ideal' });
    const mistakes = [
      async () => run.startHaptics(spring.controls, { device: 'COM3' }),
      async () => run.showPanel(await starting, document.querySelector('#missing')),
      async () => run.showPanel(starting),
    ];
    return Promise.all(mistakes.map((make) => make().catch(({ message }) => message)));
  });
  expect(messages).toEqual([
    expect.stringMatching(/"COM3".*sim, ideal, emulated.*showPanel/),
    'parent is null, but must be an element of the page',
    expect.stringMatching(/awaited/),
  ]);
});

it('says so when a policy forbids its worker', async () => {
  const page = await open();
  const starting = page.evaluate(() => {
    const policy = { httpEquiv: 'Content-Security-Policy', content: "worker-src 'none'" };
    document.head.append(Object.assign(document.createElement('meta'), policy));
    return window.run.startHaptics(window.spring.controls);
  });
  await expect(starting).rejects.toThrow('must allow worker-src blob:');
  visit.problems = visit.problems.filter((problem) => !problem.includes('worker-src'));
});
