/** Encodes and compresses the page's recordings. On the page's own thread that would cost frames. */
import { messageOf } from '../../core/errors.ts';
import { VERSION } from '../../core/version.ts';
import { loadCodec } from '../../recording/codecs.ts';
import type { RunInfo } from '../../recording/format.ts';
import { RecordingWriter } from '../../recording/writer.ts';
import { unpackBatch, type PackedBatch } from '../../runtime/server/run-stream.ts';

/** Each recording sends the worker a port, and then these through it. */
export type WriterJob =
  | { readonly run: RunInfo }
  | { readonly batch: PackedBatch }
  | { readonly end: true };

/** The answer to each job. The worker sends one of its own when it is ready, or cannot be. */
export interface WriterNews {
  /** The next bytes of the file, if there are any. */
  readonly part?: Blob;
  readonly problem?: string;
}

async function serve(port: MessagePort): Promise<void> {
  const zstd = await loadCodec('zstd');
  const written: Uint8Array<ArrayBuffer>[] = [];
  let writer: RecordingWriter | undefined;
  port.onmessage = ({ data: job }: MessageEvent<WriterJob>) => {
    let problem: string | undefined;
    try {
      if ('run' in job) {
        writer = new RecordingWriter(
          job.run,
          VERSION,
          (bytes) => written.push(bytes.slice()),
          zstd,
        );
      } else if ('batch' in job) writer?.add(unpackBatch(job.batch));
      else writer?.end();
    } catch (thrown) {
      // Nothing more is written, so the file reads as truncated there.
      [writer, problem] = [undefined, messageOf(thrown)];
    }
    const part = written.length > 0 ? new Blob(written.splice(0)) : undefined;
    port.postMessage({ part, problem } satisfies WriterNews);
  };
}

addEventListener('message', ({ ports }) => void serve(ports[0]));

try {
  await loadCodec('zstd');
  postMessage({} satisfies WriterNews);
} catch (thrown) {
  postMessage({ problem: messageOf(thrown) } satisfies WriterNews);
}
