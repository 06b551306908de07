import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { starterFile } from '../../src/analysis/grading/index.ts';
import { launchChromium, openPage, screenshot, startServer, until } from '../support/browser.ts';
import { dropFiles } from '../support/drop-files.ts';
import { ROOT, scratchCli } from '../support/cli.ts';

const fixture = (name) => readFileSync(join(ROOT, 'test/fixtures', name), 'utf8').trim();

/** A spring at 3 cm. The resting simulated hand gives a little, and the force tells the stiffness. */
const spring = (stiffness, { top = '', start = '', step = '' } = {}) =>
  `import { defineScene, linearAxis } from 'tactum';
${top}
export default defineScene({
  controls: { handle: linearAxis({ travel: 0.08 }) },
  start() {
    ${start}
    return {
      step({ handle }) {
        handle.spring({ at: 0.03, stiffness: ${stiffness} as number });
        ${step}
      },
      draw(pen, { handle }) {
        pen.spring({ from: { x: handle.position }, to: { x: 0.03 }, colour: 'orange' });
        pen.circle({ x: handle.position, radius: 0.003 });
        pen.text({ y: 0.01, text: '<b>${stiffness} N/m</b>' });
      },
    };
  },
});
`;

/** A small window at ten frames a second, since painting is most of what these tests would cost. */
const cheaply = (drafts) => ({
  viewport: { width: 1100, height: 620 },
  before: (fresh) =>
    fresh.addInitScript((stored) => {
      if (window !== top) return;
      window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 100);
      window.cancelAnimationFrame = (timer) => clearTimeout(timer);
      if (stored) localStorage['tactum.drafts'] ??= stored;
    }, drafts),
});

let browser, page;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

const feels = (stiffness) =>
  until(
    page,
    (k) => {
      const felt = window.values.handle_device_N / (0.03 - window.values.handle_m);
      return window.frame.armed && Math.abs(felt / k - 1) < 0.1;
    },
    stiffness,
  );
const forceIsOff = () => until(page, () => !window.frame.armed && !window.values.handle_device_N);
const click = (name) => page.getByRole('button', { name }).click();
const says = (text) => page.locator('.verdict').getByText(text).waitFor({ timeout: 60_000 });
const code = () => page.getByLabel("The scene's code");

async function paste(source) {
  await code().press('ControlOrMeta+a');
  await code().evaluate((box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    box.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, source);
}

/** Each key and record of the browser's files. */
const keptFiles = () =>
  page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('tactum.files'));
    const store = database.transaction('files').objectStore('files');
    const [keys, records] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    database.close();
    return keys.map((key, index) => [key, records[index]]);
  });

async function run(source) {
  const before = await page.evaluate(() => window.frame.id);
  await paste(source);
  await until(page, (id) => window.frame.id > id && window.frame.scene === 'running', before);
}

async function runArmed(source, stiffness) {
  await run(source);
  await click(/^Arm/);
  await feels(stiffness);
}

describe('the editor', () => {
  const { folder, tactum } = scratchCli();
  let server, visit;
  beforeAll(async () => {
    server = await startServer();
    visit = await openPage(
      browser,
      `${server.url}?tool=editor`,
      cheaply(fixture('drafts-v1.json')),
    );
    ({ page } = visit);
  });
  afterAll(() => Promise.all([visit.close(), server.stop()]));

  it(
    'follows an edit of a stiffness with the force on, and stops on Esc',
    { retry: 0 },
    async () => {
      expect(await page.getByLabel('Draft', { exact: true }).inputValue()).toBe('soft-wall');
      await runArmed(spring(20), 20);
      await paste(spring(60));
      await feels(60);

      await paste(spring('60 +* 2'));
      await says('line 9: Unexpected token');
      expect(await page.locator('.cm-lintRange-error').innerText()).toMatch(/^handle.spring/);
      await screenshot(page, 'editor');
      await feels(60);

      await paste(spring(40));
      await page.keyboard.press('Escape');
      await forceIsOff();
      await page.keyboard.type('// f');
      await says('Running.');
      await until(page, () => window.frame.ticks > 50);
      await forceIsOff();
      await page.keyboard.press('Tab');
      expect(await page.evaluate(() => document.activeElement.className)).not.toBe('code-box');
      expect(visit.problems).toEqual([]);
    },
  );

  it(
    'runs code with a type error, completes it, and stops on Esc with the list open',
    { retry: 0 },
    async () => {
      await runArmed(spring(20, { top: "const count: number = 'one';" }), 20);
      const error = page.getByRole('button', { name: /^Type error, line 2: Type 'string'/ });
      await error.click({ timeout: 60_000 });
      await paste(spring(30, { top: 'Math.hypot' }));
      await feels(30);
      await error.waitFor({ state: 'hidden' });
      await code().getByText('hypot').click();
      await page.keyboard.press('End');
      await page.keyboard.press('ControlOrMeta+i');
      await page.locator('.cm-description', { hasText: 'square root of the sum' }).waitFor();
      await page.keyboard.press('Control+Space');
      await page.locator('.cm-completionInfo', { hasText: 'hypot(' }).waitFor();
      const box = await page.locator('.code-box').boundingBox();
      // CodeMirror keeps a new tooltip far above the page until it has measured it.
      const highest = () =>
        page
          .locator('.cm-tooltip')
          .evaluateAll((all) => Math.min(...all.map((one) => one.getBoundingClientRect().y)));
      await expect.poll(highest, { timeout: 10_000 }).toBeGreaterThanOrEqual(box.y - 1);
      await page.keyboard.press('Escape');
      await forceIsOff();

      await page.keyboard.type('; deten');
      await page.locator('.cm-tooltip').getByRole('option', { name: 'detents' }).click();
      await code().getByText('import { defineScene, detents, linearAxis }').waitFor();
      await page.keyboard.type('(');
      await page.locator('.cm-description', { hasText: /detents\(\w+/ }).waitFor();
      await run(spring(40));
      expect(visit.problems).toEqual([]);
    },
  );

  it('says that an edit has ended a recording, also where the settings are hidden', async () => {
    await click(/^Record$/);
    await page.getByRole('button', { name: 'End recording' }).waitFor();
    const large = page.viewportSize();
    await page.setViewportSize({ width: 360, height: 740 });
    await paste(spring(25));
    await page.getByText("The recording ended because the scene's code changed").waitFor();
    await click('Dismiss');
    await page.setViewportSize(large);
  });

  it('names the line of an error at run time', async () => {
    for (const [mistake, message] of [
      [{ step: 'handle.push({ force: handle.speed });' }, 'line 10: in handle.push, force is'],
      [{ start: 'nothing();' }, 'line 6: nothing is not defined'],
      [{ top: 'let twice; let twice;' }, "line 2: Identifier 'twice'"],
    ]) {
      await paste(spring(20, mistake));
      await says(message);
    }
  });

  it("checks an answer against a lab's law", async () => {
    await page.getByText('Check a lab').click();
    await page.getByLabel('Lab', { exact: true }).selectOption('spring');
    const answer = (force) => starterFile('spring').replace('force = 0', `force = ${force}`);
    for (const [force, verdict] of [
      ['params.stiffness * x', /^Wrong sign/],
      ['-params.stiffness * x', 'It follows the lab’s law.'],
    ]) {
      await paste(answer(force));
      await click(/^Check$/);
      await page.getByText(verdict).waitFor();
    }

    await page.getByLabel('Lab', { exact: true }).selectOption('proxy');
    await click('Start an answer');
    const shapes = () => window.frame.snapshot?.shapes?.map(({ kind }) => kind) ?? [];
    await expect.poll(() => page.evaluate(shapes), { timeout: 30_000 }).toContain('cuboid');
    await click(/^Check$/);
    await page.getByText('the handle felt nothing in or around the box').waitFor();
    await screenshot(page, 'editor-proxy');
  });

  it('ends the force in an endless loop, and recovers, also after a reload', async () => {
    const endless = 'for (;;);';
    await runArmed(spring(20), 20);
    // The handle moves only once the force is on, so this hangs with a force at the motor.
    await paste(spring(20, { step: `if (handle.position > 0.0005) ${endless}` }));
    await says('is a loop endless?');
    await forceIsOff();

    await runArmed(spring(30), 30);
    await paste(spring(30, { top: endless }));
    await says('did not finish');
    await page.getByText('Force off', { exact: true }).waitFor();
    await page.reload();
    expect(await code().innerText()).toContain(endless);
    await paste(spring(50));
    await until(page, () => window.frame?.scene === 'running');
    await click(/^Arm/);
    await feels(50);
  });

  it('runs a link only when asked, disarmed, beside the drafts, and gives it nothing', async () => {
    const requests = [];
    const bait = createServer((request, response) => {
      requests.push(request.url);
      response.setHeader('Access-Control-Allow-Origin', '*').end();
    });
    await new Promise((resolve) => bait.listen(0, '127.0.0.1', resolve));
    const top = `const address = 'http://127.0.0.1:${bait.address().port}/';
      const got = [];
      for (const [name, reach] of Object.entries({
        fetch: () => fetch(address, { mode: 'no-cors' }),
        script: () => (importScripts(address), true),
        storage: () => localStorage,
        database: () => indexedDB.databases(),
        cache: () => caches.keys(),
        files: () => navigator.storage.getDirectory(),
        serial: () => navigator.serial.getPorts(),
        hid: () => navigator.hid.getDevices(),
        memory: () => new SharedArrayBuffer(4),
        page: () => document,
        arithmetic: () => 1 + 1,
      })) try { if (await reach()) got.push(name); } catch {}
      throw new Error('<i>got</i> ' + got);`;
    await paste(spring(50, { top }));
    await says(/<i>got<\/i> arithmetic$/);
    bait.close();
    expect(requests).toEqual([]);

    await runArmed(spring(25), 25);
    const drafts = () => page.evaluate(() => JSON.parse(localStorage['tactum.drafts']).data);
    const before = await drafts();
    await page.evaluate((link) => (location.hash = `scene=${link}`), fixture('link-v1.txt'));
    await page.getByText('Run the scene in this link?').waitFor();
    // The language service's worker takes a moment to end.
    await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBe(1);
    expect(await drafts()).toEqual(before);
    await click('Run it as a new draft');
    await page.getByLabel('Stiffness value').waitFor();
    await until(page, () => window.frame.scene === 'running' && !window.frame.snapshot);
    await forceIsOff();
    expect(await drafts()).toEqual([expect.objectContaining({ name: 'soft-wall-2' }), ...before]);

    await click('Share');
    const link = await page.getByLabel('Link to this scene').inputValue();
    expect(link).toMatch(`${server.url}?tool=editor#scene=1.`);
    const [download] = await Promise.all([page.waitForEvent('download'), click(/^Save$/)]);
    expect(readFileSync(await download.path(), 'utf8')).toBe((await drafts())[0].source);
  });

  it("keeps a draft's files, from a link to a saved folder that runs", async () => {
    await page.evaluate((link) => (location.hash = `scene=${link}`), fixture('link-v2.txt'));
    await page.getByText('Its files: stiffness.bin (1 kB).').waitFor();
    await click('Run it as a new draft');
    await says('Running.');
    const { drafts, key, record } = JSON.parse(fixture('drafts-v1-files.json'));
    const newest = await page.evaluate(() => JSON.parse(localStorage['tactum.drafts']).data[0]);
    expect([newest, await keptFiles()]).toEqual([drafts.data[0], [[key, record]]]);
    await page.locator('.draft-files summary').click();
    await click('Remove stiffness.bin');
    await says('line 3: this draft has no file "stiffness.bin"');
    await click('Undo');
    await says('Running.');
    await dropFiles(page, { 'dot.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>' });
    await page.getByRole('button', { name: 'Remove dot.svg' }).waitFor();
    const large = { name: 'large.wav', mimeType: 'audio/wav', buffer: Buffer.alloc(4e6) };
    await page.getByLabel('Files for this draft').setInputFiles(large);
    await page.getByText('a draft can hold 4 MB of files, and not 4.1 MB').waitFor();

    // The editor must do without its language service.
    await page.route(/language-worker/, (route) => route.abort());
    await page.reload();
    await says('Running.');
    await code().press('ControlOrMeta+End');
    await page.keyboard.type('stiffn');
    const option = page.locator('.cm-tooltip').getByRole('option', { name: 'stiffness' });
    await option.waitFor();
    // Half a name fails, so the next scene that runs is that of the whole one.
    await says('stiffn is not defined');
    await option.click();
    await says('Running.');
    await click(/^Arm/);
    await feels(45);
    const names = (await keptFiles()).map(([, { value }]) => value.name);
    expect(names.sort()).toEqual(['dot.svg', 'stiffness.bin']);

    const [download] = await Promise.all([page.waitForEvent('download'), click(/^Save$/)]);
    for (const [path, bytes] of Object.entries(unzipSync(readFileSync(await download.path())))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes);
    }
    expect(readdirSync(folder).sort()).toEqual(['data', 'dot.svg', 'spring-from-file.ts']);
    expect(tactum('run spring-from-file.ts --seconds 0.1')).toMatchObject({
      status: 0,
      stderr: '',
    });
  });

  it('opens an example from the gallery, with its assets', async () => {
    await page.locator('.editor').getByRole('button', { name: 'Examples' }).click();
    const examples = readdirSync(join(ROOT, 'examples')).filter((name) => name.endsWith('.ts'));
    const pictures = () =>
      [...document.querySelectorAll('.gallery img')].filter((it) => it.naturalWidth).length;
    await expect.poll(() => page.evaluate(pictures), { timeout: 30_000 }).toBe(examples.length);
    await click(/^Bow and arrow/);
    await says('Running.');
    await page.locator('.draft-files summary').click();
    await page.getByText('twang.wav', { exact: true }).waitFor();
    await page.waitForURL(/tool=editor&scene=draft.bow$/);
  });

  it('runs an example that imports tactum/world2d', async () => {
    await page.locator('.editor').getByRole('button', { name: 'Examples' }).click();
    await click(/^Seesaw/);
    await page.waitForURL(/scene=draft.seesaw$/);
    await says('Running.');
    await until(page, () => window.values.hand_y_m > 0.01);
  });
});

describe('tactum serve FILE --device', () => {
  const { folder, write } = scratchCli();

  it('follows the file and its imports as they are saved', async () => {
    const imports = "import { k } from './k.ts';";
    write('k.ts', 'export const k = 20;');
    write('mine.ts', spring('k', { top: imports }));
    const server = await startServer(join(folder, 'mine.ts'), '--device', 'sim');
    try {
      ({ page } = await openPage(browser, server.url, cheaply()));
      await click(/^Arm/);
      await feels(20);
      write('k.tmp', 'export const k = 60;');
      renameSync(join(folder, 'k.tmp'), join(folder, 'k.ts'));
      await feels(60);
      write('mine.ts', spring('k +* 2', { top: imports }));
      await says('mine.ts, line 9: Unexpected');
      write('mine.ts', spring('k', { top: imports, step: 'nothing();' }));
      await says('mine.ts, line 10: nothing is not defined');
      await forceIsOff();
    } finally {
      await server.stop();
    }
  });
});
