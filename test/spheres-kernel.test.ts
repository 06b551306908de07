import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resolveParams } from '../src/core/param-values.ts';
import { Random } from '../src/core/random.ts';
import { PARAMS } from '../src/scenes/spheres/declarations.ts';
import { BODY } from '../src/scenes/spheres/kernel.ts';
import { deepestOverlap, isOutside } from '../src/scenes/spheres/layout.ts';
import { Oracle } from '../src/scenes/spheres/oracle.ts';
import { looksOf, packPlaces, packSpins, unpack } from '../src/scenes/spheres/snapshot.ts';
import { PLACE_RANGE, SPIN_RANGE } from '../src/scenes/spheres/snapshot.ts';
import { outcomeOf, STEPS, STIFFNESSES } from '../src/scenes/spheres/stability-map.ts';
import { World } from '../src/scenes/spheres/world.ts';
import { ball, kernel, open, run, sum } from './support/spheres.ts';

const G = 9.81;

/** Without what the springs hold. Velocities are half a step old, so heights are taken then too. */
function energyOf(world) {
  const { gravity, step } = world.law;
  const height = ({ y, vy }) => y - (vy * step) / 2;
  return world.kineticEnergy + sum(world.state(), (s) => s.mass * gravity * height(s));
}

describe('against the plain oracle', () => {
  function worstDifference(world, boxSize, seconds) {
    const oracle = new Oracle(world.start, boxSize, world.law);
    run(world, seconds);
    for (let step = 0; step < Math.round(seconds / world.law.step); step++) oracle.step();
    const differences = oracle.bodies.flatMap(({ velocity, spin, sphere }, index) =>
      ['x', 'y', 'z'].flatMap((axis, at) => [
        velocity[axis] - world.bodies[index * BODY.size + BODY.velocity + at],
        spin[axis] * sphere.radius - world.bodies[index * BODY.size + BODY.spin + at],
      ]),
    );
    return Math.max(...differences.map(Math.abs));
  }

  test.each([1, 2, 3])('a crowd of unequal spheres collides alike, seed %i', (seed) => {
    const random = new Random(seed);
    const speed = () => random.between(-6, 6);
    const spheres = open({ count: 61, boxSize: 4 }, seed).start.map((sphere) => {
      return {
        ...sphere,
        radius: random.between(0.35, 0.5),
        vx: speed(),
        vy: speed(),
        vz: speed(),
      };
    });
    const world = open({ spheres, boxSize: 4 });
    // A missed or doubled contact changes a speed by some m/s. Rounding grows to some mm/s.
    expect(worstDifference(world, 4, 0.1)).toBeLessThan(0.02);
    expect(world.kineticEnergy).toBeLessThan(0.6 * sum(spheres, (s) => 18 * s.mass));
  });

  test('contacts keep their shear while a fast ball renews the lists', () => {
    // A pyramid stands only by static friction, and it is tilted across the grid's cells.
    const base = [0, 1, 2].map((corner) => {
      const angle = 0.4 + (2 * Math.PI * corner) / 3;
      return ball({ x: 0.58 * Math.cos(angle), y: 0.5, z: 0.58 * Math.sin(angle) });
    });
    const spheres = [...base, ball({ y: 1.315 }), ball({ x: 4, y: 8, vz: 25 })];
    const world = open({ spheres, friction: 0.6, restitution: 0.9 });
    expect(worstDifference(world, 10, 1)).toBeLessThan(0.02);
    expect(run(world, 3)[3].y).toBeGreaterThan(1.31);
  });

  test('the classic model steps alike', () => {
    expect(worstDifference(open({ model: 'classic', count: 40, boxSize: 5 }), 5, 0.3)).toBeLessThan(
      0.001,
    );
  });
});

describe('for the sake of recordings', () => {
  // A recording holds how many slices each tick got, so it also needs every slice to end where it did.
  test.each([
    [{ count: 1501, boxSize: 14 }, '8ad3802c86fb4954'],
    [{ count: 203, boxSize: 7, material: 'metal', gravity: 100 }, '410abd53ed27ef74'],
    [{ count: 150, boxSize: 6, model: 'classic' }, 'd8c0cf7865ce4eb6'],
  ])('%j keeps its bits and its slices', (overrides, digest) => {
    const world = open(overrides);
    const hash = createHash('sha256');
    for (let tick = 0; tick < 2500; tick++) {
      world.allow();
      while (world.slice()) hash.update(`${world.bodies[1]}`);
      hash.update(`${world.kineticEnergy}`);
    }
    expect(hash.update(JSON.stringify(world.state())).digest('hex').slice(0, 16)).toBe(digest);
  });

  test('the kernel imports nothing that an engine could round in its own way', () => {
    const bytes = readFileSync(new URL('../dist/spheres.wasm', import.meta.url));
    expect(WebAssembly.Module.imports(new WebAssembly.Module(bytes))).toEqual([]);
  });
});

describe('the stable model', () => {
  const piles = [
    ...[1, 2, 3, 4].map((seed) => [80, 10, seed]),
    ...[1, 2, 3].map((seed) => [500, 10, seed]),
    ...[1, 2].map((seed) => [2000, 20, seed]),
  ];
  test.each(piles)('%i spheres in %i m settle, losing energy, seed %i', (count, boxSize, seed) => {
    const world = open({ count, boxSize }, seed);
    expect(deepestOverlap(world.start, boxSize)).toBe(0);
    let before = energyOf(world);
    for (let part = 0; part < 24; part++) {
      run(world, 0.5);
      // The allowance is for rounding, and for springs that give back what they held.
      expect(energyOf(world)).toBeLessThan(before * (1 + 1e-5));
      before = energyOf(world);
    }
    const spheres = world.state();
    expect(world.kineticEnergy / count).toBeLessThan(1e-5);
    expect(spheres.filter((sphere) => isOutside(sphere, boxSize))).toEqual([]);
    expect(deepestOverlap(spheres, boxSize)).toBeLessThan(0.02 * 0.5);
  });

  test.each([0.05, 0.1, 0.3, 0.5, 0.7, 0.9, 1])('a bounce keeps %f of its speed', (restitution) => {
    for (const mass of [0.001, 1, 3.3, 50]) {
      // Each height meets the floor at another point of a step.
      for (const y of [0.51, 0.5107, 0.5113, 0.5122]) {
        const spheres = [ball({ y, mass, vy: -3 })];
        const [{ vy }] = run(open({ spheres, restitution, gravity: 0 }), 0.1);
        expect(Math.abs(vy / 3 / restitution - 1)).toBeLessThan(0.05);
        expect(vy).toBeLessThan(3);
      }
    }
  });

  test('a change of restitution reaches a contact that is already listed', () => {
    const params = resolveParams(PARAMS, { gravity: 0, restitution: 0.9 });
    const world = new World(kernel, params, [ball({ y: 0.51, vy: -1 })], 0.001);
    run(world, 0.005);
    params.restitution = 0.3;
    expect(run(world, 0.05)[0].vy).toBeCloseTo(0.3, 1);
  });

  test('two balls that creep together from within one list meet', () => {
    const spheres = [ball({ x: -0.51, vx: 0.01 }), ball({ x: 0.51, vx: -0.01 })];
    const world = open({ spheres, gravity: 0 });
    expect(run(world, 0.995)[0].vx).toBeCloseTo(0.01, 5);
    expect(run(world, 0.015)[0].vx).toBeCloseTo(-0.005, 3);
  });

  test('two balls keep their momentum, and part at the restitution', () => {
    const spheres = [ball({ x: -1, vx: 4, mass: 0.7 }), ball({ x: 1, vx: -1, mass: 4 })];
    const [a, b] = run(open({ spheres, gravity: 0 }), 0.5);
    expect(0.7 * a.vx + 4 * b.vx).toBeCloseTo(0.7 * 4 - 4, 5);
    expect((b.vx - a.vx) / 5 / 0.5).toBeCloseTo(1, 1);
  });

  test('a glancing blow keeps momentum, and spins both balls the same way', () => {
    const spheres = [ball({ x: -1, vx: 4 }), ball({ x: 1, y: 5.6, mass: 3, radius: 0.4 })];
    const world = open({ spheres, gravity: 0 });
    const after = run(world, 0.6);
    expect(sum(after, (s) => s.mass * s.vx)).toBeCloseTo(4, 5);
    expect(sum(after, (s) => s.mass * s.vy)).toBeCloseTo(0, 5);
    for (const at of [0, BODY.size]) expect(world.bodies[at + BODY.spin + 2]).toBeGreaterThan(0.1);
  });

  test('a sliding ball slows at μ·g until it rolls at 5/7 of its speed', () => {
    const world = open({ spheres: [ball({ x: -4, y: 0.5, vx: 7 })], rollingFriction: 0 });
    expect(run(world, 0.25)[0].vx).toBeCloseTo(7 - 0.4 * G * 0.25, 2);
    expect(run(world, 0.5)[0].vx).toBeCloseTo(5, 3);
    expect(world.kineticEnergy).toBeCloseTo(0.7 * 5 ** 2, 2);
  });

  test('a rolling ball slows at 5/7 of μ·g', () => {
    const world = open({ spheres: [ball({ x: -4, y: 0.5, vx: 2 })] });
    const slowing = run(world, 1)[0].vx - run(world, 1)[0].vx;
    expect(slowing).toBeCloseTo((5 / 7) * 0.02 * G, 3);
  });

  test('perfectly elastic balls gain no energy', () => {
    const world = open({ count: 30, boxSize: 5, restitution: 1, friction: 0 });
    const start = energyOf(world);
    for (let part = 0; part < 200; part++) {
      run(world, 0.05);
      expect(energyOf(world)).toBeLessThan(start * 1.001);
    }
  });

  test('a close-packed crystal of the lightest balls stays still at the longest step', () => {
    const spheres = [];
    const pitch = Math.SQRT1_2 * 0.998;
    for (let cell = 0; cell < 7 ** 3; cell++) {
      const [i, j, k] = [cell % 7, Math.floor(cell / 7) % 7, Math.floor(cell / 49)];
      if ((i + j + k) % 2) continue;
      spheres.push(ball({ x: (i - 3) * pitch, y: 0.499 + j * pitch, z: (k - 3) * pitch }));
    }
    for (const [restitution, sphereStiffness] of [
      [0.5, 2.4e5],
      [0.2, 2e5],
      [0, 2e5],
    ]) {
      const boxSize = 6 * pitch + 0.998;
      const world = open({ spheres, boxSize, restitution, sphereStiffness, friction: 1 });
      run(world, 0.6);
      expect(world.kineticEnergy).toBeLessThan(1e-3);
    }
  });

  test('any parameters in range give a world that gains no energy and loses no ball', () => {
    const power = (low, high) =>
      fc.integer({ min: 4 * low, max: 4 * high }).map((n) => 10 ** (n / 4));
    const worlds = fc.record({
      seed: fc.nat(1000),
      radius: power(-2, 0.5),
      lightest: power(-3, 2),
      massRatio: power(0, 2),
      radiusRatio: power(0, 0.25),
      speed: power(-1, 2),
      gravity: fc.constantFrom(0, G, 100),
      wallStiffness: power(-1, 8),
      sphereStiffness: power(-1, 8),
      restitution: fc.constantFrom(0, 0.5, 1),
      friction: fc.constantFrom(0, 0.4, 10),
      dt: fc.constantFrom(0.001, 0.1),
    });
    const property = ({ seed, radius, lightest, massRatio, radiusRatio, speed, ...rest }) => {
      const random = new Random(seed);
      const [boxSize, pace] = [6.5 * radius, () => random.between(-speed, speed)];
      const spheres = open({ count: 20, radius, boxSize }, seed).start.map((sphere) => ({
        ...sphere,
        radius: radius / random.between(1, radiusRatio),
        mass: lightest * massRatio ** random.between(0, 1),
        vx: pace(),
        vy: pace(),
      }));
      const world = open({ ...rest, spheres, boxSize });
      const start = energyOf(world);
      for (let part = 0; part < 10; part++) {
        expect(run(world, 0.05).some((sphere) => isOutside(sphere, boxSize))).toBe(false);
        expect(energyOf(world)).toBeLessThan(start * 1.01);
      }
    };
    fc.assert(fc.property(worlds, property), { seed: 1, numRuns: 150 });
  });

  test('a sudden fast ball in a calm world misses no contact', () => {
    const spheres = [
      ball({ x: -4, vx: 250, mass: 0.1 }),
      ball({ x: 2, mass: 0.1 }),
      ball({ x: 3.5, mass: 0.1 }),
    ];
    const world = open({ spheres, gravity: 0, restitution: 1, boxSize: 100 });
    expect(run(world, 0.05)[2].vx).toBeGreaterThan(240);
  });

  test('a heap that is crushed past the room in the lists says so, and stays in the box', () => {
    const spheres = Array.from({ length: 150 }, (_, level) => ball({ y: 0.5 + level }));
    const soft = { wallStiffness: 0.1, sphereStiffness: 0.1, restitution: 0.1, gravity: 100 };
    const world = open({ ...soft, spheres, boxSize: 200 });
    run(world, 0.1);
    expect(kernel.crowded()).toBe(0);
    expect(run(world, 2.5).some((sphere) => isOutside(sphere, 200))).toBe(false);
    expect(kernel.crowded()).toBe(1);
  });

  test('a step that builds the lists of a large pile comes in many slices', () => {
    const world = open({ count: 10_000, boxSize: 45 });
    world.allow();
    let slices = 1;
    while (world.slice()) slices++;
    expect(slices).toBeGreaterThan(30);
    expect(world.time).toBeCloseTo(0.001, 9);
  });
});

describe('the classic model', () => {
  test.each([
    [1, 1000],
    [5, 400],
    [2, 1e4],
  ])('%i kg on %i N/m sinks m·g/k', (mass, wallStiffness) => {
    const world = open({ model: 'classic', wallStiffness, spheres: [ball({ y: 0.5, mass })] });
    const [{ y }] = run(world, 30);
    expect((0.5 - y) / ((mass * G) / wallStiffness)).toBeCloseTo(1, 2);
  });

  test('light balls diverge first', () => {
    const diverges = (mass) => {
      const spheres = [ball({ y: 1, mass })];
      const world = open({ model: 'classic', dt: 0.02, wallStiffness: 2e4, spheres });
      run(world, 10);
      return world.diverged;
    };
    expect([1, 5].map(diverges)).toEqual([true, false]);
  });

  test.each([0.2, 1, 5])("the map's edge for %f kg is near dt = 2·√(m/k)", (mass) => {
    const params = resolveParams(PARAMS, {});
    const seen = new Set();
    for (const dt of STEPS.filter((_, column) => column % 2 === 0)) {
      for (const stiffness of STIFFNESSES) {
        const outcome = outcomeOf({ dt, stiffness, mass }, kernel, params);
        const share = dt / (2 * Math.sqrt(mass / stiffness));
        seen.add(outcome);
        // The bound is for a two-sided spring. A ball can leave the floor, which blurs it.
        if (share < 0.8) expect(outcome).not.toBe('diverges');
        if (share > 1.1) expect(outcome).toBe('diverges');
      }
    }
    expect(seen.size).toBe(3);
  });
});

test('a snapshot carries spins, and holds those out of its range at the ends', () => {
  const world = open({ spheres: [ball({ x: -2 }), ball({ x: 2 })] });
  world.bodies.set([-1e9, 12, 1e9], BODY.spin + BODY.size);
  const spins = [...unpack(packSpins(world), SPIN_RANGE)].map(Math.round);
  expect(spins).toEqual([0, 0, 0, -SPIN_RANGE, 12, SPIN_RANGE]);
});

test('a snapshot carries places, sizes and masses to within their steps', () => {
  const within = (min, max) => fc.double({ min, max, noNaN: true });
  const spheres = fc.record({
    x: within(-5, 5),
    y: within(0, 10),
    z: within(-5, 5),
    radius: within(0.01, 2),
    mass: fc.constantFrom(1, 2, 5),
  });
  const property = (given) => {
    const world = open({ spheres: [...given, { mass: 1 }, { mass: 5 }].map(ball) });
    const places = unpack(packPlaces(world, 10), PLACE_RANGE * 10);
    const { packed, maxRadius } = looksOf(world.start);
    const looks = unpack(packed, 1);
    expect(places).toHaveLength(3 * world.count);
    world.start.forEach(({ x, y, z, radius, mass }, index) => {
      [x, y, z].forEach((value, axis) => expect(places[3 * index + axis]).toBeCloseTo(value, 3));
      expect(looks[3 * index] * maxRadius).toBeCloseTo(radius, 4);
      expect(looks[3 * index + 1]).toBeCloseTo((mass - 1) / 4, 4);
    });
  };
  fc.assert(fc.property(fc.array(spheres), property), { seed: 1, numRuns: 30 });
});
