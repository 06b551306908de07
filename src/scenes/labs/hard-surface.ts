import { defineScene, HardSurface } from '../../index.ts';
import { LAB_CONTROLS, labBench, labParams, setting } from './lab.ts';

export default defineScene({
  title: 'Hard surface',
  summary:
    'Tap the surface. It is only a soft wall, but it rings at each impact, and so seems hard. ' +
    'Set the tap to zero, and compare.',
  controls: LAB_CONTROLS,
  params: {
    ...labParams({ stiffness: 400, damping: 0, position: 0.015 }),
    tap: setting(10, 'N·s/m', [0, 100], {
      slider: [0, 30],
      help: 'The size of the ringing for each m/s of the impact.',
    }),
    decayTime: setting(0.025, 's', [0.002, 0.1]),
    frequency: setting(60, 'Hz', [10, 250]),
  },
  view: () => import('./view/hard-surface.ts'),
  start({ params, ...context }) {
    const surface = new HardSurface();
    const steel = {
      term: 'force' as const,
      at: NaN,
      stiffness: NaN,
      damping: NaN,
      tap: NaN,
      decayTime: NaN,
      frequency: NaN,
    };
    return {
      ...labBench(context, { reach: 0.022, frequency: 1 }),
      step({ handle }) {
        steel.at = params.position;
        steel.stiffness = params.stiffness;
        steel.damping = params.damping;
        steel.tap = params.tap;
        steel.decayTime = params.decayTime;
        steel.frequency = params.frequency;
        surface.apply(handle, steel);
      },
    };
  },
});
