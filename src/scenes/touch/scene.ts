import { defineScene } from '../../index.ts';
import { CONTROLS, PARAMS, SIGNALS } from './declarations.ts';
import { TouchRun } from './touch-run.ts';

export default defineScene({
  title: 'Touch',
  summary: 'Stroke a model with the white ball, and feel its shape and its material.',
  controls: CONTROLS,
  params: PARAMS,
  signals: SIGNALS,
  view: () => import('./view/index.ts'),
  start: (context) => new TouchRun(context),
});
