import { button, choice, number, rotaryAxis, type ParamValues } from '../../index.ts';

/** rad */
export const TURN = 2 * Math.PI;

/** What a device's full force stands for, N·m. The simulated knob has just this torque. */
export const FULL_TORQUE = 0.06;

export const FEELS = ['coarse', 'fine', 'stops', 'centre', 'flywheel'] as const;
export type FeelName = (typeof FEELS)[number];

export const CONTROLS = {
  knob: rotaryAxis({
    travel: Infinity,
    fullScale: FULL_TORQUE,
    // An angle counts anticlockwise, and the right arrow should turn it clockwise.
    keys: ['ArrowRight', 'ArrowLeft'],
    terms: { torque: {} },
  }),
  next: button({ label: 'Next feel' }),
};

const live = true;
const clicks = { min: 2, max: 120, integer: true, live, help: 'In one turn.' };
const torque = { min: 0, max: 0.05, unit: 'N·m', live };

export const PARAMS = {
  feel: choice({
    default: 'all',
    options: ['all', ...FEELS],
    live,
    help: 'With all, the button steps through the five.',
  }),
  coarseClicks: number({ default: 12, ...clicks }),
  coarseTorque: number({ default: 0.02, ...torque }),
  fineClicks: number({ default: 36, ...clicks }),
  fineTorque: number({ default: 0.008, ...torque }),
  range: number({ default: 4.5, min: 0.5, max: 6, unit: 'rad', live, help: 'From stop to stop.' }),
  stopStiffness: number({ default: 1, min: 0.1, max: 5, unit: 'N·m/rad', live }),
  centreStiffness: number({ default: 0.018, min: 0.015, max: 0.2, unit: 'N·m/rad', live }),
  inertia: number({ default: 0.0004, min: 0.0001, max: 0.002, unit: 'kg·m²', live }),
  coastTime: number({
    default: 4,
    min: 0.2,
    max: 20,
    unit: 's',
    live,
    help: "In this time the flywheel's own drag takes 63% of its speed.",
  }),
};

export type KnobParams = ParamValues<typeof PARAMS>;
