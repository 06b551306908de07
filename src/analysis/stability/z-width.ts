/** The Z-width: which walls of stiffness K and damping B a loop holds, by trial and by theory. */
import type { Dynamics } from '../../core/device.ts';
import { lagOf, lateStiffness, stableStiffness } from '../../haptics/bounds.ts';
import { isStableWall } from './wall-limit.ts';

const COLUMNS = 13;
const ROWS = 18;

/** N/m. A softer wall lets the trial's press take the handle to its hard stop. */
const SOFTEST = 18;
/** The map reaches this many times the stiffest frictionless spring, since friction adds to that. */
const HEADROOM = 6;
/** Its most damping is the first of these that is too much for the loop, N·s/m. */
const DAMPING_RANGES = [1.2, 2.4, 3.6, 6, 12];

export interface ZWidthGrid {
  /** N·s/m, evenly spaced from 0. */
  readonly dampings: readonly number[];
  /** N/m, in even ratios. */
  readonly stiffnesses: readonly number[];
}

export function zWidthGrid(loop: Dynamics): ZWidthGrid {
  const most =
    DAMPING_RANGES.find((damping) => stableStiffness(loop, damping) === 0) ??
    Math.max(...DAMPING_RANGES);
  const dampings = Array.from({ length: COLUMNS }, (_, at) => (most * at) / (COLUMNS - 1));
  const limits = dampings.map((damping) => stableStiffness(loop, damping));
  const ratio = (HEADROOM * Math.max(SOFTEST, ...limits)) / SOFTEST;
  const stiffnesses = Array.from({ length: ROWS }, (_, at) => SOFTEST * ratio ** (at / (ROWS - 1)));
  return { dampings, stiffnesses };
}

/** For each damping in turn, whether each stiffness is stable on the simulated Hapkit. */
export function* zWidthColumns(loop: Dynamics): Generator<boolean[]> {
  const { dampings, stiffnesses } = zWidthGrid(loop);
  const trial = { ...loop, burst: 0, dampings };
  for (const damping of dampings) {
    yield stiffnesses.map((stiffness) => isStableWall(trial, { stiffness, damping }));
  }
}

/** For short delays and light damping: K < (b + B)/(T/2 + delay) (Gil and others, 2009). */
export function ruleStiffness(loop: Dynamics, virtualDamping: number): number {
  return lateStiffness(loop.damping + virtualDamping, lagOf(loop));
}

/** Passive, and so stable in any hand: b > K·(T/2 + delay) + B (Colgate and Schenkel, 1997). */
export function passiveStiffness(loop: Dynamics, virtualDamping: number): number {
  return Math.max(0, ruleStiffness(loop, -virtualDamping));
}

/** Friction takes up what the sensor's steps add: K ≤ 2c/Δ (Abbott and Okamura, 2005). */
export function quantisedStiffness(loop: Dynamics, resolution: number): number {
  return (2 * loop.friction) / resolution;
}
