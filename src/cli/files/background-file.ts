import { fstatSync } from 'node:fs';
import { closeOwn, isInherited } from './streams.ts';
import { startWriter, type Writer } from './start-writer.ts';
import { PIPE_CLOSED_CODE } from '../terminal/signal-codes.ts';
import { stopQuietly, unlessStopped } from '../terminal/way-out.ts';

/** How much may wait for a stalled pipe or a slow disk. */
export const MAX_BACKLOG_BYTES = 64 * 2 ** 20;

/** How long a stop waits for the backlog, ms. */
const PATIENCE_MS = 2000;

/** A file that the thread which owns a motor can write to, since another process does the waiting. */
export class BackgroundFile {
  private readonly writer: Writer;
  private readonly isPlainFile: boolean;
  private readonly ended: Promise<true>;
  private failed = false;
  private closing = false;

  /**
   * @param descriptor It is closed from here on, unless the command was started with it.
   * @param onProblem Hears, once, why the file ends early.
   * @param rename Done at the end, even if this process is killed.
   */
  constructor(
    descriptor: number,
    private readonly onProblem: (problem: string) => void,
    rename: readonly [] | readonly [draft: string, target: string] = [],
  ) {
    this.isPlainFile = fstatSync(descriptor).isFile();
    this.writer = startWriter(['file', ...rename], ['pipe', descriptor, 'pipe']);
    closeOwn(descriptor);
    let problem = '';
    this.writer.child.stderr?.on('data', (text) => (problem += String(text)));
    this.ended = this.writer.ended.then((wroteAll) => {
      if (this.writer.child.exitCode === PIPE_CLOSED_CODE && isInherited(descriptor)) {
        this.failed = true;
        if (!this.closing) stopQuietly();
      } else if (!wroteAll) this.fail(problem || 'the process that writes it has ended');
      return true;
    });
  }

  /** It keeps `bytes` until they are written. */
  write(bytes: Uint8Array): void {
    const { input } = this.writer;
    if (this.failed) return;
    if (input.writableLength + bytes.length <= MAX_BACKLOG_BYTES) input.write(bytes);
    else this.fail(`it has fallen ${MAX_BACKLOG_BYTES / 2 ** 20} MB behind`);
  }

  /** Waits until all is written, unless the command is stopped. */
  async close(): Promise<void> {
    this.closing = true;
    this.writer.input.end();
    if (await unlessStopped(this.ended, PATIENCE_MS)) return;
    this.fail('it was still behind at the stop');
    // A slow disk will take what the writer has been handed. A pipe may never do so.
    if (!this.isPlainFile) this.writer.child.kill('SIGKILL');
  }

  private fail(problem: string): void {
    if (!this.failed) this.onProblem(problem);
    this.failed = true;
  }
}
