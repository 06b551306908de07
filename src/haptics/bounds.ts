/** What theory says of a spring or a wall that a sampled loop renders. Stiffnesses are in N/m. */
import { bisect } from '../core/bisect.ts';
import type { ChannelSpec, Dynamics } from '../core/device.ts';
import { maths } from '../core/maths/index.ts';
import { velocityKept } from './servo.ts';

type HandLimits = Pick<ChannelSpec, 'maxSpeed' | 'maxNegativeStiffness'>;

/** How late a force acts, s. Holding it for a period makes it half a period older. */
export function lagOf(loop: Pick<Dynamics, 'period' | 'delay'>): number {
  return loop.period / 2 + loop.delay;
}

/** How late a velocity is after a filter whose pole is at `cutoff`, Hz. In s. */
export function filterLag(cutoff: number): number {
  return 1 / (2 * Math.PI * cutoff);
}

/** A spring K that acts T late is a damper of −K·T, which `damping` must outweigh. */
export function lateStiffness(damping: number, lag: number): number {
  return damping / lag;
}

/** A damper B that acts T late stops a mass m without ringing on while B·T is well below m. */
export function lateDamping(mass: number, lag: number): number {
  return mass / (2 * lag);
}

/** What the hand sets. A quarter of a firm one's stiffness is 125 N/m, or 1 N·m/rad at a `radius`. */
export function handLimits(radius?: number): HandLimits {
  return { maxSpeed: 2, maxNegativeStiffness: radius ? 1 / radius ** 2 : 125 };
}

const SCAN_STEPS = 2000;

/**
 * Where a frictionless handle, let go, rings for ever. With the hold as a delay, τ = T/2 + delay,
 * and G the lag of the velocity's estimate, that is at the lowest ω for which
 *
 *   K + jω·B·G(ω) = (m·ω² − jω·b)·e^(jωτ)
 *
 * It is 0 when the damping alone is too much for the delay.
 */
export function stableStiffness(loop: Dynamics, virtualDamping: number): number {
  const { mass, damping, period, velocityCutoff } = loop;
  const late = lagOf(loop);
  const kept = velocityKept(velocityCutoff, period);
  const at = (omega: number): { spare: number; stiffness: number } => {
    // jω·G = (1 − z⁻¹)/T · (1 − kept)/(1 − kept·z⁻¹), a backward difference through one pole.
    const [cos, sin] = [maths.cos(omega * period), maths.sin(omega * period)];
    const scale = (virtualDamping * (1 - kept)) / (period * (1 - 2 * kept * cos + kept ** 2));
    const [real, imaginary] = [scale * (1 + kept) * (1 - cos), scale * (1 - kept) * sin];
    const [inertial, viscous, phase] = [mass * omega ** 2, damping * omega, omega * late];
    return {
      spare: imaginary - inertial * maths.sin(phase) + viscous * maths.cos(phase),
      stiffness: inertial * maths.cos(phase) + viscous * maths.sin(phase) - real,
    };
  };
  const step = Math.PI / late / SCAN_STEPS;
  let high = step;
  while (at(high).spare > 0) if ((high += step) > Math.PI / late) return 0;
  const isNarrow = (low: number, high: number): boolean => high - low < 1e-9 * step;
  const omega = bisect([high - step, high], (omega) => at(omega).spare > 0, isNarrow);
  return Math.max(0, at(omega).stiffness);
}
