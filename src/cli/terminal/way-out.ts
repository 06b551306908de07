/** How every command that holds real devices ends: zero force first, then its files, then exit. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { messageOf } from '../../core/errors.ts';
import { cancelled } from '../../devices/setup/setup-error.ts';
import { finishOutput, printError, writeInBackground } from './output.ts';
import { SIGNAL_CODES, STOP_CODES } from './signal-codes.ts';

/** How long each step of the way out may take, ms. */
const PATIENCE_MS = { command: 3000, devices: 2000, output: 1000, threads: 1000 };

const CRASH_CODE = 1;

const stopKey = new AbortController();
const threads = new Set<Worker>();
let closeDevices: (() => Promise<void>) | undefined;
let stoppedWith: number | undefined;

/** Aborts when a signal or a crash stops a command that holds devices. */
export const stopSignal = stopKey.signal;
export const stopped = new Promise((resolve) => stopSignal.addEventListener('abort', resolve));

/** The exit code, once the command has been stopped. */
export function stopCode(): number | undefined {
  return stoppedWith;
}

/** Waits for `work`, but after a stop for no longer than `patienceMs`. Undefined if it gave up. */
export function unlessStopped<Result>(
  work: Promise<Result>,
  patienceMs: number,
): Promise<Result | undefined> {
  const settled = new AbortController();
  const { signal } = settled;
  const patience = stopped.then(() => sleep(patienceMs, undefined, { signal }));
  // A timer that was left running would keep the process alive.
  return Promise.race([work, patience]).finally(() => settled.abort());
}

/**
 * Call it once, before a device is opened. From then on no output blocks this thread, and every
 * signal and uncaught error ends the force before it ends the process.
 *
 * @param close Ends every force, and frees the devices.
 * @param recover For a server. It ends every force after an uncaught error, and the command goes on.
 */
export function holdDevices(close: () => Promise<void>, recover?: () => void): void {
  let closing: Promise<void> | undefined;
  closeDevices = () => (closing ??= close().catch((thrown) => printError(messageOf(thrown))));
  writeInBackground();
  // The listeners stay, so that a second Ctrl+C cannot kill the process before the zero has left.
  for (const [signal, code] of Object.entries(STOP_CODES)) {
    // The usual signals are how a server is meant to end.
    const exitCode = recover && signal in SIGNAL_CODES ? 0 : code;
    const key = signal === 'SIGINT' ? 'Ctrl+C' : signal;
    process.on(signal, () => stop(exitCode, `Stopped by ${key}`));
  }
  const crash = (thrown: unknown): void => {
    const why = `Unexpected error: ${messageOf(thrown).replace(/\.$/, '')}`;
    if (recover && !stopSignal.aborted) {
      recover();
      printError(`${why}. The force is off.`);
    } else stop(CRASH_CODE, why);
  };
  process.on('uncaughtException', crash).on('unhandledRejection', crash);
  process.on('worker', (thread) => threads.add(thread.once('exit', () => threads.delete(thread))));
  // For a `process.exit` in a user's code. It is too late for a port whose writes are asynchronous.
  process.on('exit', () => void closeDevices?.());
}

/** For a reader such as `head` that has had enough. The force ends, and it is no error. */
export function stopQuietly(): void {
  stop(0);
}

function stop(code: number, why?: string): void {
  if (stoppedWith !== undefined) return;
  stoppedWith = code;
  stopKey.abort(cancelled());
  void closeDevices?.();
  if (why !== undefined) printError(`${why}. The force is off.`);
}

/** Sets the command's exit code. If it held devices, this also ends the process. */
export async function exitAfter(command: Promise<number>): Promise<void> {
  process.exitCode = await unlessStopped(command, PATIENCE_MS.command);
  if (!closeDevices) return;
  await Promise.race([closeDevices(), sleep(PATIENCE_MS.devices)]);
  const threadsEnded = Promise.all([...threads].map((thread) => thread.terminate()));
  if (!(await unlessStopped(finishOutput(), PATIENCE_MS.output))) process.exitCode ||= CRASH_CODE;
  if (!(await unlessStopped(threadsEnded, PATIENCE_MS.threads))) {
    // `process.exit` would wait for a thread that is stuck in a system call. A signal does not.
    const [signal] = Object.entries(SIGNAL_CODES).find(([, code]) => code === stoppedWith) ?? [];
    process.emit('exit', stoppedWith ?? CRASH_CODE);
    if (signal) process.removeAllListeners(signal);
    process.kill(process.pid, signal ?? 'SIGKILL');
  }
  process.exit(stoppedWith ?? process.exitCode);
}
