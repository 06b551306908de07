import { number, type ParamValues } from '../../index.ts';

const live = true;

export const PARAMS = {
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

export type BallParams = ParamValues<typeof PARAMS>;
