import { createChannel, type Channel } from '../../core/device.ts';
import { TICK_S } from '../../core/time.ts';
import { filterLag, handLimits, lagOf, lateDamping, lateStiffness } from '../../haptics/bounds.ts';
import { frictionStretchFor } from '../../haptics/host-servo.ts';
import type { HandleModel } from '../plant/mechanics.ts';
import { MAX_TORQUE } from './codec.ts';
import { RAD_PER_DEGREE } from '../linkage/pantograph.ts';
import { leversIn } from '../linkage/workspace.ts';
import type { HaplyModel } from './versions.ts';

/** The handle as a hand meets it, taken as the same in every pose and direction. Estimates. */
export const HAPLY_HANDLE: HandleModel = {
  mass: 0.05,
  damping: 0.6,
  friction: 0.05,
  travel: Infinity,
};

/** The same motors weigh and drag less at the end of longer levers: by the square of the length. */
export function handleOf({ leverage = 1 }: HaplyModel): HandleModel {
  const { mass, damping, friction, travel } = HAPLY_HANDLE;
  return {
    mass: mass / leverage ** 2,
    damping: damping / leverage ** 2,
    friction: friction / leverage,
    travel,
  };
}

/** The pole of the velocity filter, Hz. Higher turns the encoders' steps into a rattle. */
export const VELOCITY_CUTOFF_HZ = 40;

/** What Haply's CHAI3D port rates the first kit at, N/m and N·s/m. */
const RATED = { stiffness: 300, damping: 2 };

/** The M0 board counts every second edge of an encoder. */
export const EDGES_PER_STEP = 2;

/** The handle's channel, with limits that hold all over its square. `roundTrip` is in s. */
export function createHandleChannel(model: HaplyModel, roundTrip: number): Channel {
  const lever = leversIn(model).ofJoint;
  const counts = Math.min(...model.joints.map((joint) => joint.countsPerTurn));
  const handle = handleOf(model);
  const lag = lagOf({ period: TICK_S, delay: roundTrip });
  const maxStiffness = Math.min(RATED.stiffness, lateStiffness(handle.damping, lag));
  const damping = lateDamping(handle.mass, lag + filterLag(VELOCITY_CUTOFF_HZ));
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
