/** The Z-width: which walls of stiffness K and damping B a loop holds, by trial and by theory. */
import type { Dynamics, StiffnessLimit } from '../../core/device.ts';
import { significant } from '../../core/significant.ts';
import { TICK_S } from '../../core/time.ts';
import { SUBSTEP_S } from '../../devices/hapkit/simulation/paddle.ts';
import { lagOf, lateStiffness, stableStiffness } from '../../haptics/bounds.ts';
import { pressWall, type TrialResult } from './wall-limit.ts';
import { TRIAL, type WallFault } from './wall-trial.ts';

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
  const dampings = Array.from({ length: COLUMNS }, (_, at) =>
    significant((most * at) / (COLUMNS - 1)),
  );
  const limits = dampings.map((damping) => stableStiffness(loop, damping));
  const ratio = (HEADROOM * Math.max(SOFTEST, ...limits)) / SOFTEST;
  const stiffnesses = Array.from({ length: ROWS }, (_, at) =>
    significant(SOFTEST * ratio ** (at / (ROWS - 1))),
  );
  return { dampings, stiffnesses };
}

/** For each damping in turn, why each stiffness is not stable on the simulated Hapkit, if it is not. */
export function* zWidthColumns(loop: Dynamics): Generator<(WallFault | undefined)[]> {
  const { dampings, stiffnesses } = zWidthGrid(loop);
  for (const damping of dampings) {
    yield stiffnesses.map((stiffness) => decidingTrial(loop, { stiffness, damping }).fault);
  }
}

/** The first of a wall's trials that fails, or the last if none does. Only their noise differs. */
function decidingTrial(loop: Dynamics, wall: StiffnessLimit): TrialResult & { seed: number } {
  for (let at = 0; ; at++) {
    const seed = TRIAL.seeds[at];
    const result = pressWall({ ...loop, burst: 0 }, wall, seed);
    if (result.fault !== undefined || at === TRIAL.seeds.length - 1) return { ...result, seed };
  }
}

/** A trial with a value for each tick. */
export interface RecordedTrial extends TrialResult {
  /** How far the handle is in the wall, m. */
  readonly depths: Float64Array;
  /** The work that the motor has done on the handle, J. A real wall's is never above zero. */
  readonly energies: Float64Array;
}

/** The very trial that decides a cell of the map. It drives only a model. */
export function recordTrial(loop: Dynamics, wall: StiffnessLimit): RecordedTrial {
  const substepsPerTick = Math.round(TICK_S / SUBSTEP_S);
  const [depths, energies] = [[0], [0]];
  let [substeps, before, energy] = [0, 0, 0];
  const watch = (depth: number, force: number): void => {
    energy += force * (depth - before);
    before = depth;
    if (++substeps % substepsPerTick !== 0) return;
    depths.push(depth);
    energies.push(energy);
  };
  const { seed } = decidingTrial(loop, wall);
  const result = pressWall({ ...loop, burst: 0 }, wall, seed, TRIAL, watch);
  return { ...result, depths: Float64Array.from(depths), energies: Float64Array.from(energies) };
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
