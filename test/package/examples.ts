/** Runs the example pages as a new user would, from a project in which the package is installed. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium, openOwnPage, screenshot } from '../support/browser.ts';
import { ROOT } from '../support/cli.ts';
import { serveFolder } from '../support/file-server.ts';
import { copyOfExample, env, run } from './installation.ts';

const VITE = join(ROOT, 'node_modules/vite/bin/vite.js');
const SOON = { timeout: 30_000 };

export function testExamplePages(project) {
  describe('in Chromium', () => {
    let browser;
    beforeAll(async () => void (browser = await launchChromium()));
    afterAll(() => browser.close());

    async function open(url) {
      // Small, because it is drawn without a GPU.
      const visit = await openOwnPage(browser, url, { viewport: { width: 480, height: 400 } });
      onTestFinished(() => visit.close());
      await visit.page.getByText('Force off · Simulated').waitFor();
      const readout = async () => {
        const text = await visit.page.locator('#readout').textContent();
        return text.match(/-?[\d.]+/g)?.map(Number) ?? [];
      };
      return { ...visit, readout };
    }

    async function served(folder) {
      const server = await serveFolder(folder);
      onTestFinished(() => server.stop());
      return server.url;
    }

    async function pushTheCrate(url) {
      const { page, problems, readout, requests } = await open(url);
      // 23 mm to the left, which is 7 mm inside the wall.
      await page.mouse.move(0.04 * 480, 300);
      await expect.poll(async () => (await readout())[0], SOON).toBeLessThan(-22);
      await page.getByRole('button', { name: 'Turn force on' }).press('Enter');
      await expect.poll(async () => (await readout())[0], SOON).toBeGreaterThan(-21.5);
      await page.mouse.move(0.9 * 480, 300);
      await expect.poll(async () => (await readout())[1], SOON).toBeGreaterThan(8);
      await screenshot(page, 'example-three');
      expect(problems).toEqual([]);
      return requests;
    }

    test('the three.js example works when built, and loads no game', async () => {
      const folder = copyOfExample(project, 'three', 'three');
      await run(folder, 'node', VITE, 'build', '--base', './');
      const requests = await pushTheCrate(`${await served(folder)}dist/`);
      const scripts = requests.filter((url) => url.endsWith('.js'));
      expect(scripts).toContainEqual(expect.stringContaining('loop-worker'));
      expect(scripts.filter((url) => /stack|race|spheres|box2d|scene-/i.test(url))).toEqual([]);
    });

    test("the three.js example works in Vite's development server", async () => {
      const flags = ['--host', '127.0.0.1', '--port', '0'];
      const vite = spawn('node', [VITE, ...flags], {
        cwd: copyOfExample(project, 'three', 'three'),
        env,
      });
      const exited = once(vite, 'exit');
      onTestFinished(() => (vite.kill(), exited));
      let printed = '';
      for (const stream of [vite.stdout, vite.stderr]) stream.on('data', (it) => (printed += it));
      const address = () => /http:\S+\//.exec(stripVTControlCharacters(printed))?.[0];
      await expect.poll(address, SOON).toBeDefined();
      await pushTheCrate(address());
      expect(printed).not.toMatch(/warning|error/i);
    });

    test('the plain page gives the force of its wall', async () => {
      const example = join(project, 'node_modules/tactum/examples/plain-page/index.html');
      fs.copyFileSync(example, join(project, 'index.html'));
      const { page, problems, readout } = await open(await served(project));
      await page.getByRole('button', { name: 'Turn force on' }).click();
      await page.getByLabel('Simulated hand').fill('0.015');
      const isHookes = ([mm, force]) => mm > 8 && Math.abs(force + 0.2 * (mm - 5)) < 0.05;
      await expect.poll(readout, SOON).toSatisfy(isHookes);
      await screenshot(page, 'example-plain');
      expect(problems).toEqual([]);
    });
  });
}
