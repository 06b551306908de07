/** What `run --record` adds to a tick, in the CPU time of every thread and of the writer's process. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { RecordingFile } from '../src/cli/files/recording-file.ts';
import { openSimulation, type Simulation } from '../src/runtime/simulation.ts';
import { loadScene } from '../src/scenes/index.ts';
import { report } from './report.ts';
import { openStack, runTicks, THIRTY_BLOCKS } from './stack-engine.ts';

const TARGET_PERCENT = 20;

/** One chunk of the file. */
const TICKS_A_ROUND = 500;
const WARM_UP_ROUNDS = 60;
const GAME_ROUNDS = 120;
const REAL_TIME_ROUNDS = 16;

/** The writer is done with a round in this long, ms. */
const CATCH_UP_MS = 8;

interface Workload {
  readonly name: string;
  readonly scene: string;
  readonly open: () => Promise<Simulation>;
  readonly realTime?: boolean;
  /** The rest are shown without a target. Their ticks are cheaper, and their recordings are not. */
  readonly hasTarget?: boolean;
}

const thirtyBlocks = async (): Promise<Simulation> => (await openStack(THIRTY_BLOCKS))[0];

async function openGame(name: string): Promise<Simulation> {
  const simulation = await openSimulation({ scene: await loadScene(name) });
  simulation.arm();
  return simulation;
}

const WORKLOADS: Workload[] = [
  { name: 'with 30 blocks', scene: 'stack', open: thirtyBlocks, hasTarget: true },
  { name: 'of a game of stack', scene: 'stack', open: () => openGame('stack') },
  { name: 'of a game of race', scene: 'race', open: () => openGame('race') },
  { name: 'with 30 blocks, in real time', scene: 'stack', open: thirtyBlocks, realTime: true },
];

/** Only Linux tells the CPU time of another process. */
const HAS_PROCESS_TIMES = existsSync('/proc/self/schedstat');

/** The file of each thread of the processes that this one has started. It begins with its ns. */
function childThreads(): string[] {
  const listed = spawnSync('pgrep', ['-P', String(process.pid)], { encoding: 'utf8' }).stdout;
  return (listed.match(/\d+/g) ?? []).flatMap((child) =>
    readdirSync(`/proc/${child}/task`).map((task) => `/proc/${child}/task/${task}/schedstat`),
  );
}

function microsecondsOf(threads: readonly string[]): number {
  return threads.reduce((sum, file) => sum + parseInt(readFileSync(file, 'utf8')) / 1000, 0);
}

/** The CPU time of one round, until the writer has caught up, µs. */
async function round(simulation: Simulation, paced: boolean): Promise<number> {
  const before = process.cpuUsage();
  if (paced) await pace(simulation);
  else runTicks(simulation, TICKS_A_ROUND);
  await sleep(CATCH_UP_MS);
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

function pace(simulation: Simulation): Promise<void> {
  const end = simulation.engine.ticks + TICKS_A_ROUND;
  const pacer = simulation.start();
  return new Promise((resolve) => {
    const forget = simulation.listen(() => {
      if (simulation.engine.ticks < end) return;
      pacer.stop();
      forget();
      resolve();
    });
  });
}

async function measure(workload: Workload, file: string): Promise<void> {
  const { scene, open, realTime = false } = workload;
  // Twins, so that each round compares the same ticks of the same world.
  const twins = [await open(), await open()];
  const recording = await RecordingFile.open(file, scene, twins[1], realTime);
  for (let done = 0; done < WARM_UP_ROUNDS; done++) {
    for (const twin of twins) await round(twin, false);
  }
  for (const twin of twins) twin.restart(1);
  const rounds = realTime ? REAL_TIME_ROUNDS : GAME_ROUNDS;
  const writers = realTime ? childThreads() : [];
  const totals = [0, -microsecondsOf(writers)];
  for (let done = 0; done < rounds; done++) {
    for (const [at, twin] of twins.entries()) totals[at] += await round(twin, realTime);
  }
  totals[1] += microsecondsOf(writers);
  await recording.close();
  if (recording.problem !== undefined) throw new Error(recording.problem);
  for (const twin of twins) await twin.close();

  const [bare, recorded] = totals.map((total) => total / rounds / TICKS_A_ROUND);
  const name = `what recording adds to a tick ${workload.name}, all threads counted`;
  const value = 100 * (recorded / bare - 1);
  const detail = `${(recorded - bare).toFixed(1)} µs on ${bare.toFixed(1)}`;
  if (workload.hasTarget) report({ name, value, unit: '%', atMost: TARGET_PERCENT, detail });
  else console.log(`      ${name}: ${value.toFixed(1)} % (${detail})`);
}

const folder = mkdtempSync(join(tmpdir(), 'tactum-bench-'));
try {
  for (const [at, workload] of WORKLOADS.entries()) {
    if (workload.realTime && !HAS_PROCESS_TIMES) continue;
    await measure(workload, join(folder, `${at}.mcap`));
  }
} finally {
  rmSync(folder, { recursive: true });
}
