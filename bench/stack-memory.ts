/** Whether memory stays flat while `tactum run` plays an endless game for 10 simulated minutes. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { run } from '../src/cli/commands/run.ts';
import { liveMegabytes } from './live-memory.ts';
import { report } from './report.ts';

const MINUTES = 10;

/** A leak of two bytes a tick would exceed this, MB. */
const FLAT_MB = 1;

async function measure(name: string, csv?: string): Promise<void> {
  let running = true;
  // Blocks fall faster than they can be caught, so that bodies are made and destroyed throughout.
  const set = ['lives=0', 'dropInterval=1'];
  const flags = { seconds: String(60 * MINUTES), seed: '1', set, csv, json: true };
  const done = run('stack', flags).finally(() => (running = false));
  const samples: number[] = [];
  // The run gives the event loop one turn in each simulated second.
  for (let turn = 1; running; turn++) {
    await nextTurn();
    if (running && turn % 30 === 0) samples.push(liveMegabytes());
  }
  if ((await done) !== 0 || samples.length < 2 * MINUTES - 1)
    throw new Error('the run ended early');
  // Loading takes turns too, so the minutes are counted back from the end.
  samples.splice(0, samples.length - (2 * MINUTES - 1));
  const [first] = samples;
  report({
    name: `growth of memory over ${MINUTES} minutes, after the first${name}`,
    value: Math.max(...samples) - first,
    unit: 'MB',
    below: FLAT_MB,
    detail: `from ${first.toFixed(1)} MB`,
  });
}

const folder = mkdtempSync(join(tmpdir(), 'tactum-bench-'));
try {
  await measure('');
  await measure(', with --csv', join(folder, 'run.csv'));
} finally {
  rmSync(folder, { recursive: true });
}
