import { unpackBatch, type PackedBatch } from '../../runtime/server/run-stream.ts';
import { loadCodec, type Codec } from '../../recording/codecs.ts';
import type { RunInfo } from '../../recording/format.ts';
import { RecordingWriter } from '../../recording/writer.ts';
import { readUserSceneName } from '../shell/scene-names.ts';
import { append, newEntry, type Entry } from './recording-library.ts';
import { VERSION } from '../../core/version.ts';

export type Begin = (
  run: RunInfo,
  startedAt: Date,
  refused: (problem: string) => void,
) => RecordingInProgress;

/** Fetches what a recording needs, so that it can then begin at once. */
export async function prepare(): Promise<Begin> {
  const zstd = await loadCodec('zstd');
  return (...how) => new RecordingInProgress(zstd, ...how);
}

/** One recording or clip, on its way into the browser's storage. */
export class RecordingInProgress {
  ticks = 0;

  private entry: Entry;
  private readonly writer: RecordingWriter;
  private written: Uint8Array<ArrayBuffer>[] = [];
  private storing = Promise.resolve();

  /** `refused` hears why storage took no more. The rest is then held in memory. */
  constructor(
    zstd: Codec,
    run: RunInfo,
    startedAt: Date,
    private readonly refused: (problem: string) => void,
  ) {
    const local = new Date(startedAt.getTime() - 60_000 * startedAt.getTimezoneOffset());
    const stamp = local.toISOString().slice(0, 19).replace('T', '_').replaceAll(':', '-');
    const name = readUserSceneName(run.scene)?.name ?? run.scene;
    this.entry = newEntry(`${name}_${stamp}${run.clip ? '_clip' : ''}.mcap`);
    this.writer = new RecordingWriter(
      { ...run, startedAt: startedAt.toISOString() },
      VERSION,
      (bytes) => this.written.push(bytes.slice()),
      zstd,
    );
  }

  add(batch: PackedBatch): void {
    this.ticks += batch.ticks;
    this.writer.add(unpackBatch(batch));
    this.store();
  }

  async end(): Promise<Entry> {
    this.writer.end();
    this.store();
    await this.storing;
    return this.entry;
  }

  private store(): void {
    if (this.written.length === 0) return;
    const part = new Blob(this.written);
    this.written = [];
    const entry = (this.entry = { ...this.entry, bytes: this.entry.bytes + part.size });
    this.storing = this.storing.then(async () => {
      const problem = await append(entry, part);
      if (problem !== undefined) this.refused(problem);
    });
  }
}
