/**
 * What the ticks of whole default games cost, beside Box2D's steps alone in the same games.
 *
 * Each game is played once to note what Box2D is told. It is then played again, by turns with a
 * second world that is told only that: the platform's velocity, the step and its iterations, and
 * which blocks come and go. The two worlds must end the same to the bit.
 */
import { isDeepStrictEqual } from 'node:util';
import { resolveParams } from '../src/core/param-values.ts';
import { TICK_S, TICKS_PER_SECOND } from '../src/core/time.ts';
import { PARAMS } from '../src/scenes/stack/declarations.ts';
import { Pile } from '../src/scenes/stack/pile.ts';
import type { RigidBody } from '../src/world2d/body.ts';
import { POSITION_ITERATIONS, VELOCITY_ITERATIONS } from '../src/world2d/solver.ts';
import { report } from './report.ts';
import { openStack, runTicks } from './stack-engine.ts';

const SEEDS = [1, 2, 3];

/** Ticks in a row that differ only in the platform's velocity. Blocks come and go after the last. */
interface Stretch {
  readonly velocities: { vx: number; spin: number }[];
  readonly iterations: number;
  /** Indices of the world's bodies, from the highest down. */
  lost: number[];
  added: { x: number; y: number }[];
}

/** CPU time, so that other programs on the machine count for little. */
function microsecondsFor(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

/** Plays until the last life is lost. */
async function noteGame(seed: number): Promise<Stretch[]> {
  const [simulation, { world, platform }] = await openStack({}, seed);
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  while (!simulation.results().gameOver) {
    const before = [...world.bodies];
    runTicks(simulation, 1);
    const { iterations } = world['solver'];
    if (open?.iterations !== iterations || open.velocities.length === TICKS_PER_SECOND) {
      stretches.push((open = { velocities: [], iterations, lost: [], added: [] }));
    }
    open.velocities.push({ vx: platform.vx, spin: platform.spin });
    if (before.length === world.bodies.length && before.at(-1) === world.bodies.at(-1)) continue;
    open.lost = before.flatMap((body, at) => (world.bodies.includes(body) ? [] : at)).reverse();
    open.added = world.bodies
      .filter((body) => !before.includes(body))
      .map(({ x, y }) => ({ x, y }));
    open = undefined;
  }
  await simulation.close();
  return stretches;
}

function placesIn({ world }: Pile): number[][] {
  return (world.bodies as readonly RigidBody[]).map((body) => {
    body.read();
    return [body.x, body.y, body.angle];
  });
}

/** The times are in µs. The plain steps are those with the usual count of iterations. */
const total = { ticks: 0, whole: 0, bare: 0, plainSteps: 0, plain: 0 };

async function timeGame(seed: number, stretches: readonly Stretch[]): Promise<void> {
  const [simulation, pile] = await openStack({}, seed);
  // `openStack` has run the first tick, in which the platform is still empty.
  const twin = new Pile(resolveParams(PARAMS, {}), TICK_S, { x: 0, angle: 0 });
  twin.platform.place(pile.platform);
  const { world, platform } = twin;
  const { native } = world['space'];
  for (const { velocities, iterations, lost, added } of stretches) {
    const ticks = velocities.length;
    total.ticks += ticks;
    total.whole += microsecondsFor(() => runTicks(simulation, ticks));
    const bare = microsecondsFor(() => {
      for (let tick = 0; tick < ticks; tick++) {
        platform.setVelocity(velocities[tick]);
        native.Step(TICK_S, iterations, POSITION_ITERATIONS);
      }
    });
    // These go through Tactum's checks, so the bare side is not charged for them.
    for (const at of lost) world.remove(world.bodies[at]);
    for (const { x, y } of added) twin.addBlock(x, y, 0);
    total.bare += bare;
    if (iterations > VELOCITY_ITERATIONS) continue;
    total.plainSteps += ticks;
    total.plain += bare;
  }
  if (!isDeepStrictEqual(placesIn(twin), placesIn(pile))) throw new Error('the two worlds differ');
  world.dispose();
  await simulation.close();
}

const games: Stretch[][] = [];
for (const seed of SEEDS) games.push(await noteGame(seed));
for (const [at, seed] of SEEDS.entries()) await timeGame(seed, games[at]);

const whole = total.whole / total.ticks;
const BARE_STEPS = {
  'with the same iterations': total.bare / total.ticks,
  [`with ${VELOCITY_ITERATIONS} iterations`]: total.plain / total.plainSteps,
};
for (const [name, bare] of Object.entries(BARE_STEPS)) {
  report({
    name: `a tick of whole games, over bare Box2D's step ${name}`,
    value: whole / bare,
    unit: 'times',
    atMost: 1.15,
    detail: `${whole.toFixed(1)} µs and ${bare.toFixed(1)} µs, in ${total.ticks} ticks`,
  });
}
