import { defineScene, number, point, type ParamValues } from '../../index.ts';
import { BallTable, HANDLE_RADIUS, type Snapshot } from './table.ts';

const live = true;

const params = {
  stiffness: number({
    default: 200,
    min: 10,
    max: 2000,
    slider: [10, 500],
    unit: 'N/m',
    live,
    help: 'Of the walls and the ball. The device softens it to what it can hold.',
  }),
  damping: number({ default: 1, min: 0, max: 10, slider: [0, 3], unit: 'N·s/m', live }),
  mass: number({ default: 0.25, min: 0.05, max: 5, slider: [0.05, 1], unit: 'kg', live }),
  radius: number({ default: 0.01, min: 0.005, max: 0.015, unit: 'm', live }),
  gravity: number({
    default: 1,
    min: 0,
    max: 9.8,
    unit: 'm/s²',
    live,
    help: 'Pulls the ball toward the bottom wall, as on a sloping table.',
  }),
  drag: number({ default: 0.3, min: 0, max: 10, slider: [0, 3], unit: 'N·s/m', live }),
  restitution: number({
    default: 0.7,
    min: 0,
    max: 1,
    live,
    help: 'The share of its speed with which the ball leaves a wall.',
  }),
};

export type BallParams = ParamValues<typeof params>;

export default defineScene({
  title: 'Walls and a ball',
  summary:
    'Move the handle in a plane. Slide along the walls, then lift, strike and catch the ball, ' +
    'and feel its weight and its inertia.',
  controls: { handle: point({ dimensions: 2, travel: 0.08, terms: { walls: {}, ball: {} } }) },
  params,
  signals: {
    centre_x_m: { label: "Ball's centre x", unit: 'm' },
    centre_y_m: { label: "Ball's centre y", unit: 'm' },
  },
  start({ params, controls, signals, dt }) {
    const table = new BallTable(params, controls.handle, dt);
    let time = 0;
    return {
      step() {
        table.step();
        signals.centre_x_m = table.ball.x;
        signals.centre_y_m = table.ball.y;
        time += dt;
      },
      // A widening loop that presses on each wall, and sweeps the ball up from below.
      autopilot(aims) {
        const reach = (table.half - HANDLE_RADIUS + 0.004) * Math.tanh(time);
        aims.handle.x = reach * Math.sin(1.9 * time);
        aims.handle.y = -reach * Math.sin(2.7 * time);
      },
      snapshot: (): Snapshot => table.snapshot(),
      results: () => ({ touches: table.touches }),
    };
  },
});
