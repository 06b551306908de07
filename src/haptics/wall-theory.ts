/** What theory says of the walls that a board holds with no hand. Trials have the last word. */
import type { Dynamics } from '../core/device.ts';
import { maths } from '../core/maths/index.ts';
import { filterLag, stableStiffness } from './bounds.ts';
import { velocityKept } from './servo.ts';

/** A wall whose force ripples by more than this, N rms, is not stable. */
export const MAX_RIPPLE = 0.25;

/** A limit from theory is this share of the stiffest wall that holds. */
export const LIMIT_SHARE = 0.8;

/** The dampings at which a kit's limit is found, N·s/m. More makes the sensor's noise a felt hiss. */
const DAMPINGS = [0, 3, 6, 10];

/** A light handle gets at most this share of the damping that would make it ring by itself. */
const DAMPING_SHARE = 0.25;

/**
 * A wall is least stable under this share of the motor's force. A lighter press lets friction take
 * more of each bounce, and under a heavier one the motor clips.
 */
export const WORST_PRESS_SHARE = 0.6;

/** Stiffness adds little to a damper's ripple, so the margin is kept on the ripple itself, N rms. */
const QUIET_RIPPLE = 0.92 * MAX_RIPPLE;
/** Damping alone may use up this much of it. */
const DAMPER_RIPPLE = 0.8 * MAX_RIPPLE;

const ITERATIONS = 12;

/**
 * The dampings at which to find the limits of a loop whose sensor has this `noise`, m rms. The last
 * is the most that it is given.
 */
export function dampingsFor(loop: Dynamics, noise: number): number[] {
  // Damping alone rings from about B = m·π/(2τ), where τ is all of the velocity's lag.
  const lag = loop.period + loop.delay + filterLag(loop.velocityCutoff);
  const steady = (DAMPING_SHARE * loop.mass * Math.PI) / (2 * lag);
  const quiet = DAMPER_RIPPLE / (noise * maths.hypot(...noiseGains(loop, 1)));
  const share = Math.min(1, Math.min(steady, quiet) / DAMPINGS[DAMPINGS.length - 1]);
  return DAMPINGS.map((damping) => Number((share * damping).toPrecision(2)));
}

/**
 * The stiffness from which a wall keeps ringing, N/m, if the ring's force swings by ± `press`, N.
 * Friction c then takes as much from each cycle as a damper of 4c·√(K·m) / (π·press) would.
 */
export function ringingStiffness(loop: Dynamics, damping: number, press: number): number {
  let stiffness = Math.max(stableStiffness(loop, damping), 1);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const friction = (4 * loop.friction * Math.sqrt(stiffness * loop.mass)) / (Math.PI * press);
    stiffness = stableStiffness({ ...loop, damping: loop.damping + friction }, damping);
  }
  return stiffness;
}

/** The stiffness from which a sensor's `noise`, m rms, makes the force ripple too much, N/m. */
export function hissingStiffness(loop: Dynamics, damping: number, noise: number): number {
  const [atOnce, tail] = noiseGains(loop, damping);
  return Math.max(0, Math.sqrt(Math.max(0, (QUIET_RIPPLE / noise) ** 2 - tail ** 2)) - atOnce);
}

/**
 * What a damper makes of one noisy sample, at once and afterwards, N/m. With a the blend of the
 * velocity's filter:
 *
 *   ripple² = noise² · ((K + B·a/T)² + (B·a²/T)² / (1 − (1 − a)²))
 */
function noiseGains(loop: Dynamics, damping: number): [number, number] {
  const blend = 1 - velocityKept(loop.velocityCutoff, loop.period);
  const atOnce = (damping * blend) / loop.period;
  return [atOnce, (atOnce * blend) / Math.sqrt(1 - (1 - blend) ** 2)];
}
