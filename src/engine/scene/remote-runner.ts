import { withoutKnownFiles } from '../../core/file-values.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import type { Scene } from '../../core/scene.ts';
import type { SoundEvent } from '../../core/sounds.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { STALL_TICKS } from '../../haptics/ramp.ts';
import { ANSWER, createAnswer, createReadings, SENSED, signalsAt } from '../frames.ts';
import type { SceneCommand, SceneHalf, SliceGrant } from './scene-half.ts';
import type { FromSceneThread, SceneReport, SceneThread } from './scene-thread.ts';
import { SoundQueue } from './sound-queue.ts';

/** With this many readings unanswered, newer ones are dropped: a slow scene gets no backlog. */
const MAX_UNANSWERED = 4;

/** The steps of a late wake-up come all at once, and may wait on top of those. */
export const MOST_STEPS_AHEAD = MAX_UNANSWERED + STALL_TICKS + 1;

/** A scene that is no further behind than this is keeping up. */
const KEEPING_UP = 1;

/** For each tick in which it keeps up, this many more steps may wait later. */
const CREDIT_A_TICK = 4;

/** A scene that gives no answer for this long is ended. Its force faded long before. */
export const HUNG_TICKS = 3 * TICKS_PER_SECOND;

export type StepListener = (tick: number, readings: Float64Array) => void;

/** Stands in for a scene that runs on another thread. Its answers are a tick or more old. */
export class RemoteRunner implements SceneHalf {
  readonly answer: Float64Array;
  readonly signals: Float64Array;
  error: string | undefined;
  paused = false;
  slices = 0;
  answers = 0;
  answerAgeTicks = 0;
  readonly sounds = new SoundQueue([]);
  /** Hears which tick's readings an answer is for, as it comes. */
  onAnswer: StepListener | undefined;

  /** The steps that were sent, in a ring. They are answered in order. */
  private readonly sent: { tick: number; isOnCredit: boolean; readonly readings: Float64Array }[];
  /** Where each button is in the readings, and those that were down in readings that were dropped. */
  private readonly buttonSlots: number[];
  private readonly missedPresses: number[] = [];
  private ticks = 0;
  private commands: SceneCommand[] = [];
  private report: SceneReport = { snapshot: undefined, results: {}, game: 0 };
  /** Those that have come since the last step. */
  private readonly newSounds: SoundEvent[] = [];
  private wantsReport = true;
  private brief = false;
  private unanswered = 0;
  /** How many more may wait for now. It runs out by one with each wake-up. */
  private allowance = 0;
  /**
   * How many more may wait because the scene has been keeping up. A busy computer holds up a quick
   * scene now and then, and it soon makes up the steps. A slow scene never earns any.
   */
  private credit = 0;
  private silentTicks = 0;
  private ended = false;

  private constructor(
    readonly scene: Scene,
    private readonly thread: SceneThread,
    /** Those that the thread was given last. Their files are not sent again. */
    private overrides: ParamOverrides,
  ) {
    this.answer = createAnswer(scene);
    this.buttonSlots = Object.values(scene.controls).flatMap(({ kind }, index) => {
      return kind === 'button' ? index * SENSED.size + SENSED.position : [];
    });
    this.sent = Array.from({ length: MOST_STEPS_AHEAD }, () => {
      return { tick: 0, isOnCredit: false, readings: createReadings(scene.controls) };
    });
    this.signals = this.answer.subarray(signalsAt(scene.controls));
  }

  /** It owns the thread from here on. Only the declarations of `scene` are used on this one. */
  static load(
    scene: Scene,
    overrides: ParamOverrides,
    seed: number,
    thread: SceneThread,
  ): Promise<RemoteRunner> {
    const runner = new RemoteRunner(scene, thread, overrides);
    return new Promise((resolve, reject) => {
      thread.listen((message) => {
        runner.receive(message);
        if (message.type === 'loaded') resolve(runner);
        else if (message.type === 'failed') reject(new Error(message.message));
      });
      thread.send({ type: 'load', overrides, seed });
    });
  }

  get game(): number {
    return this.report.game;
  }

  apply(command: SceneCommand): void {
    if (command.type === 'params') {
      const overrides = withoutKnownFiles(command.overrides, this.overrides);
      this.overrides = command.overrides;
      this.commands.push({ type: 'params', overrides });
    } else this.commands.push(command);
    this.wantsReport = true;
  }

  step(readings: Float64Array, _: SliceGrant, ticksDue: number): void {
    const tick = this.ticks++;
    this.sounds.beginTick();
    if (this.newSounds.length > 0)
      for (const sound of this.newSounds.splice(0)) this.sounds.add(sound);
    this.allowance = Math.min(Math.max(this.allowance, ticksDue), STALL_TICKS + 1);
    if (this.ended) return;
    const room = this.thread.catchesUp ? MOST_STEPS_AHEAD : MAX_UNANSWERED + this.allowance - 1;
    if (this.unanswered <= KEEPING_UP)
      this.credit = Math.min(this.credit + CREDIT_A_TICK, STALL_TICKS);
    const isOnCredit = this.unanswered >= room && this.credit > 0;
    if (++this.silentTicks > HUNG_TICKS) this.fail('it stopped answering; is a loop endless?');
    else if (this.unanswered < (isOnCredit ? MOST_STEPS_AHEAD : room)) {
      if (isOnCredit) this.credit--;
      const { commands, wantsReport, brief } = this;
      const sent = this.sent[(this.answers + this.unanswered++) % MOST_STEPS_AHEAD];
      sent.tick = tick;
      sent.isOnCredit = isOnCredit;
      sent.readings.set(readings);
      while (this.missedPresses.length > 0) sent.readings[this.missedPresses.pop() ?? 0] = 1;
      this.thread.send({ type: 'step', commands, readings: sent.readings, wantsReport, brief });
      this.commands = [];
      this.wantsReport = false;
    } else this.keepPresses(readings);
    if (ticksDue === 1) this.allowance--;
  }

  /** The newest that has come. It also asks for another. */
  snapshot(): unknown {
    this.wantsReport = true;
    return this.report.snapshot;
  }

  results(brief = false): Record<string, unknown> {
    this.brief = brief;
    this.wantsReport = true;
    return this.report.results;
  }

  peekResults(): Record<string, unknown> {
    return this.report.results;
  }

  dispose(): void {
    if (!this.ended) this.thread.end();
    this.ended = true;
  }

  /** Readings are dropped while the scene is busy, but a tap on a button must still reach it. */
  private keepPresses(readings: Float64Array): void {
    for (const slot of this.buttonSlots) {
      if (readings[slot] >= 0.5 && !this.missedPresses.includes(slot))
        this.missedPresses.push(slot);
    }
  }

  private receive(message: FromSceneThread): void {
    if (this.ended || message.type === 'loaded') return;
    if (message.type === 'failed') {
      this.fail(message.message);
      return;
    }
    this.answer.set(message.answer);
    ({ error: this.error, paused: this.paused, slices: this.slices } = message);
    this.report = message.report ?? this.report;
    if (message.sounds) this.newSounds.push(...message.sounds);
    this.unanswered--;
    this.silentTicks = 0;
    const { tick, isOnCredit, readings } = this.sent[this.answers++ % MOST_STEPS_AHEAD];
    this.answerAgeTicks = isOnCredit ? this.ticks - tick : 0;
    this.onAnswer?.(tick, readings);
  }

  private fail(reason: string): void {
    // Ending the thread reports a failure of its own, which must not hide this one.
    this.error ??= `The scene failed: ${reason}`;
    this.dispose();
    this.answer.fill(0, ANSWER.controls);
    this.answer[ANSWER.failed] = 1;
    this.answers++;
  }
}
