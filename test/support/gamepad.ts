/** A gamepad of the standard layout, for a page in Chromium, which has no way to emulate one. */

// As text, so that no compiler adds helpers that the page lacks. As in a browser, it is not in the
// first slot, it is hidden until it is used, and each reading is a copy.
const GAMEPAD = `{
  window.rumbles = [];
  window.pad = { used: false, axes: [0.04, -0.03, 0.02, -0.05], buttons: Array(17).fill(0) };
  const vibrationActuator = {
    playEffect: async (_, effect) => void rumbles.push(effect.strongMagnitude),
    reset: async () => {},
  };
  const read = () => ({
    id: 'Simulated gamepad', index: 1, connected: true, mapping: 'standard', vibrationActuator,
    axes: [...pad.axes],
    buttons: pad.buttons.map((value) => ({ value, pressed: value > 0.1, touched: value > 0 })),
  });
  navigator.getGamepads = () => [null, pad.used ? read() : null, null, null];
}`;

/** Give it to `openPage` as `before`. `window.rumbles` then lists the strength of each rumble. */
export const plugInGamepad = (page) => page.addInitScript({ content: GAMEPAD });

/** Moves sticks (−1 to 1) and buttons (0 to 1) by index, as in `{ axes: { 0: -1 } }`. They stay there. */
export function setGamepad(page, changes: { axes?; buttons? }) {
  return page.evaluate(({ axes, buttons }) => {
    window.pad.used = true;
    Object.assign(window.pad.axes, axes);
    Object.assign(window.pad.buttons, buttons);
  }, changes);
}
