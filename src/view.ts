/** The exports of `tactum/view`: what a scene's own view needs. */
export type {
  AxisInput,
  HowTo,
  Readout,
  View,
  ViewContext,
  ViewFrame,
  ViewModule,
  ViewStatus,
} from './core/view.ts';
export type { StoredFormat, StoredRecord } from './core/stored-format.ts';
export {
  COLOURS,
  drawArrow,
  drawDisc,
  drawLabel,
  drawLine,
  formatFixed,
  Surface,
  type Point,
} from './drawing/canvas.ts';
export { drawForcePlot, type ForceCurve } from './drawing/charts/force-plot.ts';
export { followDrags, wheelPixels } from './drawing/drag.ts';
export { drawLabelsWithin, type Label } from './drawing/labels.ts';
export { COVERED_TOP } from './drawing/picture.ts';
export { hasGraphicsCard, openWebGl } from './drawing/webgl.ts';
