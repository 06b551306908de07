/** `tactum new` from the installed package, into folders that have no package within their reach. */
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { dragInFrame, launchChromium, openPage, screenshot, until } from '../support/browser.ts';
import { ROOT, undoFailedTries } from '../support/cli.ts';
import { startServerOf } from '../support/launch.ts';
import { run, TSC } from './installation.ts';

export function testNewProjects(project) {
  const outside = dirname(project);
  const main = join(project, 'node_modules/tactum/dist/cli/main.js');
  const tactum = async (words) => {
    return JSON.parse(await run(outside, 'node', main, ...words.split(' '), '--json'));
  };
  undoFailedTries(outside);

  test.each(['stack', 'race', 'spheres'])('a copy of %s runs as the built-in one', async (name) => {
    const { scene } = await tactum(`new my-${name} --from ${name}`);
    const copy = await tactum(`run ${scene} --seconds 4 --csv copy.csv`);
    const builtIn = await tactum(`run ${name} --seconds 4 --csv built-in.csv`);
    expect(copy).toEqual({ ...builtIn, scene });
    const read = (file) => fs.readFileSync(join(outside, file));
    expect(read('copy.csv').equals(read('built-in.csv'))).toBe(true);
  });

  test.each([
    ['stack', 'Lives', 'slide_m'],
    ['race', 'This lap', 'steer_rad'],
    ['spheres', 'Spheres', 'cursor_x_m'],
  ])('that copy of %s plays in the page, with its own view', async (name, readout, dragged) => {
    const server = await startServerOf(main, join(outside, `my-${name}/scene.ts`));
    const browser = await launchChromium();
    onTestFinished(() => Promise.all([browser.close(), server.stop()]));
    const viewport = { width: 480, height: 480 };
    const { page, problems } = await openPage(browser, server.url, { viewport });
    await page.getByRole('button', { name: 'Play without' }).click();
    await page.locator(`[data-readout="${readout}"]`).waitFor();
    await dragInFrame(page, 0.5, 0.7);
    const isMoved = (column) => Math.abs(window.values[column]) > 0.01;
    await until(page, isMoved, dragged);
    // A drag that is held still must not spring back.
    const ticks = await page.evaluate(() => window.frame.ticks);
    await until(page, (ticks) => window.frame.ticks > ticks + 1500, ticks);
    expect(await page.evaluate(isMoved, dragged)).toBe(true);
    await screenshot(page, `copy-of-${name}`);
    expect(problems).toEqual([]);
  });

  test('a new project has its types with nothing installed, and passes its own tests', async () => {
    await tactum('new game');
    const folder = join(outside, 'game');
    await run(folder, 'node', TSC);

    // In place of `npm install`, which would take as long as the installation itself.
    const manifest = JSON.parse(fs.readFileSync(join(folder, 'package.json'), 'utf8'));
    const modules = join(folder, 'node_modules');
    fs.mkdirSync(modules);
    const named = /^file:(.+)/.exec(manifest.dependencies.tactum)[1];
    fs.symlinkSync(named, join(modules, 'tactum'), 'junction');
    fs.symlinkSync(join(ROOT, 'node_modules/vitest'), join(modules, 'vitest'), 'junction');
    const printed = await run(folder, 'node node_modules/vitest/vitest.mjs run --no-color');
    expect(printed).toContain('2 passed');

    // npm runs this in the installed copy's folder when it installs from there.
    const { scripts } = JSON.parse(fs.readFileSync(join(ROOT, 'package.json'), 'utf8'));
    await run(named, scripts.prepare);
  });
}
