import { spawn, type ChildProcess, type StdioOptions } from 'node:child_process';
import type { Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import type { WriterJob } from './writer-process.ts';

/** Built, and so also found from the source. */
const PROGRAM = fileURLToPath(
  new URL('../../../dist/cli/files/writer-process.js', import.meta.url),
);

export interface Writer {
  readonly child: ChildProcess;
  /** A write to it never blocks, and does not use the thread pool that serial ports need. */
  readonly input: Writable;
  /** Resolves when the process has ended, with whether it wrote everything. */
  readonly ended: Promise<boolean>;
}

/** Starting a process takes some milliseconds, so do it while the force is off. */
export function startWriter(job: WriterJob, stdio: StdioOptions): Writer {
  const child = spawn(process.execPath, [PROGRAM, ...job], {
    stdio,
    // Detached, it is out of reach of Ctrl+C while it starts. On Windows it would lose the console.
    detached: process.platform !== 'win32',
    // What the user preloads into Tactum is not meant for this process.
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  const ended = new Promise<boolean>((resolve) => {
    child.on('error', () => resolve(false)).on('close', (code) => resolve(code === 0));
  });
  // `ended` tells of a failure.
  const input = (child.stdin as Writable).on('error', () => undefined);
  return { child, input, ended };
}
