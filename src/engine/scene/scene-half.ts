import type { ParamOverrides } from '../../core/param-values.ts';
import type { Results } from '../../core/results.ts';
import type { Scene } from '../../core/scene.ts';
import type { SoundEvent } from '../../core/sounds.ts';

/** Everything but the readings that can change a run. Each takes effect at the start of a tick. */
export type SceneCommand =
  | { readonly type: 'params'; readonly overrides: ParamOverrides }
  | { readonly type: 'pause'; readonly paused: boolean }
  | { readonly type: 'restart'; readonly seed: number };

/** Asked after each slice of a heavy step, with how many are done: may another run? */
export type SliceGrant = (done: number) => boolean;

/** The half of the engine that steps a scene, on this thread or another. It never throws. */
export interface SceneHalf {
  readonly scene: Scene;
  readonly answer: Float64Array;
  /** Counts the answers, so that an old one is never taken for new. */
  readonly answers: number;
  /** How many ticks the newest answer waited in a backlog. Its force fades like any old one. */
  readonly answerAgeTicks?: number;
  /** The values of `signalColumns`, inside the answer. */
  readonly signals: Float64Array;
  /** Why the scene stopped. */
  readonly error: string | undefined;
  readonly paused: boolean;
  /** How many slices the last step ran. Granting the same again repeats the run. */
  readonly slices: number;
  /** Counts the starts of the scene, as of its `results`. */
  readonly game: number;
  /** Those that the last step brought. */
  readonly sounds: { readonly started: readonly SoundEvent[] };
  apply(command: SceneCommand): void;
  step(readings: Float64Array, grant: SliceGrant, ticksDue: number): void;
  snapshot(): unknown;
  results(brief?: boolean): Record<string, unknown>;
  /** The results that are at hand, brief or not. It changes nothing about the next `results`. */
  peekResults(): Results;
  dispose(): void;
}
