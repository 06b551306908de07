import type { Page } from 'playwright-core';

/** Give it as `before`. The views then draw as they do with a graphics card, though slowly. */
export async function withGraphicsCard(page: Page): Promise<void> {
  await page.addInitScript(`{
    const { getParameter } = WebGL2RenderingContext.prototype;
    const UNMASKED_RENDERER = 0x9246;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === UNMASKED_RENDERER ? 'A graphics card' : getParameter.call(this, name);
    };
  }`);
}
