import { defineScene } from '../../index.ts';
import { LAB_CONTROLS, labBench, labParams } from './lab.ts';

export default defineScene({
  title: 'Spring',
  summary: 'Pull the handle away from rest, and the spring pulls it back: F = −k·x − b·v.',
  controls: LAB_CONTROLS,
  params: labParams({ stiffness: 100, damping: 0, position: 0 }),
  view: () => import('./view/spring.ts'),
  start({ params, ...context }) {
    const spring = { term: 'force' as const, at: NaN, stiffness: NaN, damping: NaN };
    return {
      ...labBench(context),
      step({ handle }) {
        spring.at = params.position;
        spring.stiffness = params.stiffness;
        spring.damping = params.damping;
        handle.spring(spring);
        handle.damper(spring);
      },
    };
  },
});
