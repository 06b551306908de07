/**
 * Whole ticks of the spheres scene, with the engine and the cursor, while a hand stirs a
 * pile. That keeps renewing the kernel's lists. Each pile runs once, and they take turns.
 */
import { serialize } from 'node:v8';
import { TICK_S, TICKS_PER_SECOND } from '../src/core/time.ts';
import { readSceneParams } from '../src/runtime/setup.ts';
import { openSimulation, type Simulation } from '../src/runtime/simulation.ts';
import scene from '../src/scenes/spheres/scene.ts';
import { report } from './report.ts';
import { BOX_SIZES, microsecondsEach, quantile } from './spheres-pile.ts';

/** The balls fall while the hand waits above them. It then goes down, and stirs; s. */
const FALL_S = 6;
const DIVE_S = 1;
const STIR_S = 4;

/** The hand ploughs a circle deep in the pile; m and m/s. */
const CIRCLE = 5;
const WAITING_HEIGHT = 8;
const STIRRING_HEIGHT = 1.5;
const SPEED = 10;

const TICKS_A_FRAME = 20;
const FRAMES_A_TURN = 5;
const TICK_US = 1e6 * TICK_S;

class StirredPile {
  /** Of each stirred tick, and of a snapshot after each frame, µs. */
  readonly ticks: number[] = [];
  readonly snapshots: number[] = [];
  /** The mean CPU time of a tick, µs. */
  falling = 0;
  stirring = 0;

  private constructor(private readonly simulation: Simulation) {}

  static async open(count: number): Promise<StirredPile> {
    const overrides = readSceneParams(scene, { count, boxSize: BOX_SIZES[count] });
    // A Phantom is too soft to drag the cursor through a pile this fast, and would stir it less.
    const simulation = await openSimulation({ scene, overrides, seed: 1, device: 'ideal' });
    const { engine } = simulation;
    engine.rig.hand = {
      update(aims) {
        const path = SPEED * Math.max(0, engine.ticks * TICK_S - FALL_S);
        aims[0] = CIRCLE * Math.cos(path / CIRCLE);
        aims[1] = Math.max(STIRRING_HEIGHT, WAITING_HEIGHT - path);
        aims[2] = CIRCLE * Math.sin(path / CIRCLE);
      },
    };
    simulation.arm();
    const pile = new StirredPile(simulation);
    pile.falling = microsecondsEach(FALL_S * TICKS_PER_SECOND, () => engine.tick());
    simulation.step(DIVE_S * TICKS_PER_SECOND);
    return pile;
  }

  playFrame(): void {
    const { engine } = this.simulation;
    const mean = microsecondsEach(TICKS_A_FRAME, () =>
      this.ticks.push(timeOf(() => engine.tick())),
    );
    this.stirring += (mean * TICKS_A_FRAME) / (STIR_S * TICKS_PER_SECOND);
    this.snapshots.push(timeOf(() => serialize(engine.runner.snapshot())));
    if (engine.fault !== undefined) throw new Error(engine.fault);
  }

  /** J */
  get kineticEnergy(): number {
    return Number(this.simulation.engine.runner.peekResults().kinetic_J);
  }
}

function timeOf(work: () => void): number {
  const before = performance.now();
  work();
  return 1000 * (performance.now() - before);
}

const micro = (time: number): string => `${time.toFixed(0)} µs`;

function reportTail(name: string, { ticks, kineticEnergy }: StirredPile, atMost: number): void {
  const [median, p99] = [quantile(ticks, 0.5), quantile(ticks, 0.99)];
  report({
    name: `the 99th-percentile tick over the median, stirring ${name} spheres`,
    value: p99 / median,
    unit: 'times',
    atMost,
    detail: `${micro(p99)} and ${micro(median)}, with ${kineticEnergy.toFixed(0)} J in motion`,
  });
}

const [small, large] = [await StirredPile.open(2000), await StirredPile.open(10_000)];
while (large.ticks.length < STIR_S * TICKS_PER_SECOND) {
  for (const pile of [small, large]) {
    for (let frame = 0; frame < FRAMES_A_TURN; frame++) pile.playFrame();
  }
}

reportTail('2,000', small, 3);
reportTail('10,000', large, 2);
report({
  name: 'the longest tick, stirring 2,000 spheres',
  value: Math.max(...small.ticks),
  unit: 'µs',
  below: TICK_US,
});
report({
  name: 'the mean tick stirring 10,000 spheres, over that for 2,000',
  value: large.stirring / small.stirring,
  unit: 'times',
  atMost: 6,
  detail: `${micro(large.stirring)} and ${micro(small.stirring)}`,
});
const [smallSnapshot, largeSnapshot] = [small, large].map((pile) => quantile(pile.snapshots, 0.5));
report({
  name: 'a snapshot of 10,000 spheres, serialised for the view, over a tick',
  value: largeSnapshot / large.stirring,
  unit: 'times',
  atMost: 0.25,
  detail: `${micro(largeSnapshot)}, and ${micro(smallSnapshot)} for 2,000`,
});
for (const phase of ['falling', 'stirring'] as const) {
  const load = large[phase] / TICK_US;
  const verdict = load <= 1 ? 'That is real time.' : 'That is not real time.';
  console.log(
    `While ${phase}, 10,000 spheres need ${(100 * load).toFixed(0)}% of one core. ${verdict}`,
  );
}
