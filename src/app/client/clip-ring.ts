import { TICKS_PER_SECOND } from '../../core/time.ts';
import type { PackedBatch } from '../../runtime/server/run-stream.ts';
import { SentFiles } from '../../recording/sent-files.ts';
import type { RunInfo } from '../../recording/format.ts';
import { afterEvent } from '../../recording/run-info.ts';

export const CLIP_SECONDS = 30;

/** The last half minute of a run, as it came from the host. */
export class ClipRing {
  readonly batches: PackedBatch[] = [];
  /** The set-up before the oldest batch, and after the newest. */
  first: RunInfo;
  last: RunInfo;
  ticks = 0;

  private readonly sentFiles: SentFiles;

  constructor(run: RunInfo) {
    this.first = this.last = run;
    this.sentFiles = new SentFiles(run.params);
  }

  /** Returns the batch with the data of its files put back. */
  add(sent: PackedBatch): PackedBatch {
    const { batches } = this;
    const batch = { ...sent, events: sent.events.map((event) => this.sentFiles.restore(event)) };
    batches.push(batch);
    this.ticks += batch.ticks;
    this.last = batch.events.reduce(afterEvent, this.last);
    while (this.ticks - batches[0].ticks >= CLIP_SECONDS * TICKS_PER_SECOND) {
      const [oldest] = batches.splice(0, 1);
      this.ticks -= oldest.ticks;
      this.first = oldest.events.reduce(afterEvent, this.first);
    }
    return batch;
  }
}
