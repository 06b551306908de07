import { button, number, point, type ParamValues } from '../../index.ts';
import { START, TRAVEL } from './layout.ts';

export const CONTROLS = {
  hand: point({
    label: 'Ball',
    dimensions: 2,
    travel: TRAVEL,
    start: { x: START.x, y: START.y },
    terms: { contact: {}, mud: {} },
  }),
  grip: button(),
};

// None is live, so that a time belongs to one set of values.
export const PARAMS = {
  gravity: number({
    default: 2,
    min: 0.5,
    max: 4,
    unit: 'm/s²',
    help: 'It is low, so that things this small fall slowly enough to be seen.',
  }),
  mud: number({
    default: 8,
    min: 0,
    max: 20,
    unit: 'N·s/m',
    help: 'How hard the mud holds back a steady motion.',
  }),
  penalty: number({
    default: 5,
    min: 0,
    max: 60,
    slider: [0, 20],
    unit: 's',
    help: 'What each star that you leave behind adds to your time.',
  }),
};

export const RESULTS = {
  time_s: { label: 'Time', unit: 's', digits: 1, best: 'lowest' },
  stars: {},
} as const;

export type MazeParams = ParamValues<typeof PARAMS>;
