import type { Box } from './layout.ts';

/** Dark glass, on which white text reads over any ground. */
export const GLASS = 'border:1px solid rgb(255 255 255/26%);background:rgb(10 15 26/90%);';

export function add(parent: HTMLElement, tag: string, style: string, text = ''): HTMLElement {
  const element = parent.appendChild(document.createElement(tag));
  element.style.cssText = style;
  element.textContent = text;
  return element;
}

/** Shows a grid in this box of the picture, or without a box hides it. */
export function place({ style }: HTMLElement, box: Box | undefined): void {
  style.display = box ? 'grid' : 'none';
  if (!box) return;
  const [left, top, width, height] = [box.x, box.y, box.width, box.height].map((at) => `${at}px`);
  Object.assign(style, { position: 'absolute', left, top, width, height });
}
