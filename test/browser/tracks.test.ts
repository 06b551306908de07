import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import jpeg from 'jpeg-js';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { audit } from '../support/audit.ts';
import {
  goTo,
  launchChromium,
  openPage,
  screenshot,
  startServer,
  until,
} from '../support/browser.ts';
import { dropFiles } from '../support/drop-files.ts';
import { circuits, csv, png, polygon, raster, scenery, square } from '../support/track-files.ts';
import { walls, whiteRoad } from '../support/track-files.ts';

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
const FIXTURE = JSON.parse(fixture('files-v1.json').toString());

// The tests share one page, because loading one costs more than the rest of a test.
let server, browser, page, problems;
beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchChromium()]);
  const viewport = { width: 480, height: 480 };
  ({ page, problems } = await openPage(browser, `${server.url}?scene=wall`, { viewport }));
  await upgradeTo(1);
});
afterAll(() => Promise.all([server.stop(), browser.close()]));
afterEach(() => expect(problems).toEqual([]));

const open = (address) => goTo(page, address);

/** Version 1 starts with the fixture in it. */
function upgradeTo(version) {
  const upgrade = ({ key, record, version }) =>
    new Promise((resolve) => {
      const request = indexedDB.open('tactum.files', version);
      request.onupgradeneeded = () =>
        version === 1 && request.result.createObjectStore('files').put(record, key);
      request.onsuccess = () => resolve(request.result.close());
    });
  return page.evaluate(upgrade, { ...FIXTURE, version });
}

const drop = (contents) => dropFiles(page, contents);
const button = (name, pressed?) => page.getByRole('button', { name, exact: true, pressed });

/** On a screen this small, a panel is hidden until its button is pressed. */
async function slideIn(label = 'Settings') {
  if ((await button(label).getAttribute('aria-expanded')) === 'false') await button(label).click();
}

/** Far from every built-in track, so that the car's place shows which one it is on. */
const RING = csv(polygon().points.map(([x, y]) => [x + 1000, y]));
const isFarEast = () => window.values.x_m > 850;

it('races a dropped track, finds it after a reload, and removes it', async () => {
  await drop({ '<b>ring.csv': RING });
  await until(page, isFarEast);
  await slideIn();
  await button('<b>ring', true).waitFor();
  const address = page.url();
  expect(address).toMatch(/scene=race&track=.*ring%7E[0-9a-f]{12}$/);

  await page.reload();
  await until(page, isFarEast);
  await slideIn();
  await button('Remove <b>ring').click();
  await until(page, () => window.values.x_m < 850);
  await button('<b>ring').waitFor({ state: 'detached' });
  await open(address);
  await page.getByRole('alert').getByText('"<b>ring" is not in this browser').waitFor();
});

it('takes files by keyboard, says what is wrong, and asks which circuit', async () => {
  const chooser = page.waitForEvent('filechooser');
  await button('Import files…').press('Enter');
  const yaml = 'image: lab.png\nresolution: 0.5\norigin: [1000, 0, 0]';
  await (await chooser).setFiles({ name: 'lab.yaml', mimeType: '', buffer: Buffer.from(yaml) });
  await page.getByRole('alert').getByText('lab.yaml needs its image').waitFor();
  await drop({ 'lab.yaml': yaml, 'lab.png': png(walls) });
  await until(page, isFarEast);

  await drop({ 'all.geojson': circuits(['North', square(9, 45)], ['South', square(9, 44)]) });
  await page.getByLabel('Which one').selectOption('South');
  await button('Import').click();
  await button('South', true).waitFor();
  await button('lab').click();
  await button('lab', true).waitFor();
});

it('races on a picture, which a later change does not send again', async () => {
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    window.sent = [];
    Worker.prototype.postMessage = function (message) {
      if (message.command?.type === 'params') window.sent.push(JSON.stringify(message).length);
      post.call(this, message);
    };
  });
  const photo = jpeg.encode(
    raster((...at) => [...scenery(...at), 255], 640, 400),
    90,
  ).data;
  await drop({ 'park.jpg': photo, 'road.png': png((...at) => [0, whiteRoad(...at)]) });
  await button('park', true).waitFor();
  await until(page, () => window.values.x_m < 850 && window.values.speed_mps > 1);
  await screenshot(page, 'track-picture');
  await page.evaluate(() => (window.peaks = {}));
  await button('Kart').click();
  await until(page, () => window.sent.length === 2 && window.peaks.speed_mps?.min < 0.5);
  const [first, second] = await page.evaluate(() => window.sent);
  expect(first).toBeGreaterThan(photo.length);
  expect(second).toBeLessThan(200);
});

const messages = () => page.getByRole('region', { name: 'Messages' });
const said = (text) => messages().getByText(text).waitFor();
const focused = () => page.evaluate(() => document.activeElement.textContent);

async function expectToFit(name) {
  for (const [width, height] of [
    [780, 380],
    [360, 740],
  ]) {
    await page.setViewportSize({ width, height });
    expect(await audit(page, { axe: width === 360 })).toEqual([]);
    await screenshot(page, `${name}-${width}`);
  }
}

it('imports each file of a drop that it can, names the others, and keeps no refused one', async () => {
  const path = (name, south) =>
    `<Placemark><name>${name}</name><LineString><coordinates>${square(9, south).join(' ')}` +
    '</coordinates></LineString></Placemark>';
  const kml = `<kml>${path('Upper', 45)}${path('The long way round the lake and the old mill', 44)}</kml>`;
  const fixes = square(9, 46).map(([lon, lat]) => `<trkpt lat="${lat}" lon="${lon}"/>`);
  await open('?scene=race#kept');
  await drop({
    'first.csv': RING,
    'wide.csv': csv(
      polygon().points.map((point) => [...point, 900]),
      'x,y,width',
    ),
    'earth.kmz': zipSync({ 'doc.kml': Buffer.from(kml) }),
    'ride.gpx': `<gpx><trk><trkseg>${fixes.join('')}</trkseg></trk></gpx>`,
    'notes.txt': 'Remember the helmets',
  });
  await said('earth.kmz holds 2 circuits');
  await expectToFit('import-choice');
  for (const key of ['ArrowDown', 'Tab', 'Enter']) await page.keyboard.press(key);
  await said('Imported first, The long way round the lake and the old mill, ride.');
  await said(/Not imported: wide.csv: .*too wide/);
  await said(/Not imported: notes.txt, line 1: .*no x and y columns/);
  await button('first', true).waitFor();
  await button('ride', false).waitFor();
  expect(await button('wide').count()).toBe(0);
  await expectToFit('import-report');
});

it('undoes removals by keyboard, the choice too, and a reset', async () => {
  await button('Remove ride').press('Enter');
  await said('Removed ride.');
  await button('Remove first').press('Enter');
  await said('Removed first.');
  await button('Meadow', true).waitFor();
  expect(await focused()).toBe('Undo');
  await page.keyboard.press('Enter');
  await button('first', true).waitFor();
  await said('Removed ride.');
  await page.keyboard.press('Control+z');
  await button('ride', false).waitFor();
  expect(await focused()).toBe('Meadow');

  await button('Reset to defaults').first().click();
  await button('Meadow', true).waitFor();
  await button('Undo').click();
  await button('first', true).waitFor();
});

it('takes results, studies, recordings and scenes to their tools, and undoes deleting them', async () => {
  page.on('dialog', (dialog) => dialog.accept());
  const [{ code }] = JSON.parse(fixture('results-v1.json').toString()).participants;
  const person = page
    .getByRole('row')
    .filter({ has: page.getByRole('cell', { name: code, exact: true }) });
  await drop({ 'no ending': fixture('results-v1.json'), run: fixture('recording-v1.mcap') });
  await said('run is listed in Replay');
  await person.getByRole('button', { name: 'Delete' }).click();
  await person.waitFor({ state: 'detached' });
  await button('Undo').click();
  await person.waitFor();

  await drop({
    'all.json': fixture('results-v1.json'),
    'table.csv': 'study,study_id,participant,participant_id\n',
    'slip.yaml': 'name: slip',
  });
  await page.getByText('all.json: 0 new records').waitFor();
  await said("table.csv is a study's results as CSV");
  await said(/Not imported: slip.yaml.*version/);

  await drop({ 'second.mcap': fixture('recording-v1.mcap') });
  await page.getByLabel('Time', { exact: true }).waitFor();
  await slideIn('Recordings');
  const recording = page.getByRole('listitem').filter({ hasText: 'second.mcap' });
  await recording.getByRole('button', { name: 'Delete' }).click();
  await recording.waitFor({ state: 'detached' });
  await button('Undo').click();
  await recording.getByRole('button', { name: 'CSV' }).waitFor();

  await drop({ 'mine.ts': JSON.parse(fixture('drafts-v1.json').toString()).data[0].source });
  await said('Imported mine.ts');
  const draft = page.getByLabel('Draft', { exact: true });
  await page.locator('.drafts > summary').click();
  await button('Delete').click();
  await said('Deleted mine.');
  expect(await draft.inputValue()).not.toBe('mine');
  await button('Undo').click();
  await expect.poll(() => draft.inputValue(), { timeout: 30_000 }).toBe('mine');

  await drop({ 'back.csv': RING });
  await until(page, () => location.search.startsWith('?scene=race&track=back'));
  expect(page.url()).toMatch(/#kept$/);
});

it('reads version 1 of its files, and leaves a newer version alone', async () => {
  await open('?scene=race&track=square');
  await until(page, isFarEast);
  await upgradeTo(2);
  await drop({ 'ring.csv': RING });
  await page.getByText('gone after a reload').waitFor();
  await slideIn();
  await button('ring', true).waitFor();
});
