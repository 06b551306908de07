import { afterAll, beforeAll, expect, it } from 'vitest';
import { audit } from '../support/audit.ts';
import { launchChromium, openPage, screenshot, startServer, until } from '../support/browser.ts';
import { scratchCli } from '../support/cli.ts';
import { serveFolder } from '../support/file-server.ts';

const { folder, tactum } = scratchCli();
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

const follow = async (page, name) => {
  await page.getByRole('link', { name }).first().click();
  await page.waitForLoadState();
};
const picturesLoaded = () =>
  document.images.length > 1 && [...document.images].every((image) => image.naturalWidth > 0);

it('opens in another tab with the force off, and leads back to the same scene', async () => {
  const server = await startServer();
  try {
    const { page, problems, close } = await openPage(browser, `${server.url}?scene=spring`);
    page.context().on('console', (line) => line.type() === 'error' && problems.push(line.text()));
    await page.getByRole('button', { name: 'Play with force' }).click();
    await until(page, () => window.frame.armed);
    const ticks = await page.evaluate(() => window.frame.ticks);
    const [help] = await Promise.all([page.context().waitForEvent('page'), follow(page, 'Help')]);
    await until(page, () => !window.frame.armed);

    await follow(help, 'Building a rig');
    await until(help, picturesLoaded);
    await screenshot(help, 'help');
    await Promise.all([
      help.waitForEvent('close'),
      help.evaluate(() => void setTimeout(() => document.querySelector('a.back').click())),
    ]);
    expect(await page.evaluate(() => window.frame.ticks)).toBeGreaterThan(ticks);
    expect(problems).toEqual([]);
    expect((await fetch(`${server.url}help`)).url).toBe(`${server.url}help/`);
    await close();
  } finally {
    await server.stop();
  }
});

it('works offline under a sub-path after a visit to one of its pages, and fits a phone', async () => {
  expect(tactum('export class/haptics').status).toBe(0);
  const host = await serveFolder(folder);
  const site = `${host.url}class/haptics/`;
  const page = await browser.newPage(PHONE);
  const problems = [];
  page.on('console', (line) => line.type() === 'error' && problems.push(line.text()));
  try {
    await page.goto(`${site}help/reference/safety.html`);
    await until(page, () => navigator.serviceWorker.controller !== null);
  } finally {
    host.stop();
  }

  await page.goto(`${site}help/`);
  await follow(page, 'Building a rig');
  await until(page, picturesLoaded);
  await screenshot(page, 'help-phone');
  const widths = await page.evaluate(() => ({
    page: document.documentElement.scrollWidth,
    table: Math.max(...[...document.querySelectorAll('.table')].map((box) => box.scrollWidth)),
  }));
  expect(widths.page).toBe(360);
  expect(widths.table).toBeGreaterThan(360);
  expect(await audit(page)).toEqual([]);

  await page.goto(`${site}help/files/examples/three/main.ts.html`);
  expect(await page.locator('pre').textContent()).toContain('startHaptics');
  await follow(page, 'Back to Tactum');
  await page.getByRole('button', { name: 'Play with force' }).waitFor();
  await screenshot(page, 'help-link-phone');
  expect([page.url().split('?')[0], problems]).toEqual([site, []]);
  await page.close();
});
