/** Stands in the page for a user's view, which runs in a frame. Every message from it is checked. */
import font from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import * as z from 'zod/mini';
import { dimensionsOf } from '../../core/controls.ts';
import { messageOf } from '../../core/errors.ts';
import { withoutKnownFiles } from '../../core/file-values.ts';
import type { CompleteView, ViewFrame, ViewStatus } from '../../core/view.ts';
import type { ParamChanges } from '../client/param-changes.ts';
import type { PageView, PageViewContext } from '../client/user-scene.ts';
import { VIEW_ITEMS } from '../storage/stored-formats.ts';
import baseCss from '../styles/base.css?inline';
import pictureCss from '../styles/picture.css?inline';
import { FrameKeys } from './frame-keys.ts';
import { dropWorkerFrame } from './frames.ts';
import { MAX_VIEW_ITEMS_LENGTH, type FromView, type ToView } from './messages.ts';
import type { Sandbox } from './sandbox.ts';
import { readReply, text } from './shapes.ts';

/** How long a view may take over a frame before the force ends, and before the view does, s. */
const FIRST_FRAME_S = { force: 5, view: 12 };
const LATER_FRAME_S = { force: 1.5, view: 5 };

/** More between two frames would keep the page from its own work. */
const MOST_MESSAGES = 2000;

/** A file that is dragged over the frame reaches the page for this long, ms. */
const DRAG_MS = 1000;

const readouts = z.optional(z.array(z.object({ label: text, value: text })).check(z.maxLength(32)));
const sentence = z.optional(text);
const STATUS = z.optional(
  z.object({
    readouts,
    note: sentence,
    ending: sentence,
    endingNote: sentence,
    endingList: readouts,
  }),
);
const ITEMS = z.record(z.string(), z.string());

let fontBytes: Promise<ArrayBuffer | undefined> | undefined;

export class FramedView implements PageView {
  private readonly started: ReturnType<Sandbox['startFrame']>;
  private readonly keys: FrameKeys;
  private failure: string | undefined;
  /** The frame that the view is drawing, and the one that `status` is for. */
  private asked: Pick<ViewFrame, 'game'> | undefined = {};
  private answered: Pick<ViewFrame, 'game'> = {};
  private status: ViewStatus | undefined;
  private sentParams: ViewFrame['params'] | undefined;
  private wanted: string[] = [];
  private answers = 0;
  private askedAtMs = performance.now();
  /** The page's frames since then, and the time that they stand for. */
  private skipped = 0;
  private elapsedS = 0;
  private messages = 0;
  private moves = 0;

  /** Without the page's part of the context, as in a replay, the view is only watched. */
  constructor(
    private readonly sandbox: Sandbox,
    private readonly context: PageViewContext,
    private readonly inputs: CompleteView['inputs'],
  ) {
    const { container, signal, columns, realDevice, fixedSettings } = context;
    const { frame, port, end } = (this.started = sandbox.startFrame(container, this.fail));
    sandbox.console.listenTo(port);
    frame.title = "The scene's picture";
    const onTheft = (): void => this.fail('it keeps taking the keyboard from the page');
    this.keys = new FrameKeys(frame, container, this.send, onTheft, signal);
    signal.addEventListener('abort', end);
    port.onmessage = ({ data }: MessageEvent<FromView>) => {
      try {
        this.receive(data);
      } catch (thrown) {
        this.fail(messageOf(thrown));
      }
    };
    const items = context.stored(VIEW_ITEMS).value[context.page?.sceneName ?? ''] ?? {};
    const opening = {
      columns,
      realDevice,
      fixedSettings,
      items,
      canTryParams: context.tryParams !== undefined,
    };
    fontBytes ??= fetch(font).then(
      (response) => response.arrayBuffer(),
      () => undefined,
    );
    void fontBytes.then((bytes) => {
      this.send({ type: 'openView', ...opening, css: baseCss + pictureCss, font: bytes });
    });
  }

  get isDrawing(): boolean {
    return this.answers >= 2;
  }

  /** Returns the status of the last frame that the view has answered, if that is of this game. */
  draw(frame: ViewFrame): ViewStatus | undefined {
    this.keys.armed = frame.armed;
    this.keys.hold();
    // A view can open a dialog for files, which would cover Stop and take Esc. An author is spared
    // this, since they keep the force on while they edit in another window.
    if (frame.armed && this.sandbox.fromLink && !document.hasFocus()) {
      this.context.page?.stopForce('The page lost the keyboard, so the force is off.');
    }
    this.messages = 0;
    this.skipped++;
    this.elapsedS += frame.elapsed;
    if (this.asked) this.keepWaiting(frame.armed);
    else this.ask(frame);
    if (this.failure !== undefined) throw new Error(this.failure);
    return this.answered.game === frame.game ? this.status : undefined;
  }

  private ask(frame: ViewFrame): void {
    const { container, controls, hand, sound } = this.context;
    const { sentParams = {} } = this;
    const params =
      frame.params === sentParams ? undefined : withoutKnownFiles(frame.params, sentParams);
    // A slice, since a part of an array would be sent with all of it.
    const recent = this.wanted.map((name) => [name, frame.recent?.[name]?.slice()]);
    this.send({
      type: 'draw',
      frame: {
        ...frame,
        params,
        recent: Object.fromEntries(recent) as ViewFrame['recent'],
        elapsed: Math.min(this.elapsedS, 0.1),
      },
      targets: Object.keys(controls).flatMap((name) =>
        [0, 1, 2].map((at) => hand.target(name, at)),
      ),
      moves: this.moves,
      soundOn: sound.output !== undefined && !sound.muted,
      hideButtons: container.matches('.compact .stage:has(.card) *, .replay *'),
    });
    [this.asked, this.sentParams, this.askedAtMs] = [frame, frame.params, performance.now()];
    this.skipped = this.elapsedS = 0;
  }

  /** Nobody should play with force and a picture that stands still. */
  private keepWaiting(armed: boolean): void {
    const limit = this.isDrawing ? LATER_FRAME_S : FIRST_FRAME_S;
    // If the page itself was held up, the answer may be next in its queue.
    const waitedS = this.skipped < 3 ? 0 : (performance.now() - this.askedAtMs) / 1000;
    if (armed && waitedS > limit.force) {
      this.context.page?.stopForce(
        'The picture stopped answering, so the force is off. The computer may be too busy.',
      );
    }
    if (waitedS <= limit.view) return;
    dropWorkerFrame();
    this.fail('it stopped answering; is a loop endless?');
  }

  private receive(message: FromView): void {
    const { hand, controls, page, fixedSettings } = this.context;
    if (++this.messages > MOST_MESSAGES) throw new Error('it sends too many messages');
    switch (message.type) {
      case 'drawn':
        return this.takeAnswer(message);
      case 'hand': {
        const { control, axis, value, isStart } = message;
        this.moves++;
        if (typeof control !== 'string' || !Object.hasOwn(controls, control)) return;
        if (value === undefined) return hand.release(control);
        // An input may use a spare axis of its control, as race's steering does.
        const fits =
          [0, 1, 2].slice(0, dimensionsOf(controls[control])).includes(axis) ||
          this.inputs.some((input) => input.control === control && (input.axis ?? 0) === axis);
        return fits ? hand[isStart ? 'startAt' : 'moveTo'](control, value, axis) : undefined;
      }
      case 'setParams':
        return void (
          fixedSettings || this.context.setParams(Object(message.changes) as ParamChanges)
        );
      case 'tryParams':
        return this.context.tryParams?.(message.changes);
      case 'escape':
        page?.stopForce();
        return this.keys.press();
      case 'press':
        page?.unlockSound();
        return this.keys.press();
      case 'drag':
        this.started.frame.style.pointerEvents = 'none';
        return void setTimeout(() => (this.started.frame.style.pointerEvents = ''), DRAG_MS);
      case 'failed':
        throw new Error(readReply(text, 'its error', message.message));
      default:
        throw new Error('it sent a message that nobody asked for');
    }
  }

  private takeAnswer({ status, wanted, items }: Extract<FromView, { type: 'drawn' }>): void {
    const { asked, context } = this;
    if (!asked) throw new Error('it sent a message that nobody asked for');
    this.status = readReply(STATUS, 'what its draw returns', status);
    this.wanted = context.columns.map(({ name }) => name).filter((name) => wanted.includes(name));
    [this.answered, this.asked] = [asked, undefined];
    this.answers++;
    if (items === undefined || !context.page) return;
    const { sceneName } = context.page;
    const kept = readReply(ITEMS, 'what it stores', items);
    if (JSON.stringify(kept).length > MAX_VIEW_ITEMS_LENGTH) throw new Error('it stores too much');
    context.stored(VIEW_ITEMS).update((all) => ({ ...all, [sceneName]: kept }));
  }

  private readonly send = (message: ToView): void => this.started.port.postMessage(message);

  /** The next `draw` throws. The frame goes at once, and with it the focus that it may hold. */
  private readonly fail = (reason: string): void => {
    this.failure ??= reason;
    this.started.end();
    this.context.page?.stopForce();
  };
}
