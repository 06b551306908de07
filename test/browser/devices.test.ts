import { expect, it } from 'vitest';
import { loadFirmware } from '../../src/devices/hapkit/flash/image.ts';
import { audit } from '../support/audit.ts';
import { injecting } from '../support/browser-devices.ts';
import { goTo, screenshot, until, useSite } from '../support/browser.ts';

const site = useSite();

/** The smallest window in which the settings stand beside the stage. */
const DESK = { width: 1100, height: 620 };
const PHONES = [
  { width: 360, height: 740 },
  { width: 780, height: 380 },
];

async function openWith(query, inWorker, inWindow?) {
  const { page } = await site.open(query, {
    before: injecting(inWorker, inWindow),
    viewport: DESK,
  });
  return { page, worker: page.workers()[0] };
}

async function expectToFitPhones(page, picture) {
  for (const [index, size] of PHONES.entries()) {
    await page.setViewportSize(size);
    expect(await audit(page, { axe: index === 0 }), `${size.width} px wide`).toEqual([]);
    await screenshot(page, `${picture}-${size.width}`);
  }
}

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const finding = (page, id) => page.locator(`[data-finding=${id}]`).first().waitFor();
const state = (page, name) => page.locator(`.connection[data-state=${name}]`).waitFor();

/** Has the simulated person follow the dialog to its end. */
async function answerPrompts(page, worker, picture?) {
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
}

/** Then closes it, and returns the problems that it found. */
async function follow(page, worker, picture?) {
  await answerPrompts(page, worker, picture);
  if (picture) await screenshot(page, picture);
  const problems = await page.locator('dialog .finding.problem').allTextContents();
  await press(page, 'Close');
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
  await page.getByRole('button', { name: 'Replace it' }).waitFor({ state: 'detached' });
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
  const banner = page.locator('.stage .alert');
  await banner.getByText('Plug it in again to go on').waitFor();
  await page.locator('[data-column=tilt_device_N]', { hasText: /^0\.00 N$/ }).waitFor();
  await screenshot(page, 'device-lost');
  await worker.evaluate(() => self.port.plugIn());
  await state(page, 'unzeroed');
  await banner.getByText('Press Set zero to go on.').waitFor();
  expect(await page.locator('.stage').textContent()).not.toContain('Arm');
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

it('knows a board with the Arduino library, and plays only once its motor is checked', async () => {
  const { page, worker } = await openWith(
    '?scene=spring&position=0.02',
    `import { injectSketch } from './library/injected-sketch.ts'; injectSketch();`,
  );
  await state(page, 'unzeroed');
  const card = page.getByRole('group', { name: 'Paddle' });
  await card.getByText('2.5 N').waitFor();
  expect(await card.getByRole('button').allTextContents()).not.toContain('Flash firmware');
  await press(page, 'Set zero');
  await page.locator('form[data-prompt=go-home]').waitFor();
  await screenshot(page, 'sketch-question');
  expect(await follow(page, worker, 'sketch-reversed')).toEqual([
    expect.stringContaining('pushes the wrong way'),
  ]);
  await state(page, 'unzeroed');

  await worker.evaluate(() => (self.board.pins.motorPolarity = 1));
  await press(page, 'Set zero');
  expect(await follow(page, worker)).toEqual([]);
  await page.locator('.device-name', { hasText: 'Paddle' }).waitFor();
  await press(page, 'Play with force');
  await until(page, () => Math.abs(window.values.handle_m - 0.02) < 0.004);
  await screenshot(page, 'sketch-playing');
});

const UNCALIBRATED = `import { injectUncalibratedBoard } from './injected-board.ts';
  injectUncalibratedBoard();`;

it('says that a connected board is not in use, and why, on every screen', async () => {
  const { page } = await openWith('?scene=wall', UNCALIBRATED);
  const header = page.locator('header');
  await header
    .getByText('is not in use, because it is not calibrated. A simulated device plays instead.')
    .waitFor();
  await page.locator('.invitation').getByText('or drag sideways').waitFor();
  const standIn = /A simulated device is in use\. .*because it is not calibrated/;
  await page.locator('.invitation').getByText(standIn).waitFor();
  await press(page, 'Play with force');
  await header.getByText('Simulated force').waitFor();
  await screenshot(page, 'device-unused');

  await goTo(page, '?scene=wall&tool=kiosk&tool.run=1');
  await page.locator('.kiosk').getByText(standIn).waitFor();
  await page.keyboard.press('Control+Shift+X');
  await goTo(page, '?scene=wall');
  await press(page, 'Disconnect');
  await press(page, 'Play with force');
  await header.getByText('Force on').waitFor();
  expect(await header.textContent()).not.toContain('not in use');
});

it('fits the card, the Device panel and a dialog on a phone, with Stop in reach', async () => {
  const { page } = await openWith('?scene=wall', UNCALIBRATED);
  await page.locator('.stand-in', { hasText: 'not calibrated' }).waitFor();
  await expectToFitPhones(page, 'device-card');
  await press(page, 'Play without');
  await press(page, 'Settings');
  await expectToFitPhones(page, 'device-panel');

  await page.setViewportSize({ width: 390, height: 844 });
  const box = (selector) => page.locator(selector).boundingBox();
  await press(page, 'Plots');
  const value = await box('[data-term=handle_device_N]');
  const plot = await box('figure:has([data-term=handle_device_N])');
  expect(value.x + value.width).toBeLessThan(plot.x + plot.width);

  await press(page, 'Settings');
  await page.getByRole('button', { name: 'Calibrate', exact: true }).press('Enter');
  await page.locator('form[data-prompt=role]').waitFor();
  await expectToFitPhones(page, 'device-dialog');
  const stop = await box('dialog button.stop');
  expect(stop.y).toBeGreaterThanOrEqual(0);
  expect(stop.y + stop.height).toBeLessThan(60);
  // This waits until nothing lies over the button.
  await page.locator('dialog button.stop').click();
  await finding(page, 'cancelled');
  await page.keyboard.press('Escape');
  await page.locator('.connection:focus').waitFor();
});

it('identifies a kit, and makes the simulated Hapkit its twin', async () => {
  const code = `import { injectUnchosenBoard } from './injected-board.ts';
    injectUnchosenBoard({ handle: { ...HAPKIT.handle, mass: 0.08 } }); navigator.serial.requestPort();
    import { HAPKIT } from '../../src/devices/hapkit/simulation/hapkit-model.ts';`;
  const { page, worker } = await openWith('?scene=spring', code);
  await press(page, 'Identify');
  await answerPrompts(page, worker);
  await finding(page, 'identified');
  await page.locator('dialog [data-finding=walls]').waitFor();
  await expectToFitPhones(page, 'device-identified');
  await press(page, 'Make the simulated Hapkit its twin');
  const mass = () => Number(new URL(page.url()).searchParams.get('rig.handleMass'));
  await expect.poll(mass, { timeout: 20_000 }).toBeCloseTo(0.08, 2);
  expect(await worker.evaluate(() => self.twin.kit.drive)).toBe(0);
});

it('says so when the browser has no Web Serial, and no WebHID in a worker', async () => {
  const remove = (name) => `delete Object.getPrototypeOf(navigator).${name};`;
  const { page } = await openWith(
    '?scene=spring',
    remove('serial') + remove('hid'),
    remove('serial'),
  );
  await press(page, 'Connect a board');
  await finding(page, 'no-web-serial');
  await press(page, 'Connect a wheel');
  await page.getByText('Use Chrome or Edge 131 or later').waitFor();
});

it('speaks of a wheel, however its chooser ends', async () => {
  const chooser = `navigator.hid.requestDevice = async () => {
    if (window.refusal) throw new DOMException('', window.refusal);
    return [];
  };`;
  const { page } = await openWith('?scene=spring', '', chooser);
  for (const [refusal, advice] of [
    ['', /^No wheel was chosen\. A G29 is listed only in PS3 mode/],
    ['SecurityError', /does not let this page ask for a wheel/],
    ['AbortError', /^No wheel was chosen/],
  ]) {
    await page.evaluate((name) => (window.refusal = name), refusal);
    await press(page, 'Connect a wheel');
    expect(await page.getByText(advice).textContent()).not.toContain('board');
  }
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
    site.visit.problems = site.visit.problems.filter((problem) => !problem.includes('crash'));
  },
);

it('sounds a landing, and names a refused setting by its label', async () => {
  // It listens to what reaches the loudspeakers.
  const microphone = `const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (to, ...rest) {
      if (to instanceof AudioDestinationNode) {
        window.analyser = connect.call(this, new AnalyserNode(this.context, { fftSize: 32768 }));
      }
      return connect.call(this, to, ...rest);
    };
    window.loudest = () => {
      const samples = new Float32Array(32768);
      window.analyser.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    };`;
  const { page } = await openWith('?scene=stack&dropInterval=0', '', microphone);
  await press(page, 'Play without');
  await until(page, () => window.analyser?.context.currentTime > 0);
  expect(await page.evaluate(() => window.loudest())).toBe(0);

  const enter = async (name, text) => {
    const field = page.locator(`[data-param=${name}]`);
    await field.evaluate((it) => (it.closest('details').open = true));
    await field.getByRole('textbox').fill(text);
    await field.getByRole('textbox').blur();
    return field.getByRole('alert');
  };
  expect(await (await enter('blockMass', '-1')).textContent()).toMatch(/^Block mass is -1, but/);
  const overlap = await enter('blocks', '[{"x":0,"y":1},{"x":0,"y":1.1}]');
  expect(await overlap.textContent()).toMatch(/^Starting blocks\[1\] at .* Starting blocks\[0\]/);

  await enter('blocks', '[{"x":0,"y":1.5}]');
  await until(page, () => window.loudest() > 0.02);
});

it('hands out the Arduino library', async () => {
  const { page } = await site.open('?scene=wall');
  const saving = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Arduino library' }).click();
  const download = await saving;
  expect([download.suggestedFilename(), await download.failure()]).toEqual(['Tactum.zip', null]);
});
