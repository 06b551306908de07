import { expect, it } from 'vitest';
import { until, useSite } from '../support/browser.ts';

const site = useSite();

it('sends keys to the game after a click, and leaves them to a control that Tab reached', async () => {
  const viewport = { width: 1100, height: 620 };
  const { page } = await site.open('?scene=spheres&count=1', { viewport });
  const { keyboard } = page;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const gameHasFocus = () => until(page, () => document.activeElement.matches('.picture'));
  await page.evaluate(() => {
    window.clicks = 0;
    addEventListener('click', () => window.clicks++, true);
  });
  const clicks = () => page.evaluate(() => window.clicks);

  const summary = page.locator('summary', { hasText: 'Spheres' });
  for (const control of [button('Spheres'), button('Restart'), summary, button('Mute')]) {
    await control.click();
    const before = await clicks();
    await keyboard.down('Space');
    await until(page, () => window.values.hold === 1);
    await keyboard.up('Space');
    await until(page, () => window.values.hold === 0);
    expect(await clicks()).toBe(before);
  }
  expect(new URL(page.url()).search).toBe('?scene=spheres&count=1');

  // Choosing a scene by keyboard puts the focus in it.
  await button('Stack').press('Enter');
  await until(page, () => 'blocks' in window.frame.results);
  await gameHasFocus();

  const slider = page.getByLabel('Gravity', { exact: true });
  await slider.click();
  const dragged = await slider.inputValue();
  await keyboard.down('ArrowRight');
  await until(page, () => window.frame.aims.some((aim) => Math.abs(aim) > 0.05));
  await keyboard.up('ArrowRight');
  expect(await slider.inputValue()).toBe(dragged);

  // Stack has no use for Space, and it still does not work the control again.
  await page.locator('summary', { hasText: 'Game' }).click();
  await page.getByText('Blind mode', { exact: true }).click();
  await keyboard.press('Space');
  const blind = page.getByLabel('Blind mode');
  expect(await blind.isChecked()).toBe(true);

  await blind.click();
  await keyboard.press('Shift+Tab');
  await keyboard.press('Tab');
  await keyboard.press('Space');
  expect(await blind.isChecked()).toBe(true);

  const typed = page.getByLabel('Gravity value');
  await typed.click({ clickCount: 3 });
  await keyboard.type('r f');
  expect(await typed.inputValue()).toBe('r f');
  await typed.fill('5');
  await keyboard.press('Tab');
  await keyboard.press('ArrowRight');
  expect(await slider.inputValue()).toBe('5.1');
  await keyboard.press('r');
  await gameHasFocus();
  await button('Restart').press('Space');
  await gameHasFocus();
});
