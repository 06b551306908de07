import { SentFiles } from './sent-files.ts';
import type { Codec } from './codecs.ts';
import { CHUNK_TICKS, rowWidth, STATUS_FIELDS } from './format.ts';
import type { Batch, RunInfo, Topic } from './format.ts';
import { McapFile, type ByteSink } from './mcap-file.ts';
import { RowEncoder } from './row-encoder.ts';
import { schemasOf } from './schemas.ts';
import { StepPacker } from './step-table.ts';

/** A chunk with large pictures ends early. */
const CHUNK_BYTES = 2 ** 22;

/** A text that may be larger than this gets an array of its own. A letter takes up to 3 bytes. */
const TEXT_BYTES = 2 ** 16;

const utf8 = new TextEncoder();

/** Turns batches into an MCAP file as they come. The first batch's first tick is time zero. */
export class RecordingWriter {
  private readonly file: McapFile;
  private readonly signals: RowEncoder;
  private readonly status = new RowEncoder(STATUS_FIELDS);
  private readonly steps: StepPacker;
  private readonly sentFiles: SentFiles;
  private readonly text = new Uint8Array(TEXT_BYTES);
  private origin: number | undefined;
  private ticksInChunk = 0;

  /** `program` is Tactum's version. */
  constructor(
    private readonly run: RunInfo,
    program: string,
    sink: ByteSink,
    zstd: Codec,
  ) {
    this.file = new McapFile(schemasOf(run), program, sink, zstd);
    this.steps = new StepPacker(run);
    this.signals = new RowEncoder(run.columns.map(({ name }) => name));
    this.sentFiles = new SentFiles(run.params);
    this.addText('/run', 0, JSON.stringify(run));
    this.file.endChunk();
  }

  add(batch: Batch): void {
    const origin = (this.origin ??= batch.firstTick);
    const firstTick = batch.firstTick - origin;
    for (const event of batch.events) {
      const { tick, ...happening } = this.sentFiles.strip(event);
      this.addText('/events', tick - origin, JSON.stringify(happening));
    }
    this.addRows(batch, firstTick);
    for (const { tick, json } of batch.snapshots) {
      this.addText('/snapshots', tick - origin, `{"snapshot":${json}}`);
    }
    for (const { tick, sound } of batch.sounds ?? []) {
      this.addText('/sounds', tick - origin, JSON.stringify(sound));
    }
    for (const { tick, json } of batch.results ?? []) this.addText('/results', tick - origin, json);
    if (batch.steps.length > 0 && !this.run.clip) {
      this.addText('/steps', firstTick, JSON.stringify(this.steps.pack(batch, origin)));
    }
    this.ticksInChunk += batch.ticks;
    if (this.file.chunkBytes >= CHUNK_BYTES) this.file.endChunk();
    if (this.ticksInChunk < CHUNK_TICKS) return;
    this.file.endChunk();
    this.ticksInChunk = 0;
    this.signals.tighten();
    this.status.tighten();
  }

  /** Writes the index. A file without one still opens, as truncated. */
  end(): void {
    this.file.end();
  }

  private addRows({ rows, ticks }: Batch, firstTick: number): void {
    const { file } = this;
    const width = rowWidth(this.run);
    for (let row = 0; row < ticks; row++) {
      const statusAt = (row + 1) * width - STATUS_FIELDS.length;
      let changed = row === 0;
      for (let at = statusAt; !changed && at < statusAt + STATUS_FIELDS.length; at++) {
        changed = rows[at] !== rows[at - width];
      }
      if (changed) file.add('/status', firstTick + row, this.status.encode(rows, statusAt));
      file.add('/signals', firstTick + row, this.signals.encode(rows, row * width));
    }
  }

  private addText(topic: Topic, tick: number, json: string): void {
    const { text } = this;
    const fits = 3 * json.length <= text.length;
    const bytes = fits ? text.subarray(0, utf8.encodeInto(json, text).written) : utf8.encode(json);
    this.file.add(topic, tick, bytes);
  }
}
