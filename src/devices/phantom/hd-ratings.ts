import type { Channel } from '../../core/device.ts';
import { TICK_S } from '../../core/time.ts';
import type { MotorRating } from '../../haptics/motor-heat.ts';
import { checkErrors } from './hd-errors.ts';
import { HD, type Hdapi } from './hdapi.ts';
import { PHANTOM } from './phantom-model.ts';
import { createStylusChannels } from './stylus.ts';

export const MM_PER_M = 1000;

/** Whatever a device claims, a servo in JavaScript gets no more than this, in N/m and N·s/m. */
const STIFFEST = 1000;
const MOST_DAMPED = 5;

/** What a device says of itself, in m and N. */
export interface Ratings extends MotorRating {
  readonly model: string;
  /** The middle of the usable workspace, in the device's own frame. */
  readonly centre: readonly number[];
  readonly travel: number;
  readonly maxStiffness: number;
  readonly maxDamping: number;
  /** How it calibrates while it runs, or 0 if it cannot. */
  readonly calibrationStyle: number;
}

export function readRatings(hd: Hdapi): Ratings {
  const read = (name: number): number[] => {
    const values = new Float64Array(6);
    hd.getDoublev(name, values);
    checkErrors(hd);
    return [...values];
  };
  const styles = new Int32Array(1);
  hd.getIntegerv(HD.CALIBRATION_STYLE, styles);
  // The low corner, then the high one.
  const box = read(HD.USABLE_WORKSPACE_DIMENSIONS).map((mm) => mm / MM_PER_M);
  const maxForce = positive('force', read(HD.NOMINAL_MAX_FORCE)[0]);
  const continuous = positive('continuous force', read(HD.NOMINAL_MAX_CONTINUOUS_FORCE)[0]);
  const stiffness = positive('stiffness', read(HD.NOMINAL_MAX_STIFFNESS)[0]) * MM_PER_M;
  const damping = positive('damping', read(HD.NOMINAL_MAX_DAMPING)[0]) * MM_PER_M;
  return {
    model: hd.getString(HD.DEVICE_MODEL_TYPE) || 'Phantom',
    centre: [0, 1, 2].map((axis) => (box[axis] + box[axis + 3]) / 2),
    // The usable box is shallow, but the arm reaches well past it toward the user and away.
    travel: positive('workspace', Math.min(box[3] - box[0], box[4] - box[1])),
    maxForce,
    continuousForce: Math.min(continuous, maxForce),
    maxStiffness: Math.min(stiffness, STIFFEST),
    maxDamping: Math.min(damping, MOST_DAMPED),
    calibrationStyle: styles[0] & HD.CALIBRATION_AUTO || styles[0] & HD.CALIBRATION_INKWELL,
  };
}

export function createRatedChannels(dimensions: 2 | 3, ratings: Ratings): Channel[] {
  const { travel, maxForce, maxStiffness, maxDamping } = ratings;
  return createStylusChannels(dimensions, {
    travel,
    // HDAPI does not give it. This is the coarsest of the family's.
    resolution: PHANTOM.resolution,
    maxForce,
    maxStiffness,
    maxDamping,
    // Each way, a frame waits for the other loop's next period.
    delay: 2 * TICK_S,
  });
}

function positive(what: string, value: number): number {
  if (value > 0 && value < Infinity) return value;
  throw new Error(`the device gives its ${what} limit as ${value}. Run the vendor’s setup program`);
}
