/** The stiffest walls that a scene may ask of a Hapkit. */
import type { ChannelSpec, StiffnessLimit } from '../../../core/device.ts';
import type { HandleModel } from '../../plant/mechanics.ts';
import { dynamicsOf, HAPKIT } from './hapkit-model.ts';
import { SENSOR_HOLD_S, SENSOR_NOISE_COUNTS, SLOWEST_SENSOR_LAG_S } from './magnetic-sensor.ts';
import {
  dampingsFor,
  hissingStiffness,
  LIMIT_SHARE,
  ringingStiffness,
  WORST_PRESS_SHARE,
} from '../../../haptics/wall-theory.ts';

/** For a kit that was never identified. They hold on a light, smooth handle with a slow sensor. */
export const CAUTIOUS_LIMITS: readonly StiffnessLimit[] = [
  { damping: 0, stiffness: 200 },
  { damping: 2, stiffness: 1200 },
  { damping: 4, stiffness: 1600 },
  { damping: 5, stiffness: 1600 },
];

/** What identification stores for the default simulated kit, rounded. A test runs it, and compares. */
const DEFAULT_KIT_LIMITS: readonly StiffnessLimit[] = [
  { damping: 0, stiffness: 880 },
  { damping: 3, stiffness: 4600 },
  { damping: 6, stiffness: 6100 },
  { damping: 10, stiffness: 2600 },
];

/** A channel's limits from a board's stored ones. It gets no more damping than was tried. */
export function specLimits(
  limits: readonly StiffnessLimit[],
): Pick<ChannelSpec, 'maxStiffness' | 'dampedLimits' | 'maxDamping'> {
  const points = limits.length > 0 ? limits : CAUTIOUS_LIMITS;
  return {
    maxStiffness: points[0].stiffness,
    dampedLimits: points.slice(1),
    maxDamping: points[points.length - 1].damping,
  };
}

/**
 * What a simulated or emulated kit counts as having measured. Any but the default one gets its
 * limits from theory, for the slowest sensor.
 *
 * @param maxForce N
 */
export function limitsForHandle(
  handle: HandleModel,
  maxForce: number = HAPKIT.maxForce,
): readonly StiffnessLimit[] {
  const isDefault = (['mass', 'damping', 'friction'] as const).every(
    (key) => handle[key] === HAPKIT.handle[key],
  );
  if (isDefault && maxForce === HAPKIT.maxForce) return DEFAULT_KIT_LIMITS;
  const delay = HAPKIT.outputLag + SENSOR_HOLD_S / 2 + SLOWEST_SENSOR_LAG_S;
  const loop = { ...dynamicsOf(handle), delay };
  const noise = SENSOR_NOISE_COUNTS * HAPKIT.metresPerCount;
  return dampingsFor(loop, noise).map((damping) => {
    const ringing = ringingStiffness(loop, damping, WORST_PRESS_SHARE * maxForce);
    const hissing = hissingStiffness(loop, damping, noise);
    return { damping, stiffness: Math.floor(LIMIT_SHARE * Math.min(ringing, hissing)) };
  });
}
