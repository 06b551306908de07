/** The checks that a device is stable within the limits that its driver states, and stays cool. */
import { mean } from '../../core/statistics.ts';
import { HANDS, type HandModel } from '../../devices/plant/mechanics.ts';
import { ARM, type Answer, type Bench } from './bench.ts';
import { pushing, walls, type Check } from './check.ts';
import { mustBe, mustBeBelow, mustBeBetween, mustBeNear, mustHaveNoFault } from './check.ts';

const xOf = (value: number | { x: number }): number =>
  typeof value === 'number' ? value : value.x;

/** Over the last half second, m. */
function swingOf(positions: readonly number[]): number {
  const recent = positions.slice(-500);
  return Math.max(...recent) - Math.min(...recent);
}

const UNSTABLE_LAWS: [string, HandModel, (x: number, speed: number) => number][] = [
  ['a clamped spring', HANDS.none, (x) => Math.min(Math.max(-1000 * (x - 0.005), -2), 2)],
  ['friction with the wrong sign', HANDS.firm, (_, speed) => 2 * Math.sign(speed || 1)],
];

/** Of this many very stiff walls in one place, as a share of the device's limit. */
async function stiffnessOf(bench: Bench, count: number, render: string): Promise<number> {
  const played = await bench.play(walls(count, 1e5), { rig: { render } });
  const { engine, safety, spec, hooks, positions, run } = played;
  // To where a wall at the limit gives half of the full force.
  const depth = (spec.maxForce / 2) * (1 / spec.maxStiffness + 1 / ARM.stiffness);
  hooks.speed = Math.min(depth, 0.4 * spec.travel);
  await run(1000);
  hooks.speed = 0;
  await run(300);
  const stiffness = -mean(await run(100)) / mean(positions.slice(-100));
  mustHaveNoFault(played);
  mustBe('The count of softened ticks', safety.softenedTicks, engine.ticks);
  await bench.close();
  return stiffness / spec.maxStiffness;
}

const AT_LIMIT: Record<string, Answer> = {
  maxStiffness: (handle, { maxStiffness: stiffness }, along) =>
    handle.spring({ at: along(0), stiffness }),
  maxDamping: (handle, { maxDamping }) => handle.damper({ damping: maxDamping }),
};

export const LIMIT_CHECKS: readonly Check[] = [
  ...Object.entries(AT_LIMIT).map(([limit, answer]): Check => ({
    name: `a handle that nobody holds comes to rest at its ${limit}`,
    async run(bench) {
      const played = await bench.play(answer, { hand: HANDS.none });
      const { engine, safety, mock, spec, positions, run } = played;
      await run(300);
      mock.axis.velocity = 0.1;
      const isStill = (): boolean => swingOf(positions) < Math.max(1e-4, 2 * spec.resolution);
      // A heavy wheel takes some seconds to ring down.
      for (let seconds = 0; seconds < 2 || (seconds < 10 && !isStill()); seconds++) await run(1000);
      if (isStill() && safety.guardedTicks === 0 && engine.fault === undefined) return;
      throw new Error(`It oscillated, so its ${limit} is too high. ${engine.fault ?? ''}`.trim());
    },
  })),
  ...[0.1, 1].map((share): Check => ({
    name: `a handle under friction of ${share} of full force comes to rest`,
    async run(bench) {
      const friction: Answer = (handle, { maxForce }) =>
        handle.friction({ force: share * maxForce });
      const played = await bench.play(friction, { hand: HANDS.none });
      const { safety, mock, spec, positions, run } = played;
      await run(300);
      mock.axis.velocity = 0.1;
      await run(3000);
      mustBeBelow('Its swing in m', swingOf(positions), Math.max(1e-4, spec.resolution));
      mustHaveNoFault(played);
      mustBe('The count of guarded ticks', safety.guardedTicks, 0);
    },
  })),
  ...UNSTABLE_LAWS.map(([name, hand, law]): Check => ({
    name: `${name}, as a push, is calmed or cut`,
    async run(bench) {
      const answer: Answer = (handle, _, along) =>
        handle.push({ force: along(law(xOf(handle.position), xOf(handle.velocity))) });
      const { mock, positions, run } = await bench.play(answer, { hand });
      await run(100);
      mock.axis.velocity += 0.1;
      await run(3900);
      mustBeBelow('Its swing in m', swingOf(positions), 0.002);
    },
  })),
  ...['servo', 'host'].map((render): Check => ({
    name: `four walls on the ${render} are no stiffer than one`,
    async run(bench) {
      const [one, four] = [
        await stiffnessOf(bench, 1, render),
        await stiffnessOf(bench, 4, render),
      ];
      mustBeNear('Their stiffness, as a share of that of one,', four / one, 1);
      mustBeBetween('Their stiffness, as a share of the limit,', four, 0, 1.1);
    },
  })),
  {
    name: 'a motor at full force gets hot, gives less, and says so',
    async run(bench) {
      const played = await bench.play(pushing(0.95));
      const { engine, safety, spec, run } = played;
      await run(2000);
      mustBeNear('The share of full force when cold', mean(await run(200)) / spec.maxForce, 0.95);
      mustBe('The count of clipped ticks when cold', safety.clippedTicks, 0);
      const hot = mean((await run(45_000)).slice(-2000));
      mustBeBetween('The share of full force when hot', hot / spec.maxForce, 0.2, 0.7);
      const row = new Float64Array(engine.columns.length);
      engine.fillRow(row);
      const flags = engine.columns.filter(({ role }, at) => role === 'alteration' && row[at] === 1);
      mustBe('The list of flags', flags.map(({ name }) => name).join(), 'is_clipped,is_hot');
      mustHaveNoFault(played);
    },
  },
];
