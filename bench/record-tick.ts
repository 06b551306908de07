/** What `run --record` adds to a tick with 30 blocks. */
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { RecordingFile } from '../src/cli/files/recording-file.ts';
import { report } from './report.ts';
import { openStack, runTicks, THIRTY_BLOCKS } from './stack-engine.ts';

const WARM_UP_ROUNDS = 100;
const ROUNDS = 201;

/** Two batches, and five pictures. */
const TICKS_A_ROUND = 200;

/** Linux's count of this thread's CPU time, ns. Other programs on the machine do not add to it. */
const THREAD_TIME = '/proc/thread-self/schedstat';
const threadMicroseconds = existsSync(THREAD_TIME)
  ? () => parseInt(readFileSync(THREAD_TIME, 'utf8')) / 1000
  : undefined;

/** µs a tick: on this thread, and on all until the writer has caught up. */
async function cost(work: () => void): Promise<{ here: number; everywhere: number }> {
  const [before, threadBefore = 0] = [process.cpuUsage(), threadMicroseconds?.()];
  const startMs = performance.now();
  work();
  const byClock = 1000 * (performance.now() - startMs);
  await sleep(10);
  const here = threadMicroseconds ? threadMicroseconds() - threadBefore : byClock;
  const { user, system } = process.cpuUsage(before);
  return { here: here / TICKS_A_ROUND, everywhere: (user + system) / TICKS_A_ROUND };
}

const folder = mkdtempSync(join(tmpdir(), 'tactum-bench-'));
try {
  // Twins, so that each round compares the same ticks of the same world.
  const [plain] = await openStack(THIRTY_BLOCKS);
  const [recorded, pile] = await openStack(THIRTY_BLOCKS);
  const file = join(folder, 'run.mcap');
  const recording = await RecordingFile.open(file, 'stack', recorded, false);
  const rounds: Record<'bare' | 'ratio' | 'allThreads', number>[] = [];
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    const bare = await cost(() => runTicks(plain, TICKS_A_ROUND));
    const { here, everywhere } = await cost(() => runTicks(recorded, TICKS_A_ROUND));
    const allThreads = everywhere - bare.everywhere;
    if (round >= 0) rounds.push({ bare: bare.here, ratio: here / bare.here, allThreads });
  }
  await recording.close();
  if (pile.count !== 30 || recording.problem) throw new Error('the run did not go as planned');

  const median = (field: keyof (typeof rounds)[number]): number =>
    rounds.map((round) => round[field]).sort((a, b) => a - b)[ROUNDS >> 1];
  report({
    name: "what recording adds to a tick with 30 blocks, on the engine's thread",
    value: 100 * (median('ratio') - 1),
    unit: '%',
    below: 15,
    detail:
      `of ${median('bare').toFixed(1)} µs; with the writer's thread it adds ` +
      `${median('allThreads').toFixed(1)} µs of CPU time; ` +
      `${Math.round(statSync(file).size / recorded.engine.ticks)} bytes a tick`,
  });
} finally {
  rmSync(folder, { recursive: true });
}
