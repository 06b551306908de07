import type { Dynamics } from '../../../core/device.ts';
import { HAPKIT_ESTIMATE, type RigSettings } from '../../../core/rig.ts';
import { scalar, type Scalar } from '../../../core/scalar.ts';
import type { HandleModel } from '../../plant/mechanics.ts';

/** From the pivot to the hand, m. */
const HANDLE_RADIUS = 0.09;

/**
 * The Hapkit that is simulated. Geometry and force follow from the kit's usual dimensions. Mass,
 * damping and friction are estimates.
 */
export const HAPKIT = {
  radius: HANDLE_RADIUS,
  handle: {
    ...HAPKIT_ESTIMATE,
    travel: (HANDLE_RADIUS * Math.PI) / 2,
  } satisfies HandleModel,
  /** N */
  maxForce: 3.2,
  /** Handle travel for one sensor count, m. */
  metresPerCount: 19.5e-6,
  /** s */
  servoPeriod: 0.0005,
  /** From the sensor's sample to the new PWM duty, s. */
  outputLag: 0.0002,
  /** Hz */
  velocityCutoff: 200,
} as const;

/** The handle that a rig's settings describe. */
export function handleOf(settings: RigSettings): HandleModel {
  const { handleMass: mass, handleDamping: damping, handleFriction: friction } = settings;
  return { ...HAPKIT.handle, mass, damping, friction };
}

/** A handle in the board's servo loop. */
export function dynamicsOf({ mass, damping, friction }: HandleModel): Dynamics {
  const { servoPeriod: period, outputLag: delay, velocityCutoff } = HAPKIT;
  return { mass, damping, friction, period, delay, velocityCutoff };
}

/** A belt-driven carriage on a quadrature encoder. It has no motor. */
export const RAIL = {
  handle: { mass: 0.3, damping: 12, friction: 0.2, travel: 0.3 } satisfies HandleModel,
  metresPerCount: 20e-6,
} as const;

export const PWM_STEPS = 255;

/** The signed PWM value for a force under the kit's square law, F = Fmax · duty². It truncates. */
export function pwmOfForce(force: number): number {
  return pwmOfScalar(scalar(force));
}

export function pwmOfScalar({ value: force }: Scalar): number {
  const duty = Math.sqrt(Math.min(1, Math.abs(force) / HAPKIT.maxForce));
  return (Math.sign(force) * Math.floor(duty * PWM_STEPS)) | 0;
}

/** The force of a signed PWM value, N. */
export function forceOfPwm(pwm: number): number {
  return (HAPKIT.maxForce * pwm * Math.abs(pwm)) / PWM_STEPS ** 2;
}
