/**
 * The two halves of the engine meet only in these flat frames, so they can be on any threads.
 * Readings go from the rig to the scene, and an answer comes back. Both are in the scene's units.
 */
import { signalColumns } from '../core/columns.ts';
import type { ControlSpecs } from '../core/controls.ts';
import { FEEL, MAX_KICKS, TABLE } from '../core/feel.ts';
import type { Scene } from '../core/scene.ts';

/** One control's part of the readings. */
export const SENSED = {
  position: 0,
  velocity: 3,
  maxForce: 6,
  maxStiffness: 7,
  maxNegativeStiffness: 8,
  maxDamping: 9,
  resolution: 10,
  delay: 11,
  handleTravel: 12,
  size: 13,
} as const;

export const MAX_TERMS = 8;

/** The pushes of one named term, kept apart so that the rig can apply its floor and cap. */
export const TERM = { force: 0, floorRamp: 3, size: 4 } as const;

/** One control's part of an answer: a Feel, then what the rig needs to finish it. */
export const ASKED = {
  /** 1 if an effect has weakened itself to suit the device. A scene sets no gain, so that is free. */
  weakened: FEEL.gain,
  /** The force of a point's `lead`. A point has no table, so that is free too. */
  lead: FEEL.table + TABLE.forces,
  terms: FEEL.size,
  /** For each kick, 1 + the index of its term, or 0. */
  kickTerms: FEEL.size + MAX_TERMS * TERM.size,
  /** The travel, full scale and centre that the scene has fitted. Zeros keep the last ones. */
  fit: FEEL.size + MAX_TERMS * TERM.size + MAX_KICKS,
  /** Where the autopilot wants the control. */
  aim: FEEL.size + MAX_TERMS * TERM.size + MAX_KICKS + 5,
  size: FEEL.size + MAX_TERMS * TERM.size + MAX_KICKS + 8,
} as const;

/** An answer is this header, a part for each control, and the signals. */
export const ANSWER = {
  /** Goes up when the world jumps, as at a restart, so that the rig ramps its force in again. */
  epoch: 0,
  /** 1 once the scene has thrown or gone non-finite. */
  failed: 1,
  controls: 2,
} as const;

/** After the controls' parts, each point with `orPlane` has a slot: 1 if its device is flat. */
function pointsOrPlanes(controls: ControlSpecs): string[] {
  return Object.entries(controls).flatMap(([name, spec]) => {
    return spec.kind === 'point' && spec.orPlane ? name : [];
  });
}

export function readingsSize(controls: ControlSpecs): number {
  return Object.keys(controls).length * SENSED.size + pointsOrPlanes(controls).length;
}

export function createReadings(controls: ControlSpecs): Float64Array {
  return new Float64Array(readingsSize(controls));
}

/** Only a point with `orPlane` has one. */
export function inPlaneSlot(
  readings: Float64Array,
  controls: ControlSpecs,
  name: string,
): Float64Array | undefined {
  const index = pointsOrPlanes(controls).indexOf(name);
  const at = Object.keys(controls).length * SENSED.size + index;
  return index < 0 ? undefined : readings.subarray(at, at + 1);
}

export function sensedPart(readings: Float64Array, control: number): Float64Array {
  return readings.subarray(control * SENSED.size, (control + 1) * SENSED.size);
}

/** Where the signals begin in an answer. */
export function signalsAt(controls: ControlSpecs): number {
  return ANSWER.controls + Object.keys(controls).length * ASKED.size;
}

export function createAnswer(scene: Scene): Float64Array {
  return new Float64Array(signalsAt(scene.controls) + signalColumns(scene).length);
}

export function askedPart(answer: Float64Array, control: number): Float64Array {
  const start = ANSWER.controls + control * ASKED.size;
  return answer.subarray(start, start + ASKED.size);
}

/** Block copies with no garbage: the view that one needs is kept for as long as its source is. */
export class Copier {
  private source: Float64Array | undefined;
  private start: Float64Array = new Float64Array();

  /** Fills `target` from the start of `source`, which is longer. */
  copyStart(source: Float64Array, target: Float64Array): void {
    if (source !== this.source) this.start = (this.source = source).subarray(0, target.length);
    target.set(this.start);
  }
}
