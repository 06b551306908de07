/** What a whole tick costs, beside Box2D's step alone on the same world. */
import { TICK_S } from '../src/core/time.ts';
import { median } from '../src/core/statistics.ts';
import { POSITION_ITERATIONS, VELOCITY_ITERATIONS } from '../src/world2d/solver.ts';
import { report } from './report.ts';
import { openStack, runTicks, THIRTY_BLOCKS } from './stack-engine.ts';

const WARM_UP_TICKS = 20_000;
const ROUNDS = 41;
const TICKS_A_ROUND = 1000;

/** CPU time, so that other programs on the machine count for little. */
function microsecondsEach(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / TICKS_A_ROUND;
}

const [simulation, pile] = await openStack(THIRTY_BLOCKS);
const { world, platform } = pile;
const { native } = world['space'];
runTicks(simulation, WARM_UP_TICKS);

const rounds = Array.from({ length: ROUNDS }, () => {
  const whole = microsecondsEach(() => runTicks(simulation, TICKS_A_ROUND));
  // Nothing steers the platform in the bare steps, so it is held still.
  platform.setVelocity({ vx: 0, spin: 0 });
  const bare = microsecondsEach(() => {
    for (let step = 0; step < TICKS_A_ROUND; step++) {
      native.Step(TICK_S, VELOCITY_ITERATIONS, POSITION_ITERATIONS);
    }
  });
  return { whole, bare };
});
if (pile.count !== 30) throw new Error(`only ${pile.count} blocks are still carried`);

const [whole, bare] = [rounds.map((round) => round.whole), rounds.map((round) => round.bare)];
report({
  name: "a whole tick with 30 blocks, over bare Box2D's step",
  value: median(rounds.map((round) => round.whole / round.bare)),
  unit: 'times',
  atMost: 1.5,
  detail: `${median(whole).toFixed(1)} µs and ${median(bare).toFixed(1)} µs`,
});
