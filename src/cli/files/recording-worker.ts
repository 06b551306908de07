/** The thread that encodes a recording and writes it, so that no tick waits for either. */
import { parentPort, workerData } from 'node:worker_threads';
import { loadCodec } from '../../recording/codecs.ts';
import type { Batch, RunInfo } from '../../recording/format.ts';
import { RecordingWriter } from '../../recording/writer.ts';
import { fileProblem } from '../../io/node-files.ts';
import { VERSION } from '../../core/version.ts';
import { isClosedPipe, writeAll } from './write-all.ts';

export interface RecordingJob {
  /** Without one, the bytes are sent back to be written. */
  readonly descriptor?: number;
  readonly run: RunInfo;
  /** Shared: how many batches are taken and not yet written. */
  readonly waiting: Int32Array;
}

/** The first comes when the file's start is written, or cannot be. */
export interface RecordingNews {
  readonly problem?: string;
  readonly isClosedPipe?: boolean;
  readonly bytes?: Uint8Array;
}

const { descriptor, run, waiting } = workerData as RecordingJob;
const tell = (news: RecordingNews): void => parentPort?.postMessage(news);
let writer: RecordingWriter | undefined;

/** After a failure nothing more is written, so the file reads as truncated there. */
function attempt(work: () => void): void {
  try {
    work();
  } catch (thrown) {
    writer = undefined;
    tell({ problem: fileProblem(thrown), isClosedPipe: isClosedPipe(thrown) });
  }
}

/** A copy goes back, since a view would take the whole of its buffer along. */
function write(bytes: Uint8Array): void {
  if (descriptor === undefined) tell({ bytes: new Uint8Array(bytes) });
  else writeAll(descriptor, bytes);
}

const zstd = await loadCodec('zstd');
attempt(() => {
  writer = new RecordingWriter(run, VERSION, write, zstd);
  tell({});
});

parentPort?.on('message', (batches: readonly Batch[] | 'end') => {
  if (batches === 'end') {
    attempt(() => writer?.end());
    return parentPort?.close();
  }
  attempt(() => batches.forEach((batch) => writer?.add(batch)));
  Atomics.sub(waiting, 0, batches.length);
  Atomics.notify(waiting, 0);
});
