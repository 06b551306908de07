/** The view of a scene that has none: what the scene draws, or else a lane for each axis. */
import type { ControlSpecs } from '../core/controls.ts';
import { readDrawing, type Drawing } from '../core/drawing.ts';
import type { AxisInput, CompleteView, View, ViewContext } from '../core/view.ts';
import { Surface } from './canvas.ts';
import { defaultHowTo } from './default-how-to.ts';
import { defaultInputs } from './default-inputs.ts';
import { followEachDrag } from './each-drag.ts';
import { Lanes } from './lanes.ts';
import { DrawingStage } from './pen/drawing-stage.ts';
import { withRest } from './rest.ts';
import { ScreenButtons } from './screen-buttons.ts';

export function defaultView(controls: ControlSpecs): CompleteView {
  const inputs = defaultInputs(controls);
  const howTo = defaultHowTo(controls, inputs, { drags: true, presses: true });
  return { inputs, howTo, create: (context) => withRest(createView(context, inputs), context) };
}

function createView(context: ViewContext, inputs: readonly AxisInput[]): View {
  const surface = new Surface(context.container, 'The scene, with a knob on a rail for each axis.');
  const buttons = new ScreenButtons(context, inputs);
  const lanes = new Lanes(context, surface);
  const stage = new DrawingStage(context, surface, buttons);
  let drawing: Drawing | undefined;
  followEachDrag(surface.canvas, context.signal, (at) => (drawing ? stage : lanes).beginDrag(at));
  return {
    draw(frame) {
      surface.begin(frame.detail);
      buttons.show(frame);
      const newest = readDrawing(frame.snapshot);
      if (newest && !drawing) surface.canvas.ariaLabel = 'The picture that the scene draws.';
      // A scene has no picture for a moment after a restart.
      drawing = newest ?? drawing;
      if (drawing) return stage.draw(drawing, frame);
      return lanes.draw(frame, buttons.heightBeside(surface.width));
    },
  };
}
