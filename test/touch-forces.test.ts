/** The proxy's force against closed forms, in the scene's signal and at the servo. */
import { describe, expect, test } from 'vitest';
import { Random } from '../src/core/random.ts';
import {
  box,
  capsule,
  heightMap,
  implicit,
  mesh,
  plane,
  polygon,
  sphere,
} from '../src/touch/index.ts';
import { crack, dot, extrusion, feel, flat, groove, minus, norm, sheet } from './support/touch.ts';
import { through, times, vector } from './support/touch.ts';

const [k, r] = [400, 0.001];
const material = { stiffness: k };
const UP = { y: 1 };

/** Within 0.2% of the expected force's size, in both places. */
function expectForce(run, expected, tick = -1, share = 0.002) {
  for (const forces of [run.scene, run.servo]) {
    expect(norm(minus(forces.at(tick), expected))).toBeLessThan(share * norm(expected));
  }
}

const random = new Random(1);
const floors = (material) => ({
  plane: plane({ normal: UP, material }),
  box: box({ y: -0.05, width: 0.2, height: 0.1, depth: 0.2, material }),
  'two triangles': mesh({ ...flat(sheet(0.2, 1)), material }),
  'uneven triangles': mesh({ ...flat(sheet(0.2, 150, () => random.between(-0.2, 0.2))), material }),
  'a shaded mesh': mesh({ ...flat(sheet(0.2, 40)), material: { ...material, smooth: true } }),
  'a height map': heightMap({ width: 0.2, depth: 0.2, heights: () => 0, material }),
  polygon: polygon({
    points: [
      [-1, 0],
      [0.01, 0],
      [1, 0],
      [0, -1],
    ].map(vector),
    material,
  }),
  'an implicit surface': implicit({ field: (x, y) => Math.exp(30 * y) - 1, material }),
});

test.each(Object.entries(floors(material)))(
  'a handle d below %s feels k(d + r), all along a slide',
  async (_, floor) => {
    const path = through(
      [0, -0.02, 0.01, 0],
      [0.1, -0.02, -0.003, 0],
      [0.4, -0.02, -0.003, 0],
      [0.8, 0.03, -0.003, 0.02],
    );
    const run = await feel([floor], path, 0.8);
    for (let tick = 400; tick < 800; tick++) expectForce(run, [0, k * (0.003 + r), 0], tick, 0.006);
    expect(run.scene[50]).toEqual([0, 0, 0]);
  },
);

describe('a frictionless sphere gives k(R + r − s), along its radius', () => {
  const [R, s, centre] = [0.02, 0.016, [0.01, -0.005, 0.002]];
  const at = { ...vector(centre), material };
  test.each([
    ['sphere', sphere({ ...at, radius: R })],
    ['capsule', capsule({ ...at, from: {}, to: { x: -0.02 }, radius: R })],
    ['implicit', implicit({ ...at, field: (x, y, z) => x * x + y * y + z * z - R * R })],
  ])('as a %s', async (_, ball) => {
    const direction = (time) => [0.6 * Math.sin(time), 0.6 * Math.cos(time), 0.8];
    const depth = (time) => Math.max(s, 0.03 - 0.1 * time);
    const path = (time) => minus(centre, times(direction(time), -depth(time)));
    const run = await feel([ball], path, 1.5);
    for (const tick of [400, 900, 1499]) {
      expectForce(run, times(direction(tick / 1000), k * (R + r - s)), tick);
    }
  });
});

describe.each(Object.entries(floors({ stiffness: k, friction: 0.4, staticFriction: 0.7 })))(
  'on %s',
  (_, floor) => {
    test('a sideways pull holds until μs·N, and then slides at μk·N', async () => {
      const normal = k * 0.005;
      const path = through(
        [0, 0, 0.01, 0],
        [0.1, 0, -0.004, 0],
        [0.5, 0, -0.004, 0],
        [2.5, 0.016, -0.004, 0.012],
      );
      const run = await feel([floor], path, 2.5);
      for (const forces of [run.scene, run.servo]) {
        const pulls = forces.map(([x, , z]) => Math.hypot(x, z));
        expect(Math.max(...pulls) / (0.7 * normal)).toBeCloseTo(1, 2);
      }
      expectForce(run, [-0.8 * 0.4 * normal, normal, -0.6 * 0.4 * normal]);
      // It has not crept while it held.
      expect(norm(minus(run.proxy[830], [0, r, 0]))).toBeLessThan(2e-6);
    });
  },
);

test.each([10, 60, 90, 170])(
  'in a groove of %i°, the centre rests r / sin(θ/2) above the apex',
  async (degrees) => {
    const height = r / Math.sin((degrees * Math.PI) / 360);
    const path = through([0, 0.0005, 0.03, 0], [0.2, 0, -0.002, 0], [0.5, 0, -0.002, 0.02]);
    const run = await feel([mesh({ ...flat(extrusion(groove(degrees))), material })], path, 0.5);
    expect(run.proxy.at(-1)[1] / height).toBeCloseTo(1, 3);
    expectForce(run, [0, k * (height + 0.002), 0]);
  },
);

test.each([0.1, 1, 1.9])(
  'in a crack %d mm wide, it sinks r − √(r² − w²/4)',
  async (millimetres) => {
    const width = millimetres / 1000;
    const path = through([0, 0, 0.01, 0], [0.2, 0, -0.01, 0], [0.5, 0, -0.01, 0.02]);
    const run = await feel([mesh({ ...flat(crack(width)), material })], path, 0.5);
    const height = Math.sqrt(r ** 2 - width ** 2 / 4);
    expect(Math.abs((r - run.proxy.at(-1)[1]) / (r - height) - 1)).toBeLessThan(0.02);
    expectForce(run, [0, k * (height + 0.01), 0]);
  },
);

describe('work', () => {
  /** Done on the hand, by the trapezoid rule. */
  const work = (forces, handle, from) =>
    handle.slice(from + 1).map((place, step) => {
      const [tick, moved] = [from + step, minus(place, handle[from + step])];
      return (dot(forces[tick], moved) + dot(forces[tick + 1], moved)) / 2;
    });
  const sum = (values) => values.reduce((total, value) => total + value, 0);

  test.each([
    ['a sphere', sphere({ radius: 0.02, material })],
    [
      'hills',
      heightMap({
        y: 0.018,
        width: 0.1,
        depth: 0.1,
        heights: (x, z) => 0.001 * Math.sin(150 * x) * Math.cos(90 * z),
        material,
      }),
    ],
    [
      'a corner',
      mesh({
        ...flat(
          extrusion([
            [-0.05, 0.018],
            [0.004, 0.018],
            [0.006, 0.05],
          ]),
        ),
        material,
      }),
    ],
  ])('round a slow closed path on %s is nothing without friction', async (_, shape) => {
    const path = (time) => {
      const angle = Math.PI * Math.max(0, time - 0.4);
      return [
        0.006 * Math.sin(angle),
        0.019 + 0.004 * Math.cos(angle),
        0.005 * Math.sin(angle + 1),
      ];
    };
    const run = await feel([shape], path, 2.401);
    for (const forces of [run.scene, run.servo]) {
      const steps = work(forces, run.handle, 400);
      expect(sum(steps.map(Math.abs))).toBeGreaterThan(0.002);
      expect(Math.abs(sum(steps)) / sum(steps.map(Math.abs))).toBeLessThan(0.005);
    }
  });

  test('of sliding a length L is μ·N·L', async () => {
    const floor = mesh({ ...flat(sheet(0.2, 30)), material: { stiffness: k, friction: 0.5 } });
    const path = through([0, -0.04, 0.01, 0], [0.1, -0.04, -0.002, 0], [1.1, 0.06, -0.002, 0]);
    const run = await feel([floor], path, 1.101);
    for (const forces of [run.scene, run.servo]) {
      expect(-sum(work(forces, run.handle, 500)) / (0.5 * k * 0.003 * 0.06)).toBeCloseTo(1, 2);
    }
  });
});

test.each([{}, { friction: 0.3 }, { smooth: true }])(
  'an outline in a plane feels as its extrusion does, with %j',
  async (more) => {
    const outline = [
      [-0.05, 0],
      [-0.02, 0.004],
      [-0.01, 0],
      [0, -0.006],
      [0.01, 0.002],
      [0.03, 0.002],
      [0.03, 0.03],
    ];
    const both = { material: { ...material, ...more } };
    const path = through(
      [0, -0.04, 0.02, 0],
      [0.4, -0.04, -0.007, 0],
      [1.5, 0.035, -0.007, 0],
      [1.8, 0.02, 0.02, 0],
    );
    const inPlane = await feel(
      [polygon({ points: outline.map(vector), open: true, ...both })],
      path,
      1.8,
      { dimensions: 2 },
    );
    const inSpace = await feel([mesh({ ...flat(extrusion(outline)), ...both })], path, 1.8);
    for (let tick = 400; tick < 1500; tick++) expectForce(inPlane, inSpace.scene[tick], tick, 0.02);
  },
);

test('a point in a plane feels the cut through a ball that lies off that plane', async () => {
  const ball = sphere({ z: 0.012, radius: 0.019, material });
  const run = await feel([ball], through([0, 0.03, 0], [0.2, 0.012, 0]), 0.5, { dimensions: 2 });
  expectForce(run, [k * (0.016 - 0.012), 0, 0]);
});

test('each surface of a corner keeps its own stiffness', async () => {
  const shapes = [
    plane({ normal: UP, material }),
    plane({ normal: { x: 1 }, material: { stiffness: 100 } }),
  ];
  const run = await feel(shapes, through([0, 0.01, 0.01, 0], [0.2, -0.004, -0.001, 0]), 0.5);
  expectForce(run, [100 * 0.005, k * 0.002, 0]);
});

test('with no shapes there is no force, and the proxy is at the handle', async () => {
  const run = await feel([], through([0, 0, 0, 0], [0.5, 0.04, 0.02, -0.03]), 0.5);
  expect([...run.scene, ...run.servo].flat().every((force) => force === 0)).toBe(true);
  expect(run.proxy).toEqual(run.handle);
});
