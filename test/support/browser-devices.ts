import { buildSync } from 'esbuild';
import { openPage } from './browser.ts';

/** `code` may import from this folder. */
export function bundle(code) {
  const stdin = { contents: code, resolveDir: 'test/support' };
  return buildSync({ stdin, bundle: true, write: false }).outputFiles[0].text;
}

/** A `before` that puts code at the top of the page's worker, and at the start of its window. */
export function injecting(inWorker, inWindow = '') {
  return async (page) => {
    await page.addInitScript(bundle(inWindow));
    await page.route('**/assets/engine-worker-*.js', async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `${bundle(inWorker)}\n${await response.text()}` });
    });
  };
}

/** Opens the page like that. */
export async function openWithDevice(browser, url, inWorker, inWindow = '') {
  const visit = await openPage(browser, url, { before: injecting(inWorker, inWindow) });
  return Object.assign(visit, { worker: visit.page.workers()[0] });
}
