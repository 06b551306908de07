/** Whether memory stays flat while an hour of a scene is recorded, and then replayed. */
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { replay } from '../src/cli/commands/replay.ts';
import { run } from '../src/cli/commands/run.ts';
import { liveMegabytes } from './live-memory.ts';
import { report } from './report.ts';

const SECONDS = 3600;
const SAMPLE_EVERY_MS = 1000;

/** A leak of a byte a tick would take 3.4 MB. */
const FLAT_HEAP_MB = 1;

/** The whole process holds the writer's thread too, with the file's index and its garbage. */
const FLAT_PROCESS_MB = 20;

async function measure(name: string, work: () => Promise<number>): Promise<void> {
  const [heap, whole]: number[][] = [[], []];
  const timer = setInterval(() => {
    heap.push(liveMegabytes());
    whole.push(process.memoryUsage.rss() / 2 ** 20);
  }, SAMPLE_EVERY_MS);
  const code = await work().finally(() => clearInterval(timer));
  if (code !== 0 || heap.length < 8) throw new Error(`${name} failed, or ended early`);
  reportGrowth(`the heap over an hour of ${name}`, heap, FLAT_HEAP_MB);
  reportGrowth(`the process over an hour of ${name}`, whole, FLAT_PROCESS_MB);
}

/** What is in hand varies, so this compares the least of the second quarter and of the last. */
function reportGrowth(name: string, samples: number[], below: number): void {
  const quarter = samples.length >> 2;
  const early = Math.min(...samples.slice(quarter, 2 * quarter));
  const value = Math.min(...samples.slice(-quarter)) - early;
  report({
    name: `growth of ${name}`,
    value,
    unit: 'MB',
    below,
    detail: `from ${early.toFixed(1)} MB`,
  });
}

const SCENES = {
  spring: [],
  // Blocks fall faster than they can be caught, so that bodies come and go throughout.
  stack: ['lives=0', 'dropInterval=1'],
};

const folder = mkdtempSync(join(tmpdir(), 'tactum-bench-'));
try {
  const record = join(folder, 'run.mcap');
  for (const [scene, set] of Object.entries(SCENES)) {
    const flags = { seconds: String(SECONDS), seed: '1', set, record, json: true };
    await measure(`recording ${scene}`, () => run(scene, flags));
    console.log(`The file has ${Math.round(statSync(record).size / 2 ** 20)} MB.`);
    await measure(`replaying ${scene}`, () => replay(record, { json: true }));
  }
} finally {
  rmSync(folder, { recursive: true });
}
