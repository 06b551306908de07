import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium, openPage, screenshot, startServer, until } from '../support/browser.ts';

let server, browser;
beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchChromium()]);
});
afterAll(() => Promise.all([server?.stop(), browser?.close()]));

test('the lab maps a slow link, its sliders warn, and the guard ends a chatter', async () => {
  const search = 'tool=stability&scene=wall&position=-0.004&rig.linkDelay=0.02&rig.guard=false';
  const { page, problems, close } = await openPage(browser, `${server.url}?${search}`);
  await page.getByRole('progressbar', { name: 'Mapping' }).waitFor();
  const summary = await page.getByText('The stiffest that held').textContent();
  // Without friction, theory gives at most 67 N/m behind this link.
  expect(Number(/(\d+) N\/m/.exec(summary)[1])).toSatisfy((best) => best > 50 && best < 160);

  const warning = page.locator('[data-param="stiffness"] [data-warning]');
  expect(await warning.count()).toBe(0);
  await page.getByText('Rig', { exact: false }).and(page.locator('summary')).click();
  await page.locator('[data-param="render"]').getByRole('button', { name: 'Host' }).click();
  expect(await warning.textContent()).toMatch(/^Unstable when let go: 1000 N\/m/);

  await page.getByRole('button', { name: 'Play with force' }).click();
  await until(page, () => window.frame.motors[0].energy > 0.03);
  await until(
    page,
    () => parseFloat(document.querySelector('[data-term=energy]').textContent) > 30,
  );
  await page.getByLabel('Oscillation guard').check();
  await page.locator('[data-finding="guarded"]').waitFor();
  await screenshot(page, 'stability');
  expect(problems).toEqual([]);
  await close();
});
