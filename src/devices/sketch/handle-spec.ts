/** What a scene may ask of a handle, from what its sketch states and how fast its servo runs. */
import type { ChannelSpec, Dynamics } from '../../core/device.ts';
import { handLimits, stableStiffness } from '../../haptics/bounds.ts';
import { frictionStretchFor } from '../../haptics/host-servo.ts';
import { dampingsFor, hissingStiffness, LIMIT_SHARE } from '../../haptics/wall-theory.ts';
import { hasMotor, type HandleDescription } from './description.ts';

/** The pole of the library's velocity filter, Hz. */
export const VELOCITY_CUTOFF = 200;

/** The ripple that theory allows is for a motor of this strength, N. A weaker one gets its share. */
const RIPPLE_FORCE = 3.2;

/** The length of one count at the hand, m, with the sensor's sign. It is exact over any number of turns. */
export function metresPerCountOf({ kind, radius, joints }: HandleDescription): number {
  return (kind === 'linear' ? 1 : 2 * Math.PI * radius) / joints[0].counts;
}

/** @param period The servo's, s. */
export function specOf(handle: HandleDescription, period: number): Partial<ChannelSpec> {
  const { kind, joints, radius: lever } = handle;
  const radius = kind === 'rotary' || kind === 'endless' ? lever : undefined;
  const resolution =
    kind === 'point'
      ? Math.max(...joints.map(({ metresPerCount }) => Math.abs(metresPerCount)))
      : Math.abs(metresPerCountOf(handle));
  const travel = kind === 'endless' ? Infinity : handle.travel * lever;
  const shape = { dimensions: joints.length, travel, radius, resolution };
  if (!hasMotor(handle)) return shape;

  const maxForce = handle.maxForce / lever;
  // A step may take up to its whole period, from the sample to the force.
  const dynamics: Dynamics = {
    mass: handle.mass / lever ** 2,
    damping: handle.damping / lever ** 2,
    friction: 0,
    period,
    delay: period,
    velocityCutoff: VELOCITY_CUTOFF,
  };
  // Rounding to whole counts is noise of resolution/√12.
  const noise = (resolution / Math.sqrt(12)) * (RIPPLE_FORCE / maxForce);
  const stated = handle.maxStiffness / lever ** 2 || Infinity;
  const limits = dampingsFor(dynamics, noise).map((damping) => {
    const ringing = stableStiffness(dynamics, damping);
    const hissing = hissingStiffness(dynamics, damping, noise);
    return { damping, stiffness: Math.min(LIMIT_SHARE * Math.min(ringing, hissing), stated) };
  });
  const { maxSpeed, maxNegativeStiffness } = handLimits(radius);
  return {
    ...shape,
    maxForce,
    dynamics,
    maxNegativeStiffness,
    maxSpeed: handle.maxSpeed * lever || maxSpeed,
    maxStiffness: limits[0].stiffness,
    dampedLimits: limits.slice(1),
    maxDamping: limits[limits.length - 1].damping,
    frictionStretch: frictionStretchFor(maxForce, Math.max(...limits.map((at) => at.stiffness))),
  };
}
