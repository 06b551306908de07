/** What `tactum/run` takes and returns, in Node and in a browser alike. */
import type { ControlSpecs } from '../../core/controls.ts';
import type { LiveControls, Vector } from '../../core/live-controls.ts';
import type { Params } from '../../core/params.ts';
import type { RigSettings } from '../../core/rig.ts';

/** Where a simulated hand wants each control to be. One that is left out is at 0. */
export type HandAims<C extends ControlSpecs = ControlSpecs> = {
  readonly [Name in keyof C]?: number | boolean | Vector;
};

/** Values for a scene's parameters, as with `--set`. A `file` parameter also takes a `File`, or a list of them. */
export type ParamChanges<P extends Params = Params> = { readonly [Name in keyof P]?: unknown };

/** One tick's row of the CSV, by column name. */
export type Row = Readonly<Record<string, number>>;

export interface DeviceOptions {
  /** As `--device`: `sim` (the default), `ideal` or `emulated`, or in Node's real time a real one. */
  readonly device?: string | readonly string[];
  /** As `--rig`. */
  readonly rig?: Partial<RigSettings>;
  /** The same seed and input give the same numbers. The default is 1. */
  readonly seed?: number;
}

export interface SceneOptions<P extends Params = Params> extends DeviceOptions {
  readonly params?: ParamChanges<P>;
}

export interface VirtualOptions<
  C extends ControlSpecs = ControlSpecs,
  P extends Params = Params,
> extends SceneOptions<P> {
  /** Where the hand wants to be at a time, s. Without it, the scene's autopilot plays. */
  readonly input?: (time: number) => HandAims<C>;
}

export interface SimulateOptions<
  C extends ControlSpecs = ControlSpecs,
  P extends Params = Params,
> extends VirtualOptions<C, P> {
  /** The default is 30. */
  readonly seconds?: number;
}

export interface Simulated {
  /** What `tactum run --json` prints. */
  readonly results: Record<string, unknown>;
  /** What `tactum run --csv` writes, by column name. */
  readonly columns: Record<string, number[]>;
}

/** What everything that owns a device can do. */
export interface ForceSwitch {
  /** Whether the force is on. It starts off. */
  readonly armed: boolean;
  /** Why the force went off by itself. Arming clears it. */
  readonly fault: string | undefined;
  /** Turns the force on. It rises over 0.25 s. */
  arm(): void;
  /** Turns the force off at once. */
  stop(): void;
  /** Changes `gain`, `render` or `guard`. The force fades, and rises again. */
  setRig(changes: Pick<Partial<RigSettings>, 'gain' | 'render' | 'guard'>): void;
  /** Ends the force, and frees the devices. */
  close(): Promise<void>;
}

export interface RunningScene<P extends Params = Params> extends ForceSwitch {
  /** The newest row, with `time_s`. */
  readonly row: Row;
  /** The scene's results so far, with `clippedTicks`, `softenedTicks` and `guardedTicks`. */
  readonly results: Readonly<Record<string, unknown>>;
  /** Changes these parameters, and keeps the others. One that is not live restarts the scene. */
  setParams(changes: ParamChanges<P>): void;
  pause(paused: boolean): void;
  /** Without a seed, it keeps the last one. */
  restart(seed?: number): void;
  /** Hands over each tick's row. It returns a function that ends this. */
  listen(listener: (row: Row) => void): () => void;
  /**
   * Restarts the scene and records it, handing over an MCAP file piece by piece. It returns a
   * function that ends the recording, and resolves after the last piece.
   */
  record(write: (bytes: Uint8Array<ArrayBuffer>) => void): () => Promise<void>;
}

/** A scene in virtual time. It stands still between steps. */
export interface Simulation<P extends Params = Params> extends RunningScene<P> {
  /** Advances by this many seconds, or by one tick. It throws if the scene fails. */
  step(seconds?: number): void;
}

/** What runs by the clock, with its force loop on another thread. */
export interface RealTime<C extends ControlSpecs = ControlSpecs> extends ForceSwitch {
  /** False while the device, and the hand on it, are simulated. */
  readonly real: boolean;
  /** Sentences for your user on how the force differed, in the last second, from what was asked for. */
  readonly warnings: readonly string[];
  /** Moves a simulated hand. Without aims, the scene's autopilot plays. A real device ignores it. */
  moveHand(aims?: HandAims<C>): void;
}

/** A scene in real time. */
export interface LiveSimulation<C extends ControlSpecs = ControlSpecs, P extends Params = Params>
  extends RunningScene<P>, RealTime<C> {}

/** A device for a program that has a world of its own. */
export interface Haptics<C extends ControlSpecs = ControlSpecs> extends RealTime<C> {
  /**
   * Call it in every frame. Like a scene's step, `frame` reads the controls and asks them for forces.
   * Those hold until the next call, and fade if it is more than 50 ms away. A throw stops the force.
   */
  update(frame: (controls: LiveControls<C>) => void): void;
}

/** `parent` is an element of the page. It is not declared as one, since Node has no such type. */
export type ShowPanel = (
  live: Pick<RealTime, 'real' | 'arm' | 'stop'>,
  parent?: { appendChild(node: never): unknown },
) => () => void;
