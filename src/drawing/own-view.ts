import type { Scene } from '../core/scene.ts';
import type { CompleteView, View, ViewContext, ViewFrame } from '../core/view.ts';
import { defaultHowTo } from './default-how-to.ts';
import { defaultInputs } from './default-inputs.ts';
import { withFallbackDrags } from './fallback-drag.ts';
import { ScreenButtons } from './screen-buttons.ts';

/** What a scene's own view leaves out comes from the controls. */
export async function loadOwnView({
  view,
  controls,
}: Pick<Scene, 'view' | 'controls'>): Promise<CompleteView> {
  const own = typeof view === 'function' ? (await view())?.default : view;
  if (typeof own?.create !== 'function') {
    throw new TypeError('the file of a view needs "export default { create(context) { … } }"');
  }
  const { inputs = defaultInputs(controls), playDefaults } = own;
  // A view that describes its own controls may have another use for a drag.
  const drags = !own.inputs && !own.howTo;
  const { howTo = defaultHowTo(controls, inputs, { drags, presses: !own.inputs }) } = own;
  const create = (context: ViewContext): View => {
    let newest: ViewFrame | undefined;
    const hand = drags ? withFallbackDrags(context, () => newest) : context.hand;
    const made = own.create({ ...context, hand }) as View | undefined;
    if (typeof made?.draw !== 'function')
      throw new TypeError("a view's create must return { draw }");
    if (own.inputs) return made;
    const buttons = new ScreenButtons(context, inputs);
    return {
      draw(frame) {
        newest = frame;
        const status = made.draw(frame);
        buttons.show(frame);
        return status;
      },
    };
  };
  return { howTo, inputs, playDefaults, create };
}
