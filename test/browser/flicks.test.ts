/** A quick swipe on the picture must not cost the player their next tap. */
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { openPage, startServer, until, useSite } from '../support/browser.ts';
import { scratchCli } from '../support/cli.ts';
import { swipe } from '../support/fingers.ts';

const site = useSite();
const { folder, write } = scratchCli();
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const WITH_OWN_VIEW = `import { defineScene, linearAxis } from 'tactum';
export default defineScene({
  controls: { handle: linearAxis({ travel: 0.05 }) },
  start: () => ({ step() {} }),
  view: {
    create({ container }) {
      container.innerHTML = '<input type="range" value="0" aria-label="Level" style="margin: 120px 20px">';
      return { draw() {} };
    },
  },
});
`;

async function flickThenTap(page) {
  const menu = await page.locator('header summary').boundingBox();
  await swipe(page, { x: 180, y: 480 }, { up: 200 });
  await page.touchscreen.tap(menu.x + 10, menu.y + 10);
  await until(page, () => window.frame.paused, undefined, 10_000);
}

it.each(['stack', 'race', 'spheres', 'wall'])(
  'in %s, a tap after a flick counts',
  async (scene) => {
    const { page } = await site.open(`?scene=${scene}`, PHONE);
    await page.getByRole('button', { name: 'Play without' }).tap();
    await page.locator('.invitation').waitFor({ state: 'detached' });
    await flickThenTap(page);
  },
);

it("so it does in a user's view, whose slider still follows a finger", async () => {
  write('own.ts', WITH_OWN_VIEW);
  const server = await startServer(join(folder, 'own.ts'));
  onTestFinished(server.stop);
  const { page, close } = await openPage(site.browser, server.url, PHONE);
  onTestFinished(close);
  await page.getByRole('button', { name: 'Play without' }).tap();
  const slider = page.frameLocator('.picture iframe').getByLabel('Level');
  const { x, y, width, height } = await slider.boundingBox();
  const slide = async () => {
    await swipe(page, { x: x + 8, y: y + height / 2 }, { right: width, restS: 0.2 });
    return slider.inputValue();
  };
  // A frame gets fingers a moment after a card has gone.
  await expect.poll(slide, { timeout: 30_000 }).toBe('100');
  await flickThenTap(page);
});
