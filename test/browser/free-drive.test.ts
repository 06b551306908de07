import jpeg from 'jpeg-js';
import { expect, it } from 'vitest';
import { screenshot, until, useSite } from '../support/browser.ts';
import { dropFiles } from '../support/drop-files.ts';
import { png, raster, scenery, whiteRoad } from '../support/track-files.ts';

const site = useSite();

it('refuses a cut-off picture, and drives freely on a mask that has no lap', async () => {
  const { page } = await site.open('?scene=race', { viewport: { width: 360, height: 740 } });
  const mask = png((x, y, offset) => (x > 130 ? whiteRoad(x, y, offset) : 0));
  const photo = jpeg.encode(raster((...at) => [...scenery(...at), 255])).data;

  await dropFiles(page, { 'bend.jpg': photo.subarray(0, 2000), 'bend_mask.png': mask });
  await page.getByRole('alert').getByText('bend.jpg is damaged or cut short').waitFor();

  await dropFiles(page, { 'bend_mask.png': mask });
  await page.getByText(/no closed loop of road.*drive freely/).waitFor();
  await page.getByText('Free drive', { exact: true }).waitFor({ state: 'attached' });

  await page.reload();
  await page.getByText('Free drive', { exact: true }).waitFor({ state: 'attached' });
  await until(page, () => window.values.speed_mps > 1);
  expect(await page.evaluate(() => window.frame.snapshot.cars)).toMatchObject([{ onGrass: false }]);
  await screenshot(page, 'free-drive');
});
