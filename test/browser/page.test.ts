import { describe, expect, it } from 'vitest';
import { screenshot, until, useSite } from '../support/browser.ts';

const site = useSite();
const open = async (query, options?) => (await site.open(query, options)).page;

const forceIsOff = () => !window.frame.armed && window.values.handle_device_N === 0;

async function arm(page) {
  await page.getByRole('button', { name: 'Arm' }).click();
  await until(page, () => window.values.handle_device_N > 1);
}

it('says when a wall is softened, and when a setting does nothing', async () => {
  const page = await open('?scene=wall&stiffness=6000&rig.usb=windows');
  await page.getByRole('button', { name: 'Arm' }).click();
  const settings = page.getByRole('complementary');
  await settings.getByText(/The handle's feel is softened: .* not 6000/).waitFor();
  await settings.getByText('Rig', { exact: false }).first().click();
  await settings.getByText('This does nothing for the device that is in use.').waitFor();
  await screenshot(page, 'softened');
});

describe('the force ends', { retry: 0 }, () => {
  const STRETCHED = '?scene=spring&position=0.03';

  it('on Esc, even from a text field, and on the stop button', async () => {
    const page = await open(STRETCHED);
    await arm(page);
    await screenshot(page, 'spring');
    await page.getByLabel('Stiffness value').press('Escape');
    await until(page, forceIsOff);
    await arm(page);
    await page.getByRole('button', { name: 'Stop' }).dblclick();
    await until(page, forceIsOff);
  });

  it('when the tab is hidden, and stays off when it is back', async () => {
    const page = await open(STRETCHED);
    await arm(page);
    for (const hidden of [true, false]) {
      await page.evaluate((value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, hidden);
    }
    await until(page, forceIsOff);
    await page.getByText('Paused.').waitFor();
  });

  it('when the page hangs, with a message', async () => {
    const page = await open(STRETCHED);
    await arm(page);
    await page.evaluate(() => {
      for (const end = performance.now() + 2500; performance.now() < end;);
    });
    await until(page, forceIsOff);
    expect(await page.getByRole('alert').textContent()).toContain('The page stopped answering');
  });
});

it('keeps parameters in the URL, and refuses wrong ones by name', async () => {
  const page = await open('?scene=wall&stifness=5&damping=<b>3</b>&position=0.01');
  const notice = await page.getByRole('alert').textContent();
  expect(notice).toContain('did you mean "stiffness"');
  expect(notice).toContain('"<b>3</b>"');
  await page.getByRole('button', { name: 'Dismiss' }).click();

  await page.getByRole('slider', { name: 'Stiffness' }).press('ArrowRight');
  await page.waitForURL(/scene=wall&position=0.01&stiffness=1010$/);
  const damping = page.getByLabel('Damping value', { exact: true });
  await damping.fill('-1');
  await damping.press('Enter');
  expect(await page.getByRole('alert').textContent()).toContain('from 0 to 1000 N·s/m');

  await page.reload();
  expect(await page.getByLabel('Stiffness value').inputValue()).toBe('1010');
  await page.getByText('Labs').click();
  await page.getByRole('button', { name: 'Spring', exact: true }).click();
  await page.getByRole('heading', { name: 'Spring' }).waitFor();
  await page.goBack();
  await page.getByRole('heading', { name: 'Wall' }).waitFor();
});

it('is played by keyboard alone, and pauses', async () => {
  const page = await open('?scene=wall');
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  for (let tabs = 0; tabs < 20 && (await focused()) !== 'Play with force'; tabs++) {
    await page.keyboard.press('Tab');
  }
  await page.keyboard.press('Enter');
  await page.keyboard.down('ArrowRight');
  await until(page, () => window.values.handle_device_N < -1);
  await page.keyboard.up('ArrowRight');
  await page.keyboard.press('p');
  await until(page, () => window.frame.paused && window.values.handle_device_N === 0);
});
