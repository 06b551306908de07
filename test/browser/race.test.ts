import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { audit } from '../support/audit.ts';
import { screenshot, until, useSite } from '../support/browser.ts';
import { touchscreen } from '../support/fingers.ts';
import { plugInGamepad, setGamepad } from '../support/gamepad.ts';
import { readAll } from '../support/recordings.ts';

const site = useSite();

const SMALL = { viewport: { width: 720, height: 420 } };

/** Waits until the simulated hand wants the steering at this share of its reach, and the pedal here. */
const asksFor = (page, steer, pedal) =>
  until(
    page,
    (wanted) => [1, 3].every((slot, at) => Math.abs(window.frame.aims[slot] - wanted[at]) < 0.03),
    [steer, pedal],
  );

test('the keys drive off the track, the grass vibrates, and B goes back', async () => {
  const { page } = await site.open('?scene=race&car=kart', SMALL);
  await page.getByRole('button', { name: 'Play with force' }).click();
  await until(page, () => window.frame.armed);
  await page.keyboard.down('ArrowUp');
  await until(page, () => window.frame.snapshot.cars[0].speed > 4 && window.frame.aims[3] === 1);
  expect(await page.evaluate(() => window.peaks.rumble.max)).toBe(0);

  // Even with the assist, a held key wins.
  await page.keyboard.down('ArrowLeft');
  await until(page, () => window.frame.snapshot.cars[0].yaw > 0.8);
  await page.keyboard.up('ArrowLeft');
  await until(
    page,
    () => window.frame.snapshot.cars[0].onGrass && window.values.rumble_device > 0.5,
  );
  expect(await page.evaluate(() => window.values.y_m)).toBeGreaterThan(7);
  expect(await page.evaluate(() => window.peaks.steer_device_N.min)).toBeLessThan(-1);
  await page.keyboard.up('ArrowUp');
  await page.keyboard.press('b');
  await until(page, () => Math.abs(window.values.y_m) < 0.5 && window.values.rumble_device === 0);
  await screenshot(page, 'race');

  const picture = (name) => page.getByRole('img', { name }).waitFor();
  await page.keyboard.press('c');
  await picture('The whole track');
  await page.getByRole('button', { name: 'Camera' }).press('Enter');
  await picture('The road ahead');
  expect(await page.evaluate(() => location.search)).toBe('?scene=race&car=kart');
  await page.getByRole('group', { name: 'The scene' }).getByText('Race').press('Enter');
  await until(page, () => window.frame.snapshot.cars.length === 4);
});

/** `window.assist` is the setting that the page last had its host run with. */
const WATCH_ASSIST = `{
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    const { overrides } = message.command ?? message;
    if (overrides) window.assist = overrides.assist ?? 'auto';
    postMessage.call(this, message, ...rest);
  };
}`;

test('a gamepad drives with an assist that is in the recording, and not in the settings', async () => {
  const before = async (page) => {
    await plugInGamepad(page);
    await page.addInitScript({ content: WATCH_ASSIST });
  };
  const query = '?scene=race&car=kart&trackWidth=5';
  const { page } = await site.open(query, { ...SMALL, before });
  const button = (name) => page.getByRole('button', { name: new RegExp(`^${name}\\b`) }).first();
  const runsWith = (assist) => until(page, (wanted) => window.assist === wanted, assist);
  await runsWith('auto');
  await setGamepad(page, { buttons: { 7: 1 } });
  await runsWith('on');
  await page.keyboard.press('f');
  await button('Settings').click();
  await button('Record').click();
  await button('End recording').waitFor();

  await until(page, () => window.frame.armed && window.values.speed_mps > 3);
  expect(await page.evaluate(() => window.rumbles)).toEqual([]);
  await setGamepad(page, { axes: { 0: 1 } });
  await asksFor(page, -1, 1);
  await until(page, () => window.values.y_m < -2 && window.rumbles.at(-1) > 0.5);
  // Half of what is left beyond the dead zone.
  await setGamepad(page, { axes: { 0: -0.56 }, buttons: { 7: 0, 6: 1 } });
  await asksFor(page, 0.5, -1);
  await until(page, () => window.values.speed_mps < 0.5);
  await setGamepad(page, { axes: { 0: 0.04 }, buttons: { 6: 0, 3: 1 } });
  await until(page, () => Math.abs(window.values.y_m) < 0.1);
  await setGamepad(page, { buttons: { 3: 0 } });
  await asksFor(page, 0, 0);

  await button('Autopilot').click();
  await runsWith('auto');
  await button('End recording').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button('Download').click()]);
  const { reader, all } = await readAll(readFileSync(await download.path()));
  const changes = all('events').filter(({ type }) => type === 'params');
  const recorded = [reader.run.params, ...changes.map(({ overrides }) => overrides)];
  expect(recorded.map(({ assist }) => assist)).toEqual(['on', undefined]);
  expect(await page.evaluate(() => location.search)).toBe(query);
  await button('Autopilot').click();
  await runsWith('on');
  await page.locator('summary', { hasText: 'Help' }).click();
  await button('Off').click();
  await runsWith('off');
  await button('Auto').click();
  await runsWith('on');
});

test('two fingers steer and drive at once, on the pads or on the picture', async () => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
  const { page } = await site.open('?scene=race&track=skidpad', phone);
  await page.getByRole('button', { name: 'Play without' }).tap();
  const touch = await touchscreen(page);
  const fingerOn = async (selector, across, id) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return { x: x + across * width, y: y + height / 2, id };
  };
  const thumb = await fingerOn('[data-pad=Steering]', 0.7, 0);
  await touch('Start', thumb, await fingerOn('[data-pad=Go]', 0.5, 1));
  await asksFor(page, -0.5, 1);
  await until(page, () => window.values.speed_mps > 2 && window.values.yaw_rate_radps < -0.2);
  const brake = await fingerOn('[data-pad=Brake]', 0.5, 1);
  await touch('Move', thumb, brake);
  await asksFor(page, -0.5, -1);
  await touch('End', brake);

  // A button answers while the other thumb steers.
  const tap = await fingerOn('button:text("Camera")', 0.5, 1);
  await touch('Start', thumb, tap);
  await touch('End', tap);
  await page.getByRole('img', { name: 'The whole track' }).waitFor();
  await touch('End');
  await until(page, () => Math.abs(window.frame.aims[0]) < 0.01 && window.frame.aims[3] === 0);

  // One finger drags left and another up, and each keeps its part when the other lifts.
  const [left, up] = [
    { x: 55, y: 305, id: 0 },
    { x: 240, y: 290, id: 1 },
  ];
  await touch('Start', { ...left, x: 100, y: 300 });
  await touch('Move', left);
  await asksFor(page, 0.5, 0);
  await touch('Start', left, { ...up, y: 360 });
  await touch('Move', left, up);
  await asksFor(page, 0.5, 1);
  await touch('End', left);
  await asksFor(page, 0, 1);
  await touch('End');
  await asksFor(page, 0, 0);

  // The smallest picture.
  await page.getByRole('button', { name: 'Settings' }).tap();
  expect(await audit(page, { axe: false })).toEqual([]);
});
