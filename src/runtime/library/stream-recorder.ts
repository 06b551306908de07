import { InputError } from '../../core/errors.ts';
import { VERSION } from '../../core/version.ts';
import type { RunInfo } from '../../recording/format.ts';
import { afterEvent } from '../../recording/run-info.ts';
import { SentFiles } from '../../recording/sent-files.ts';
import { RecordingWriter } from '../../recording/writer.ts';
import { unpackBatch, type RunStreamMessage } from '../server/run-stream.ts';

export type WriteBytes = (bytes: Uint8Array<ArrayBuffer>) => void;

interface Recording {
  readonly write: WriteBytes;
  readonly done: () => void;
  writer?: RecordingWriter;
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
    const written = new Promise<void>((done) => (this.recording = { write, done }));
    const { recording } = this;
    this.ask(seed);
    return () => {
      if (this.recording === recording) this.ask();
      return written;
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
      recording?.writer?.add(unpackBatch({ ...message.batch, events }));
    } else if (recording && run) {
      const startedAt = this.realTime ? new Date().toISOString() : undefined;
      const info = { ...run, seed: message.seed, startedAt };
      recording.writer = new RecordingWriter(info, VERSION, (bytes) =>
        recording.write(bytes.slice()),
      );
    }
  }

  /** Finishes the file with what has come so far. */
  end(): void {
    const { recording } = this;
    this.recording = undefined;
    try {
      recording?.writer?.end();
    } finally {
      recording?.done();
    }
  }
}
