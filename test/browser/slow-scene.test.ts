import { join } from 'node:path';
import { expect, it } from 'vitest';
import { launchChromium, openPage, screenshot, startServer } from '../support/browser.ts';
import { scratchCli } from '../support/cli.ts';

const { folder, write } = scratchCli();

it('a slow step is named on a phone, and shows in the meters while the Menu pauses it', async () => {
  write(
    'slow.js',
    `import { defineScene, linearAxis } from 'tactum';
    export default defineScene({
      controls: { handle: linearAxis({ travel: 0.05 }) },
      start: () => ({ step() { for (const end = Date.now() + 80; Date.now() < end; ); } }),
    });`,
  );
  const [server, browser] = await Promise.all([
    startServer(join(folder, 'slow.js')),
    launchChromium(),
  ]);
  try {
    const { page } = await openPage(browser, server.url, { viewport: { width: 390, height: 844 } });
    await page.getByRole('button', { name: 'Play without' }).click();
    await page.getByText(/runs at [12]% of real time. Its step takes about \d+ ms/).waitFor();
    await screenshot(page, 'slow-scene');
    await page.getByText('Menu', { exact: true }).click();
    const shown = async (meter) =>
      parseInt(await page.locator(`.warn [data-meter=${meter}]`).innerText());
    expect(await shown('rate')).toBeLessThan(15);
    expect(await shown('gap')).toBeGreaterThan(60);
    await screenshot(page, 'slow-scene-menu');
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
});
