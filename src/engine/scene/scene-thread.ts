/**
 * The scene's half of the engine on a thread of its own, for a user's code or a device with no
 * watchdog: whatever the scene does, the other thread still owns the motor and the stop key.
 * It needs no shared memory, only messages.
 */
import { messageOf } from '../../core/errors.ts';
import { withKnownFiles } from '../../core/file-values.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import type { Scene } from '../../core/scene.ts';
import type { SoundEvent } from '../../core/sounds.ts';
import type { SceneCommand } from './scene-half.ts';
import { SceneRunner } from './scene-runner.ts';

export type ToSceneThread =
  | { readonly type: 'load'; readonly overrides: ParamOverrides; readonly seed: number }
  | {
      readonly type: 'step';
      readonly commands: readonly SceneCommand[];
      readonly readings: Float64Array;
      readonly wantsReport: boolean;
      readonly brief: boolean;
    };

export interface SceneReport {
  readonly snapshot: unknown;
  readonly results: Record<string, unknown>;
  readonly game: number;
}

export type FromSceneThread =
  | { readonly type: 'loaded' }
  | { readonly type: 'failed'; readonly message: string }
  | {
      readonly type: 'answer';
      readonly answer: Float64Array;
      readonly error: string | undefined;
      readonly paused: boolean;
      readonly slices: number;
      readonly report: SceneReport | undefined;
      readonly sounds?: readonly SoundEvent[];
    };

/** A started thread that runs `serveScene`, as its owner sees it. */
export interface SceneThread {
  /** It is busy with other work at times, such as drawing, and then runs the steps that waited. */
  readonly catchesUp?: boolean;
  send(message: ToSceneThread): void;
  /** A thread that crashes is reported as `failed`. */
  listen(receive: (message: FromSceneThread) => void): void;
  end(): void;
}

/** Another slice of a heavy step starts only this soon after the readings came, ms. */
const SLICE_BUDGET_MS = 0.6;

/**
 * Runs on the scene's thread. Returns the handler of its messages.
 * @param check Sees each new set of parameters before the scene does, and may throw.
 */
export function serveScene(
  load: () => Promise<Scene>,
  send: (message: FromSceneThread) => void,
  check?: (overrides: ParamOverrides) => void,
): (message: ToSceneThread) => void {
  let runner: SceneRunner | undefined;
  let overrides: ParamOverrides = {};
  const take = (given: ParamOverrides): ParamOverrides => {
    overrides = withKnownFiles(given, overrides);
    check?.(overrides);
    return overrides;
  };
  const fail = (thrown: unknown): void => send({ type: 'failed', message: messageOf(thrown) });
  return (message) => {
    if (message.type === 'load') {
      const first = take(message.overrides);
      load()
        .then(async (scene) => {
          runner = await SceneRunner.load(scene, first, message.seed);
          send({ type: 'loaded' });
        })
        .catch(fail);
    } else if (runner) {
      const deadlineMs = performance.now() + SLICE_BUDGET_MS;
      for (const command of message.commands) {
        const isParams = command.type === 'params';
        runner.apply(isParams ? { ...command, overrides: take(command.overrides) } : command);
      }
      runner.step(message.readings, () => performance.now() < deadlineMs);
      const report = message.wantsReport
        ? { snapshot: runner.snapshot(), results: runner.results(message.brief), game: runner.game }
        : undefined;
      const { answer, error, paused, slices } = runner;
      const sounds = runner.sounds.started.length > 0 ? [...runner.sounds.started] : undefined;
      send({ type: 'answer', answer, error, paused, slices, report, sounds });
    }
  };
}
