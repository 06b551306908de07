/** Decides, for the whole page, when the keyboard's focus goes to the game. */
import { takeKeysFromClickedControls } from '../../devices/manual/keyboard.ts';
import type { Parts } from './page.ts';

/** A game that starts leaves the focus on these, since someone is in the middle of using them. */
const IN_USE = 'input, select, textarea, .code-box, form *, dialog *, [role=dialog] *';

/** Returns whether there is a game on the screen that can take it. */
export function focusGame(): boolean {
  const picture = document.querySelector<HTMLElement>('.picture[tabindex]');
  picture?.focus({ preventScroll: true });
  return picture === document.activeElement;
}

export function sendKeysToGame({ router, game }: Parts<'router' | 'game'>): void {
  takeKeysFromClickedControls(focusGame);
  const offerFocus = (): void => {
    const focused = document.activeElement;
    // A view may have parts that take the focus themselves.
    if (!focused?.matches(`${IN_USE}, .picture :not(button)`)) focusGame();
  };
  game.starts.add(offerFocus);
  // Coming from a tool, the picture is there only once the page has been drawn again.
  router.sceneChoices.add(() => void setTimeout(offerFocus));
}
