import { expect, test } from 'vitest';
import { audit } from '../support/audit.ts';
import { screenshot, until, useSite } from '../support/browser.ts';

const site = useSite();

test('the lab maps a slow link, its sliders warn, and the guard ends a chatter', async () => {
  const search = 'tool=stability&position=-0.004&rig.linkDelay=0.02&rig.guard=false';
  const { page } = await site.open(`?${search}`);
  const warning = page.locator('[data-param="stiffness"] [data-warning]');
  expect(await warning.count()).toBe(0);
  await page.getByText('Rig', { exact: false }).and(page.locator('summary')).click();
  await Promise.all([
    page.getByRole('progressbar', { name: 'Mapping' }).waitFor(),
    page.locator('[data-param="render"]').getByRole('button', { name: 'Host' }).click(),
  ]);
  expect(await warning.textContent()).toMatch(/^Unstable when let go: 1000 N\/m/);
  const summary = await page.getByText('The stiffest that held').textContent();
  // Without friction, theory gives at most 67 N/m behind this link.
  expect(Number(/([\d.]+) N\/m/.exec(summary)[1])).toSatisfy((best) => best > 50 && best < 160);

  await page.getByRole('button', { name: 'Play with force' }).click();
  await until(page, () => window.frame.motors[0].energy > 0.03);
  await until(
    page,
    () => parseFloat(document.querySelector('[data-term=energy]').textContent) > 30,
  );
  await page.getByLabel('Oscillation guard').check();
  await page.locator('[data-finding="guarded"]').waitFor();
  await screenshot(page, 'stability');

  // A cell's trial takes the scene's place and ends its force, and arming brings the scene back.
  await page.locator('rect.fails').last().click();
  await page.getByText(/^4\d\d N\/m with 6 N·s\/m, and no hand: Unstable/).waitFor();
  await until(page, () => !window.frame.armed);
  await page.getByRole('button', { name: /^Arm/ }).click();
  await page.getByRole('group', { name: 'The scene' }).waitFor();
  expect(await page.getByRole('region', { name: 'Trial' }).count()).toBe(0);
});

test('on a phone it opens on a wall, Delay reaches the scene, and a cell plays its trial', async () => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, reducedMotion: 'reduce' };
  const { page } = await site.open('?scene=stack', phone);
  const press = (name) => page.getByRole('button', { name }).tap();
  const inAddress = (text) => until(page, (text) => location.search.includes(text), text);
  const says = (text) => page.getByRole('status').filter({ hasText: text }).waitFor();
  await page.locator('summary', { hasText: 'Menu' }).tap();
  await press(/^Stability/);
  await page.getByRole('heading', { name: 'Wall' }).waitFor();

  await press('Settings');
  await page.getByRole('slider', { name: 'Delay', exact: true }).fill('0.02');
  await inAddress('scene=wall&rig.linkDelay=0.02&rig.render=host');
  await until(page, () => window.frame.motors[0].linkDelay === 0.02);

  await press('Map');
  await page.locator('rect.holds').first().tap();
  await says(/^18 N\/m with 0 N·s\/m, and no hand: Stable/);
  // 1 N, less up to 0.1 N of friction, on 18 N/m.
  const shown = async (term) => parseFloat(await page.locator(`[data-term=${term}]`).textContent());
  expect(Math.abs((18 * (await shown('depth'))) / 1000 - 1)).toBeLessThan(0.15);

  for (let row = 0; row < 5; row++) await page.keyboard.press('ArrowUp');
  await says(/^44.9 N\/m with 0 N·s\/m, and no hand: Unstable/);
  expect(await shown('energy')).toBeGreaterThan(0);
  await inAddress('tool.stiffness=44.9&tool.virtualDamping=0');
  expect(await audit(page)).toEqual([]);
  await screenshot(page, 'stability-trial');

  await page.reload();
  await says(/^44.9 N\/m with 0 N·s\/m, and no hand: Unstable/);
  await press(/^Arm/);
  await says('Force on');
  await page.getByRole('group', { name: 'The scene' }).waitFor();
});
