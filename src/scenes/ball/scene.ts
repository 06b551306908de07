import { defineScene, maths, point } from '../../index.ts';
import { PARAMS } from './declarations.ts';
import { BallTable, HANDLE_RADIUS, type Snapshot } from './table.ts';

export default defineScene({
  title: 'Walls and a ball',
  summary:
    'Move the handle in a plane. Slide along the walls, then lift, strike and catch the ball, ' +
    'and feel its weight and its inertia.',
  controls: { handle: point({ dimensions: 2, travel: 0.08, terms: { walls: {}, ball: {} } }) },
  params: PARAMS,
  signals: {
    centre_x_m: { label: "Ball's centre x", unit: 'm', plot: false },
    centre_y_m: { label: "Ball's centre y", unit: 'm', plot: false },
  },
  view: () => import('./view.ts'),
  start({ params, controls, signals, dt }) {
    const table = new BallTable(params, controls.handle, dt);
    return {
      step() {
        table.step();
        signals.centre_x_m = table.ball.x;
        signals.centre_y_m = table.ball.y;
      },
      // A widening loop that presses on each wall, and sweeps the ball up from below.
      autopilot(aims) {
        const { time } = table;
        const reach = (table.half - HANDLE_RADIUS + 0.004) * maths.tanh(time);
        aims.handle.x = reach * maths.sin(1.9 * time);
        aims.handle.y = -reach * maths.sin(2.7 * time);
      },
      snapshot: (): Snapshot => table.snapshot(),
      results: () => ({ touches: table.touches }),
    };
  },
});
