/**
 * The only place where the page runs a user's code: a scene in a worker, and its view in a frame.
 * Both have an opaque origin and no network, so no storage, no devices and no shared memory.
 */
import { InputError } from '../../core/errors.ts';
import { MAX_USER_TEXT } from '../../engine/scene/check-scene.ts';
import { ParseError, type Program } from './compile.ts';
import {
  dropWorkerFrame,
  mayBeHeldUp,
  startInFrame,
  startInWorker,
  type Started,
} from './frames.ts';
import withWorld2d from './inside/main-with-world2d.ts?worker&url';
import plain from './inside/main.ts?worker&url';
import { atLine } from '../../engine/scene/locate.ts';
import type { Question, Reply } from './messages.ts';
import { SceneConsole } from './scene-console.ts';

const START_LIMIT_MS = 20_000;

/** A view in an endless loop holds up every start. So after one has run, these waits come first, ms. */
const EARLY_LIMITS_MS = [3000, 4000, 5000];

const FOCUS_CHECK_MS = 20;

class NotStarted extends InputError {}

export interface Limits {
  /** Code that takes longer than this to reply is taken to be in an endless loop. */
  readonly timeMs: number;
  /** Of the reply's JSON. The default is 100,000. */
  readonly length?: number;
  /** Hears how much is done, from 0 to 1. Each further percent earns another `timeMs`. */
  readonly progress?: (share: number) => void;
}

/** The text of each runtime, by its address. */
const runtimes: Record<string, Promise<string> | undefined> = {};

async function fetchRuntime(address: string): Promise<string> {
  const response = await fetch(address).catch(() => undefined);
  if (response?.ok) return response.text();
  runtimes[address] = undefined;
  throw new Error('the sandbox did not load; reload the page');
}

function isLaterPercent(given: number, last: number): boolean {
  return Number.isInteger(given) && given > last && given <= 100;
}

/** One program. Each start of it gets a new worker or frame. */
export class Sandbox {
  readonly fromLink: boolean;
  readonly console = new SceneConsole();

  private readonly script: string;
  private readonly places: Parameters<typeof atLine>[2];

  private constructor({ code, origins, fromLink = false }: Program, runtimeText: string) {
    this.fromLink = fromLink;
    this.places = { lineCount: code.split('\n').length, origins };
    this.script =
      `self.program = async function (require, exports) {${code}\n};\n` +
      `self.places = ${JSON.stringify(this.places)};\n` +
      `(function () { 'use strict';\n${runtimeText}\n})();`;
  }

  static async of(program: Program): Promise<Sandbox> {
    const address = program.code.includes('tactum/world2d') ? withWorld2d : plain;
    return new Sandbox(program, await (runtimes[address] ??= fetchRuntime(address)));
  }

  startWorker(onError?: (message: string) => void): Started {
    return startInWorker(this.script, ({ line, message }) => {
      onError?.(atLine(line, message.replace(/^Uncaught (\w+Error: )?/, ''), this.places));
    });
  }

  startFrame(
    parent: HTMLElement,
    onError: (message: string) => void,
  ): ReturnType<typeof startInFrame> {
    return startInFrame(this.script, parent, () => onError('a view cannot open another page'));
  }

  /** The reply is whatever the code chose to send, within a size. */
  async ask(question: Question, limits: Limits, signal?: AbortSignal): Promise<unknown> {
    for (const startMs of mayBeHeldUp() && question.type === 'describe' ? EARLY_LIMITS_MS : []) {
      try {
        return await this.askOnce(question, { ...limits, startMs }, signal);
      } catch (thrown) {
        if (!(thrown instanceof NotStarted)) throw thrown;
      }
    }
    return this.askOnce(question, { ...limits, startMs: START_LIMIT_MS }, signal);
  }

  private askOnce(
    question: Question,
    { startMs, timeMs, length = 100_000, progress }: Limits & { startMs: number },
    signal?: AbortSignal,
  ): Promise<unknown> {
    const done = new AbortController();
    const inFrame = question.type === 'describeView';
    const { port, end } = inFrame
      ? this.startHiddenFrame((message) => done.abort(new InputError(message)))
      : this.startWorker((message) => done.abort(new ParseError(message)));
    const failAfter = (ms: number, message: string): ReturnType<typeof setTimeout> =>
      setTimeout(() => {
        if (inFrame || !started) dropWorkerFrame();
        done.abort(started ? new InputError(message) : new NotStarted(message));
      }, ms);
    let timer = failAfter(startMs, 'the sandbox did not start');
    let [started, percent] = [false, 0];
    const allowTime = (): void => {
      clearTimeout(timer);
      timer = failAfter(timeMs, `it did not finish in ${timeMs / 1000} s; is a loop endless?`);
    };
    return new Promise<string>((resolve, reject) => {
      const ending = AbortSignal.any([done.signal, signal ?? done.signal]);
      ending.onabort = () => reject(ending.reason as Error);
      ending.throwIfAborted();
      port.onmessage = ({ data }: MessageEvent<Reply | undefined>) => {
        if (data?.type === 'started' && !started) {
          started = true;
          allowTime();
        } else if (data?.type === 'progress' && isLaterPercent(data.percent, percent) && progress) {
          percent = data.percent;
          progress(percent / 100);
          allowTime();
        } else if (data?.type === 'failed' && typeof data.message === 'string') {
          reject(new InputError(data.message.slice(0, MAX_USER_TEXT)));
        } else if (data?.type !== 'replied' || typeof data.json !== 'string') {
          reject(new InputError('it sent a message that nobody asked for'));
        } else if (data.json.length <= length) resolve(data.json);
        else reject(new InputError(`it gives more than ${Math.round(length / 1000)} kB`));
      };
      port.postMessage(question);
    })
      .then((json) => JSON.parse(json) as unknown)
      .finally(() => {
        clearTimeout(timer);
        port.close();
        end();
      });
  }

  private startHiddenFrame(onError: (message: string) => void): Started {
    const started = this.startFrame(document.body, onError);
    const { frame } = started;
    frame.hidden = true;
    // The version before may still have the force on, and Esc goes where the focus is.
    const watch = setInterval(() => {
      if (document.activeElement === frame) onError('a view may not take the keyboard as it loads');
    }, FOCUS_CHECK_MS);
    const end = (): void => {
      clearInterval(watch);
      started.end();
    };
    return { port: started.port, end };
  }
}
