import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { openWithDevice } from '../support/browser-devices.ts';
import { launchChromium, openPage, screenshot, startServer, until } from '../support/browser.ts';
import { scratchCli } from '../support/cli.ts';
import { serveFolder } from '../support/file-server.ts';
import { auditOnPhones } from '../support/phones.ts';

let server, browser, visit;
beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchChromium()]);
});
afterAll(() => Promise.all([server.stop(), browser.close()]));
afterEach(async () => {
  await visit.close();
  expect(visit.problems).toEqual([]);
});

const { folder, tactum } = scratchCli();
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

it('keeps Stop in its place on a phone, with no other button where it was', async () => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true };
  visit = await openPage(browser, `${server.url}?scene=spring&tool=kiosk&tool.run=1`, phone);
  const { page } = visit;
  await page.touchscreen.tap(180, 600);
  await press(page, 'Start');
  const stop = page.locator('button.stop');
  await page.locator('[data-phase=turn] button.stop.live').waitFor();
  const box = await stop.boundingBox();
  await stop.tap();
  await page.getByRole('button', { name: 'Turn the force on' }).waitFor();
  expect(await stop.boundingBox()).toEqual(box);
  await screenshot(page, 'kiosk-stopped');
  expect(await auditOnPhones(page)).toEqual([]);
  await press(page, 'Turn the force on');
  await until(page, () => window.frame.armed);
});

it('takes a visitor from taking hold to the leaderboard, with force only in the turn', async () => {
  const game = 'dropInterval=0&blocks=[{"x":1,"y":0.6}]';
  visit = await openWithDevice(
    browser,
    `${server.url}?tool=kiosk&${game}&tool.turn=2&tool.survey=on`,
    `import { injectCalibratedBoard } from './injected-board.ts'; injectCalibratedBoard();`,
  );
  const { page, worker } = visit;
  const phase = (name) => page.locator(`[data-phase=${name}]`).waitFor();
  const strongest = () => worker.evaluate(() => self.takeStrongestDrive());
  await page.locator('.connection[data-state=unzeroed]').waitFor();
  await screenshot(page, 'kiosk-setup');
  await press(page, 'Open the kiosk');
  await page.getByText('Take hold to play').waitFor();
  await until(page, () => window.values.weight_Nm < -5);
  expect(await page.locator('aside, nav, input').count()).toBe(0);
  await screenshot(page, 'kiosk-attract');
  expect(await auditOnPhones(page)).toEqual([]);

  await worker.evaluate(() => self.person.move('handle', 0.02));
  await phase('howTo');
  await page.keyboard.press('f');
  await screenshot(page, 'kiosk-how-to');
  await press(page, 'Start');
  for (const id of ['rail-left', 'hold-negative']) {
    await page.locator(`[data-prompt=${id}]`).waitFor();
    await worker.evaluate((prompt) => self.person.respond(prompt), id);
    await press(page, 'Go on');
  }
  await phase('countdown');
  expect(await strongest()).toBe(0);
  await worker.evaluate(() =>
    Promise.all(['rail', 'handle'].map((part) => self.person.move(part, 0))),
  );
  await phase('turn');
  // A game key that is still held at the end types no name.
  await page.keyboard.down('d');
  await screenshot(page, 'kiosk-turn');
  await page.locator('.name input:focus').waitFor();
  await page.keyboard.down('d');
  await page.keyboard.up('d');
  await page.keyboard.type('<b>x</b>');
  expect(await strongest()).toBeGreaterThan(100);
  await press(page, 'Go on');
  await page.getByLabel('Anything else?').fill('=1+1');
  await strongest();
  await page.locator('.card.settling').waitFor({ state: 'detached' });
  await screenshot(page, 'kiosk-survey');
  expect(await auditOnPhones(page)).toEqual([]);
  await press(page, 'Continue');
  await page.getByRole('row', { name: '1 <b>x</b> 11 points' }).waitFor();
  await screenshot(page, 'kiosk-board');
  await press(page, 'Next player');
  expect(await strongest()).toBe(0);

  await page.reload();
  await page.getByRole('row', { name: '<b>x</b>' }).waitFor();
  await page.keyboard.press('Control+Shift+X');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    press(page, 'Save 1 visit as CSV'),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(
    /,<b>x<\/b>,11,points,,,,"'=1\+1"\n$/,
  );
});

it('plays an exported site from a plain file server under a sub-path, and then offline', async () => {
  expect(tactum('export class/haptics').status).toBe(0);
  const host = await serveFolder(folder);
  const site = `${host.url}class/haptics/`;
  try {
    visit = await openPage(browser, `${site}?scene=spring&position=0.03`);
    await press(visit.page, 'Play with force');
    await until(visit.page, () => !crossOriginIsolated && window.values.handle_device_N > 1);
    await until(visit.page, () => navigator.serviceWorker.controller !== null);
  } finally {
    host.stop();
  }
  // Nothing of this scene was loaded at the first visit.
  const { page } = visit;
  await page.goto(`${site}?dropInterval=0&blocks=[{"x":1,"y":0.3}]`);
  await press(page, 'Play with force');
  await until(page, () => crossOriginIsolated && window.values.tilt_device_N < -0.5);
  // The recorder's worker and its codec are kept too.
  await press(page, 'Record');
  await page.getByRole('button', { name: 'End recording' }).first().waitFor();
});
