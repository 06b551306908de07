import { createChannel, type Channel } from '../../core/device.ts';
import { TICK_S } from '../../core/time.ts';
import { filterLag, handLimits, lagOf, lateDamping, lateStiffness } from '../../haptics/bounds.ts';
import { frictionStretchFor } from '../../haptics/host-servo.ts';
import type { HandleModel } from '../plant/mechanics.ts';
import { MAX_TORQUE } from './codec.ts';
import { Pantograph, RAD_PER_DEGREE } from './pantograph.ts';
import type { HaplyModel } from './versions.ts';

/** The handle as a hand meets it, taken as the same in every pose and direction. Estimates. */
export const HAPLY_HANDLE: HandleModel = {
  mass: 0.05,
  damping: 0.6,
  friction: 0.05,
  travel: Infinity,
};

/** The pole of the velocity filter, Hz. Higher turns the encoders' steps into a rattle. */
export const VELOCITY_CUTOFF_HZ = 40;

/** What Haply's CHAI3D port rates the first kit at, N/m and N·s/m. */
const RATED = { stiffness: 300, damping: 2 };

/** The M0 board counts every second edge of an encoder. */
export const EDGES_PER_STEP = 2;

const GRID_STEPS = 8;

/** The handle's channel, with limits that hold all over its square. `roundTrip` is in s. */
export function createHandleChannel(model: HaplyModel, roundTrip: number): Channel {
  const lever = longestLever(model);
  const counts = Math.min(...model.joints.map((joint) => joint.countsPerTurn));
  const lag = lagOf({ period: TICK_S, delay: roundTrip });
  const maxStiffness = Math.min(RATED.stiffness, lateStiffness(HAPLY_HANDLE.damping, lag));
  const damping = lateDamping(HAPLY_HANDLE.mass, lag + filterLag(VELOCITY_CUTOFF_HZ));
  const { maxNegativeStiffness, maxSpeed } = handLimits();
  return createChannel({
    name: 'Haply handle',
    kind: 'motion',
    dimensions: 2,
    travel: model.travel,
    resolution: (lever * EDGES_PER_STEP * 360 * RAD_PER_DEGREE) / counts,
    maxForce: MAX_TORQUE / lever,
    maxStiffness,
    maxNegativeStiffness: Math.min(maxNegativeStiffness, maxStiffness),
    maxDamping: Math.min(RATED.damping, damping),
    frictionStretch: frictionStretchFor(MAX_TORQUE / lever, maxStiffness),
    maxSpeed,
    delay: roundTrip,
    reportsSentForce: true,
  });
}

/** The most that the handle moves for a turn of one joint, m/rad: also the most torque per N. */
function longestLever(model: HaplyModel): number {
  const arms = new Pantograph(model);
  const degrees = new Float64Array(2);
  const offset = (step: number): number => model.travel * (step / GRID_STEPS - 0.5);
  let longest = 0;
  for (let row = 0; row <= GRID_STEPS; row++) {
    for (let column = 0; column <= GRID_STEPS; column++) {
      arms.anglesFor(model.base / 2 + offset(column), model.centreDistance + offset(row), degrees);
      arms.pose(degrees);
      const [x1, y1, x2, y2] = arms.jacobian;
      longest = Math.max(longest, Math.hypot(x1, y1), Math.hypot(x2, y2));
    }
  }
  return longest;
}
