/** What a recording holds, in memory. docs/reference/recordings.md describes the file. */
import type { Column } from '../core/columns.ts';
import type { ControlSpecs } from '../core/controls.ts';
import type { ParamOverrides } from '../core/param-values.ts';
import type { ResultSpecs } from '../core/results.ts';
import type { SoundEvent } from '../core/sounds.ts';
import { readingsSize } from '../engine/frames.ts';
import type { SceneCommand } from '../engine/scene/scene-half.ts';

/** Format 1 has no compression, and its steps are base64. */
export const FORMAT_VERSION = 2;

/** Starts the MCAP header's `library`, and names the metadata record with the format's version. */
export const LIBRARY = 'tactum';

export const TOPICS = [
  '/run',
  '/signals',
  '/status',
  '/events',
  '/snapshots',
  '/steps',
  '/sounds',
  '/results',
] as const;
export type Topic = (typeof TOPICS)[number];

export const NANOSECONDS_A_TICK = 1_000_000;

/** A chunk goes to the file after this many ticks, so a killed process loses no more than that. */
export const CHUNK_TICKS = 500;

/** How a run was set up at the first tick of its recording. */
export interface RunInfo {
  /** A built-in scene's name, or the name of a user's file. Never code. */
  readonly scene: string;
  /** Of a built-in scene's physics. Without one, it is 0. */
  readonly revision?: number;
  readonly seed: number;
  /** The parameters that were not at their defaults. */
  readonly params: ParamOverrides;
  readonly rig: ParamOverrides;
  readonly controls: ControlSpecs;
  readonly columns: readonly Column[];
  readonly results?: ResultSpecs;
  /** The scene's pictures and sounds, each as a `data:` address. */
  readonly assets?: Readonly<Record<string, string>>;
  readonly devices: readonly {
    readonly name: string;
    readonly channels: readonly object[];
    readonly calibration?: object;
  }[];
  /** The channels that served each control, as "device: channel". */
  readonly bindings: Readonly<Record<string, readonly string[]>>;
  /** A person's hand was on real devices. */
  readonly real: boolean;
  /** The scene had a thread of its own, so its signals come a tick or more after their readings. */
  readonly ownThread: boolean;
  /** It starts in the middle of a run, and has no steps. */
  readonly clip: boolean;
  readonly runtime: string;
  /** ISO 8601. A run in virtual time has none, so that it always gives the same bytes. */
  readonly startedAt?: string;
}

export type Happening =
  | SceneCommand
  | { readonly type: 'rig'; readonly rig: ParamOverrides }
  | { readonly type: 'fault'; readonly message: string }
  /** Someone pressed the "felt wrong" key. */
  | { readonly type: 'mark' };

/** It took effect at the start of its tick. */
export type RunEvent = Happening & { readonly tick: number };

/** These follow the columns in a row. */
export const STATUS_FIELDS = ['armed', 'clipped', 'late_ticks', 'interval_s', 'age_s'] as const;

/** One step of the scene: all that it was given, and a checksum of all that it answered. */
export const STEP = { tick: 0, slices: 1, checksum: 2, readings: 3 } as const;

export interface Snapshot {
  readonly tick: number;
  readonly json: string;
}

export interface TimedSound {
  readonly tick: number;
  readonly sound: SoundEvent;
}

/** A stretch of a run. */
export interface Batch {
  readonly firstTick: number;
  readonly ticks: number;
  /** A row for each tick, end to end: the columns, then `STATUS_FIELDS`. */
  readonly rows: Float64Array;
  /** End to end. A scene on its own thread skips ticks, and its steps may come a batch late. */
  readonly steps: Float64Array;
  readonly events: readonly RunEvent[];
  readonly snapshots: readonly Snapshot[];
  readonly sounds?: readonly TimedSound[];
  /** The declared results, at the first snapshot of the batch and whenever they have changed. */
  readonly results?: readonly Snapshot[];
}

/** How many numbers a tick takes in `Batch.rows`. */
export function rowWidth({ columns }: Pick<RunInfo, 'columns'>): number {
  return columns.length + STATUS_FIELDS.length;
}

/** How many numbers a step takes in `Batch.steps`. */
export function stepWidth({ controls }: Pick<RunInfo, 'controls'>): number {
  return STEP.readings + readingsSize(controls);
}
