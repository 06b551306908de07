import { ALTERATION } from '../core/alterations.ts';
import { READING } from '../core/device.ts';
import { declaredResults, shownResults } from '../core/results.ts';
import { isSnapshotText } from '../core/snapshot-text.ts';
import { TICK_S } from '../core/time.ts';
import type { Engine } from '../engine/engine.ts';
import { MOST_STEPS_AHEAD } from '../engine/scene/remote-runner.ts';
import { AnswerChecksum } from './checksum.ts';
import { rowWidth, STEP, stepWidth } from './format.ts';
import type { Batch, Happening, RunEvent, Snapshot, TimedSound } from './format.ts';

/** Encoding this many ticks fits in the gap between two of them. */
const BATCH_TICKS = 100;

/** With a finer interval, every tick in real time would need a message of its own. */
const INTERVAL_STEPS_A_MS = 10;

/** A scene on its own thread answers a request for a picture within this many ticks. */
const REPORT_TICKS = 8;

/** At most 25 pictures a second, and fewer when they are large: 250 kB a second. */
const SNAPSHOT_TICKS = 40;
const SNAPSHOT_LETTERS_A_TICK = 250;
const MAX_SNAPSHOT_LETTERS = 2 ** 21;

/**
 * Follows an engine. During a tick it only copies numbers; `betweenTicks` does the rest, and hands
 * on batches whose arrays are good until `take` returns.
 */
export class Recorder {
  private readonly rows: Float64Array;
  private readonly steps: Float64Array;
  private readonly rowWidth: number;
  private readonly stepWidth: number;
  private readonly checksum: AnswerChecksum;
  private readonly readings: Float64Array[];
  private events: RunEvent[] = [];
  private snapshots: Snapshot[] = [];
  private sounds: TimedSound[] = [];
  private results: Snapshot[] = [];
  private firstTick: number;
  private ticks = 0;
  private stepCount = 0;
  private stepsFrom = Infinity;
  private snapshotDue = 0;
  private lateTicks = 0;
  private fault: string | undefined;
  /** When the last tick ended, ms. In an array, where a fraction is stored without allocating. */
  private readonly clock = Float64Array.of(NaN);

  constructor(
    private readonly engine: Engine,
    private readonly take: (batch: Batch) => void,
  ) {
    const { scene, plan } = engine.options;
    this.rowWidth = rowWidth(engine);
    this.stepWidth = stepWidth(scene);
    this.rows = new Float64Array(BATCH_TICKS * this.rowWidth);
    // A scene on its own thread can answer for ticks of the batch before.
    this.steps = new Float64Array((BATCH_TICKS + MOST_STEPS_AHEAD) * this.stepWidth);
    this.checksum = new AnswerChecksum(scene);
    this.readings = Object.values(plan.bindings).flatMap((channels = []) => {
      return channels.map(({ reading }) => reading);
    });
    this.firstTick = engine.ticks;
    engine.onCommand = (_, command) => this.note(command);
    engine.onStep = this.addStep;
  }

  /** Whether to keep, from the next tick on, what a replay needs. The scene must start there. */
  keepSteps(keep: boolean): void {
    this.flush();
    // A scene that has already failed says so in this recording too.
    if (keep && this.engine.runner.error !== undefined) this.fault = undefined;
    this.stepsFrom = keep ? this.engine.ticks : Infinity;
  }

  note(happening: Happening): void {
    this.events.push({ ...happening, tick: this.engine.ticks });
  }

  /** Call it after each tick. In real time, `lateTicks` is the pacer's count. */
  addTick(lateTicks?: number): void {
    const { engine, rows, readings, clock } = this;
    const { armed, alterations } = engine.rig.safety;
    let at = this.ticks++ * this.rowWidth;
    engine.fillRow(rows, at);
    at += engine.columns.length;
    rows[at++] = armed ? 1 : 0;
    rows[at++] = alterations & ALTERATION.clipped ? 1 : 0;
    rows[at++] = (lateTicks ?? 0) - this.lateTicks;
    rows[at] = TICK_S;
    if (lateTicks !== undefined) {
      const nowMs = performance.now();
      if (clock[0] >= 0)
        rows[at] =
          Math.round(INTERVAL_STEPS_A_MS * (nowMs - clock[0])) / (1000 * INTERVAL_STEPS_A_MS);
      clock[0] = nowMs;
      this.lateTicks = lateTicks;
    }
    rows[++at] = 0;
    for (let index = 0; index < readings.length; index++) {
      rows[at] = Math.max(rows[at], readings[index][READING.age]);
    }
  }

  /** Call it after each `addTick`, when the motors have their commands. */
  betweenTicks(): void {
    const { fault, ticks } = this.engine;
    if (fault !== this.fault) {
      this.fault = fault;
      if (fault !== undefined) this.events.push({ type: 'fault', message: fault, tick: ticks - 1 });
    }
    const { started } = this.engine.runner.sounds;
    for (let index = 0; index < started.length; index++) {
      this.sounds.push({ tick: ticks - 1, sound: started[index] });
    }
    if (ticks > this.snapshotDue) this.takeSnapshot(ticks - 1);
    // A scene on its own thread answers at the next request, so this one keeps the picture fresh.
    else if (ticks === this.snapshotDue - REPORT_TICKS && this.engine.options.thread) {
      this.engine.runner.snapshot();
    }
    if (this.ticks === BATCH_TICKS) this.flush();
  }

  flush(): void {
    const { firstTick, ticks, events, snapshots, sounds, results } = this;
    if (ticks === 0 && events.length === 0 && this.stepCount === 0) return;
    const rows = this.rows.subarray(0, ticks * this.rowWidth);
    const steps = this.steps.subarray(0, this.stepCount * this.stepWidth);
    this.firstTick += ticks;
    this.ticks = this.stepCount = 0;
    this.events = [];
    this.snapshots = [];
    this.sounds = [];
    this.results = [];
    this.take({ firstTick, ticks, rows, steps, events, snapshots, sounds, results });
  }

  private readonly addStep = (tick: number, readings: Float64Array): void => {
    if (tick < this.stepsFrom) return;
    const { steps } = this;
    const { slices, answer } = this.engine.runner;
    const at = this.stepCount++ * this.stepWidth;
    steps[at + STEP.tick] = tick;
    steps[at + STEP.slices] = slices;
    this.checksum.write(answer, steps, at + STEP.checksum);
    steps.set(readings, at + STEP.readings);
  };

  private takeSnapshot(tick: number): void {
    const { runner } = this.engine;
    const json = toJson(runner.snapshot()) ?? '';
    const wait = Math.max(SNAPSHOT_TICKS, Math.ceil(json.length / SNAPSHOT_LETTERS_A_TICK));
    this.snapshotDue = tick + wait;
    if (json !== '' && json.length <= MAX_SNAPSHOT_LETTERS) this.snapshots.push({ tick, json });
    const specs = declaredResults(runner.scene);
    if (!specs) return;
    const results = JSON.stringify(shownResults(specs, runner.peekResults()));
    if (results !== this.results.at(-1)?.json) this.results.push({ tick, json: results });
  }
}

/** A user's snapshot may be no JSON data. The recording then has no pictures. */
function toJson(snapshot: unknown): string | undefined {
  if (isSnapshotText(snapshot)) return snapshot.tactumJson;
  try {
    return JSON.stringify(snapshot);
  } catch {
    return undefined;
  }
}
