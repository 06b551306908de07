// The law as the vectors that the loops multiply by. They are kept in memory because V8 rebuilds
// a vector that was made from constants or scalars in every turn of a loop.
import { all } from './lanes';
import { boxSize, law } from './state';

/** m·r²/I for a solid sphere. */
export const SPIN_MOBILITY: f32 = 2.5;

/** With 2/7 of the normal stiffness and damping, a solid sphere's shear rings at the same rate. */
const SHEAR_SHARE: f32 = 2.0 / 7.0;

@unmanaged
export class Factors {
  one: v128;
  /** Added to a squared length, it keeps 0/0 out. */
  tiny: v128;
  /** Masks: the first three lanes, and the sign of the last. */
  xyz: v128;
  lastSign: v128;

  // With a pair or a sphere in each lane.
  step: v128;
  backPerStep: v128;
  maxRateSquared: v128;
  twiceRatio: v128;
  thirdOfStep: v128;
  againstShear: v128;
  friction: v128;
  rollStep: v128;
  /** More than rounding can take from a gap between two spheres in the box. */
  leeway: v128;

  // For motion, with x, y and z in the first three lanes.
  moveStep: v128;
  spinStep: v128;
  fall: v128;
  undragged: v128;
  /** Adding and removing it rounds a dying motion to zero, before that is subnormal and slow. */
  rounder: v128;
  low: v128;
  high: v128;
}

export const factors = changetype<Factors>(memory.data(offsetof<Factors>(), 64));

function inSpace(value: f32): v128 {
  return f32x4(value, value, value, 0);
}

export function setFactors(): void {
  const step = law.step;
  factors.one = all(1);
  factors.tiny = all(1e-24);
  factors.xyz = i32x4(-1, -1, -1, 0);
  factors.lastSign = f32x4(0, 0, 0, -0.0);

  factors.step = all(step);
  factors.backPerStep = all(-1 / step);
  factors.maxRateSquared = all(law.maxRateSquared);
  factors.twiceRatio = all(2 * law.dampingRatio);
  factors.thirdOfStep = all(step / 3);
  factors.againstShear = all(-SHEAR_SHARE);
  factors.friction = all(law.friction);
  factors.rollStep = all(SPIN_MOBILITY * step * law.rollingFriction);
  factors.leeway = all(1e-5 * boxSize);

  factors.moveStep = inSpace(step);
  factors.spinStep = inSpace(SPIN_MOBILITY * step);
  factors.fall = f32x4(0, -law.gravity * step, 0, 0);
  factors.undragged = all(1 / (1 + law.drag * step));
  factors.rounder = inSpace(1e-6);
  const half = boxSize / 2;
  factors.low = law.backstop ? f32x4(-half, 0, -half, 0) : all(-Infinity);
  factors.high = law.backstop ? f32x4(half, boxSize, half, Infinity) : all(Infinity);
}
