import { fstatSync, writeSync } from 'node:fs';
import { fileProblem } from '../../io/node-files.ts';

const RETRY_MS = 1;
const neverWoken = new Int32Array(new SharedArrayBuffer(4));

/** Blocks until every byte is written, so it is not for a thread that owns a motor. */
export function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      // A pipe whose reader is behind says to try again.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(neverWoken, 0, 0, RETRY_MS);
    }
  }
}

/** A reader such as `head` has had enough. A socket that stands in for a pipe gives the second. */
export function isClosedPipe(error: unknown): boolean {
  return ['EPIPE', 'ECONNRESET'].includes((error as NodeJS.ErrnoException).code ?? '');
}

/** Makes a failed write to standard output one message and exit code 1. A closed pipe is no error. */
export function watchStandardStreams(): void {
  let failed = false;
  // There is nowhere left to tell of this one.
  process.stderr.on('error', () => undefined);
  process.stdout.on('error', (error) => {
    if (failed || isClosedPipe(error)) return;
    failed = true;
    process.stderr.write(`tactum: cannot write the results: ${fileProblem(error)}\n`);
  });
  process.on('exit', (code) => {
    if (failed && code === 0) process.exitCode = 1;
  });
  if (!fstatSync(1).isFile()) return;
  // Node's own stream drops the rest of a write in silence, if the disk fills up half-way through.
  process.stdout._write = (bytes: Uint8Array, _encoding, done) => {
    try {
      writeAll(1, bytes);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}
