/**
 * One answer's own process, so that running out of memory ends nothing else. The answer gets a
 * thread, which leaves this one free to watch its limits.
 */
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../core/errors.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import { finding } from '../../analysis/grading/findings.ts';

export interface CheckJob {
  readonly lab: string;
  readonly file: string;
  readonly settings: ParamOverrides;
  /** Of processor time, so that a busy computer fails nobody. */
  readonly seconds: number;
}

const MAX_MEMORY_MB = 512;
const WATCH_MS = 25;

const job = JSON.parse(process.argv[2]) as CheckJob;

/** The parent takes the first report, and ends this process. */
function fail(reason: string): void {
  process.send?.([finding('does-not-run', reason)]);
}

// An endless answer must not outlive the command, and `exit` would wait for its thread.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));

new Worker(new URL('./check-thread.js', import.meta.url), { workerData: job })
  .on('message', (findings: object) => process.send?.(findings))
  .on('error', (error) => fail(messageOf(error)))
  .on('exit', () => fail('it ended the program, or waits for something that never comes.'));

setInterval(() => {
  if (process.memoryUsage.rss() > MAX_MEMORY_MB * 2 ** 20) {
    fail(`it took more than ${MAX_MEMORY_MB} MB of memory.`);
  } else if (process.cpuUsage().user > job.seconds * 1e6) {
    fail(`it had not finished after ${job.seconds} s. Look for a loop that never ends.`);
  }
}, WATCH_MS);
