/** How much a tick leaves for the garbage collector. */
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { report } from './report.ts';
import { openStack, runTicks, THIRTY_BLOCKS } from './stack-engine.ts';

const WARM_UP_TICKS = 60_000;
const TICKS = 60_000;

/** The heap's growth, and all that collections freed meanwhile. */
function bytesAllocatedBy(work: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  let bytes = getHeapStatistics().used_heap_size - before;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return bytes;
}

const CASES = { 'with 30 blocks': THIRTY_BLOCKS, 'in a game': { lives: 0 } };
for (const [name, overrides] of Object.entries(CASES)) {
  const [simulation] = await openStack(overrides);
  runTicks(simulation, WARM_UP_TICKS);
  const value = bytesAllocatedBy(() => runTicks(simulation, TICKS)) / TICKS;
  report({ name: `garbage a tick ${name}`, value, unit: 'bytes', below: 200 });
  await simulation.close();
}
