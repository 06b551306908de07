import type { PackedBatch } from '../../runtime/server/run-stream.ts';
import type { RunInfo } from '../../recording/format.ts';
import { readUserSceneName } from '../shell/scene-names.ts';
import { append, newEntry, type Entry } from './recording-library.ts';
import type { WriterJob, WriterNews } from './recording-worker.ts';

/** Starts the thread that writes recordings. It resolves when one can begin at once. */
export async function startWriterThread(): Promise<Worker> {
  const thread = new Worker(new URL('./recording-worker.ts', import.meta.url), {
    type: 'module',
    name: 'recording',
  });
  const { problem } = await new Promise<WriterNews>((resolve) => {
    thread.onmessage = ({ data }: MessageEvent<WriterNews>) => resolve(data);
    thread.onerror = () => resolve({ problem: 'its script could not be fetched' });
  });
  if (problem === undefined) return thread;
  thread.terminate();
  throw new Error(problem);
}

/** One recording or clip, on its way into the browser's storage. */
export class RecordingInProgress {
  ticks = 0;

  private entry: Entry;
  private readonly port: MessagePort;
  /** One for each job that is not yet answered. */
  private readonly waiting: (() => void)[] = [];
  private storing = Promise.resolve();

  /** `refused` hears why the writer or the storage took no more. What storage refuses is held. */
  constructor(
    thread: Worker,
    run: RunInfo,
    startedAt: Date,
    private readonly refused: (problem: string) => void,
  ) {
    const local = new Date(startedAt.getTime() - 60_000 * startedAt.getTimezoneOffset());
    const stamp = local.toISOString().slice(0, 19).replace('T', '_').replaceAll(':', '-');
    const name = readUserSceneName(run.scene)?.name ?? run.scene;
    this.entry = newEntry(`${name}_${stamp}${run.clip ? '_clip' : ''}.mcap`);
    const { port1, port2 } = new MessageChannel();
    thread.postMessage('open', [port2]);
    this.port = port1;
    port1.onmessage = ({ data: { part, problem } }: MessageEvent<WriterNews>) => {
      if (part) this.store(part);
      if (problem !== undefined) refused(problem);
      this.waiting.shift()?.();
    };
    void this.ask({ run: { ...run, startedAt: startedAt.toISOString() } });
  }

  /** It resolves when the batch is encoded. The next one need not wait for that. */
  add(batch: PackedBatch): Promise<void> {
    this.ticks += batch.ticks;
    return this.ask({ batch });
  }

  async end(): Promise<Entry> {
    await this.ask({ end: true });
    this.port.close();
    await this.storing;
    return this.entry;
  }

  private ask(job: WriterJob): Promise<void> {
    this.port.postMessage(job);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private store(part: Blob): void {
    const entry = (this.entry = { ...this.entry, bytes: this.entry.bytes + part.size });
    this.storing = this.storing.then(async () => {
      const problem = await append(entry, part);
      if (problem !== undefined) this.refused(problem);
    });
  }
}
