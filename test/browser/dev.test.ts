import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, it, onTestFinished, vi } from 'vitest';
import { launchChromium, openPage } from '../support/browser.ts';
import { ROOT } from '../support/cli.ts';

it("`npm run dev` serves an isolated page that runs the editor's scene, and reloads it", async () => {
  const server = spawn(process.execPath, [join(ROOT, 'scripts/dev.js'), '--port', '0']);
  const exited = once(server, 'exit');
  onTestFinished(async () => void (server.kill(), await exited));
  let said = '';
  server.stdout.on('data', (text) => (said += stripVTControlCharacters(String(text))));
  const [url] = await vi.waitUntil(() => /http:\S+\//.exec(said), 60_000);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { page, problems } = await openPage(browser, `${url}?tool=editor`, {
    before: (fresh) => fresh.setDefaultTimeout(90_000),
  });
  await page.locator('.verdict').getByText('Running.').waitFor();
  expect([await page.evaluate(() => crossOriginIsolated), problems]).toEqual([true, []]);
  const reloaded = page.waitForEvent('load');
  utimesSync(join(ROOT, 'src/app/main.tsx'), new Date(), new Date());
  await reloaded;
});
