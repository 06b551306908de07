import { InputError } from '../../core/errors.ts';
import { VERSION } from '../../core/version.ts';
import { loadCodec, type Codec } from '../../recording/codecs.ts';
import type { RunInfo } from '../../recording/format.ts';
import { afterEvent } from '../../recording/run-info.ts';
import { SentFiles } from '../../recording/sent-files.ts';
import { RecordingWriter } from '../../recording/writer.ts';
import { unpackBatch, type PackedBatch, type RunStreamMessage } from '../server/run-stream.ts';

export type WriteBytes = (bytes: Uint8Array<ArrayBuffer>) => void;

/** One file. A browser fetches the codec for its first, and the work waits in line until then. */
class Recording {
  /** Settles when the file is ended. */
  readonly written: Promise<void>;

  private zstd: Codec | undefined;
  private line: Promise<Codec> | undefined;
  private writer: RecordingWriter | undefined;
  private settle!: (when?: Promise<void>) => void;

  constructor(private readonly write: WriteBytes) {
    this.written = new Promise((resolve) => (this.settle = resolve));
    const loading = loadCodec('zstd');
    if (loading instanceof Promise) this.line = loading;
    else this.zstd = loading;
  }

  start(run: RunInfo): void {
    this.inTurn((zstd) => {
      this.writer = new RecordingWriter(run, VERSION, (bytes) => this.write(bytes.slice()), zstd);
    });
  }

  add(batch: PackedBatch): void {
    this.inTurn(() => this.writer?.add(unpackBatch(batch)));
  }

  end(): void {
    try {
      this.inTurn(() => this.writer?.end());
    } finally {
      this.settle(this.line?.then(() => undefined));
    }
  }

  private inTurn(work: (zstd: Codec) => void): void {
    if (this.zstd) return work(this.zstd);
    this.line = this.line?.then((zstd) => (work(zstd), zstd));
    // `written` tells of a failure.
    this.line?.catch(() => undefined);
  }
}

/** Follows a run's stream, and writes the part of it that a program asked for as an MCAP file. */
export class StreamRecorder {
  private run: RunInfo | undefined;
  private files = new SentFiles({});
  private recording: Recording | undefined;

  /** @param ask Starts a recording with this seed, or without one ends it. */
  constructor(
    private readonly ask: (seed?: number) => void,
    private readonly realTime: boolean,
  ) {}

  record(seed: number, write: WriteBytes): () => Promise<void> {
    if (this.recording) throw new InputError('a recording is already being made; end it first');
    const recording = (this.recording = new Recording(write));
    this.ask(seed);
    return () => {
      if (this.recording === recording) this.ask();
      return recording.written;
    };
  }

  receive(message: RunStreamMessage): void {
    const { recording, run } = this;
    if (message.part === 'run') {
      this.run = message.run;
      this.files = new SentFiles(message.run.params);
    } else if (message.part === 'stop') this.end();
    else if (message.part === 'batch') {
      const events = message.batch.events.map((event) => this.files.restore(event));
      this.run = run && events.reduce(afterEvent, run);
      recording?.add({ ...message.batch, events });
    } else if (recording && run) {
      const startedAt = this.realTime ? new Date().toISOString() : undefined;
      recording.start({ ...run, seed: message.seed, startedAt });
    }
  }

  /** Finishes the file with what has come so far. */
  end(): void {
    const { recording } = this;
    this.recording = undefined;
    recording?.end();
  }
}
