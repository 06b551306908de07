/** A scene of a user's own, as the page holds it. Its code runs only in the sandbox. */
import { formatParam, readParam, type ParamOverrides } from '../../core/param-values.ts';
import type { Params } from '../../core/params.ts';
import type { Scene } from '../../core/scene.ts';
import type { CompleteView, View, ViewContext } from '../../core/view.ts';
import type { Declarations } from '../../engine/scene/check-scene.ts';

export interface UserSceneRun {
  /** It speaks the messages of a scene's thread. */
  readonly port: MessagePort;
  /** Ends its worker, also in an endless loop. */
  readonly end: () => void;
}

export interface UserScene {
  readonly declarations: Declarations;
  /** Its declarations and assets, and `askReader` for each `file` parameter. It cannot start. */
  readonly scene: Scene;
  readonly view: CompleteView;
  /** Whether that view is the scene's own. */
  readonly hasView: boolean;
  /** What the user should be told about it. */
  readonly remark?: string;
  /** Tactum's warnings about its code, and the newest line that it has logged. */
  readonly console: { readonly warnings: ReadonlySet<string>; readonly log: string | undefined };
  start(): UserSceneRun;
}

/** What a view in a frame needs of the page, besides what every view gets. */
export interface PageViewContext extends ViewContext {
  readonly page?: {
    readonly sceneName: string;
    stopForce(notice?: string): void;
    unlockSound(): void;
  };
}

export interface PageView extends View {
  /** A view in a frame draws some time after it is asked to. This is false until it has begun. */
  readonly isDrawing?: boolean;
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
