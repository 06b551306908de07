import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium, openPage, screenshot, startServer, until } from '../support/browser.ts';

let server, browser;
beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchChromium()]);
});
afterAll(() => Promise.all([server?.stop(), browser?.close()]));

const SMALL = { viewport: { width: 900, height: 600 } };

test('the keys drive off the track, the grass vibrates, and B goes back', async () => {
  const { page, problems, close } = await openPage(
    browser,
    `${server.url}?scene=race&car=kart`,
    SMALL,
  );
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
  expect(problems).toEqual([]);
  await close();
});

test('two fingers steer and drive at once', async () => {
  const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
  const { page, problems, close } = await openPage(
    browser,
    `${server.url}?scene=race&track=skidpad`,
    phone,
  );
  await page.getByRole('button', { name: 'Play without' }).tap();
  const fingerOn = async (pad, across, id) => {
    const { x, y, width, height } = await page.locator(`[data-pad=${pad}]`).boundingBox();
    return { x: x + across * width, y: y + height / 2, id };
  };
  const touchPoints = [await fingerOn('Steering', 0.75, 0), await fingerOn('Go', 0.5, 1)];
  const screen = await page.context().newCDPSession(page);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  await until(page, () => window.values.speed_mps > 2 && window.values.yaw_rate_radps < -0.2);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await until(page, () => Math.abs(window.frame.aims[0]) < 0.01 && window.frame.aims[3] === 0);
  expect(problems).toEqual([]);
  await close();
});
