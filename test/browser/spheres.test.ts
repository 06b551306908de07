import { decode } from 'fast-png';
import { expect, it } from 'vitest';
import { PLACE_RANGE, unpack } from '../../src/scenes/spheres/snapshot.ts';
import { audit } from '../support/audit.ts';
import { screenshot, until, useSite } from '../support/browser.ts';
import { touchscreen } from '../support/fingers.ts';
import { withGraphicsCard } from '../support/graphics-card.ts';
import { plugInGamepad, setGamepad } from '../support/gamepad.ts';

const site = useSite();

/** One ball, just beyond where the cursor starts. Software WebGL is slow, so the window is small. */
async function open(options = {}) {
  const spheres = JSON.stringify([{ x: 0, y: 0.5, z: 2.5, radius: 0.5, mass: 2 }]);
  const query = new URLSearchParams({ scene: 'spheres', spheres, rollingFriction: '0.2' });
  const viewport = { width: 640, height: 600 };
  return (await site.open(`?${query}`, { viewport, ...options })).page;
}

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function ballOf(page) {
  return unpack(await page.evaluate(() => window.frame.snapshot.places), PLACE_RANGE * 10);
}

/** Where the ball's green is on the screen, and how much of it there is, px. */
async function seeBall(page) {
  const box = await page.locator('.spheres-picture').boundingBox();
  const { data, width, channels } = decode(await page.screenshot({ clip: box }));
  const green = [];
  for (let pixel = 0; pixel < data.length / channels; pixel++) {
    const [r, g, b] = data.subarray(pixel * channels);
    if (g > 1.5 * r && g > 1.3 * b && g > 90) green.push(pixel);
  }
  const mean = (part) => green.reduce((sum, pixel) => sum + part(pixel), 0) / green.length;
  return {
    x: mean((pixel) => pixel % width),
    y: mean((pixel) => pixel / width),
    area: green.length,
  };
}

const seen = (page, part) =>
  expect.poll(async () => (await seeBall(page))[part], { timeout: 30_000 });

async function play(page) {
  await press(page, 'Play without');
  await until(page, () => {
    const { place, ghost } = window.frame.snapshot.cursor;
    return !ghost && Math.hypot(place[0], place[1] - 0.5, place[2] - 4) < 0.05;
  });
  const { x, y, width, height } = await page.locator('.spheres-picture').boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function pushStick(page, axes, done) {
  await setGamepad(page, { axes });
  await until(page, done);
  await setGamepad(page, { axes: [0, 0, 0, 0] });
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
  await seen(page, 'y').toBeLessThan(before.y - 8);
  await screenshot(page, 'spheres-pushed');

  await page.mouse.wheel(0, -400);
  await until(page, () => window.frame.snapshot.cursor.place[1] > 2);

  const far = await seeBall(page);
  for (const key of '++++') await page.keyboard.press(key);
  await seen(page, 'area').toBeGreaterThan(1.5 * far.area);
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

it('is played by gamepad, and the map, worked by keys, leaves the settings as they were', async () => {
  const page = await open({ before: plugInGamepad });
  await setGamepad(page, { buttons: { 0: 1 } });
  await until(page, () => !document.querySelector('.invitation'));
  await until(page, () => window.frame.snapshot.cursor.place[2] > 3.9);
  // Straight at the ball, as the camera faces.
  await pushStick(page, { 0: 0.2, 1: -0.3 }, () => window.frame.snapshot.cursor.held === 0);
  await pushStick(page, { 3: -1 }, () => window.frame.snapshot.cursor.place[1] > 2);
  expect((await ballOf(page))[1]).toBeGreaterThan(1);
  await setGamepad(page, { buttons: { 0: 0 } });
  await until(page, () => window.frame.snapshot.cursor.held < 0);

  await page.goto(`${site.server.url}?scene=spheres&boxSize=6&count=3&gravity=3&dt=0.0005`);
  await press(page, 'Play without');
  const settings = await page.evaluate(() => [...new URLSearchParams(location.search)].sort());
  const isOwnBox = () =>
    window.frame?.snapshot?.boxSize === 6 && window.frame.snapshot.places.length === 24;
  const tryCell = async () => {
    await page.getByRole('button', { name: 'Stability map' }).focus();
    for (const key of ['Enter', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
    await until(page, () => window.frame.snapshot.places.length === 8);
  };
  await tryCell();
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await until(page, isOwnBox);
  expect(await page.evaluate(() => window.frame.results.step_s)).toBeLessThanOrEqual(0.0005);
  await tryCell();
  await page.reload();
  await until(page, isOwnBox);
  expect(await page.evaluate(() => [...new URLSearchParams(location.search)].sort())).toEqual(
    settings,
  );
});

it('is played by touch on a phone, where the map leaves its drop in sight', async () => {
  const page = await open({
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
  });
  const touch = await touchscreen(page);
  /** Each finger goes from [x, y] by [right, down], px. */
  const swipe = async (...fingers) => {
    for (const [type, share] of [
      ['Start', 0],
      ['Move', 0.5],
      ['Move', 1],
    ]) {
      const touchPoints = fingers.map(([x, y, right, down]) => ({
        x: x + share * right,
        y: y + share * down,
      }));
      await touch(type, ...touchPoints);
    }
    await touch('End');
  };
  const tap = (name) => page.getByRole('button', { name, exact: true }).tap();
  await page.getByText('drag two fingers up or down', { exact: true }).waitFor();
  const { x, y } = await play(page);
  await tap('Hold');
  await until(page, () => window.values.hold === 1);
  await swipe([x, y, 12, -10]);
  await until(page, () => window.frame.snapshot.cursor.held === 0);
  await swipe([x - 40, y, 0, -60], [x + 40, y, 0, -60]);
  await until(page, () => window.frame.snapshot.cursor.place[1] > 2);
  // The force also passes through the ball's weight on the way up, so wait for the hand to rest.
  const { time } = await page.evaluate(() => window.frame.snapshot);
  await until(page, (risingS) => window.frame.snapshot.time > risingS + 1, time);
  await until(page, () => Math.abs(window.values.force_y_N + 19.6) < 0.1);

  const aims = await page.evaluate(() => window.frame.aims);
  const before = await seeBall(page);
  await swipe([x - 40, y, 120, 8], [x + 40, y, 120, 8]);
  await seen(page, 'x').toBeGreaterThan(before.x + 25);
  await swipe([x - 40, y, -25, 0], [x + 40, y, 25, 10]);
  await seen(page, 'area').toBeGreaterThan(1.8 * before.area);
  const moved = (await page.evaluate(() => window.frame.aims)).map((aim, at) => aim - aims[at]);
  expect(Math.hypot(...moved)).toBeLessThan(0.01);
  await tap('Hold');
  await until(page, () => window.frame.snapshot.cursor.held < 0);

  await tap('Stability map');
  await page.getByRole('application').tap({ position: { x: 250, y: 14 } });
  await page.getByText(/^Diverged/).waitFor();
  const [note, map] = await Promise.all(
    ['.note', '.spheres-explorer'].map((part) => page.locator(part).boundingBox()),
  );
  expect(map.y - note.y - note.height).toBeGreaterThan(150);
  expect(await audit(page)).toEqual([]);
  await screenshot(page, 'spheres-map-phone');
  await tap('Back');
  await until(
    page,
    () => !window.frame.snapshot.diverged && window.frame.snapshot.looks.maxMass === 2,
  );

  // A game starts with the cursor on the floor, however high it was.
  await swipe([x - 40, y, 0, -120], [x + 40, y, 0, -120]);
  await until(page, () => window.frame.aims[1] > 2);
  await tap('Goal game');
  await until(page, () => window.frame.snapshot.game && window.frame.aims[1] < 1);
  await page.setViewportSize({ width: 780, height: 380 });
  expect(await audit(page, { axe: false })).toEqual([]);
  await screenshot(page, 'spheres-goals-phone');
});

it('runs a cell that is chosen before the map is first drawn', async () => {
  const page = await open();
  await play(page);
  await page.getByRole('button', { name: 'Stability map' }).evaluate((button) => {
    button.click();
    const map = document.querySelector('[role=application]');
    const { right, top } = map.getBoundingClientRect();
    const at = { pointerId: 1, clientX: right - 40, clientY: top + 14 };
    for (const type of ['pointerdown', 'pointerup']) map.dispatchEvent(new PointerEvent(type, at));
  });
  await page.getByText(/^Diverged/).waitFor();
});

it('is drawn with no WebGL, where touch says that it needs it', async () => {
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
  await play(page);
  await seen(page, 'area').toBeGreaterThan(100);
  await page.goto(`${site.server.url}?scene=touch`);
  expect(await page.getByRole('alert').textContent()).toMatch(/needs WebGL 2/);
});

it('shows a ball in the same place and size with a graphics card as without', async () => {
  const see = async (before) => {
    const page = await open({ before, reducedMotion: 'reduce' });
    await play(page);
    await seen(page, 'area').toBeGreaterThan(100);
    const isWebGl = await page.evaluate(
      () => !document.querySelector('.spheres-picture').getContext('2d'),
    );
    return { page, isWebGl };
  };
  const software = await see(undefined);
  const card = await see(withGraphicsCard);
  expect([software.isWebGl, card.isWebGl]).toEqual([false, true]);
  const { x, y, area } = await seeBall(software.page);
  await expect
    .poll(
      async () => {
        const other = await seeBall(card.page);
        return Math.max(
          Math.hypot(other.x - x, other.y - y) / 2,
          Math.abs(other.area / area - 1) / 0.2,
        );
      },
      { timeout: 30_000 },
    )
    .toBeLessThan(1);
});
