/** A live run, sent to its page as it goes. The page keeps the last of it, and stores recordings. */
import { SentFiles } from '../../recording/sent-files.ts';
import { rowWidth, stepWidth, type Batch, type RunInfo } from '../../recording/format.ts';
import { packTable, unpackTable, type PackedTable } from '../../recording/packed-table.ts';
import type { Recorder } from '../../recording/recorder.ts';
import { describeRun } from '../../recording/run-info.ts';
import type { Simulation } from '../simulation.ts';

export type PackedBatch = Omit<Batch, 'rows' | 'steps'> & Record<'rows' | 'steps', PackedTable>;

export type RunStreamMessage = { readonly type: 'tape' } & (
  | { readonly part: 'run'; readonly run: RunInfo }
  | { readonly part: 'batch'; readonly batch: PackedBatch }
  /** The batches between these two are a recording. */
  | { readonly part: 'start'; readonly seed: number }
  | { readonly part: 'stop' }
);

export function unpackBatch(packed: PackedBatch): Batch {
  return { ...packed, rows: unpackTable(packed.rows), steps: unpackTable(packed.steps) };
}

export class RunStream {
  private readonly recorder: Recorder;
  private readonly run: RunInfo;
  private recording = false;

  constructor(
    scene: string,
    private readonly simulation: Simulation,
    private readonly send: (message: RunStreamMessage) => void,
  ) {
    const run = (this.run = describeRun(scene, simulation.engine));
    const sentFiles = new SentFiles(run.params);
    this.recorder = simulation.record((taken) => {
      const rows = packTable(taken.rows, rowWidth(run));
      const steps = packTable(taken.steps, stepWidth(run));
      const events = taken.events.map((event) => sentFiles.strip(event));
      send({ type: 'tape', part: 'batch', batch: { ...taken, rows, steps, events } });
    });
  }

  /** Call it before the first tick. */
  announce(): void {
    this.send({ type: 'tape', part: 'run', run: this.run });
  }

  /** A replay needs the scene's start, so this restarts it. */
  start(seed: number): void {
    this.stop();
    this.recording = true;
    this.recorder.keepSteps(true);
    this.simulation.restart(seed);
    this.simulation.pause(false);
    this.send({ type: 'tape', part: 'start', seed });
  }

  stop(): void {
    if (!this.recording) return;
    this.recording = false;
    this.recorder.keepSteps(false);
    this.send({ type: 'tape', part: 'stop' });
  }
}
