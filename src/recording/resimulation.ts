import { signalColumns } from '../core/columns.ts';
import { readParams, type ParamOverrides } from '../core/param-values.ts';
import type { Scene } from '../core/scene.ts';
import { checkTogether } from '../engine/scene/check-scene.ts';
import type { SceneCommand } from '../engine/scene/scene-half.ts';
import { SceneRunner } from '../engine/scene/scene-runner.ts';
import { AnswerChecksum } from './checksum.ts';
import { rowWidth, STEP, stepWidth, type Batch, type RunEvent, type RunInfo } from './format.ts';
import { physicsAsRecorded } from './revisions.ts';

export interface Difference {
  readonly tick: number;
  /** The first signal that differs. Without one, the difference is in what no signal shows. */
  readonly signal?: string;
  readonly recorded?: number;
  readonly replayed?: number;
}

/**
 * Gives a scene the readings, commands and slices that it was given when it was recorded, and
 * compares its answers. There is no rig here, so nothing can reach a motor.
 */
export class Resimulation {
  /** The first, if there is one so far. */
  difference: Difference | undefined;
  steps = 0;

  private readonly checksum: AnswerChecksum;
  private readonly sum = new Float64Array(1);
  private readonly waiting: (RunEvent & SceneCommand)[] = [];
  private readonly signalNames: string[];
  private readonly signalsAt: number;

  private constructor(
    private readonly run: RunInfo,
    readonly runner: SceneRunner,
  ) {
    this.checksum = new AnswerChecksum(runner.scene);
    this.signalNames = signalColumns(runner.scene).map(({ name }) => name);
    this.signalsAt = run.columns.filter(({ role }) => role === 'position').length;
  }

  /** Throws an InputError, as `add` does, if the scene refuses the recorded parameters. */
  static async start(scene: Scene, run: RunInfo): Promise<Resimulation> {
    return new Resimulation(
      run,
      await SceneRunner.load(scene, checked(scene, run, run.params), run.seed),
    );
  }

  add(batch: Batch): void {
    const { runner, waiting } = this;
    const { steps } = batch;
    const width = stepWidth(this.run);
    waiting.push(...batch.events.filter(isCommand));
    for (let at = 0; at < steps.length; at += width) {
      const tick = steps[at + STEP.tick];
      while (waiting.length > 0 && waiting[0].tick <= tick) this.apply(waiting.splice(0, 1)[0]);
      const slices = steps[at + STEP.slices];
      runner.step(steps.subarray(at + STEP.readings, at + width), (done) => done < slices);
      this.steps++;
      if (this.difference) continue;
      this.checksum.write(runner.answer, this.sum, 0);
      const same = this.sum[0] === steps[at + STEP.checksum] && runner.slices === slices;
      this.difference = this.compareSignals(batch, tick) ?? (same ? undefined : { tick });
    }
  }

  private apply(command: SceneCommand): void {
    const { runner, run } = this;
    if (command.type !== 'params') runner.apply(command);
    else runner.apply({ ...command, overrides: checked(runner.scene, run, command.overrides) });
  }

  private compareSignals({ rows, firstTick }: Batch, tick: number): Difference | undefined {
    // There a row holds an earlier step's signals, and the checksum alone covers them.
    if (this.run.ownThread) return undefined;
    const { signals } = this.runner;
    const start = (tick - firstTick) * rowWidth(this.run) + this.signalsAt;
    for (let index = 0; index < signals.length; index++) {
      const [recorded, replayed] = [rows[start + index], signals[index]];
      if (!Object.is(recorded, replayed)) {
        return { tick, signal: this.signalNames[index], recorded, replayed };
      }
    }
    return undefined;
  }
}

function checked(scene: Scene, run: RunInfo, given: ParamOverrides): ParamOverrides {
  const overrides = readParams(scene.params ?? {}, { ...given, ...physicsAsRecorded(run) });
  checkTogether(scene, overrides);
  return overrides;
}

function isCommand(event: RunEvent): event is RunEvent & SceneCommand {
  return event.type === 'params' || event.type === 'pause' || event.type === 'restart';
}

/** Whether a scene has the controls and signals that a recording was made with. */
export function fitsScene(run: RunInfo, scene: Scene): boolean {
  const signals = run.columns.filter(({ role }) => role === 'term' || role === 'signal');
  const outline = (controls: object, columns: readonly { name: string }[]): string =>
    JSON.stringify([Object.keys(controls), columns.map(({ name }) => name)]);
  return outline(run.controls, signals) === outline(scene.controls, signalColumns(scene));
}
