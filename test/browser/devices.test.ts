import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { loadFirmware } from '../../src/devices/hapkit/flash/image.ts';
import { openWithDevice } from '../support/browser-devices.ts';
import { launchChromium, screenshot, startServer, until } from '../support/browser.ts';

let server, browser, visit;
beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchChromium()]);
});
afterAll(() => Promise.all([server.stop(), browser.close()]));
afterEach(async () => {
  await visit.close();
  expect(visit.problems).toEqual([]);
});

async function openWith(query, inWorker, inWindow) {
  return (visit = await openWithDevice(browser, server.url + query, inWorker, inWindow));
}

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const finding = (page, id) => page.locator(`[data-finding=${id}]`).first().waitFor();
const state = (page, name) => page.locator(`.connection[data-state=${name}]`).waitFor();

/** Has the simulated person follow the dialog to its end, and returns the levels of its findings. */
async function follow(page, worker, picture?) {
  const dialog = page.getByRole('dialog');
  const close = dialog.getByRole('button', { name: 'Close' });
  for (;;) {
    const step = dialog.locator('form[data-prompt]');
    await step.or(close).waitFor({ timeout: 60_000 });
    if (await close.isVisible()) break;
    const id = await step.getAttribute('data-prompt');
    if (id === 'role' && picture) await screenshot(page, `${picture}-question`);
    let answer = await worker.evaluate((prompt) => self.person.respond(prompt), id);
    if (id === 'kit') {
      // A blank board has no kit to offer, so Enter chooses none.
      await page.keyboard.press('Enter');
      expect(await dialog.locator('.primary').count()).toBe(0);
      answer = 'racing-2024';
    }
    if (answer) await dialog.locator(`button[value=${answer}]`).click();
    else await page.keyboard.press('Enter');
    await dialog.locator(`form[data-prompt=${id}]`).waitFor({ state: 'detached' });
  }
  if (picture) await screenshot(page, picture);
  const problems = await dialog.locator('.finding.problem').allTextContents();
  await close.click();
  return problems;
}

it('takes a board from its box to a game: connect, flash, calibrate, play, replug', async () => {
  const image = JSON.stringify([...(await loadFirmware())]);
  const { page, worker } = await openWith(
    '?dropInterval=0&blocks=[{"x":1,"y":0.3}]',
    `import { injectBoard } from './injected-board.ts'; injectBoard(${image});`,
    `navigator.serial.requestPort = async () => {
      if (!window.chosen) throw new DOMException('', 'NotFoundError');
    };`,
  );
  await press(page, 'Connect a board');
  await finding(page, 'chooser-cancelled');
  await worker.evaluate(() => void navigator.serial.requestPort());
  await page.evaluate(() => (window.chosen = true));
  await press(page, 'Connect a board');
  await finding(page, 'other-firmware');
  await screenshot(page, 'device-other-firmware');

  await press(page, 'Flash firmware');
  await press(page, 'Replace it');
  expect(await follow(page, worker)).toEqual([]);
  await state(page, 'uncalibrated');
  await press(page, 'Calibrate');
  expect(await follow(page, worker, 'device-calibrated')).toEqual([]);
  await state(page, 'ready');

  await worker.evaluate(() =>
    Promise.all([self.person.move('rail', 0), self.person.move('handle', 0)]),
  );
  await page.locator('.device-name', { hasText: 'Hapkit balance' }).waitFor();
  expect(await page.locator('.how-to dd').allTextContents()).toEqual(
    Array(4).fill('use the connected device'),
  );
  expect(await page.locator('header').textContent()).not.toContain('not in use');
  await press(page, 'Play with force');
  // The block is on the right, so it turns the handle clockwise, whichever way the motor is wired.
  await until(page, () => window.values.tilt_device_N < -0.5 && window.values.tilt_rad < -0.005);
  expect(await worker.evaluate(() => self.twin.kit.handle.position)).toBeLessThan(0);
  await screenshot(page, 'device-playing');

  await worker.evaluate(() => self.port.unplug());
  await state(page, 'lost');
  await until(page, () => !window.frame.armed);
  await worker.evaluate(() => self.port.plugIn());
  await state(page, 'unzeroed');
  await press(page, 'Set zero');
  expect(await follow(page, worker)).toEqual([]);
  await state(page, 'ready');
  // A task on a board that is in use opens the scene again, which must not cancel the task.
  await press(page, 'Doctor');
  expect(await follow(page, worker)).toEqual([]);
  await press(page, 'Disconnect');
  await page.locator('.device-name', { hasText: 'Simulated Hapkit' }).waitFor();
  await expect.poll(() => worker.evaluate(() => self.port.state)).toBe('closed');
}, 180_000);

const UNCALIBRATED = `import { injectUncalibratedBoard } from './injected-board.ts';
  injectUncalibratedBoard();`;

it('says above the scene that a connected board is not in use, and why', async () => {
  const { page } = await openWith('?scene=wall', UNCALIBRATED);
  const header = page.locator('header');
  await header
    .getByText('is not in use, because it is not calibrated. A simulated device plays instead.')
    .waitFor();
  await page.locator('.invitation').getByText('or drag sideways').waitFor();
  await press(page, 'Play with force');
  await header.getByText('Simulated force').waitFor();
  await screenshot(page, 'device-unused');
  await press(page, 'Disconnect');
  await header.getByText('Force on').waitFor();
  expect(await header.textContent()).not.toContain('not in use');
});

it("on a phone keeps Stop in reach, and neither covers a dialog's title nor cuts a value", async () => {
  const { page } = await openWith('?scene=wall', UNCALIBRATED);
  await page.setViewportSize({ width: 390, height: 844 });
  const box = (selector) => page.locator(selector).boundingBox();
  const value = await box('[data-term=handle_device_N]');
  const plot = await box('figure:has([data-term=handle_device_N])');
  expect(value.x + value.width).toBeLessThan(plot.x + plot.width);

  await press(page, 'Calibrate now');
  for (const scrolled of [0, 600]) {
    await page.evaluate((y) => scrollTo(0, y), scrolled);
    const [row, title] = [await box('.force-switch'), await box('.task h2')];
    expect(row.y + row.height).toBeLessThan(title.y);
  }
  const stop = await box('button.stop');
  expect(stop.y).toBeGreaterThanOrEqual(0);
  expect(stop.y + stop.height).toBeLessThan(60);
  // This waits until nothing lies over the button.
  await page.locator('button.stop').click();
  await screenshot(page, 'device-dialog-phone');
});

it('says so when the browser has no Web Serial', async () => {
  const remove = 'delete Object.getPrototypeOf(navigator).serial;';
  const { page } = await openWith('?scene=spring', remove, remove);
  await press(page, 'Connect a board');
  await finding(page, 'no-web-serial');
});

it.each([
  ['lists none', true, 'A G29 is listed only in PS3 mode'],
  ['has no WebHID in a worker', false, 'Use Chrome or Edge 131 or later'],
])('says what to do about a wheel when the browser %s', async (_, inWorker, advice) => {
  const chooser = 'navigator.hid.requestDevice = async () => [];';
  const worker = inWorker ? '' : 'delete Object.getPrototypeOf(navigator).hid;';
  const { page } = await openWith('?scene=spring', worker, chooser);
  await press(page, 'Connect a wheel');
  await page.getByText(advice).waitFor();
});

it('says which controls of a scene a real device leaves to the autopilot', async () => {
  const code = `import { MockWheel } from './mock-wheel.ts'; const wheel = new MockWheel('G29');
    Object.defineProperty(navigator, 'hid', {
      value: Object.assign(wheel.hid, { getDevices: async () => [wheel] }),
    });`;
  const { page } = await openWith('?scene=teleoperation', code, code);
  await expect
    .poll(() => page.locator('.invitation dd').allTextContents(), { timeout: 20_000 })
    .toEqual(['use the connected device', 'the autopilot does this']);
});

it(
  'drives a wheel with the scene on a thread of its own, and stops it on every way out',
  { retry: 0 },
  async () => {
    const mock = `const wheel = (self.wheel = new MockWheel('G29'));
    Object.defineProperty(navigator, 'hid', {
      value: Object.assign(wheel.hid, { getDevices: async () => [wheel] }),
    });`;
    const code = `import { MockWheel, inputReport } from './mock-wheel.ts'; ${mock}
    self.turn = (counts) => wheel.dispatchEvent(
      Object.assign(new Event('inputreport'), { data: inputReport('G29', { counts }) }));`;
    const { page, worker } = await openWith('?scene=spring&position=0.03', code, code);
    await page.locator('.device-name', { hasText: 'Logitech G29' }).waitFor();
    const level = () => worker.evaluate(() => Math.abs(self.wheel.level));
    await worker.evaluate(() => self.turn(32768));
    await press(page, 'Play with force');
    await expect.poll(level, { timeout: 20_000 }).toBeGreaterThan(10);
    await page.keyboard.press('Escape');
    await expect.poll(level, { timeout: 20_000 }).toBe(0);

    // The window has a wheel object of its own, which it uses when the worker cannot.
    const stops = () => page.evaluate(() => window.wheel.sent.length);
    await page.evaluate(() => dispatchEvent(new Event('pagehide')));
    await expect.poll(stops).toBe(1);
    await worker.evaluate(
      () =>
        void setTimeout(() => {
          throw new Error('crash');
        }),
    );
    await page.getByText('The engine stopped').waitFor();
    await expect.poll(stops).toBe(2);
    visit.problems = visit.problems.filter((problem) => !problem.includes('crash'));
  },
);
