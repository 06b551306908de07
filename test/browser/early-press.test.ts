/** A slow computer may take a press before it has drawn the scene, when the view has no size yet. */
import { expect, it } from 'vitest';
import { goTo, until, useSite } from '../support/browser.ts';

const site = useSite();

/** Holds back the page's frames, and returns a function that lets them come. */
async function holdFrames(page) {
  await page.evaluate(() => {
    const [request, held] = [window.requestAnimationFrame, []];
    window.requestAnimationFrame = (callback) => held.push(callback);
    window.releaseFrames = () => {
      window.requestAnimationFrame = request;
      for (const callback of held) request(callback);
    };
  });
  return () => page.evaluate(() => window.releaseFrames());
}

/** Opens a scene and presses on the right of its picture, all before the next frame. */
async function pressEarly(scene) {
  const { page } = await site.open('?scene=knob');
  const releaseFrames = await holdFrames(page);
  await page.evaluate(() => void (window.oldCanvas = document.querySelector('.picture canvas')));
  await goTo(page, `?scene=${scene}`);
  await until(page, () => {
    const canvas = document.querySelector('.picture canvas');
    return canvas && canvas !== window.oldCanvas;
  });
  await page.getByRole('button', { name: 'Play without' }).dispatchEvent('click');
  await until(page, () => !document.querySelector('.invitation'));
  const { x, y, width, height } = await page.locator('.picture').boundingBox();
  await page.mouse.move(x + 0.6 * width, y + 0.6 * height);
  await page.mouse.down();
  return { page, releaseFrames };
}

/** Where the hand has come to rest, m. */
async function settledAim(page) {
  const ticks = await page.evaluate(() => window.frame.ticks);
  await until(page, (from) => Math.abs(window.frame.ticks - from) > 200, ticks);
  const later = await page.evaluate(() => window.frame.ticks);
  await until(page, (from) => window.frame.ticks > from + 600, later);
  return page.evaluate(() => window.frame.aims[0]);
}

it.each(['pointing', 'spring'])('in %s, it aims as a later press does', async (scene) => {
  const { page, releaseFrames } = await pressEarly(scene);
  await releaseFrames();
  const early = await settledAim(page);
  await page.mouse.up();
  await page.mouse.down();
  const later = await settledAim(page);
  expect(later).toBeGreaterThan(0.005);
  expect(early).toBeCloseTo(later, 3);
});

it('one that has ended by then moves nothing', async () => {
  const { page, releaseFrames } = await pressEarly('pointing');
  await page.mouse.up();
  await releaseFrames();
  expect(await settledAim(page)).toBeCloseTo(0, 3);
});
