import { afterAll, beforeAll, expect, test } from 'vitest';
import { LAB_NAMES } from '../../src/scenes/index.ts';
import {
  goTo,
  launchChromium,
  openPage,
  screenshot,
  startServer,
  until,
} from '../support/browser.ts';

let server, browser, page, problems;
const button = (name) => page.getByRole('button', { name });

beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchChromium()]);
  ({ page, problems } = await openPage(browser, `${server.url}?scene=spring&stiffness=300`));
});

afterAll(async () => {
  await browser?.close();
  await server?.stop();
});

test('dragging a lab past what the motor gives says that the force clips', async () => {
  await button('Play with force').click();
  const { x, y, width, height } = await page.locator('.picture').boundingBox();
  await page.mouse.click(x + 0.85 * width, y + 0.7 * height);
  await page.getByText("The force clips: the handle's motor gives at most 3.2 N.").waitFor();
  await until(page, () => window.values.force_N < -4 && window.values.handle_device_N < -3.19);
  const readout = (label) => page.locator(`[data-readout="${label}"]`).textContent();
  await expect.poll(() => readout('Force given'), { timeout: 20_000 }).toBe('−3.20 N');
  expect(Number(/^−(.*) N$/.exec(await readout('Force asked'))[1])).toBeGreaterThan(4);
  await screenshot(page, 'lab-clipping');
});

test('every lab draws its picture', async () => {
  for (const lab of LAB_NAMES.filter((name) => !['ball', 'pointing', 'knob'].includes(name)).slice(
    1,
  )) {
    const before = await page.evaluate(() => window.frame.id);
    await goTo(page, `?scene=${lab}`);
    await until(page, (id) => window.frame.id > id && window.frame.ticks > 0, before);
    await page.locator('[data-readout="Force asked"]').waitFor();
    expect(await page.getByRole('alert').count()).toBe(0);
  }
  expect(problems).toEqual([]);
});

test('a drag round the knob turns it on past a whole turn, and the spring takes it back', async () => {
  const dragRound = async (turns) => {
    const { x, y, width, height } = await page.locator('.picture').boundingBox();
    const to = (share) => {
      const angle = 2 * Math.PI * turns * share;
      return page.mouse.move(
        x + width / 2 + 150 * Math.sin(angle),
        y + height / 2 - 150 * Math.cos(angle),
      );
    };
    await to(0);
    await page.mouse.down();
    for (let step = 1; step <= 8 * turns; step++) await to(step / (8 * turns));
  };
  await goTo(page, '?scene=knob&feel=centre');
  await button('Play with force').click();
  await until(page, () => window.frame.armed && window.values.feel === 3);
  await dragRound(2);
  await until(page, () => window.values.knob_rad < -9 && window.values.torque_Nm > 0.04);
  await page.mouse.up();
  await until(page, () => Math.abs(window.values.dial_rad) < 0.05);
  expect(problems).toEqual([]);
});

test('a mouse plays a sequence of the pointing lab, with one miss', async () => {
  await goTo(page, '?scene=pointing&movements=2&width=0.016&guidance=0');
  await button('Play with force').click();
  await until(page, () => window.values.movement === 0 && window.values.handle_m ** 2 < 1e-6);
  const { x, y, width, height } = await page.locator('.picture').boundingBox();
  const moveTo = (share) => page.mouse.move(x + share * width, y + 0.6 * height);
  await moveTo(0.7);
  await page.mouse.down();
  for (const [movement, share] of [
    [1, 0.3],
    [2, 0.55],
  ]) {
    await until(page, (next) => window.values.movement === next, movement);
    await moveTo(share);
  }
  const results = page.getByRole('group', { name: 'Results' });
  expect(await results.locator('[data-readout="Error rate"]').textContent()).toBe('0.50');
  await page.mouse.up();
  expect(problems).toEqual([]);
});

test('a five-bar is joined in the Device panel, and is there again on the next visit', async () => {
  const device = page.locator('.device-name');
  await goTo(page, '?scene=ball');
  await page.getByText('Two Hapkits as a five-bar').click();
  await page.getByLabel('Outer arms, mm').fill('20');
  await button('Join them').click();
  await page.getByText('has no room to work in').waitFor();
  await page.getByLabel('Outer arms, mm').fill('140');
  await button('Join them').click();
  await device.getByText('Simulated five-bar').waitFor();
  await page.reload();
  await device.getByText('Simulated five-bar').waitFor();
  await page.getByText('Two Hapkits as a five-bar').click();
  expect(await page.getByLabel('Outer arms, mm').inputValue()).toBe('140');
  await button('Separate them').click();
  await device.getByText('Simulated Haply').waitFor();
  expect(problems).toEqual([]);
});
