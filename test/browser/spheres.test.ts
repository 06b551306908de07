import { decode } from 'fast-png';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { PLACE_RANGE, unpack } from '../../src/scenes/spheres/snapshot.ts';
import { launchChromium, openPage, screenshot, startServer, until } from '../support/browser.ts';

let server, browser, visit;
beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchChromium()]);
});
afterAll(() => Promise.all([server.stop(), browser.close()]));
afterEach(async () => {
  await visit.close();
  expect(visit.problems).toEqual([]);
});

/** One ball, just beyond where the cursor starts. Software WebGL is slow, so the window is small. */
async function open(options = {}) {
  const spheres = JSON.stringify([{ x: 0, y: 0.5, z: 2.5, radius: 0.5, mass: 2 }]);
  const query = new URLSearchParams({ scene: 'spheres', spheres, rollingFriction: '0.2' });
  const viewport = { width: 640, height: 600 };
  visit = await openPage(browser, `${server.url}?${query}`, { viewport, ...options });
  return visit.page;
}

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function ballOf(page) {
  return unpack(await page.evaluate(() => window.frame.snapshot.places), PLACE_RANGE * 10);
}

/** Where the ball's green is on the screen, px. */
async function seeBall(page) {
  const box = await page.locator('.spheres-picture').boundingBox();
  const { data, width, channels } = decode(await page.screenshot({ clip: box }));
  const green = [];
  for (let pixel = 0; pixel < data.length / channels; pixel++) {
    const [r, g, b] = data.subarray(pixel * channels);
    if (g > 1.5 * r && g > 1.3 * b && g > 90) green.push(pixel);
  }
  const mean = (part) => green.reduce((sum, pixel) => sum + part(pixel), 0) / green.length;
  return { x: mean((pixel) => pixel % width), y: mean((pixel) => pixel / width) };
}

async function play(page) {
  await press(page, 'Play without');
  await until(page, () => {
    const { place, ghost } = window.frame.snapshot.cursor;
    return !ghost && Math.hypot(place[0], place[1] - 0.5, place[2] - 4) < 0.05;
  });
  const { x, y, width, height } = await page.locator('.spheres-picture').boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

it('pushes a ball with the mouse, and sees it move', async () => {
  const page = await open();
  const middle = await play(page);
  expect(await page.evaluate(() => window.frame.armed)).toBe(false);
  await page.keyboard.press('f');
  await until(page, () => window.frame.armed);
  const before = await seeBall(page);

  // The camera is turned, so straight away from the near wall is up and to the right.
  await page.mouse.move(middle.x, middle.y);
  await page.mouse.down();
  await page.mouse.move(middle.x + 36, middle.y - 32, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => (await ballOf(page))[2], { timeout: 30_000 }).toBeLessThan(0.8);
  expect(await page.evaluate(() => window.peaks.force_z_N.max)).toBeGreaterThan(5);
  await expect
    .poll(async () => (await seeBall(page)).y, { timeout: 30_000 })
    .toBeLessThan(before.y - 8);
  await screenshot(page, 'spheres-pushed');

  await page.mouse.wheel(0, -400);
  await until(page, () => window.frame.snapshot.cursor.place[1] > 2);
});

it('holds a ball by keys and weighs it, and loads a cell of the stability map', async () => {
  const page = await open();
  const middle = await play(page);
  await page.mouse.move(middle.x, middle.y);
  await page.mouse.down();
  await page.keyboard.down('Space');
  await page.mouse.move(middle.x + 14, middle.y - 12, { steps: 4 });
  await page.mouse.up();
  await until(page, () => window.frame.snapshot.cursor.held === 0);
  await page.keyboard.down('KeyW');
  await until(page, () => window.frame.snapshot.cursor.place[1] > 1.5);
  await page.keyboard.up('KeyW');
  await until(
    page,
    () => document.querySelector('[data-readout="Force asked"]').textContent === '19.6 N',
  );
  expect(await page.locator('[data-readout=Ball]').textContent()).toBe('2 kg');
  await page.keyboard.up('Space');

  await press(page, 'Stability map');
  const map = page.getByRole('application');
  const { width } = await map.boundingBox();
  await map.click({ position: { x: 0.6 * width, y: 14 } });
  await until(page, () => window.frame.snapshot.diverged);
  await page.getByText(/^Diverged/).waitFor();
  await page.getByText(/N\/m: diverges$/).waitFor();
  await screenshot(page, 'spheres-map');
  expect(await page.evaluate(() => window.frame.fault)).toBeUndefined();
});

it('says so when there is no WebGL', async () => {
  const before = (page) =>
    page.addInitScript({
      content: `{
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind === 'webgl2' ? null : getContext.call(this, kind, ...rest);
        };
      }`,
    });
  const page = await open({ before });
  expect(await page.getByRole('alert').textContent()).toMatch(/needs WebGL 2/);
});
