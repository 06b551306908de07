import { ALTERATIONS } from '../core/alterations.ts';
import { deviceColumns, rowColumns, type Column } from '../core/columns.ts';
import { READING } from '../core/device.ts';
import { needsRestart, resolveParams, type ParamOverrides } from '../core/param-values.ts';
import type { RigPlan, RigSettings } from '../core/rig.ts';
import type { Scene } from '../core/scene.ts';
import { SENSED } from './frames.ts';
import { RemoteRunner, type StepListener } from './scene/remote-runner.ts';
import { Rig } from './rig/rig.ts';
import type { SceneCommand, SceneHalf, SliceGrant } from './scene/scene-half.ts';
import { SceneRunner } from './scene/scene-runner.ts';
import type { SceneThread } from './scene/scene-thread.ts';

export interface EngineOptions {
  readonly scene: Scene;
  readonly overrides: ParamOverrides;
  readonly seed: number;
  readonly plan: RigPlan;
  readonly settings: RigSettings;
  /** Where the scene runs, in real time. Without one, the two halves run here in lock-step. */
  readonly thread?: SceneThread;
  /** For a scene that repeats what a program last asked for: how many ticks ago that was. */
  readonly answerAge?: () => number;
}

const grantAll: SliceGrant = () => true;

/** The two halves, joined. It has no clock: a host calls `tick` in real or virtual time. */
export class Engine {
  /** What `fillRow` writes. */
  readonly columns: readonly Column[];
  /** How many ticks have run. */
  ticks = 0;
  /** Hears each command with the tick at which it took effect. */
  onCommand: ((tick: number, command: SceneCommand) => void) | undefined;
  /** Hears each step of the scene, with its tick and readings, while `runner` holds its answer. */
  onStep: StepListener | undefined;

  private readonly commands: SceneCommand[] = [];
  private readonly deviceColumnCounts: number[];
  private acceptedAnswers = 0;
  /** As of the last command that was posted. */
  private overrides: ParamOverrides;
  private isRestartDue = false;
  /** The tick at which the game began, and the newest that a scene's own thread has answered. */
  private gameTick = 0;
  private answeredTick = -1;

  private constructor(
    readonly runner: SceneHalf,
    readonly rig: Rig,
    readonly options: EngineOptions,
  ) {
    if (runner instanceof RemoteRunner) {
      runner.onAnswer = (tick, readings) => {
        this.answeredTick = tick;
        this.onStep?.(tick, readings);
      };
    }
    this.overrides = options.overrides;
    this.columns = rowColumns(runner.scene);
    this.deviceColumnCounts = Object.entries(runner.scene.controls).map(
      ([name, spec]) => deviceColumns(name, spec).length,
    );
  }

  /** It owns the devices and the thread from here on, also if loading fails. It starts disarmed. */
  static async open(options: EngineOptions): Promise<Engine> {
    const { scene, overrides, seed, plan, settings, thread } = options;
    const rig = new Rig(scene.controls, plan, settings);
    try {
      const runner = thread
        ? await RemoteRunner.load(scene, overrides, seed, thread)
        : await SceneRunner.load(scene, overrides, seed);
      return new Engine(runner, rig, options);
    } catch (error) {
      thread?.end();
      await rig.close();
      throw error;
    }
  }

  /** Why there is no force, if something went wrong. */
  get fault(): string | undefined {
    return this.runner.error ?? this.rig.safety.fault;
  }

  /** Queues a command for the next tick. */
  post(command: SceneCommand): void {
    this.commands.push(command);
    const { starts, hand } = this.rig;
    if (!starts || !this.isRestart(command)) return;
    this.isRestartDue = true;
    // At once, so that a hand which is steered after this keeps that aim.
    hand?.restart?.(starts);
  }

  /** @param ticksDue From the pacer: above 1, this is a missed tick, and more follow at once. */
  tick(grant: SliceGrant = grantAll, ticksDue = 1): void {
    const { rig, runner } = this;
    if (this.commands.length > 0) this.applyCommands();
    rig.read(ticksDue);
    runner.step(rig.readings, grant, ticksDue);
    if (!this.options.thread || this.answeredTick >= this.gameTick) rig.leaveStart(runner.answer);
    if (runner.answers !== this.acceptedAnswers)
      rig.accept(runner.answer, this.options.answerAge?.() ?? runner.answerAgeTicks);
    this.acceptedAnswers = runner.answers;
    rig.write();
    if (!this.options.thread) this.onStep?.(this.ticks, rig.readings);
    this.ticks++;
  }

  /** Writes the last tick's value for each of `columns`, from `start` on. */
  fillRow(row: Float64Array | Float32Array, start = 0): void {
    const { served } = this.rig;
    const { signals } = this.runner;
    let at = start;
    for (let index = 0; index < served.length; index++) {
      const { dimensions, sensed } = served[index];
      for (let axis = 0; axis < dimensions; axis++) row[at++] = sensed[SENSED.position + axis];
    }
    row.set(signals, at);
    at += signals.length;
    for (let index = 0; index < served.length; index++) {
      const { mappings } = served[index];
      for (let axis = 0; axis < this.deviceColumnCounts[index]; axis++) {
        row[at++] = mappings.length > 0 ? mappings[0].channel.reading[READING.force + axis] : 0;
      }
    }
    const { alterations } = this.rig.safety;
    for (let bit = 0; bit < ALTERATIONS.length; bit++) row[at++] = (alterations >> bit) & 1;
  }

  async close(): Promise<void> {
    await this.rig.close();
    this.runner.dispose();
  }

  private isRestart(command: SceneCommand): boolean {
    if (command.type !== 'params') return command.type === 'restart';
    const params = this.options.scene.params ?? {};
    const before = resolveParams(params, this.overrides);
    this.overrides = command.overrides;
    return needsRestart(params, before, resolveParams(params, this.overrides));
  }

  private applyCommands(): void {
    if (this.isRestartDue) {
      this.isRestartDue = false;
      this.gameTick = this.ticks;
      this.rig.holdAtStart();
    }
    for (const command of this.commands.splice(0)) {
      this.runner.apply(command);
      this.onCommand?.(this.ticks, command);
    }
  }
}
