import { assetNames } from '../../core/assets.ts';
import { signalColumns, termColumns } from '../../core/columns.ts';
import { isMotion, startsOf } from '../../core/controls.ts';
import { messageOf } from '../../core/errors.ts';
import type { Aims, LiveControls, Vector } from '../../core/live-controls.ts';
import { needsRestart, resolveParams, type ParamOverrides } from '../../core/param-values.ts';
import type { ParamValue } from '../../core/params.ts';
import { warnOnce } from '../../core/misspelling.ts';
import { declaredResults } from '../../core/results.ts';
import { Random } from '../../core/random.ts';
import { recordDrawing } from '../../core/record-drawing.ts';
import { hasOwnView, type Scene, type SceneRun } from '../../core/scene.ts';
import { TICK_S } from '../../core/time.ts';
import { firstUnusable } from '../../haptics/safety.ts';
import { checkRun } from './check-scene.ts';
import { createWriter } from './control-writers.ts';
import {
  ANSWER,
  ASKED,
  askedPart,
  createAnswer,
  createReadings,
  inPlaneSlot,
  sensedPart,
  signalsAt,
} from '../frames.ts';
import { showOnly } from './loggable.ts';
import type { ControlWriter } from './motion-writer.ts';
import type { SceneCommand, SceneHalf, SliceGrant } from './scene-half.ts';
import { ResultNames } from './result-names.ts';
import { SoundQueue } from './sound-queue.ts';
import { UndeclaredNames } from './undeclared-names.ts';

/** A scene that never finishes its slices would hang a run in virtual time. */
const MAX_SLICES = 1_000_000;

/** Steps a scene on this thread: it turns readings into an answer. A restart clears an error. */
export class SceneRunner implements SceneHalf {
  readonly answer: Float64Array;
  readonly signals: Float64Array;
  error: string | undefined;
  paused = false;
  slices = 0;
  answers = 0;
  game = 0;
  readonly sounds: SoundQueue;

  private readonly readings: Float64Array;
  private readonly writers: ControlWriter[] = [];
  /** The parts of the answer that a scene can write. A button or a rumble has only its aim there. */
  private readonly written: Float64Array[] = [];
  private readonly undeclared = new UndeclaredNames();
  private readonly controls: Record<string, ControlWriter>;
  private readonly ownSignals: Record<string, number>;
  private readonly aims: Record<string, unknown>;
  private readonly params: Record<string, ParamValue>;
  private readonly hasView: boolean;
  private readonly assetNames: readonly string[];
  private readonly resultNames: ResultNames;
  private loaded: unknown;
  private run: SceneRun | undefined;

  private constructor(
    readonly scene: Scene,
    overrides: ParamOverrides,
    private seed: number,
  ) {
    this.controls = this.undeclared.record('controls', scene.controls);
    this.aims = this.undeclared.record('aims', scene.controls);
    this.ownSignals = this.undeclared.record('signals', scene.signals);
    this.params = this.undeclared.record('params', scene.params);
    Object.assign(this.params, resolveParams(scene.params ?? {}, overrides));
    this.hasView = hasOwnView(scene);
    this.resultNames = new ResultNames(declaredResults(scene));
    this.assetNames = assetNames(scene.assets);
    this.sounds = new SoundQueue(this.assetNames);
    this.readings = createReadings(scene.controls);
    this.answer = createAnswer(scene);
    this.signals = this.answer.subarray(signalsAt(scene.controls));
    this.written.push(this.signals);
    let signalAt = 0;
    Object.entries(scene.controls).forEach(([name, spec], index) => {
      const asked = askedPart(this.answer, index);
      const signals = this.signals.subarray(signalAt, (signalAt += termColumns(name, spec).length));
      const writer = createWriter(name, spec, {
        sensed: sensedPart(this.readings, index),
        inPlane: inPlaneSlot(this.readings, scene.controls, name),
        asked,
        signals,
      });
      this.written.push(isMotion(spec) ? asked : asked.subarray(ASKED.aim));
      this.writers.push((this.controls[name] = writer));
      if (spec.kind !== 'point') alias(this.aims, name, asked, ASKED.aim);
      else aliasVector(this.aims, name, asked, ASKED.aim);
    });
    for (const name of Object.keys(scene.signals ?? {})) {
      alias(this.ownSignals, name, this.signals, signalAt++);
    }
    for (const aliases of [this.ownSignals, this.aims]) showOnly(aliases, Object.keys(aliases));
    this.aimAtStarts();
  }

  static async load(scene: Scene, overrides: ParamOverrides, seed: number): Promise<SceneRunner> {
    const runner = new SceneRunner(scene, overrides, seed);
    runner.loaded = await scene.load?.();
    return runner;
  }

  apply(command: SceneCommand): void {
    if (command.type === 'pause') this.setPaused(command.paused);
    else if (command.type === 'params') this.setParams(command.overrides);
    else {
      this.seed = command.seed;
      this.restart();
    }
  }

  step(readings: Float64Array, grant: SliceGrant): void {
    this.slices = 0;
    this.answers++;
    this.sounds.beginTick();
    if (this.error !== undefined) return;
    this.readings.set(readings);
    for (let index = 0; index < this.writers.length; index++) this.writers[index].sense?.();
    try {
      // A scene starts at its first tick, when it can see where the controls are.
      const run = (this.run ??= this.start());
      if (!this.paused) this.advance(run, grant);
    } catch (thrown) {
      this.fail(thrown);
    }
  }

  snapshot(): unknown {
    const { run } = this;
    const controls = this.controls as unknown as LiveControls;
    if (run?.draw && this.hasView) warnOnce('the scene has a view, so its draw is not used');
    return this.guarded(() =>
      run?.draw && !this.hasView
        ? recordDrawing((pen) => run.draw?.(pen, controls), this.assetNames, this.scene.controls)
        : run?.snapshot?.(),
    );
  }

  results(brief = false): Record<string, unknown> {
    const results = this.guarded(() => this.run?.results?.(brief)) ?? {};
    this.resultNames.check(results);
    return results;
  }

  peekResults(): Record<string, unknown> {
    return this.results(true);
  }

  dispose(): void {
    const { run } = this;
    this.run = undefined;
    this.guarded(() => run?.dispose?.());
  }

  private start(): SceneRun {
    this.game++;
    const random = new Random(this.seed);
    const run = this.scene.start({
      params: this.params,
      controls: this.controls as unknown as LiveControls,
      signals: this.ownSignals,
      random: (min, max) => random.between(min, max),
      sound: this.sounds,
      dt: TICK_S,
      loaded: this.loaded,
    });
    return checkRun(run);
  }

  private advance(run: SceneRun, grant: SliceGrant): void {
    const { writers, written } = this;
    if (run.slice) {
      do {
        if (++this.slices > MAX_SLICES) throw new RangeError('its slices never end');
      } while (run.slice() && grant(this.slices));
    }
    for (let index = 0; index < writers.length; index++) writers[index].beginTick();
    run.step(this.controls as unknown as LiveControls);
    for (let index = 0; index < writers.length; index++) writers[index].endTick();
    run.autopilot?.(this.aims as Aims);
    for (let index = 0; index < written.length; index++) {
      if (firstUnusable(written[index]) >= 0) throw new RangeError(this.describeUnusable());
    }
  }

  private describeUnusable(): string {
    const signal = firstUnusable(this.signals);
    if (signal >= 0) return `${signalColumns(this.scene)[signal].name} is ${this.signals[signal]}`;
    const index = firstUnusable(this.answer);
    const at = index - ANSWER.controls;
    const control = Object.keys(this.controls)[Math.floor(at / ASKED.size)];
    const what = at % ASKED.size >= ASKED.aim ? "the autopilot's aim for" : 'a value given to';
    return `${what} "${control}" is ${this.answer[index]}`;
  }

  private setPaused(paused: boolean): void {
    if (paused === this.paused) return;
    this.paused = paused;
    this.answer[ANSWER.epoch]++;
    // Forces end, and the autopilot's hand stays where it is.
    this.writers.forEach((writer, index) => {
      const asked = askedPart(this.answer, index);
      const aim = asked.slice(ASKED.aim);
      writer.reset();
      asked.set(aim, ASKED.aim);
    });
  }

  private setParams(overrides: ParamOverrides): void {
    const declared = this.scene.params ?? {};
    const next = resolveParams(declared, overrides);
    if (needsRestart(declared, this.params, next)) this.restart();
    Object.assign(this.params, next);
  }

  private restart(): void {
    this.dispose();
    this.error = undefined;
    for (const writer of this.writers) writer.reset();
    this.answer.fill(0, ANSWER.failed);
    this.answer[ANSWER.epoch]++;
    this.aimAtStarts();
  }

  private aimAtStarts(): void {
    startsOf(this.scene.controls).forEach((start, slot) => {
      askedPart(this.answer, Math.floor(slot / 3))[ASKED.aim + (slot % 3)] = start;
    });
  }

  private guarded<Result>(call: () => Result): Result | undefined {
    try {
      return call();
    } catch (thrown) {
      this.fail(thrown);
      return undefined;
    }
  }

  private fail(thrown: unknown): void {
    const message = messageOf(thrown);
    // A name that was not declared reads as undefined, and arithmetic makes NaN of that.
    const cause = /\b(NaN|undefined|missing)\b/.test(message) && this.undeclared.lastRead;
    this.error ??= `The scene failed: ${message}${cause ? `; ${cause}` : ''}`;
    this.answer.fill(0, ANSWER.controls);
    this.answer[ANSWER.failed] = 1;
  }
}

/** Makes `target[name]` a slot of a frame, so that assigning to it copies and allocates nothing. */
function alias(target: object, name: string, frame: Float64Array, at: number): void {
  Object.defineProperty(target, name, {
    enumerable: true,
    get: () => frame[at],
    set: (value: number) => {
      frame[at] = value;
    },
  });
}

function aliasVector(target: object, name: string, frame: Float64Array, at: number): void {
  const vector = {};
  ['x', 'y', 'z'].forEach((axis, index) => {
    alias(vector, axis, frame, at + index);
  });
  showOnly(vector, Object.keys(vector));
  Object.defineProperty(target, name, {
    enumerable: true,
    get: () => vector,
    set: (value: Vector) => {
      frame[at] = value.x;
      frame[at + 1] = value.y;
      frame[at + 2] = value.z ?? 0;
    },
  });
}
