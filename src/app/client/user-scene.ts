/** A scene of a user's own, as the page holds it. Its code runs only in the sandbox. */
import { formatParam, readParam, type ParamOverrides } from '../../core/param-values.ts';
import type { Params } from '../../core/params.ts';
import type { Declarations } from '../../engine/scene/check-scene.ts';

export interface UserSceneRun {
  /** It speaks the messages of a scene's thread. */
  readonly port: MessagePort;
  /** Ends its worker, also in an endless loop. */
  readonly end: () => void;
}

export interface UserScene {
  readonly declarations: Declarations;
  start(): UserSceneRun;
}

/** What stands in the page while a tool has no scene of its own yet. */
export const NO_SCENE: Declarations = { controls: {} };

/** The sliders that outlive an edit. A default that was edited wins, or it would not be felt. */
export function keptOverrides(
  overrides: ParamOverrides,
  before: Params = {},
  after: Params = {},
): ParamOverrides {
  const kept = Object.entries(overrides).flatMap(([name, value]) => {
    try {
      const sameDefault = formatParam(before[name].default) === formatParam(after[name].default);
      return sameDefault ? [readParam(after, name, value)] : [];
    } catch {
      // The parameter is gone, or its range has changed.
      return [];
    }
  });
  return Object.fromEntries(kept);
}
