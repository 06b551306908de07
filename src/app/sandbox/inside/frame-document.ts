/** Makes the frame's document behave as the picture does in the page. */
import { isForField } from '../../../devices/manual/keyboard.ts';
import { preventFlings } from '../../../drawing/flings.ts';
import type { FromView, OpenView } from '../messages.ts';

const FRAME_CSS = `html, body, .stage { height: 100%; overflow: hidden; border-radius: 0 }
  .hide-buttons .picture :is(button, select, input) { visibility: hidden }`;

/** These need the focus to work. */
const FIELDS = 'input, select, textarea, [contenteditable]';

/** Returns the view's container. */
export function prepareDocument(
  { css, font, fixedSettings }: OpenView,
  send: (message: FromView) => void,
): HTMLElement {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css + FRAME_CSS);
  document.adoptedStyleSheets.unshift(sheet);
  if (font) document.fonts.add(new FontFace('Inter Variable', font, { weight: '100 900' }));
  const [stage, container] = ['stage', 'picture'].map((className) => {
    return Object.assign(document.createElement('div'), { className });
  });
  container.tabIndex = -1;
  document.body.appendChild(stage).append(container);
  preventFlings(container);

  const first = { capture: true };
  const isField = ({ target }: Event): boolean =>
    target instanceof Element && target.closest(FIELDS) !== null;
  // The keyboard stays with the page, which has the game's keys and Esc.
  addEventListener('mousedown', (event) => isField(event) || event.preventDefault(), first);
  for (const type of ['pointerdown', 'pointerup']) {
    addEventListener(type, (event) => isField(event) || send({ type: 'press' }), first);
  }
  const leave = (event: KeyboardEvent): void => {
    if (event.isTrusted && event.key === 'Escape') send({ type: 'escape' });
  };
  addEventListener('keydown', leave, first);
  addEventListener('keydown', (event) => {
    const isUnused = !event.defaultPrevented && !isForField(event);
    if (event.isTrusted && isUnused && !/^(Tab|Shift)$/.test(event.key)) send({ type: 'press' });
  });
  // Or the browser would open a dropped file in place of the page.
  for (const type of ['dragenter', 'dragover', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      send({ type: 'drag' });
    });
  }
  if (fixedSettings) addEventListener('contextmenu', (event) => event.preventDefault(), first);
  return container;
}
