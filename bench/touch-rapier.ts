/**
 * A 1 mm proxy slides at 0.1 m/s, 2 mm deep, over bumpy balls 100 mm across. Its whole tick is timed,
 * with the walls that it sends and its look ahead, beside three shape casts of Rapier's on the same
 * mesh and path. Every figure is from one run, so the tails hold whatever interrupted it.
 */
import RAPIER from '@dimforge/rapier3d-simd-compat';
import { setTimeout } from 'node:timers/promises';
import { point } from '../src/core/controls.ts';
import type { PointControl } from '../src/core/live-controls.ts';
import { mean } from '../src/core/statistics.ts';
import { TICK_S } from '../src/core/time.ts';
import { by, Vector3 } from '../src/effects/vector.ts';
import { ASKED, SENSED } from '../src/engine/frames.ts';
import { createWriter } from '../src/engine/scene/control-writers.ts';
import { HapticProxy, MATERIALS, mesh, type Material } from '../src/touch/index.ts';
import { bytesAllocatedBy } from './garbage.ts';
import { report } from './report.ts';
import { microsecondsEach, quantile } from './spheres-pile.ts';

const [BALL_M, PROXY_M, DEPTH_M, SPEED_MPS] = [0.05, 0.001, 0.002, 0.1];
const TICKS = 20_000;

/** Rapier's tolerances suit larger things, so its world is this many times as large. */
const ENLARGED = 20;

/** In a direction. */
function radiusOf({ x, y, z }: Vector3): number {
  return BALL_M * (1 + 0.04 * Math.sin(7 * x) * Math.sin(6 * y + 1) * Math.sin(5 * z + 2));
}

/** A cube whose faces are cut into `cells` squares a side, and blown up into a ball. */
function bumpyBall(cells: number): { points: Float32Array; triangles: Uint32Array } {
  const points: number[] = [];
  const triangles: number[] = [];
  for (let face = 0; face < 6; face++) {
    for (let at = 0; at < (cells + 1) ** 2; at++) {
      const [row, column] = [Math.floor(at / (cells + 1)), at % (cells + 1)];
      const [u, v] = [row, column].map((step) => Math.tan((step / cells - 0.5) * (Math.PI / 2)));
      const onCube = [face < 3 ? 1 : -1, u, v];
      const [x, y, z] = [0, 1, 2].map((axis) => onCube[(axis + face) % 3]);
      const place = new Vector3().set(x, y, z).normalise();
      place.scale(by(radiusOf(place)));
      const here = points.push(place.x, place.y, place.z) / 3 - 1;
      const behind = here - cells - 1;
      if (row > 0 && column > 0)
        triangles.push(behind - 1, here - 1, behind, behind, here - 1, here);
    }
  }
  return { points: Float32Array.from(points), triangles: Uint32Array.from(triangles) };
}

/** It comes down on the ball, and then winds round it without crossing its own track for long. */
const PATH = Array.from({ length: TICKS + 1 }, (_, tick) => {
  const round = (SPEED_MPS * tick * TICK_S) / BALL_M;
  const place = new Vector3().set(Math.cos(round), 0.5 * Math.sin(0.37 * round), Math.sin(round));
  return place.normalise().scale(by(radiusOf(place) + Math.max(-DEPTH_M, 0.003 - 1e-4 * tick)));
});

/** The engine's own control, with a Phantom's limits. The function that it gives is one tick. */
function sliding(proxy: HapticProxy): (tick: number) => void {
  const sensed = new Float64Array(SENSED.size);
  sensed.set([3.3, 500, 125, 4, 55e-6, 0.002, 0.12], SENSED.maxForce);
  const spec = point({ dimensions: 3, travel: 0.12, terms: { force: {} } });
  const frames = { sensed, asked: new Float64Array(ASKED.size), signals: new Float64Array(3) };
  const writer = createWriter('cursor', spec, frames);
  const readings = Float64Array.from(
    PATH.slice(1).flatMap(({ x, y, z }, tick) => {
      const last = PATH[tick];
      return [x, y, z, (x - last.x) / TICK_S, (y - last.y) / TICK_S, (z - last.z) / TICK_S];
    }),
  );
  return (tick) => {
    for (let at = 0; at < 6; at++) sensed[at] = readings[6 * tick + at];
    if (tick === 0) proxy.reset();
    writer.beginTick();
    proxy.apply(writer as unknown as PointControl);
  };
}

/** The time of each tick of a second run, µs. The first lets the compiler do its work. */
function timesOf(step: (tick: number) => void): number[] {
  const times = new Float64Array(TICKS);
  for (let run = 0; run < 2 * TICKS; run++) {
    const start = performance.now();
    step(run % TICKS);
    times[run % TICKS] = 1000 * (performance.now() - start);
  }
  return [...times];
}

/** One cast towards the handle, and two along the surface, as a proxy built on them would make. */
function castsOn(collider: RAPIER.Collider, places: readonly Vector3[]): (tick: number) => void {
  const ball = new RAPIER.Ball(ENLARGED * PROXY_M);
  const [still, upright] = [new RAPIER.Vector3(0, 0, 0), new RAPIER.Quaternion(0, 0, 0, 1)];
  const [from, move] = [new Vector3(), new Vector3()];
  return (tick) => {
    const last = places[Math.max(0, tick - 1)];
    // It starts just clear of the surface, or the first cast would end at once.
    from.setTo(last).scale(by(1.0002 * ENLARGED));
    for (let cast = 0; cast < 3; cast++) {
      move.setTo(cast === 0 ? PATH[tick + 1] : places[tick]).subtract(last);
      collider.castShape(
        still,
        ball,
        from,
        upright,
        move.scale(by(ENLARGED / (cast || 1))),
        0,
        1,
        true,
      );
    }
  };
}

/** In ms. The CPU time counts the compiler's threads, so they first finish earlier work. */
async function firstRunOf(work: () => void): Promise<{ elapsed: number; CPU: number }> {
  await setTimeout(500);
  const start = performance.now();
  const CPU = microsecondsEach(1, work) / 1000;
  return { CPU, elapsed: performance.now() - start };
}

const micros = (value: number): string => `${value.toPrecision(3)} µs`;

await RAPIER.init();
for (const cells of [76, 289]) {
  const { points, triangles } = bumpyBall(cells);
  const on = `on ${(triangles.length / 3).toLocaleString('en')} triangles`;
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const enlarged = points.map((value) => ENLARGED * value);
  const proxy = new HapticProxy({ radius: PROXY_M, term: 'force' });
  const material: Material = {};
  const ours = await firstRunOf(() => {
    proxy.add(mesh({ points, triangles, material }));
    while (proxy.slice());
  });
  const colliders: RAPIER.Collider[] = [];
  const theirs = await firstRunOf(() => {
    colliders.push(world.createCollider(RAPIER.ColliderDesc.trimesh(enlarged, triangles)));
  });
  for (const clock of ['elapsed', 'CPU'] as const) {
    report({
      name: `${clock} time of building the tree over Rapier's, ${on}`,
      value: ours[clock] / theirs[clock],
      atMost: 1.5,
      detail: `${ours[clock].toFixed(0)} ms and ${theirs[clock].toFixed(0)} ms`,
    });
  }

  const step = sliding(proxy);
  const places = PATH.slice(1).map((_, tick) => (step(tick), new Vector3().copy(proxy.position)));
  const behind = Math.max(
    ...places.map(
      (place, tick) =>
        new Vector3()
          .setTo(place)
          .subtract(PATH[tick + 1])
          .norm().value,
    ),
  );
  report({ name: `furthest from the handle ${on}`, value: 1000 * behind, unit: 'mm', atMost: 3.1 });
  const [times, casts] = [timesOf(step), timesOf(castsOn(colliders[0], places))];
  const usual = quantile(casts, 0.5);
  for (const [name, own, other, bound] of [
    ["median tick over Rapier's", quantile(times, 0.5), usual, { atMost: 0.1 }],
    ["mean tick over Rapier's", mean(times), mean(casts), { atMost: 0.1 }],
    ["99th percentile over Rapier's median", quantile(times, 0.99), usual, { below: 1 }],
  ] as const) {
    report({
      name: `${name}, ${on}`,
      value: own / other,
      ...bound,
      detail: `${micros(own)} and ${micros(other)}`,
    });
  }
  for (const [name, more] of Object.entries({
    'without friction': {},
    'as shaded wood': { ...MATERIALS.wood, smooth: true },
  })) {
    Object.assign(material, more);
    const run = (): void => {
      for (let tick = 0; tick < TICKS; tick++) step(tick);
    };
    const detail = `the median tick takes ${micros(quantile(timesOf(step), 0.5))}`;
    // Code makes garbage until it is compiled, and its rarest branches take longest.
    for (let round = 0; round < 4; round++) run();
    report({
      name: `garbage a tick ${name}, ${on}`,
      value: bytesAllocatedBy(run) / TICKS,
      unit: 'bytes',
      below: 1,
      detail,
    });
  }
  world.free();
}
