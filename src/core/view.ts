/** What the page and a scene's view agree on. A view sees snapshots, and never the engine. */
import type { Alteration } from './alterations.ts';
import type { Column } from './columns.ts';
import type { ControlSpecs } from './controls.ts';
import type { ParamValue, ParamValues } from './params.ts';
import type { SceneSound } from './sounds.ts';
import type { StoredFormat, StoredRecord } from './stored-format.ts';

// A scene's type mentions these, and must still compile in a project that has no types for the DOM.
/* oxlint-disable typescript/no-empty-object-type */
declare global {
  interface AbortSignal {}
  interface AudioNode {}
  interface HTMLElement {}
  interface URL {}
}
/* oxlint-enable typescript/no-empty-object-type */

/** A view's sound, behind the page's Mute button. */
export interface ViewSound extends SceneSound {
  readonly muted: boolean;
  /** Where to connect a Web Audio node. It is there once the user has clicked or pressed a key. */
  readonly output: AudioNode | undefined;
  /** A struck body. `level` runs from 0 to 1, and `frequency` is in Hz. */
  knock(level: number, frequency: number): void;
}

/** How keys and a gamepad move one axis of a control. Numbers are in the control's units. */
export interface AxisInput {
  readonly control: string;
  /** For a point: 0 is x (the default), 1 is y and 2 is z. */
  readonly axis?: number;
  /**
   * `KeyboardEvent.code`s, which name a key's place whatever the layout, or single characters,
   * which name what is printed on it. A button uses `more`.
   */
  readonly keys?: { readonly less?: readonly string[]; readonly more: readonly string[] };
  /** In the standard gamepad layout: a stick's axis, or the buttons for each way. */
  readonly gamepad?: {
    readonly stick?: number;
    readonly reversed?: boolean;
    readonly less?: number;
    readonly more?: number;
  };
  /** Per s, while a key is held or a stick is pushed fully. */
  readonly speed: number;
  /** With this it springs back to zero, per s, and a stick sets its position and not its speed. */
  readonly returnSpeed?: number;
  /** How far from zero it goes. The default is half of the control's travel. */
  readonly reach?: number;
  /** The most that the hand speeds up, per s². Without it the hand jumps. */
  readonly acceleration?: number;
}

/** Where a person wants the simulated hand. Using it takes over from the autopilot. */
export interface HandSteering {
  target(control: string, axis?: number): number;
  /** It is held within its reach, and does not spring back until `release`. 1 presses a button. */
  moveTo(control: string, value: number, axis?: number): void;
  release(control: string): void;
  /** Where the hand jumps to for a person's next game, if that depends on the settings. */
  startAt(control: string, value: number, axis?: number): void;
}

export interface ViewContext {
  /** Empty and positioned. The view fills it, and the page empties it afterwards. */
  readonly container: HTMLElement;
  readonly controls: ControlSpecs;
  readonly columns: readonly Column[];
  readonly hand: HandSteering;
  readonly sound: ViewSound;
  /** The address of each of the scene's `assets`. */
  readonly assets: Readonly<Record<string, string>>;
  /** Aborts when the view ends. Give it to every listener. */
  readonly signal: AbortSignal;
  /** A real device moves the controls, so `hand` only presses buttons. */
  readonly realDevice?: boolean;
  /** In an exhibit: offer the player nothing that calls `setParams`. */
  readonly fixedSettings?: boolean;
  /** As the sliders do. `undefined` goes back to the default. Returns why not, if it is refused. */
  setParams(changes: Readonly<Record<string, ParamValue | undefined>>): string | undefined;
  /**
   * Runs the scene with these values for now, and leaves the settings and the address alone. A call
   * with none ends that, and so does a change of settings. Exhibits, studies and replays lack it.
   */
  tryParams?(values?: Readonly<Record<string, ParamValue | undefined>>): void;
  /** Something small that the view keeps between visits. */
  stored<Data>(format: StoredFormat<Data>): StoredRecord<Data>;
}

export interface ViewFrame<Snapshot = unknown, Values = ParamValues> {
  readonly snapshot: Snapshot;
  readonly params: Values;
  /** The newest value of each column, such as `weight_Nm`. */
  readonly values: Readonly<Record<string, number>>;
  /** Each column's value in every tick of the last few seconds, oldest first. */
  readonly recent?: Readonly<Record<string, Float64Array>>;
  /** How the force has just been altered, each way with a sentence that says so. */
  readonly altered?: Readonly<Partial<Record<Alteration, string>>>;
  /** Where the simulated hand wants each control: x, y and z. Force moves the control off it. */
  readonly aims: Readonly<Record<string, readonly number[]>>;
  /** It changes at each restart. */
  readonly game?: number;
  /** False while the autopilot plays. */
  readonly byPerson: boolean;
  readonly armed: boolean;
  readonly paused: boolean;
  /** In a study: draw no arrow or bar that shows what the hand is meant to feel. */
  readonly hideForces?: boolean;
  /** Since the last frame, s. */
  readonly elapsed: number;
  /** The share of the full resolution to draw at, from 0.5 to 1. It falls on a slow computer. */
  readonly detail?: number;
}

export interface Readout {
  readonly label: string;
  readonly value: string;
}

/** What the page shows over the top of the picture, as text that a screen reader can reach too. */
export interface ViewStatus {
  readonly readouts?: readonly Readout[];
  /** A line about the state of things, such as "The world runs at half speed". */
  readonly note?: string;
  /** The headline when the game has ended. The page then offers another. */
  readonly ending?: string;
  /** Under the headline: a sentence such as "That is a new record", and a list such as the laps. */
  readonly endingNote?: string;
  readonly endingList?: readonly Readout[];
  /** The view has work to do or moves by itself, so it needs every frame even in a pause. */
  readonly busy?: boolean;
}

export interface View<Snapshot = unknown, Values = ParamValues> {
  /** If it returns nothing, the page shows the scene's declared results. */
  draw(frame: ViewFrame<Snapshot, Values>): ViewStatus | void;
}

/** One line of "How to play". */
export interface HowTo {
  readonly action: string;
  /** The control that it moves. With a real device, the keys, pointer and gamepad do not move it. */
  readonly control?: string;
  /** As printed on the keys. */
  readonly keys?: readonly string[];
  /** With a mouse or a finger. */
  readonly pointer?: string;
  /** With a finger, where that differs. A touch screen shows this in place of the keys. */
  readonly touch?: string;
  readonly gamepad?: string;
  /** The line is left out while the toggle parameter of this name is on. */
  readonly unless?: string;
}

/** The default export of a scene's view. */
export interface ViewModule<Snapshot = unknown, Values = ParamValues> {
  /** The default is written from the controls' labels and keys. */
  readonly howTo?: readonly HowTo[];
  /** The default comes from the controls, and puts a button on the screen for each `button`. */
  readonly inputs?: readonly AxisInput[];
  /**
   * While a person plays, the scene runs with these in place of the defaults of live parameters.
   * A recording has them. The settings, the address and a frame's `params` do not.
   */
  readonly playDefaults?: Partial<Values>;
  create(context: ViewContext): View<Snapshot, Values>;
}

/** A view with nothing left out. */
export type CompleteView = ViewModule & Required<Pick<ViewModule, 'howTo' | 'inputs'>>;
