import type { Assets } from './assets.ts';
import type { SignalSpec } from './columns.ts';
import type { ControlSpecs } from './controls.ts';
import type { Aims, LiveControls } from './live-controls.ts';
import type { Params, ParamValues } from './params.ts';
import type { Pen } from './pen.ts';
import type { ResultSpecs } from './results.ts';
import type { SceneSound } from './sounds.ts';
import type { ViewModule } from './view.ts';

/** Nothing ties a view's type to its scene's snapshot, so a view may declare any. */
// oxlint-disable-next-line typescript/no-explicit-any
type OwnView = ViewModule<any, any>;

export interface SceneContext<C extends ControlSpecs, P extends Params, S extends string, Loaded> {
  /** Live parameters change in this object between steps. */
  readonly params: ParamValues<P>;
  /** The objects that `step` gets, at their starting positions. */
  readonly controls: LiveControls<C>;
  /** Assign to these. Each keeps its value until the next assignment. */
  readonly signals: Record<S, number>;
  /** The only randomness a scene may use: uniform, and the same for the same seed. */
  readonly random: (min: number, max: number) => number;
  /** Starts a sound in the page, and in a replay of the run. */
  readonly sound: SceneSound;
  /** The time that one step covers: always 0.001 s. */
  readonly dt: number;
  /** What `load` gave. */
  readonly loaded: Loaded;
}

/** One run of a scene, from a start to the next restart. */
export interface SceneRun<C extends ControlSpecs = ControlSpecs> {
  /** Advances by `dt` and answers the controls. It should not allocate, await, log or draw. */
  step(controls: LiveControls<C>): void;
  /**
   * Does one slice of a heavy world step, and says whether more is due. Before each `step` the
   * engine grants as many slices as there is time for: at least one, and in virtual time all.
   */
  slice?(): boolean;
  /** Says where a hand should be when nobody plays. It runs after each `step`. */
  autopilot?(aims: Aims<C>): void;
  /** Draws the scene, at the display's rate, and must not change it. A scene with a view has none. */
  draw?(pen: Pen, controls: LiveControls<C>): void;
  /** What the view needs, as plain JSON data. It is called at the display's rate. */
  snapshot?(): unknown;
  /**
   * What `tactum run` reports, and the page shows. `gameOver` ends the game: it is true, or a
   * headline such as "Left wins". The page asks at the display's rate with `brief` set: leave out
   * then whatever is slow to make.
   */
  results?(brief: boolean): Record<string, unknown>;
  dispose?(): void;
}

/** A deterministic world: it has no clock, DOM, device or unseeded randomness. */
export interface Scene<
  C extends ControlSpecs = ControlSpecs,
  P extends Params = Params,
  S extends string = string,
  Loaded = unknown,
> {
  readonly title?: string;
  /** One or two sentences on what to do, and what there is to feel. */
  readonly summary?: string;
  readonly controls: C;
  readonly params?: P;
  readonly signals?: Readonly<Record<S, SignalSpec>>;
  /** Which of the run's `results` the page shows. One named `score` needs no declaration. */
  readonly results?: ResultSpecs;
  /** The pictures and sounds that the pen, the sound and the view use by name. */
  readonly assets?: Assets;
  /** A picture of its own in place of `draw`: a view, or `() => import('./view.ts')`. */
  readonly view?: OwnView | (() => Promise<{ readonly default: OwnView }>);
  /** Says what is wrong with values that are each in range, and do not fit together. */
  check?(params: ParamValues<P>): string | undefined;
  /** Fetches what the scene needs, once, before its first start. */
  load?(): Promise<Loaded>;
  start(context: SceneContext<C, P, S, Loaded>): SceneRun<C>;
}

/** Ties the types of a scene's declarations to its `start` and `step`. */
export function defineScene<
  C extends ControlSpecs,
  P extends Params = Record<never, never>,
  S extends string = never,
  Loaded = undefined,
>(scene: Scene<C, P, S, Loaded>): Scene<C, P, S, Loaded> {
  return scene;
}

/** A scene may have some other member of this name. Even a method counts only if it loads something. */
export function hasOwnView({ view }: Pick<Scene, 'view'>): boolean {
  if (typeof view !== 'function') return typeof view?.create === 'function';
  return /\b(import|Promise|async)\b|dynamic_import/.test(String(view));
}
