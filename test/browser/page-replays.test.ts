/** The Record button promises an exact replay, and `tactum replay` runs in another engine. */
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openPage, startServer, until, useSite } from '../support/browser.ts';
import { scratchCli } from '../support/cli.ts';

const site = useSite();
const { folder, write, tactum } = scratchCli();

async function expectExactReplay(page, flags = '') {
  const button = (name) => page.getByRole('button', { name }).first();
  await page.keyboard.press('f');
  await button(/^Record$/).click();
  await button('End recording').waitFor();
  const end = 700 + (await page.evaluate(() => window.frame.ticks));
  await until(page, (ticks) => window.frame.ticks >= ticks, end);
  await button('End recording').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button('Download').click()]);
  await download.saveAs(join(folder, 'page.mcap'));
  const { stdout, stderr } = tactum(`replay --json page.mcap${flags}`);
  expect([stderr, JSON.parse(stdout).identical]).toEqual(['', true]);
}

it.each(['spring', 'race', 'spheres'])('%s replays exactly', async (scene) => {
  await expectExactReplay((await site.open(`?scene=${scene}`)).page);
});

it("a user's scene replays exactly, even one that calls Math", async () => {
  write(
    'waves.js',
    `import { defineScene, linearAxis, maths } from 'tactum';
    const TABLE = Array.from({ length: 500 }, (_, at) => Math.exp(-at / 97));
    export default defineScene({
      controls: { handle: linearAxis({ travel: 0.05 }) },
      start() {
        let ticks = 0;
        return { step({ handle }) {
          const wave = Math.sin(++ticks / 71) + maths.pow(maths.cos(ticks / 53), 3);
          handle.push({ force: 0.2 * wave * TABLE[ticks % 500] });
        } };
      },
    });`,
  );
  const server = await startServer(join(folder, 'waves.js'));
  const visit = await openPage(site.browser, server.url);
  try {
    await expectExactReplay(visit.page, ' --scene waves.js');
  } finally {
    await Promise.all([visit.close(), server.stop()]);
  }
});
