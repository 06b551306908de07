import { describe, expect, test } from 'vitest';
import { Random } from '../src/core/random.ts';
import { BODY } from '../src/scenes/spheres/kernel.ts';
import { deepestOverlap } from '../src/scenes/spheres/layout.ts';
import { ball, kernel, open, run, sum } from './support/spheres.ts';

const RADII = [0.005, 0.02, 0.1, 0.5, 10];
const SPEEDS = [0.3, 1, 2, 5, 12, 30, 100, 300];
const MASSES = [0.001, 1, 10_000];

function* sweep(...lists) {
  if (lists.length === 0) return yield [];
  for (const value of lists[0]) for (const rest of sweep(...lists.slice(1))) yield [value, ...rest];
}

/** Runs in the largest box, without gravity, until the balls have met and parted. */
function afterHit(spheres, params, hasTurned) {
  const world = open({ spheres, gravity: 0, boxSize: 200, ...params });
  for (let tick = 0; tick < 3000; tick++) {
    const state = run(world, 0.001);
    if (hasTurned(state) && deepestOverlap(state, 200) === 0) break;
  }
  return world;
}

test('two 5 mm balls that meet at 5 m/s each rebound at 2.5 m/s', () => {
  const spheres = [1, -1].map((way) => ball({ x: -way, radius: 0.005, vx: 5 * way }));
  const [a, b] = run(open({ spheres, gravity: 0 }), 0.3);
  expect(a.vx).toBeCloseTo(-2.5, 4);
  expect(b.vx).toBeCloseTo(2.5, 4);
  // They touch after 0.199 s.
  expect(b.x).toBeCloseTo(0.005 + 2.5 * 0.101, 4);
});

describe.each([
  [0.5, 0.001],
  [0.5, 0.00001],
  [0.1, 0.1],
  [0.9, 0.1],
])('with a restitution of %f and a dt of %f s, at any size, speed and mass', (restitution, dt) => {
  const cases = [...sweep(RADII, SPEEDS, MASSES)];

  test('two balls part at that share of their speed', () => {
    for (const [radius, speed, mass] of cases) {
      const x = radius + 0.00137 * speed;
      const spheres = [1, -1].map((way) =>
        ball({ x: -way * x, y: 100, radius, mass, vx: way * speed }),
      );
      const [a, b] = afterHit(spheres, { restitution, dt }, ([{ vx }]) => vx < 0).state();
      const share = (b.vx - a.vx) / (2 * speed * restitution);
      expect(Math.abs(share - 1), `${radius} m, ${speed} m/s, ${mass} kg`).toBeLessThan(0.05);
      expect(a.x).toBeLessThan(b.x);
    }
  });

  test('a ball leaves a wall at that share of its speed', () => {
    for (const [radius, speed, mass] of cases) {
      const spheres = [ball({ y: radius + 0.00137 * speed, radius, mass, vy: -speed })];
      const [{ vy }] = afterHit(spheres, { restitution, dt }, ([{ vy }]) => vy > 0).state();
      const share = vy / (speed * restitution);
      expect(Math.abs(share - 1), `${radius} m, ${speed} m/s, ${mass} kg`).toBeLessThan(0.05);
    }
  });
});

test('a fast glancing hit gives the impulses of rigid balls, whether they slip or grip', () => {
  const cases = sweep([0.005, 0.02], [100, 300], [0.1, 0.5, 0.9, 0.99], [0, 0.1, 2], [1, 4]);
  for (const [radius, speed, sine, friction, larger] of cases) {
    const spheres = [
      ball({ x: -0.7, z: sine * (1 + larger) * radius, radius, mass: 2, vx: speed }),
      ball({ radius: larger * radius, mass: 6 }),
    ];
    const world = open({ spheres, gravity: 0, boxSize: 20, friction, rollingFriction: 0 });
    const [a, b] = run(world, 0.012);
    const [cosine, reducedMass] = [Math.sqrt(1 - sine ** 2), 1.5];
    const push = 1.5 * reducedMass * speed * cosine;
    const grip = Math.min(friction * push, (2 / 7) * reducedMass * speed * sine);
    expect(b.vx / speed).toBeCloseTo((push * cosine + grip * sine) / 6 / speed, 3);
    expect(b.vz / speed).toBeCloseTo((grip * cosine - push * sine) / 6 / speed, 3);
    expect((2 * a.vx + 6 * b.vx) / speed).toBeCloseTo(2, 5);
    expect(world.bodies[BODY.spin + 1] / speed).toBeCloseTo((2.5 * grip) / 2 / speed, 3);
  }
});

test('a glancing hit at any speed sends the other ball within 15° of the line of centres', () => {
  const speeds = Array.from({ length: 30 }, (_, step) => 300 * 0.8 ** step);
  for (const [radius, speed, sine] of sweep([0.005, 0.1], speeds, [0.1, 0.3, 0.5, 0.7, 0.9])) {
    const cosine = Math.sqrt(1 - sine ** 2);
    const x = -2 * radius * cosine - 0.00137 * speed;
    const spheres = [ball({ x, z: -2 * radius * sine, radius, vx: speed }), ball({ radius })];
    const [, { vx, vz }] = afterHit(spheres, { friction: 0 }, ([, b]) => b.vx > 0).state();
    const off = Math.abs(Math.atan2(vz, vx) - Math.asin(sine));
    expect((off * 180) / Math.PI, `${radius} m, ${speed} m/s, ${sine}`).toBeLessThan(15);
    expect(Math.hypot(vx, vz) / (0.75 * speed * cosine)).toBeGreaterThan(0.6);
  }
});

test('a fast ball that skims the floor leaves it rolling, at 5/7 of its speed', () => {
  const spheres = [ball({ x: -4, y: 0.1, radius: 0.005, vx: 70, vy: -40 })];
  const [{ vx, vy }] = run(open({ spheres, gravity: 0, rollingFriction: 0 }), 0.01);
  expect(vx).toBeCloseTo(50, 3);
  expect(vy).toBeCloseTo(20, 3);
});

test.each([0, 0.003])('a row of balls %f m apart keeps its order when it is shot', (gap) => {
  const row = Array.from({ length: 10 }, (_, at) => ball({ x: at * (0.01 + gap), radius: 0.005 }));
  for (const restitution of [0, 0.5, 1]) {
    const spheres = [ball({ x: -0.4, radius: 0.005, vx: 300 }), ...row];
    const after = run(open({ spheres, gravity: 0, restitution, boxSize: 100 }), 0.05);
    expect(after).toEqual(after.toSorted((a, b) => a.x - b.x));
    expect(sum(after, ({ vx }) => vx)).toBeCloseTo(300, 1);
    expect(kernel.crowded()).toBe(0);
  }
});

test('a ball that crosses its box in less than a step bounces off each wall in turn', () => {
  const spheres = [ball({ y: 0.1, radius: 0.005, mass: 100, vx: 300 })];
  const [{ x, vx }] = run(open({ spheres, gravity: 0, restitution: 0.9, boxSize: 0.2 }), 0.002);
  const third = 0.095 / 300 + 0.19 / 270 + 0.19 / 243;
  expect(vx).toBeCloseTo(-300 * 0.9 ** 3, 1);
  expect(x).toBeCloseTo(0.095 + vx * (0.002 - third), 4);
});

test('a gas of small fast balls never overlaps, so no hit is missed', () => {
  const random = new Random(1);
  const params = { radius: 0.005, boxSize: 0.2, gravity: 0, restitution: 1, friction: 0 };
  const spheres = open({ ...params, count: 200 }).start.map((sphere) => {
    const [vx, vy, vz] = [0, 1, 2].map(() => random.between(-100, 100));
    return { ...sphere, mass: 1000 * sphere.mass, vx, vy, vz };
  });
  const world = open({ ...params, spheres });
  const start = world.kineticEnergy;
  for (let tick = 0; tick < 20; tick++) {
    expect(deepestOverlap(run(world, 0.001), 0.2)).toBeLessThan(1e-4);
  }
  expect(world.kineticEnergy / start).toBeLessThan(0.9);
  expect(kernel.crowded()).toBe(0);
});
