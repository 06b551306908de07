/** What the page and its sandbox say to each other, apart from the messages of a scene's thread. */
import type { ViewContext, ViewFrame, ViewStatus } from '../../core/view.ts';
import type { ParamChanges } from '../client/param-changes.ts';
import type { FileQuestion, ReadingProgress } from '../file-readers/questions.ts';

export type Question =
  | { readonly type: 'describe' }
  | { readonly type: 'describeView' }
  | { readonly type: 'check'; readonly lab: string }
  | FileQuestion;

/** `started` comes first, so that a slow computer is not taken for an endless loop. */
export type Reply =
  | { readonly type: 'started' }
  | ReadingProgress
  | { readonly type: 'replied'; readonly json: string }
  | { readonly type: 'failed'; readonly message: string };

/** What a view keeps between visits, as text by key. */
export type ViewItems = Readonly<Record<string, string>>;
export const MAX_VIEW_ITEMS_LENGTH = 500_000;

export interface OpenView extends Pick<ViewContext, 'columns' | 'realDevice' | 'fixedSettings'> {
  readonly type: 'openView';
  readonly canTryParams: boolean;
  readonly items: ViewItems;
  /** The page's own styles for a picture, and its font. */
  readonly css: string;
  readonly font: ArrayBuffer | undefined;
}

/** One is sent only when the last has been answered. */
export interface DrawView {
  readonly type: 'draw';
  /**
   * Its `params` are there only when they have changed, and a file's data only when it is new.
   * `recent` has the wanted columns.
   */
  readonly frame: Omit<ViewFrame, 'params'> & Partial<Pick<ViewFrame, 'params'>>;
  /** The hand's targets, after this many of the view's `hand` messages. */
  readonly targets: readonly number[];
  readonly moves: number;
  readonly soundOn: boolean;
  /** The page shows something over the view's own buttons, or has no use for them. */
  readonly hideButtons: boolean;
}

export type ToView =
  | OpenView
  | DrawView
  | { readonly type: 'key'; readonly event: 'keydown' | 'keyup'; readonly init: KeyboardEventInit };

/** Without a value, it is a `release`. */
export interface HandMove {
  readonly control: string;
  readonly axis: number;
  readonly value?: number;
  /** It is a `startAt`. */
  readonly isStart?: boolean;
}

export type FromView =
  | {
      readonly type: 'drawn';
      readonly status: ViewStatus | undefined;
      /** The columns of `recent` that the view has read. */
      readonly wanted: readonly string[];
      /** All of them, when one has changed. */
      readonly items: ViewItems | undefined;
    }
  | ({ readonly type: 'hand' } & HandMove)
  | { readonly type: 'setParams'; readonly changes: ParamChanges }
  | { readonly type: 'tryParams'; readonly changes: ParamChanges | undefined }
  /** The user has pressed the picture or Esc, or is dragging a file over the picture. */
  | { readonly type: 'press' | 'escape' | 'drag' }
  | Extract<Reply, { type: 'failed' }>;

/** The first message to a sandbox whose console the page shows. */
export interface OpenConsole {
  readonly type: 'openConsole';
  readonly port: MessagePort;
}

export interface ConsoleLine {
  readonly log?: string;
  readonly warning?: string;
}
