import { decode } from 'fast-png';
import { expect, it } from 'vitest';
import { screenshot, until, useSite } from '../support/browser.ts';
import { binaryStl, CUBE, fanned } from '../support/mesh-files.ts';

const site = useSite();

const force = (page) => page.evaluate(() => window.values.force_z_N);

it('takes a model that is dropped on another scene, and presses it where the mouse points', async () => {
  const { page } = await site.open('?scene=wall', { viewport: { width: 640, height: 600 } });
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], 'cube.stl'));
      document.body.dispatchEvent(
        new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }),
      );
    },
    [...binaryStl(fanned(CUBE))],
  );
  await until(page, () => window.frame.results.triangles === 12);
  await page.reload();
  await page.getByRole('button', { name: 'Play with force' }).click();
  await until(page, () => window.frame.armed && window.frame.results.triangles === 12);

  // The middle of the picture shows the cube's front face, which is 30 mm from its centre.
  const { x, y, width, height } = await page.locator('.touch-picture').boundingBox();
  await page.mouse.move(x + 0.45 * width, y + 0.6 * height);
  await until(page, () => window.frame.snapshot.contact?.normal[2] > 0.999);
  expect(await page.evaluate(() => window.values.proxy_z_m)).toBeCloseTo(0.032, 5);
  await page.mouse.move(x + 0.6 * width, y + 0.6 * height, { steps: 8 });
  await until(page, () => window.values.proxy_x_m > 0.005 && window.values.force_z_N > 0.2);
  expect(await force(page)).toBeLessThan(1.2);
  await page.mouse.down();
  await until(page, () => window.values.force_z_N > 1.6);
  // The white ball is drawn where the pointer presses.
  const clip = { x: x + 0.6 * width - 12, y: y + 0.6 * height - 12, width: 24, height: 24 };
  const { data, channels } = decode(await page.screenshot({ clip }));
  expect(data.some((blue, at) => at % channels === 2 && blue > 240 && data[at - 2] > 240)).toBe(
    true,
  );
  await screenshot(page, 'touch-cube');
  await page.mouse.up();

  // Keys take over from the pointer, and Space lets the cursor through.
  await page.keyboard.down('Space');
  await page.keyboard.down('w');
  await until(page, () => window.values.proxy_z_m < 0.02);
  expect(await force(page)).toBe(0);
});
