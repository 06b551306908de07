/** One pass of each lesson with real events. src/app/tools/lessons/readings.test.ts has the sweep. */
import { expect, test } from 'vitest';
import { audit } from '../support/audit.ts';
import { screenshot, until, useSite } from '../support/browser.ts';
import { touchscreen } from '../support/fingers.ts';

const site = useSite();
const DEGREES = 180 / Math.PI;
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const button = (name) => site.visit.page.getByRole('button', { name });
const row = (name) => site.visit.page.getByRole('row', { name }).innerText();
const numbersIn = (text) => text.match(/\d+\.\d+/g).map(Number);

/** Waits until the scene has run for so many more ticks. */
async function pass(page, ticks) {
  const end = (await page.evaluate(() => window.frame.ticks)) + ticks;
  await until(page, (end) => window.frame.ticks >= end, end);
}

test('gravity and toppling by mouse, with notes that last until they are cleared', async () => {
  const { page } = await site.open('?tool=lessons&scene=wall#kept', {
    viewport: { width: 1100, height: 640 },
  });
  await button('As hard as on Earth').click();
  expect(page.url()).toMatch(/scene=stack.*#kept$/);
  const scroll = async (pixels) => {
    await page.locator('.picture').hover();
    await page.mouse.wheel(0, pixels);
  };
  const note = async (weight) => {
    await until(page, (weight) => Math.abs(window.values.weight_Nm / weight + 1) < 0.02, weight);
    await page.locator('output', { hasText: weight.toFixed(1) }).waitFor();
    await button('Note it').click();
  };
  await note(9.8);
  expect(await button('Note two places').isDisabled()).toBe(true);
  expect(await button('As hard as on Earth').isDisabled()).toBe(true);
  await scroll(400);
  await page.getByText('Bring the platform level.').waitFor();
  expect(await button('Note it').isDisabled()).toBe(true);
  await button(/^Moon$/).click();
  await note(1.62);
  await button('Show why').click();
  await page.getByText('Not as you predicted. The answer is: About a sixth as hard.').waitFor();
  expect(await row(/Moon/)).toMatch(/1\.6. N·m\s+1\.62/);
  await screenshot(page, 'lesson');

  await button('Toppling').click();
  await button('At the same tilt').click();
  await page.getByText('Nothing has given way yet.').waitFor();
  expect(await button('Note it').isDisabled()).toBe(true);
  await page.locator('.picture').hover();
  for (let notch = 0; notch < 18; notch++) await page.mouse.wheel(0, -100);
  await button('Note it').click();
  const [tilt] = numbersIn(await row(/Earth/));
  expect(Math.abs(tilt - Math.atan(1 / 3) * DEGREES)).toBeLessThan(1.5);

  await button('Gravity').click();
  await page.getByText('Not as you predicted.').waitFor();
  await page.reload();
  await page.getByText('Not as you predicted.').waitFor();
  await button('Clear all notes').click();
  await button('About a sixth').waitFor();
  expect(await page.evaluate(() => JSON.parse(localStorage['tactum.lessons']).data)).toEqual({});
  await button('Undo').click();
  expect(await row(/Moon/)).toMatch(/1\.6. N·m\s+1\.62/);
});

test('friction by touch and damping by keyboard, on a phone', async () => {
  const { page } = await site.open('?scene=stack&tool=lessons&tool.lesson=friction', PHONE);
  await button('At the same tilt').tap();
  await page.getByText('Nothing has given way yet.').waitFor();
  const touch = await touchscreen(page);
  await touch('Start', { x: 180, y: 350 });
  for (const y of [280, 200, 100]) await touch('Move', { x: 160 + (y % 60), y });
  await touch('End');
  expect(await audit(page)).toEqual([]);
  await button('Note it').tap();
  const [tilt] = numbersIn(await row(/Earth/));
  expect(Math.abs(tilt - Math.atan(0.4) * DEGREES)).toBeLessThan(1.5);
  await screenshot(page, 'lesson-phone');

  const press = async (name, key = 'Tab') => {
    await button(name).and(page.locator(':enabled')).waitFor();
    const hasFocus = () => button(name).evaluate((it) => it === document.activeElement);
    for (let tabs = 0; tabs < 30 && !(await hasFocus()); tabs++) await page.keyboard.press(key);
    await page.keyboard.press('Enter');
  };
  const swing = async (key) => {
    await pass(page, 300);
    await page.keyboard.down(key);
    await pass(page, 700);
    await page.keyboard.up(key);
    await pass(page, 300);
    return numbersIn(await page.locator('.worksheet output').innerText())[1] ?? 0;
  };
  await press('Damping', 'Shift+Tab');
  await press('It doubles');
  const slowSpeed = await swing('KeyQ');
  await press('Note it');
  await press(/^Quickly$/);
  // A key moves the hand less when frames are missed, so a busy machine may need another try.
  let tries = 0;
  const quickSwing = () => swing(tries++ % 2 ? 'KeyA' : 'KeyD');
  await expect.poll(quickSwing, { timeout: 60_000 }).toBeGreaterThan(1.6 * slowSpeed);
  await press('Note it', 'Shift+Tab');
  await press('Show why');
  await page.getByText('As you predicted. The answer is: It doubles.').waitFor();
  const [slow, quick] = [numbersIn(await row(/Slowly/)), numbersIn(await row(/Quickly/))];
  for (const [torque, speed, theory] of [slow, quick]) {
    expect(torque).toBeCloseTo(1.25 * speed, 1);
    expect(torque).toBeCloseTo(theory, 1);
  }
  expect(quick[0]).toBeGreaterThan(1.4 * slow[0]);
  await screenshot(page, 'lesson-damping');
});
