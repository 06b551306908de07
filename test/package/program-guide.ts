/** Runs the programs of the guide "Use it from a program", as the installed package has it. */
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startBridge } from '../support/bridge-process.ts';
import { launchChromium, openOwnPage } from '../support/browser.ts';
import { ROOT } from '../support/cli.ts';
import { serveFolder } from '../support/file-server.ts';
import { run } from './installation.ts';
import { followGuide } from './tutorial.ts';

/** The hand aims at 20 to 25 mm, and the wall is at 5 mm. */
const isHeldByTheWall = (text) => parseFloat(text) > 5 && parseFloat(text) < 12;

export function testProgramGuide(project) {
  describe('the guide for programs', () => {
    const folder = join(project, 'guide');
    const tactum = join(project, 'node_modules/tactum');
    beforeAll(() => {
      fs.mkdirSync(join(folder, 'node_modules'), { recursive: true });
      fs.symlinkSync(tactum, join(folder, 'node_modules/tactum'), 'junction');
      const vitest = 'node_modules/vitest';
      fs.symlinkSync(join(ROOT, vitest), join(folder, vitest), 'junction');
      followGuide(folder, 'use-from-a-program.md');
    });

    test('has a page whose wall holds the handle', async () => {
      const [browser, server] = [await launchChromium(), await serveFolder(folder)];
      onTestFinished(() => Promise.all([browser.close(), server.stop()]));
      const viewport = { width: 480, height: 400 };
      const { page, problems } = await openOwnPage(browser, server.url, { viewport });
      const readout = () => page.locator('#readout').textContent();
      await page.getByText('Force off · Simulated').waitFor();
      await page.mouse.move(470, 390);
      await expect.poll(readout, { timeout: 30_000 }).toSatisfy((text) => parseFloat(text) > 22);
      await page.getByRole('button', { name: 'Turn force on' }).press('Enter');
      await expect.poll(readout, { timeout: 30_000 }).toSatisfy(isHeldByTheWall);
      expect(problems.filter((problem) => !problem.includes('404'))).toEqual([]);
    });

    test('has a Python program whose wall holds the handle', async () => {
      fs.copyFileSync(join(tactum, 'python/tactum.py'), join(folder, 'tactum.py'));
      const bridge = startBridge([], { program: [join(project, 'node_modules/.bin/tactum')] });
      onTestFinished(() => bridge.stop());
      await bridge.address;
      const options = { cwd: folder, env: bridge.env };
      const { stdout } = await promisify(execFile)('python3', ['wall.py'], options);
      expect(stdout).toSatisfy(isHeldByTheWall);
    });

    test('has a test that passes, and a spring that pulls', async () => {
      await run(folder, 'node node_modules/vitest/vitest.mjs run wall.test');
      expect(await run(folder, 'node live.mjs')).toMatch(/^-1\.\d N\n$/);
    });
  });
}
