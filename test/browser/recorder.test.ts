import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { launchChromium, openPage, screenshot, startServer, until } from '../support/browser.ts';
import { audit } from '../support/audit.ts';
import { scratchCli } from '../support/cli.ts';
import { rewrite } from '../support/recordings.ts';

const { folder, read, write, tactum } = scratchCli();
let server, browser, visit;
beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchChromium()]);
});
afterAll(() => Promise.all([server.stop(), browser.close()]));
afterEach(async () => {
  await visit.close();
  expect(visit.problems).toEqual([]);
});

const button = (name) => visit.page.getByRole('button', { name }).first();
const play = async (ticks) => {
  const from = await visit.page.evaluate(() => window.frame.ticks);
  await until(visit.page, (end) => window.frame.ticks >= end, from + ticks);
};
async function save(name, file) {
  const [download] = await Promise.all([visit.page.waitForEvent('download'), button(name).click()]);
  await download.saveAs(join(folder, file));
}
async function record() {
  await button(/^Record$/).click();
  await button('End recording').waitFor();
}
const openFile = (file, label = 'Open a file') =>
  visit.page.getByLabel(label).setInputFiles(join(folder, file));
const replay = (words) => JSON.parse(tactum(`replay --json ${words}`).stdout);

it('records, saves, reopens and scrubs', async () => {
  const blocks = encodeURIComponent('[{"x":0.5,"y":0.8}]');
  visit = await openPage(browser, `${server.url}?scene=stack&blocks=${blocks}&dropInterval=0`);
  const { page } = visit;
  await page.keyboard.press('f');
  await record();
  await play(700);
  await page.keyboard.press('x');
  await play(100);
  await button('End recording').click();
  await save('Download', 'game.mcap');
  await screenshot(page, 'recorder-panel');
  const result = replay('game.mcap --csv game.csv');
  expect(result).toMatchObject({ scene: 'stack', truncated: false });
  expect(result.marks_s).toHaveLength(1);

  // After a reload it is still stored, and no engine runs beside it.
  await page.goto(`${server.url}?tool=replay`);
  await button('View').click();
  const rows = read('game.csv').split('\n');
  const weightAt = rows[0].split(',').indexOf('weight_Nm');
  const shown = async () =>
    parseFloat((await page.locator('[data-term=weight_Nm]').first().innerText()).replace('−', '-'));
  const carried = page.locator('[data-readout=Blocks]');
  for (const [tick, count] of [
    [690, '1'],
    [5, '0'],
  ]) {
    await page.getByLabel('Time', { exact: true }).fill(String(tick));
    await expect
      .poll(() => page.locator('output').innerText())
      .toBe(`${tick / 1000}`.padEnd(5, '0') + ' s');
    expect(await shown()).toBeCloseTo(+rows[tick + 1].split(',')[weightAt], 1);
    await expect.poll(() => carried.innerText(), { timeout: 20_000 }).toBe(count);
  }
  await button('Felt wrong').click();
  await page.locator('output', { hasText: result.marks_s[0].toFixed(3) }).waitFor();
  expect(Math.abs(await shown())).toBeGreaterThan(1);
  await page.keyboard.press('f');
  await save('CSV', 'page.csv');
  expect(read('page.csv')).toBe(read('game.csv'));
  expect(await page.evaluate(() => window.frame)).toBeUndefined();

  // A run from the command line, which is another runtime, goes over it.
  tactum(
    'run stack --seconds 1 --set gravity=4 --set blocks=[{"x":-0.5,"y":0.5}] --record cli.mcap',
  );
  await openFile('cli.mcap', 'Overlay a file');
  await page.locator('[data-overlaid=weight_Nm]').first().waitFor();
  await screenshot(page, 'replay');

  // It is still there after a reload, and on a phone the plots have room of their own.
  await page.reload();
  await page.locator('[data-overlaid=weight_Nm]').first().waitFor();
  const large = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 740 });
  await button(/^Plots$/).click();
  expect(await audit(page, { axe: false })).toEqual([]);
  const time = page.getByLabel('Time', { exact: true });
  await time.press('Shift+ArrowRight');
  await page.locator('output', { hasText: '0.100 s' }).waitFor();
  await time.press('Space');
  await expect.poll(() => time.inputValue(), { timeout: 20_000 }).toBe(String(result.ticks - 1));
  await page.setViewportSize(large);

  // Damage in the middle costs one chunk, in the viewer and in its CSV.
  tactum('run spring --seconds 1.2 --record holed.mcap');
  const holed = readFileSync(join(folder, 'holed.mcap'));
  write('holed.mcap', holed.fill(0, holed.length >> 1, (holed.length >> 1) + 512));
  tactum('replay holed.mcap --csv holed.csv');
  await openFile('holed.mcap');
  await page.getByText('700 rows are good, up to 1.2 s, and 500 among them are missing').waitFor();
  await page.getByLabel('Time', { exact: true }).fill('750');
  const inGap = page.getByText('This part of the recording is damaged.');
  await inGap.waitFor();
  await screenshot(page, 'replay-damaged');
  await page.getByLabel('Time', { exact: true }).fill('1100');
  await inGap.waitFor({ state: 'detached' });
  expect(await page.getByText('There is no picture').count()).toBe(0);
  await save('CSV', 'page.csv');
  expect(read('page.csv')).toBe(read('holed.csv'));

  write('notes.mcap', 'time_s,tilt_rad\n0,0\n');
  await openFile('notes.mcap');
  await page.getByText('notes.mcap is not a recording').waitFor();

  // Strings stay text, and a picture's address is not followed: `problems` would hold the request.
  const picture = {
    url: `${server.url.replace('127.0.0.1', 'localhost')}ground.png`,
    left: 0,
    bottom: 0,
    width: 9,
    height: 9,
  };
  const points = [0, 1, 2, 3, 4, 5].map((k) => ({
    x: 90 * Math.cos(k),
    y: 90 * Math.sin(k),
    left: 5,
    right: 5,
  }));
  const track = { name: '<b>bold</b>', id: '0123456789ab', data: { name: 'T', points, picture } };
  tactum('run race --seconds 0.05 --record race.mcap');
  const race = readFileSync(join(folder, 'race.mcap'));
  write('linked.mcap', await rewrite(race, { run: (run) => ({ ...run, params: { track } }) }));
  await openFile('linked.mcap');
  await page.getByText('There is no picture: track "<b>bold</b>" is damaged').waitFor();
});

it('works with the engine in Node, and goes on when storage is full', async () => {
  const hosted = await startServer('--device', 'sim');
  try {
    visit = await openPage(browser, hosted.url.replace('#', '?scene=spring&position=0.02#'));
    const { page } = visit;
    await page.keyboard.press('f');
    await play(300);
    const session = await page.context().newCDPSession(page);
    const { origin } = new URL(hosted.url);
    // The empty database takes about half. Chromium caches the free room, so it cannot be cut later.
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 200_000 });
    await button(/^Record$/).click();
    await page.getByText("Recording has stopped: the browser's storage is full").waitFor();
    await play(100);
    expect(await page.evaluate(() => window.frame.armed)).toBe(true);
    await page.getByText(/\d\.mcap/).waitFor();
    await save('Download', 'spring.mcap');
    const kept = replay('spring.mcap');
    expect(kept).toMatchObject({ identical: true, truncated: false });
    expect(kept.ticks).toBeGreaterThanOrEqual(500);

    await button('Save what just happened').click();
    await page.getByText(/_clip\.mcap/).waitFor();
    await page.getByText('The clip is not stored').waitFor();
    await save('Download', 'clip.mcap');
    expect(replay('clip.mcap')).toMatchObject({ identical: null, truncated: false });
  } finally {
    await visit.page.goto('about:blank');
    await hosted.stop();
  }
});
