/**
 * A 1 ms step of settled piles, beside Rapier's on the same piles. It is not like for like: Rapier
 * solves rigid contacts, and the kernel lets spheres overlap, by as much as this prints.
 */
import RAPIER from '@dimforge/rapier3d-simd-compat';
import { TICK_S } from '../src/core/time.ts';
import { deepestOverlap } from '../src/scenes/spheres/layout.ts';
import type { World } from '../src/scenes/spheres/world.ts';
import { report } from './report.ts';
import { BOX_SIZES, microsecondsEach, quantile, settledPile } from './spheres-pile.ts';

const ROUNDS = 9;

/** Spheres times steps in one round, which then lasts some tens of milliseconds. */
const OUR_WORK = 600_000;
const RAPIERS_WORK = 10_000;

/** Its first steps find the contacts, and are not timed. */
const RAPIERS_WARM_UP_ROUNDS = 3;

function copyToRapier(pile: World, boxSize: number): RAPIER.World {
  const { friction, gravity } = pile.law;
  const world = new RAPIER.World({ x: 0, y: -gravity, z: 0 });
  world.timestep = TICK_S;
  const half = boxSize / 2;
  for (const axis of [0, 1, 2]) {
    for (const side of [-boxSize, boxSize]) {
      const [x, y, z] = [0, half, 0].map((centre, at) => centre + (at === axis ? side : 0));
      const wall = RAPIER.ColliderDesc.cuboid(half, half, half).setTranslation(x, y, z);
      world.createCollider(wall.setFriction(friction));
    }
  }
  for (const { x, y, z, radius, mass } of pile.state()) {
    const body = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, z).setCanSleep(false);
    const ball = RAPIER.ColliderDesc.ball(radius).setMass(mass).setFriction(friction);
    world.createCollider(ball, world.createRigidBody(body));
  }
  return world;
}

await RAPIER.init();
const piles = [];
for (const count of [75, 500, 1000, 2000, 10_000]) {
  const pile = await settledPile(count);
  const rapier = copyToRapier(pile, BOX_SIZES[count]);
  piles.push({ count, pile, rapier, ours: [] as number[], theirs: [] as number[] });
}
for (let round = -RAPIERS_WARM_UP_ROUNDS; round < ROUNDS; round++) {
  for (const { count, pile, rapier, ours, theirs } of piles) {
    const our = microsecondsEach(OUR_WORK / count, () => pile.advance());
    const their = microsecondsEach(Math.ceil(RAPIERS_WORK / count), () => rapier.step());
    if (round < 0) continue;
    ours.push(our);
    theirs.push(their);
  }
}

const median = (values: number[]): number => quantile(values, 0.5);
const medianRatio = (over: number[], under: number[]): number =>
  median(over.map((value, round) => value / under[round]));
console.log('Rapier solves rigid contacts; the kernel lets spheres overlap. Nothing is asleep.');
console.table(
  piles.map(({ count, pile, ours, theirs }) => ({
    spheres: count,
    'kernel, µs': Number(median(ours).toPrecision(3)),
    'Rapier, µs': Number(median(theirs).toPrecision(3)),
    'times faster': Math.round(medianRatio(theirs, ours)),
    'our overlap, mm': Number((1000 * deepestOverlap(pile.state(), BOX_SIZES[count])).toFixed(1)),
  })),
);
const [, , thousand, twoThousand, tenThousand] = piles;
report({
  name: "Rapier's step over the kernel's, at 2,000 spheres",
  value: medianRatio(twoThousand.theirs, twoThousand.ours),
  unit: 'times',
  atLeast: 120,
});
report({
  name: 'the cost of a sphere at 10,000, over that at 1,000',
  value: medianRatio(tenThousand.ours, thousand.ours) / 10,
  unit: 'times',
  atMost: 1.5,
});
