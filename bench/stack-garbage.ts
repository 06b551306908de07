/** How much a tick leaves for the garbage collector. */
import { bytesAllocatedBy } from './garbage.ts';
import { report } from './report.ts';
import { openStack, runTicks, THIRTY_BLOCKS } from './stack-engine.ts';

const WARM_UP_TICKS = 60_000;
const TICKS = 60_000;

const CASES = { 'with 30 blocks': THIRTY_BLOCKS, 'in a game': { lives: 0 } };
for (const [name, overrides] of Object.entries(CASES)) {
  const [simulation] = await openStack(overrides);
  runTicks(simulation, WARM_UP_TICKS);
  const value = bytesAllocatedBy(() => runTicks(simulation, TICKS)) / TICKS;
  report({ name: `garbage a tick ${name}`, value, unit: 'bytes', below: 200 });
  await simulation.close();
}
