import { defineScene } from '../../index.ts';
import { loadPhysics } from '../../world2d/index.ts';
import { CONTROLS, PARAMS } from './declarations.ts';
import { findOverlap } from './layout.ts';
import { StackRun } from './stack-run.ts';

export default defineScene({
  title: 'Stack',
  summary:
    'Slide the platform under each falling block, and tilt it against their weight to keep ' +
    'the stack level.',
  controls: CONTROLS,
  params: PARAMS,
  signals: {
    platform_rad: { label: 'Platform', unit: 'rad', plot: false },
    blocks: { label: 'Blocks carried', plot: false },
  },
  results: { score: {} },
  view: () => import('./view/index.ts'),
  check: findOverlap,
  load: loadPhysics,
  start: (context) => new StackRun(context),
});
