import { messageOf } from '../../core/errors.ts';
import { hasLargeFile } from '../../core/file-values.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import type { RunInfo } from '../../recording/format.ts';
import type { RunStreamMessage } from '../../runtime/server/run-stream.ts';
import type { ClientContext } from './client-context.ts';
import { ClipRing } from './clip-ring.ts';
import { hold, newEntry, type Entry } from '../storage/recording-library.ts';
import { RecordingInProgress, startWriterThread } from '../storage/recording-in-progress.ts';

/** The page records, and shows, this much at most. */
export const LONGEST_MINUTES = 20;
export const LONGEST_TICKS = LONGEST_MINUTES * 60 * TICKS_PER_SECOND;

/** A clip is written this many batches at a time, so that the page stays awake meanwhile. */
const BATCHES_A_TURN = 20;

/** A recording that something other than its button has ended. */
export interface Interruption {
  /** It completes "The recording ended because". */
  readonly cause: string;
  readonly entry: Entry;
}

/** Keeps the last half minute of whatever runs, and makes clips and recordings of it. */
export class PageRecorder {
  /** The recording that is being made. */
  recording: RecordingInProgress | undefined;
  /** The last recording or clip that was made. */
  newest: Entry | undefined;
  /** When "felt wrong" was last pressed, by `performance.now`. */
  markedAtMs = -Infinity;
  /** The page shows it until it is dismissed, or the next recording starts. */
  interruption: Interruption | undefined;
  /** How much of a clip has been saved, from 0 to 1. Undefined unless one is being saved. */
  clipProgress: number | undefined;

  /** Why the recording is about to end. It is null when the user needs no telling. */
  private cause: string | null | undefined;
  private ring: ClipRing | undefined;
  private starting: Promise<Worker> | undefined;
  private thread: Worker | undefined;

  /** A user's scene keeps its `assets` in the page, so the host cannot add them to a recording. */
  constructor(
    private readonly context: ClientContext,
    private readonly assets: () => RunInfo['assets'] = () => undefined,
    private readonly isArmed: () => boolean = () => false,
  ) {}

  get hasClip(): boolean {
    return (this.ring?.ticks ?? 0) > 0;
  }

  receive(message: RunStreamMessage): void {
    if (message.part === 'run') this.ring = new ClipRing({ ...message.run, assets: this.assets() });
    if (!this.ring) return;
    if (message.part === 'batch') {
      const batch = this.ring.add(message.batch);
      void this.recording?.add(batch);
      if (this.recording && this.recording.ticks >= LONGEST_TICKS) {
        this.abandon(`the page records ${LONGEST_MINUTES} minutes at most`);
      }
      return;
    }
    this.finish();
    if (message.part === 'start' && this.thread) {
      const run = { ...this.ring.last, seed: message.seed };
      const recording: RecordingInProgress = new RecordingInProgress(
        this.thread,
        run,
        new Date(),
        (problem) => {
          if (this.recording === recording) this.abandon(null);
          this.context.tell(
            `Recording has stopped: ${problem}. Download it before you close the page.`,
          );
        },
      );
      this.recording = recording;
      this.cause = this.interruption = undefined;
      this.context.changed();
    }
  }

  /** Restarts the scene, and records it from there. */
  async start(seed: number): Promise<void> {
    this.stopForceIfLarge();
    if (await this.loadThread()) this.context.send({ type: 'record', seed });
  }

  stop(): void {
    this.cause = null;
    this.context.send({ type: 'record' });
  }

  /** Call it before anything that ends a run, and its recording with it. The first cause holds. */
  blame(cause: string): void {
    if (this.cause === undefined) this.cause = cause;
  }

  dismissInterruption(): void {
    this.interruption = undefined;
    this.context.changed();
  }

  mark(): void {
    this.context.send({ type: 'mark' });
    this.markedAtMs = performance.now();
  }

  async saveClip(): Promise<void> {
    if (!this.ring || !this.hasClip || this.clipProgress !== undefined) return;
    const { first, ticks } = this.ring;
    const batches = [...this.ring.batches];
    this.stopForceIfLarge();
    this.clipProgress = 0;
    this.context.changed();
    const thread = await this.loadThread();
    if (thread) {
      const startedAt = new Date(Date.now() - (1000 * ticks) / TICKS_PER_SECOND);
      const clip = new RecordingInProgress(
        thread,
        { ...first, clip: true },
        startedAt,
        (problem) => {
          this.context.tell(
            `The clip is not stored: ${problem}. Download it before you close the page.`,
          );
        },
      );
      for (const [index, batch] of batches.entries()) {
        const added = clip.add(batch);
        this.clipProgress = index / batches.length;
        if (index % BATCHES_A_TURN === 0) await added;
      }
      this.newest = await clip.end();
    }
    this.clipProgress = undefined;
    this.context.changed();
  }

  /** Ends the recording with what has come so far. */
  finish(): void {
    const { recording, cause = 'the scene was started afresh' } = this;
    this.recording = undefined;
    void recording?.end().then((entry) => {
      this.newest = entry;
      if (cause !== null) this.interruption = { cause, entry };
      this.context.changed();
    });
  }

  /** Writing a large file into a recording holds up the page, and with it the stop key. */
  private stopForceIfLarge(): void {
    if (!this.isArmed() || !hasLargeFile(this.ring?.last.params ?? {})) return;
    this.context.send({ type: 'disarm' });
    this.context.tell(
      'Recording a large file holds up the page for a moment, so the force was turned off first.',
    );
  }

  private abandon(cause: string | null): void {
    this.cause = cause;
    this.context.send({ type: 'record' });
    this.finish();
  }

  private async loadThread(): Promise<Worker | undefined> {
    try {
      this.thread = await (this.starting ??= startWriterThread());
    } catch (thrown) {
      this.starting = undefined;
      this.context.tell(`The recorder did not load: ${messageOf(thrown)}`);
    }
    return this.thread;
  }
}

/** Lists a user's file among the recordings, without copying it. */
export function holdFile(file: File): Entry {
  const entry = { ...newEntry(file.name), bytes: file.size };
  hold(entry, file);
  return entry;
}
