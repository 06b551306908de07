/** In seeded trials, each turned at random, the proxy never crosses a surface and never sticks. */
import { describe, expect, test } from 'vitest';
import { Random } from '../src/core/random.ts';
import { box, capsule, implicit, mesh, polygon, sphere } from '../src/touch/index.ts';
import { Pose } from '../src/touch/shapes/pose.ts';
import { Vector3 } from '../src/effects/vector.ts';
import {
  bareProxy,
  between,
  crack,
  extrusion,
  flat,
  groove,
  joined,
  minus,
} from './support/touch.ts';
import { norm, sheet, triple, vector } from './support/touch.ts';

const TRIALS = 1000;

/**
 * `plan` gives a surface, the handle's corners and speed, and how far a point is on the right side.
 * The surface's own points are turned, so that rounding differs in each trial. It lists what failed.
 */
function trials(plan, count = TRIALS) {
  const failures = [];
  let pressed = 0;
  for (let seed = 1; seed <= count; seed++) {
    const random = new Random(seed);
    const any = (min, max) => random.between(min, max);
    const radius = 10 ** any(-5, -2.5);
    const pose = new Pose();
    const [x, y, z, w] = [0, 1, 2, 3].map(() => any(-1, 1));
    const placing = { x: any(-0.05, 0.05), y: any(-0.05, 0.05), rotation: { x, y, z, w } };
    pose.set(placing);
    const toWorld = (point) => triple(pose.toWorld(new Vector3().set(...point)));
    const material = { friction: seed % 2 ? 0 : any(0, 1), smooth: seed % 3 === 0 };
    const { surface, shape, corners, speed, clearance } = plan(any, radius, {
      ...placing,
      material,
    });
    const made =
      shape ?? mesh({ ...flat({ ...surface, points: surface.points.map(toWorld) }), material });
    const tick = bareProxy([made], radius);
    let [least, last, hasTouched] = [Infinity, undefined, false];
    corners.slice(1).forEach((to, leg) => {
      const ticks = Math.ceil(norm(minus(to, corners[leg])) / (speed / 1000));
      for (let step = 0; step <= ticks; step++) {
        last = tick(toWorld(between(corners[leg], to, step / ticks)));
        least = Math.min(least, clearance(triple(pose.toOwn(new Vector3().set(...last)))));
        hasTouched ||= tick.proxy.contacts.length > 0;
      }
    });
    pressed += Number(hasTouched);
    if (!(least > 0.99 * radius)) failures.push(`seed ${seed} sank to ${least / radius} radii`);
    if (!(norm(minus(last, toWorld(corners.at(-1)))) < 1e-9)) failures.push(`seed ${seed} stuck`);
  }
  expect(pressed).toBe(count);
  return failures;
}

/** Down through y = 0, along under it, and back out. */
const pressSlideLift = (any, side = 1, across = 0.02) =>
  [0.012, -any(0.001, 0.02), -any(0.001, 0.02), 0.012].map((y) => [
    any(-across, across),
    side * y,
    any(-0.02, 0.02),
  ]);

describe(`in ${TRIALS} trials with radii from 0.01 to 3 mm, half of them with friction`, () => {
  test.each([1, -1])('a single sheet holds at 2 m/s, from side %i', (side) => {
    const plan = (any) => ({
      surface: sheet(0.3, Math.floor(any(1, 9)), () => any(-0.2, 0.2)),
      corners: pressSlideLift(any, side),
      speed: 2,
      clearance: ([, y]) => side * y,
    });
    expect(trials(plan)).toEqual([]);
  });

  test('a groove of 10° holds, and lets go', () => {
    const [sin, cos] = [Math.sin(Math.PI / 36), Math.cos(Math.PI / 36)];
    const plan = (any) => ({
      surface: extrusion(groove(10, 0.2), 0.3),
      corners: pressSlideLift(any, 1, 0.002).map(([x, y, z]) => [x, y > 0 ? 0.07 : y, z]),
      speed: any(0.5, 2),
      clearance: ([x, y]) => y * sin - Math.abs(x) * cos,
    });
    expect(trials(plan)).toEqual([]);
  });

  test('a crack narrower than the proxy holds, and lets go', () => {
    const plan = (any, radius) => {
      const half = any(0, 0.98) * radius;
      return {
        surface: crack(2 * half),
        corners: pressSlideLift(any, 1, 2 * radius),
        speed: any(0.3, 2),
        clearance: ([x, y]) => Math.sign(y) * Math.hypot(y, Math.max(0, half - Math.abs(x))),
      };
    };
    expect(trials(plan)).toEqual([]);
  });

  test('degenerate and doubled triangles, and T-junctions, hold', () => {
    const plan = (any) => {
      const spot = () => [any(-0.02, 0.02), 0, any(-0.02, 0.02)];
      const odd = Array.from({ length: 4 }, () => {
        const [a, b] = [spot(), spot()];
        const sliver = minus(between(a, b, 0.3), [10 ** any(-12, -6), 0, 0]);
        const triangles = [
          [0, 0, 0],
          [0, 0, 1],
          [0, 1, 0],
          [0, 1, 2],
          [0, 3, 1],
        ];
        return { points: [a, b, between(a, b, 0.5), sliver], triangles };
      });
      const half = (cells, shift) => {
        const { points, triangles } = sheet(0.2, cells);
        return { points: points.map(([x, y, z]) => [x + shift, y, z]), triangles };
      };
      return {
        surface: joined(half(1, -0.1), half(1, -0.1), half(5, 0.1), ...odd),
        corners: pressSlideLift(any),
        speed: any(0.5, 2),
        clearance: ([, y]) => y,
      };
    };
    expect(trials(plan)).toEqual([]);
  });
});

test.each(
  Object.entries({
    box: (at) => box({ ...at, width: 0.3, height: 1e-6, depth: 0.3 }),
    polygon: (at) => polygon({ ...at, points: [{ x: -1 }, { x: 0.003 }, { x: 1 }], open: true }),
    implicit: (at) => implicit({ ...at, field: (x, y) => y * y - 1e-10 }),
  }),
)('a thin %s holds at 2 m/s', (_, make) => {
  const plan = (any, radius, at) => ({
    shape: make(at),
    corners: pressSlideLift(any),
    speed: 2,
    clearance: ([, y]) => y,
  });
  expect(trials(plan, 100)).toEqual([]);
});

test('it keeps up with a fast handle inside a finely cut bowl, and never sinks into it', () => {
  const R = 0.03;
  const bowl = sheet(0.04, 200);
  bowl.points = bowl.points.map(([x, , z]) => [x, -Math.sqrt(R * R - x * x - z * z), z]);
  const tick = bareProxy([mesh(flat(bowl))]);
  tick([0, 0, 0]);
  for (let step = 0; step < 400; step++) {
    const handle = [0.014 * Math.sin(step / 14), -0.03, 0.014 * Math.cos(step / 11)];
    const place = tick(handle);
    expect(norm(place)).toBeLessThan(R - 0.00099);
    const nearest = handle.map((value) => (value * (R - 0.001)) / norm(handle));
    if (step > 3) expect(norm(minus(place, nearest))).toBeLessThan(0.0002);
  }
});

describe('a shape that moves', () => {
  const thin = {
    sheet: () => mesh(flat(sheet(0.2, 3))),
    box: () => box({ width: 0.2, height: 1e-5, depth: 0.2 }),
    capsule: () => capsule({ from: { x: -1 }, to: { x: 1 }, radius: 1e-5 }),
  };
  test.each(Object.keys(thin))('at 2 m/s, a thin %s carries the proxy before it', (name) => {
    const shape = thin[name]();
    const tick = bareProxy([shape], 0.0002);
    for (let step = -5; step < 10; step++) {
      shape.place({ y: 0.002 * step + 0.0007 });
      expect(tick([0, 0, 0])[1]).toBeCloseTo(Math.max(0, 0.002 * step + 0.0009), 4);
    }
  });

  test('a turning paddle sweeps the proxy round, and friction carries it along a belt', () => {
    const paddle = box({ width: 0.2, height: 1e-4, depth: 0.2 });
    const tick = bareProxy([paddle]);
    for (let step = -10; step <= 10; step++) {
      paddle.place({ angle: step * 0.05 });
      const [x, y] = tick([0.04, 0, 0]);
      if (step > 0)
        expect(y * Math.cos(step * 0.05) - x * Math.sin(step * 0.05)).toBeCloseTo(0.00105, 5);
    }
    const belt = box({ y: -0.5, width: 1, height: 1, material: { friction: 0.5 } });
    const ride = bareProxy([belt]);
    const places = Array.from({ length: 40 }, (_, step) => {
      belt.place({ x: 1e-4 * step, y: -0.5 });
      return ride([0, -0.003, 0])[0];
    });
    expect(places[10]).toBeCloseTo(0.001, 6);
    expect(places[39]).toBeCloseTo(0.5 * 0.004, 6);
  });

  test('it cannot squeeze the proxy through a wall, and lets it go again', () => {
    const press = sphere({ y: 0.1, radius: 0.05, material: { stiffness: 100 } });
    const tick = bareProxy([mesh(flat(sheet(0.2, 2))), press]);
    for (let step = 0; step <= 100; step++) {
      press.place({ y: 0.053 - 0.02 * Math.sin((step * Math.PI) / 100) });
      expect(tick([0, 0.001, 0])[1]).toBeGreaterThan(0.0009);
      expect(norm(triple(tick.proxy.force))).toBeLessThan(0.1);
    }
    expect(vector(tick([0.001, 0.0015, 0]))).toEqual({ x: 0.001, y: 0.0015, z: 0 });
  });
});
