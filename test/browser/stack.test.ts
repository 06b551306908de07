import { expect, it, vi } from 'vitest';
import { screenshot, until, useSite } from '../support/browser.ts';
import { touchscreen } from '../support/fingers.ts';

const site = useSite();
const open = async (query, options?) => (await site.open(query, options)).page;

const press = (page, name) => page.getByRole('button', { name }).click();

it('is played with mouse and keys: a block lands, and the force changes', async () => {
  const page = await open('?seed=3&dropInterval=600');
  expect(await page.evaluate(() => window.frame.armed)).toBe(false);
  await screenshot(page, 'stack-start');
  await press(page, 'Play with force');
  await page.getByText('Force on', { exact: true }).waitFor();

  // Drag the platform until the next block will land right of its pivot.
  const goal = (await page.evaluate(() => window.frame.snapshot.next.x)) - 0.7;
  await page.mouse.move(470, 300);
  await page.mouse.down();
  await page.mouse.move(470 + goal * 103, 305, { steps: 5 });
  await page.mouse.up();
  await until(page, (x) => Math.abs(window.frame.snapshot.platform.x - x) < 0.1, goal);
  expect(await page.evaluate(() => window.values.tilt_device_N)).toBeCloseTo(0, 1);

  const interval = page.getByLabel('Drop interval value');
  await page.locator('summary', { hasText: 'Game' }).click();
  await interval.fill('1.5');
  await interval.press('Enter');
  await until(page, () => window.frame.snapshot.blocks.length > 0);
  await interval.fill('0');
  await interval.press('Enter');
  await until(page, () => window.values.weight_Nm < -5 && window.values.tilt_device_N < -0.5);
  const { impact_Nm, rumble_device } = await page.evaluate(() => window.peaks);
  expect(impact_Nm.min).toBeLessThan(-10);
  expect(rumble_device.max).toBeGreaterThan(110 / 255);
  // The weight pushes the handle off where the hand wants it.
  await until(page, () => window.values.tilt_rad < window.frame.aims[0] - 0.01);
  await until(page, () => document.querySelector('[data-readout=Blocks]').textContent !== '0');
  await screenshot(page, 'stack-landed');

  await page.getByRole('group', { name: 'The scene' }).focus();
  await page.keyboard.down('KeyA');
  await until(page, () => window.values.platform_rad > 0.03);
  await page.keyboard.up('KeyA');
  await page.keyboard.down('ArrowRight');
  await until(page, (x) => window.frame.snapshot.platform.x > x + 0.3, goal);
  await page.keyboard.up('ArrowRight');
  await until(page, () => /^\d+ Hz$/.test(document.querySelector('[data-meter=rate]').textContent));
});

it('keeps the best score over a reload, and ends when the lives are gone', async () => {
  const blocks = JSON.stringify([
    { x: 0, y: 0.8 },
    { x: 3, y: 4 },
  ]);
  const page = await open(`?lives=1&dropInterval=0&blocks=${blocks}`);
  await press(page, 'Play without');
  await page.getByText('That is a new best.').waitFor();
  const score = await page.locator('[data-readout=Score]').textContent();
  expect(Number(score)).toBeGreaterThan(0);
  await screenshot(page, 'stack-over');
  await page.reload();
  await page.locator('[data-readout=Best]', { hasText: score }).waitFor();
});

it('hides the stack in blind mode, and the weight is still there', async () => {
  const page = await open('?dropInterval=0&environment=moon&blocks=[{"x":1,"y":0.3}]');
  await press(page, 'Play without');
  const blockPixels = () => {
    const canvas = document.querySelector('.picture canvas');
    const { data } = canvas
      .getContext('2d')
      .getImageData(0, 0.6 * canvas.height, canvas.width, 150);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      const colour = [data[at], data[at + 1], data[at + 2]];
      if (Math.max(...colour) - Math.min(...colour) > 70) count++;
    }
    return count;
  };
  await expect.poll(() => page.evaluate(blockPixels), { timeout: 20_000 }).toBeGreaterThan(1000);
  await page.locator('summary', { hasText: 'Game' }).click();
  await page.getByLabel('Blind mode').check();
  await expect.poll(() => page.evaluate(blockPixels), { timeout: 20_000 }).toBe(0);
  await until(page, () => window.values.weight_Nm < -1.5);
});

it('shows the picture late with a visual delay, and not the force', async () => {
  const page = await open('?dropInterval=0&visualDelay=1&blocks=[{"x":0,"y":8}]');
  const shownBlocks = () => document.querySelector('[data-readout=Blocks]')?.textContent;
  await page.evaluate(`window.shownBlocks = ${shownBlocks}`);
  const shownAt = await until(
    page,
    () => window.shownBlocks() === '1' && window.frame.snapshot.time,
  );
  // It falls 7.7 m, which takes √(2·7.7/9.8) = 1.25 s.
  expect(shownAt).toBeGreaterThan(1.25 + 1);
});

it('is played by touch on a tablet', async () => {
  const tablet = { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true };
  const page = await open('?environment=underwater&dropInterval=0', tablet);
  await screenshot(page, 'stack-tablet');
  await page.getByRole('button', { name: 'Play with force' }).tap();
  const touch = await touchscreen(page);
  await touch('Start', { x: 300, y: 500 });
  await touch('Move', { x: 400, y: 500 });
  await touch('End');
  await until(page, () => window.values.slide_m > 0.8);
  await touch('Start', { x: 300, y: 500 }, { x: 500, y: 500 });
  await touch('Move', { x: 300, y: 520 }, { x: 500, y: 480 });
  await touch('End');
  await until(page, () => Math.abs(window.values.tilt_rad - Math.atan(0.2)) < 0.02);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(820);
});

it('is played by gamepad, which rumbles, and a landing sounds unless muted', async () => {
  const before = (page) =>
    page.addInitScript(`
      window.rumbles = [];
      window.tones = 0;
      window.pad = {
        mapping: 'standard', axes: [0, 0, 0, 0], buttons: [],
        vibrationActuator: {
          playEffect: async (_, effect) => rumbles.push(effect.strongMagnitude),
          reset: async () => {},
        },
      };
      navigator.getGamepads = () => [null, pad];
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when); };`);
  const page = await open('?dropInterval=0&lives=0&blocks=[{"x":0,"y":3}]', { before });
  await press(page, 'Play with force');
  const dropAgain = async () => {
    const { game } = await page.evaluate(() => window.frame);
    await page.keyboard.press('r');
    await until(page, (game) => window.frame.game > game, game);
    await page.evaluate(() => (window.tones = window.rumbles.length = 0));
    await until(page, () => window.values.blocks === 1 && window.frame.snapshot.time > 1.1);
    return page.evaluate(() => ({ tones, weakest: rumbles.length && Math.min(...rumbles) }));
  };
  // After a stall of a busy computer the rumble ramps in, as every force does.
  await vi.waitFor(
    async () => {
      const { tones, weakest } = await dropAgain();
      expect(tones).toBeGreaterThan(0);
      expect(weakest).toBeGreaterThanOrEqual(110 / 255);
    },
    { timeout: 30_000 },
  );

  await page.keyboard.press('m');
  expect((await dropAgain()).tones).toBe(0);

  await page.evaluate(() => (window.pad.axes = [-1, 0, 1, 0]));
  await until(page, () => window.values.slide_m < -0.3 && window.values.tilt_rad < -0.05);
});
