/**
 * What the page and a real-time host say to each other. Every message is plain JSON data.
 * They also cross the `/engine` socket, so their names stay as they were released.
 */
import type { Column } from '../../core/columns.ts';
import type { ControlSpecs } from '../../core/controls.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import type { SoundEvent } from '../../core/sounds.ts';
import type { HandTargets } from '../../engine/hand/steered-hand.ts';
import type { MotorReport } from '../../engine/rig/motor-report.ts';
import type { Declarations } from '../../engine/scene/check-scene.ts';
import type { SceneCommand } from '../../engine/scene/scene-half.ts';
import type { Forces } from '../program/forces.ts';
import type { RunStreamMessage } from './run-stream.ts';

export interface OpenRequest {
  readonly type: 'open';
  /** Comes back in every answer, so that the page can drop those about an earlier scene. */
  readonly id: number;
  readonly scene: string;
  readonly overrides: ParamOverrides;
  readonly seed: number;
  /** Of `RIG_PARAMS`. */
  readonly rig: ParamOverrides;
  /** A user's code, which runs in the page's sandbox at the other end of `port`. */
  readonly guest?: { readonly declarations: Declarations; readonly port?: MessagePort };
  /** In place of a scene: the controls of a program, which sets their `forces` itself. */
  readonly controls?: ControlSpecs;
  /** An edit of the running scene: a force that is on comes back, if the devices are the same. */
  readonly keepArmed?: boolean;
}

export type ToHost =
  | OpenRequest
  | { readonly type: 'command'; readonly command: SceneCommand }
  /** Only the live settings take effect. The others need another `open`. */
  | { readonly type: 'rig'; readonly rig: ParamOverrides }
  /** Ends the scene, with no other in its place. */
  | { readonly type: 'close' }
  /** Restarts the scene with this seed, and records it. Without one, the recording ends. */
  | { readonly type: 'record'; readonly seed?: number }
  /** This moment felt wrong. */
  | { readonly type: 'mark' }
  | { readonly type: 'arm' }
  /** With `fade`, the force takes 150 ms to go, as suits leaving a scene. */
  | { readonly type: 'disarm'; readonly fade?: boolean }
  /** Without `hand`, the autopilot plays. */
  | { readonly type: 'hand'; readonly hand?: HandTargets }
  /** Replaces the forces of a program that has no scene. */
  | { readonly type: 'forces'; readonly forces: Forces }
  /** Asks for a frame. It also shows that the page, and with it the stop key, is alive. */
  | { readonly type: 'poll'; readonly withoutSnapshot?: boolean };

/** The channel that a control is read from. */
export interface ServedBy {
  readonly channel: string;
  /** N. Left out when there is no limit. */
  readonly maxForce?: number;
}

export interface Opened {
  readonly type: 'opened';
  readonly id: number;
  readonly columns: readonly Column[];
  readonly devices: readonly string[];
  /** False when the devices, and the hand on them, are simulated. */
  readonly real: boolean;
  /** By control. One that is missing is served by the autopilot. */
  readonly servedBy: Readonly<Record<string, ServedBy | undefined>>;
  /** About controls that do not fit their devices. */
  readonly warnings: readonly string[];
  /** The rig's settings that do nothing for these devices. */
  readonly idleSettings: readonly string[];
}

export interface Frame {
  readonly type: 'frame';
  readonly id: number;
  readonly ticks: number;
  /** The host's own clock, for the loop's rate. */
  readonly clockMs: number;
  readonly lateTicks: number;
  /** How many steps the scene has made. One on a thread of its own can make fewer than `ticks`. */
  readonly steps?: number;
  /** The longest wait for a new Feel since the last frame, ms. */
  readonly longestGapMs?: number;
  readonly clippedTicks: number;
  readonly softenedTicks?: number;
  readonly guardedTicks?: number;
  readonly motors?: readonly MotorReport[];
  /** A row of `columns` for each tick since the last frame, end to end. The last is the newest. */
  readonly rows: readonly number[];
  /** Where the simulated hand wants to be: three slots for each control. */
  readonly aims: readonly number[];
  /** For a program that has no scene: the newest readings, and how often it was late. */
  readonly program?: { readonly readings: readonly number[]; readonly lapses: number };
  readonly snapshot?: unknown;
  readonly results: Readonly<Record<string, unknown>>;
  /** Goes up when `snapshot` and `results` are those of a new game. */
  readonly game?: number;
  /** Those that the scene has started since the last frame. */
  readonly sounds?: readonly SoundEvent[];
  readonly armed: boolean;
  readonly paused: boolean;
  /** What `ticks` was when the scene was last paused. */
  readonly resumedTick?: number;
  /** Only a running scene has a snapshot. One that has failed must be opened again. */
  readonly scene: 'starting' | 'running' | 'failed';
  readonly fault?: string;
}

export type FromHost =
  | Opened
  | Frame
  | RunStreamMessage
  /** A request failed, and the force is off. */
  | { readonly type: 'failed'; readonly id: number; readonly message: string };
