import { once } from 'node:events';
import { openSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { Worker } from 'node:worker_threads';
import { CHUNK_TICKS, type Batch } from '../../recording/format.ts';
import type { Recorder } from '../../recording/recorder.ts';
import { describeRun } from '../../recording/run-info.ts';
import { sceneName } from '../../scenes/index.ts';
import { BackgroundFile } from './background-file.ts';
import { InPlaceFile } from './in-place-file.ts';
import { outputName, ReaderGone } from './output-file.ts';
import { closeOwn, isInherited, streamNamed } from './streams.ts';
import { fileProblem } from '../../io/node-files.ts';
import { printError } from '../terminal/output.ts';
import type { RecordingJob, RecordingNews } from './recording-worker.ts';
import { isSceneFile } from '../../runtime/node/scene-file.ts';
import type { Simulation } from '../../runtime/simulation.ts';

/** Built, and so also found from the source. */
const WORKER = new URL('../../../dist/cli/files/recording-worker.js', import.meta.url);

/** In virtual time the run waits when it is this many batches ahead, so a kill loses under 1 s. */
const MOST_AHEAD = 8;

/** A thread that has crashed wakes nobody. */
const LONGEST_WAIT_MS = 5000;

/** In real time it never waits. An encoder that falls a minute behind ends the recording. */
const MOST_AHEAD_IN_REAL_TIME = 600;

/**
 * Opens a named pipe, and nothing else. That waits for a reader, so it must come before a device is
 * held. A plain file is opened later, so that a run which is refused leaves it as it was.
 */
export function openIfPipe(file: string): number | undefined {
  try {
    return streamNamed(file) === undefined && statSync(file).isFIFO()
      ? openSync(file, 'w')
      : undefined;
  } catch {
    // `RecordingFile` tries again, and says what is wrong.
    return undefined;
  }
}

/** Records a simulation into a file, which is written in place so that a killed run leaves it. */
export class RecordingFile {
  /** Why the recording ended early. The run goes on without it. */
  problem: string | undefined;

  private readonly recorder: Recorder;
  private readonly waiting = new Int32Array(new SharedArrayBuffer(4));
  private readonly descriptor: number;
  private readonly inPlace: InPlaceFile | undefined;
  /** In real time it owns the descriptor. */
  private readonly background: BackgroundFile | undefined;
  private readonly worker: Worker;
  private readonly ended: Promise<void>;
  /** The numbers of the newest batches, oldest first. They are shared, so no message copies them. */
  private readonly shared: Float64Array[] = [];
  /** Waking the thread costs more than a batch does, so it gets a chunk's worth at a time. */
  private unsent: Batch[] = [];
  private closed = false;
  private readerGone = false;

  private constructor(
    private readonly file: string,
    scene: string,
    simulation: Simulation,
    private readonly realTime: boolean,
    pipe?: number,
  ) {
    this.descriptor = pipe ?? (this.inPlace = new InPlaceFile(file)).descriptor;
    const name = isSceneFile(scene) ? basename(scene) : sceneName(scene);
    const startedAt = realTime ? new Date().toISOString() : undefined;
    const run = { ...describeRun(name, simulation.engine), startedAt };
    if (realTime) this.background = new BackgroundFile(this.descriptor, (why) => this.fail(why));
    const descriptor = realTime ? undefined : this.descriptor;
    const job: RecordingJob = { descriptor, run, waiting: this.waiting };
    this.worker = new Worker(WORKER, { workerData: job })
      .on('message', ({ problem, isClosedPipe, bytes }: RecordingNews) => {
        if (bytes) this.background?.write(bytes);
        if (isClosedPipe && isInherited(this.descriptor)) this.readerGone = true;
        else if (problem !== undefined) this.fail(problem);
      })
      .on('error', (error) => this.fail(fileProblem(error)));
    this.ended = new Promise((resolve) => this.worker.once('exit', () => resolve()));
    this.recorder = simulation.record((batch) => this.send(batch));
    this.recorder.keepSteps(true);
  }

  static async open(
    ...how: [file: string, scene: string, simulation: Simulation, realTime: boolean, pipe?: number]
  ): Promise<RecordingFile> {
    const recording = new RecordingFile(...how);
    await once(recording.worker, 'message');
    return recording;
  }

  /** It may be called again. */
  async close(): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    this.recorder.flush();
    this.worker.postMessage(this.unsent);
    this.worker.postMessage('end');
    await this.ended;
    try {
      if (this.background) await this.background.close();
      else closeOwn(this.descriptor);
    } catch (error) {
      this.fail(fileProblem(error));
    }
  }

  /** Call it last. An older file comes back if this one ended early, or if the command `failed`. */
  settle(failed: boolean): void {
    this.inPlace?.settle(!failed && this.problem === undefined);
  }

  private send(batch: Batch): void {
    if (this.readerGone && !this.closed) throw new ReaderGone();
    if (this.problem !== undefined) return;
    const ahead = Atomics.add(this.waiting, 0, 1) + 1;
    this.unsent.push(this.share(batch, ahead));
    if (batch.firstTick + batch.ticks - this.unsent[0].firstTick >= CHUNK_TICKS) {
      this.worker.postMessage(this.unsent);
      this.unsent = [];
    }
    if (this.realTime) {
      if (ahead > MOST_AHEAD_IN_REAL_TIME) this.fail('the computer is too slow');
    } else if (ahead >= MOST_AHEAD) Atomics.wait(this.waiting, 0, ahead, LONGEST_WAIT_MS);
  }

  /** Only the newest `ahead` batches, with this one, are still needed. */
  private share(batch: Batch, ahead: number): Batch {
    const { rows, steps } = batch;
    const length = rows.length + steps.length;
    let numbers = this.shared.length >= ahead ? this.shared.shift() : undefined;
    if (!numbers || numbers.length < length) {
      numbers = new Float64Array(new SharedArrayBuffer(length * Float64Array.BYTES_PER_ELEMENT));
    }
    this.shared.push(numbers);
    numbers.set(rows);
    numbers.set(steps, rows.length);
    return {
      ...batch,
      rows: numbers.subarray(0, rows.length),
      steps: numbers.subarray(rows.length, length),
    };
  }

  private fail(problem: string): void {
    if (this.problem !== undefined) return;
    this.problem = problem;
    const goesOn = this.closed && this.realTime ? '' : '; the run goes on';
    printError(
      `cannot write ${outputName(this.file)}: ${problem}. The recording ends here${goesOn}.`,
    );
  }
}
