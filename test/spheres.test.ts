import { describe, expect, test } from 'vitest';
import { PHANTOM } from '../src/devices/phantom/phantom-model.ts';
import { BODY } from '../src/scenes/spheres/kernel.ts';
import scene from '../src/scenes/spheres/scene.ts';
import { scratchCli } from './support/cli.ts';
import { mean, openEngine, peak, record, simulate, spread } from './support/simulate.ts';

const G = 9.81;
const CURSOR_RADIUS = 0.25;
const ball = (own) => ({ x: 0, y: 0.5, z: 0, radius: 0.5, mass: 1, ...own });

/** A hand that goes straight between rows of [time, x, y, z, button]. */
function through(...rows) {
  return (time) => {
    const next = rows.findIndex(([at]) => at > time);
    const [from, to] = next < 0 ? [rows.at(-1), rows.at(-1)] : [rows[next - 1], rows[next]];
    const share = next < 0 ? 0 : (time - from[0]) / (to[0] - from[0]);
    return [[1, 2, 3].map((axis) => from[axis] + share * (to[axis] - from[axis])), from[4] ?? 0];
  };
}

/** Comes down on a ball at the middle of the floor, takes hold of it, and lifts it. */
const LIFT = through([0, 0, 2, 0], [1, 0, 1.3, 0], [1.3, 0, 1.3, 0, 1], [2.3, 0, 3, 0, 1]);

describe('on the simulated Phantom', () => {
  test.each(['rubber', 'wood', 'metal'])(
    'a light touch on %s rests with no bounce',
    async (material) => {
      // 20 mm/s at the hand, and an aim 2 mm into the floor.
      const hand = through([0, 0, 1.15, 0], [0.5, 0, 1.15, 0], [1.5, 0, 0.15, 0]);
      const { signals, fault } = await simulate(scene, 2.5, {
        params: { count: 0, material },
        hand,
      });
      const touched = signals.cursor_y_m.findIndex((y, tick) => tick > 500 && y < CURSOR_RADIUS);
      expect(Math.max(...signals.cursor_y_m.slice(touched))).toBeLessThan(CURSOR_RADIUS);
      expect(spread(signals.cursor_y_m.slice(2000))).toBeLessThan(0.003);
      expect(mean(signals.cursor_device_y_N.slice(2000))).toBeGreaterThan(0.2);
      expect(fault).toBeUndefined();
    },
  );

  test('a drag along a wall is smooth, and meets μ times the push', async () => {
    const hand = through([0, -1, 1, 0], [1, -1, 0.05, 0], [1.5, -1, 0.05, 0], [3.5, 1, 0.05, 0]);
    const { signals } = await simulate(scene, 3.4, { params: { count: 0 }, hand });
    const [along, up, height] = ['force_x_N', 'force_y_N', 'cursor_y_m'].map((name) =>
      signals[name].slice(2200),
    );
    expect(mean(along) / mean(up)).toBeCloseTo(-0.4, 1);
    expect(spread(up) / mean(up)).toBeLessThan(0.1);
    expect(spread(along) / -mean(along)).toBeLessThan(0.1);
    expect(spread(height)).toBeLessThan(0.006);
  });

  test.each([
    [0.05, 5],
    [5, 0.05],
    [1, 100],
    [100, 1],
  ])('%f kg, held beside %f kg, weighs m·g and hangs still', async (mass, other) => {
    const spheres = [ball({ mass }), ball({ x: 3, mass: other })];
    const { signals, results } = await simulate(scene, 5, { params: { spheres }, hand: LIFT });
    const held = signals.force_y_N.slice(4000);
    expect(results.spheres[0].y).toBeGreaterThan(1.8);
    expect(Math.abs(mean(held) / (-mass * G) - 1)).toBeLessThan(0.03);
    expect(spread(held) / (mass * G)).toBeLessThan(0.01);
    // The heaviest takes a quarter of the device's force, and a lighter one takes its share of that.
    const newtons = ((PHANTOM.maxForce / 4) * mass) / Math.max(mass, other);
    expect(mean(signals.cursor_device_y_N.slice(4000)) / -newtons).toBeCloseTo(1, 1);
  });

  test.each([
    [{ radius: 0.5 }, 0.02],
    [{ radius: 0.05 }, 0.02],
    [{ radius: 0.5, zoom: 2 }, 0.04],
  ])('with %o, a ball is %f m wide at the hand', async (params, width) => {
    const { radius } = params;
    const hand = through([0, 0, 3, 0], [2, 0, 3, 0], [2.5, 2 * radius, 3, 0]);
    const engine = await openEngine(scene, { params: { ...params, count: 0 }, hand });
    const stylus = () => engine.rig.served[0].mappings[0].channel.reading[0];
    record(engine, 2);
    const before = stylus();
    record(engine, 1);
    expect(stylus() - before).toBeCloseTo(width, 3);
  });

  test('the workspace clutches, so that the cursor reaches every corner of a large box', async () => {
    const hand = through([0, 0, 1, 0], [1, 9.7, 19.7, -9.7]);
    const { signals, fault } = await simulate(scene, 5, {
      params: { count: 0, boxSize: 20 },
      hand,
    });
    const end = ['x', 'y', 'z'].map((axis) => signals[`cursor_${axis}_m`].at(-1));
    end.forEach((place, axis) => expect(place).toBeCloseTo([9.7, 19.7, -9.7][axis], 1));
    expect(fault).toBeUndefined();
  });

  test('materials differ in stiffness', async () => {
    const hand = through([0, 0, 1.5, 0], [0.5, 0, 1.5, 0], [0.8, 0, 0.05, 0]);
    const stiffnessOf = async (material) => {
      const { signals } = await simulate(scene, 1.5, { params: { count: 0, material }, hand });
      const depthAtHand = 0.02 * (CURSOR_RADIUS - signals.cursor_y_m.at(-1));
      return signals.cursor_device_y_N.at(-1) / depthAtHand / PHANTOM.maxStiffness;
    };
    expect(await stiffnessOf('rubber')).toBeCloseTo(0.4, 2);
    expect(await stiffnessOf('wood')).toBeCloseTo(0.75, 2);
    expect(await stiffnessOf('metal')).toBeCloseTo(1, 2);
  });

  test.each(['firm', 'relaxed'])(
    'a %s hand ploughs a pile, and nothing runs away',
    async (grip) => {
      const options = { params: { count: 300, material: 'metal' }, rig: { grip } };
      const { results, fault, signals } = await simulate(scene, 14, options);
      expect(peak(signals.force_x_N)).toBeGreaterThan(20);
      expect(Math.max(...signals.hold)).toBe(1);
      expect([fault, results.escaped]).toEqual([undefined, 0]);
    },
  );

  test('a classic world that diverges says so, and the force ends', async () => {
    const params = {
      model: 'classic',
      dt: 0.1,
      wallStiffness: 1e8,
      minMass: 0.001,
      maxMass: 0.001,
    };
    const hand = through([0, 0, 0, 0]);
    const { results, fault, signals } = await simulate(scene, 2, { params, hand });
    expect([results.diverged, fault]).toEqual([true, undefined]);
    expect(peak(signals.cursor_device_y_N.slice(1500))).toBe(0);
    expect(results.spheres.flatMap(Object.values).every(Number.isFinite)).toBe(true);
  });

  test('in the game, a ball that rests at a wall drops again where it can be pushed', async () => {
    const params = { mode: 'goals', spheres: [ball({ x: 4.5, z: 4.5 })] };
    const [{ x, z }] = (await simulate(scene, 0.5, { params })).results.spheres;
    expect(Math.max(Math.abs(x), z)).toBeLessThan(3.5);
  });

  test('the autopilot scores, and the game ends on time', async () => {
    const engine = await openEngine(scene, { params: { mode: 'goals', timeLimit: 25 } });
    record(engine, 24.9);
    expect(engine.runner.results().gameOver).toBe(false);
    record(engine, 0.1);
    const { score, gameOver } = engine.runner.results();
    expect(score).toBeGreaterThanOrEqual(3);
    expect(gameOver).toBe(true);
    record(engine, 8);
    expect(engine.runner.results().score).toBe(score);
  });
});

describe('on the ideal device', () => {
  const ideal = (seconds, params, hand) =>
    simulate(scene, seconds, { device: 'ideal', params, hand });

  test('there is no force in free space, and the cursor weighs nothing', async () => {
    const { signals } = await ideal(1, { count: 0 }, through([0, -4, 1, 0], [1, 4, 9, 3]));
    for (const axis of 'xyz') expect(peak(signals[`force_${axis}_N`])).toBe(0);
  });

  test.each([1, 5])('the hand feels the momentum that it gives %i kg', async (mass) => {
    const params = { gravity: 0, spheres: [ball({ y: 5, mass })] };
    const { signals, results } = await ideal(1, params, through([0, -1.5, 5, 0], [1, 0.5, 5, 0]));
    const { vx } = results.spheres[0];
    expect(vx).toBeGreaterThan(2);
    expect(-mean(signals.force_x_N) / (mass * vx)).toBeGreaterThan(0.8);
    expect(-mean(signals.force_x_N) / (mass * vx)).toBeLessThan(1.25);
  });

  test('a ball that is scooped from below rests on the cursor, and weighs m·g', async () => {
    const params = { spheres: [ball({ y: 3, mass: 3 })] };
    const { signals, results } = await ideal(3, params, through([0, 0, 2.2, 0], [1, 0, 4, 0]));
    expect(results.spheres[0].y).toBeCloseTo(4.75, 1);
    expect(signals.force_y_N.at(-1) / (-3 * G)).toBeCloseTo(1, 2);
  });

  test.each([
    ['rubber', 1],
    ['wood', 5],
    ['metal', 15],
  ])('a tap on %s rings %i times in 50 ms', async (material, cycles) => {
    const hand = through([0, 0, 1.5, 0], [0.5, 0, 1.5, 0], [0.8, 0, 0.05, 0]);
    const { signals } = await ideal(1, { count: 0, material }, hand);
    const extra = signals.cursor_device_y_N.map((force, tick) => force - signals.force_y_N[tick]);
    const tap = extra.slice(extra.findIndex((force) => force > 0.01)).slice(0, 50);
    expect(tap.filter((force, at) => force < -0.01 && tap[at - 1] >= -0.01)).toHaveLength(cycles);
  });

  test('a brush along the top of a ball spins it, unless there is no friction', async () => {
    const hand = through([0, -0.2, 1.5, 0], [0.3, -0.2, 1.2, 0], [0.8, 0.2, 1.2, 0]);
    const spinOf = async (friction) => {
      const params = { spheres: [ball({ mass: 5 })], friction };
      const engine = await openEngine(scene, { device: 'ideal', params, hand });
      record(engine, 0.5);
      return engine.runner.run.world.bodies[BODY.spin + 2];
    };
    expect(await spinOf(0)).toBe(0);
    expect(await spinOf(1)).toBeLessThan(-0.05);
  });

  test('a hand that jumps across a pile and through the walls leaves the cursor outside all', async () => {
    const hand = (time) => {
      const jump = Math.floor(time * 20);
      return [
        time < 3
          ? [0, 5.5, 0]
          : [9 * Math.sin(jump), 3 * Math.sin(2.3 * jump), 9 * Math.cos(1.7 * jump)],
        0,
      ];
    };
    const engine = await openEngine(scene, {
      device: 'ideal',
      params: { count: 100, boxSize: 6 },
      hand,
    });
    record(engine, 3);
    const { world, cursor } = engine.runner.run;
    expect(cursor.ghost).toBe(false);
    let deepest = 0;
    for (let tick = 0; tick < 3000; tick++) {
      engine.tick();
      const { x, y, z } = cursor.place;
      deepest = Math.max(deepest, ...[x, y - 3, z].map((across) => Math.abs(across) - 2.75));
      for (const other of world.state()) {
        deepest = Math.max(deepest, 0.75 - Math.hypot(x - other.x, y - other.y, z - other.z));
      }
    }
    expect(deepest).toBeLessThan(0.1 * CURSOR_RADIUS);
    expect(engine.runner.results().escaped).toBe(0);
  });

  test('it cannot tunnel through a ball that is wedged in a corner', async () => {
    const params = { spheres: [ball({ x: 4.5, z: 4.5 })] };
    const hand = through([0, 3, 2, 3], [0.1, 3, 2, 3], [0.101, 6, -1, 6]);
    const engine = await openEngine(scene, { device: 'ideal', params, hand });
    const signals = record(engine, 1);
    expect(engine.runner.snapshot().cursor.place[1]).toBeCloseTo(0.5 + 0.75 / Math.sqrt(3), 1);
    expect(signals.force_y_N.at(-1)).toBeGreaterThan(100);
  });

  test('a world with too little time slows and says so, and the force still follows each tick', async () => {
    const hand = (time) => [[0, 19.8 + 0.1 * time, 0], 0];
    const params = { count: 2000, boxSize: 20 };
    const engine = await openEngine(scene, { device: 'ideal', params, hand });
    const row = new Float64Array(engine.columns.length);
    const column = engine.columns.findIndex(({ name }) => name === 'force_y_N');
    const forces = Array.from({ length: 2000 }, () => {
      engine.tick(() => false);
      engine.fillRow(row);
      return row[column];
    }).slice(1900);
    const { pace, time } = engine.runner.snapshot();
    expect(time).toBeLessThan(1);
    expect(pace).toBeLessThan(0.5);
    expect(forces.every((force, tick) => tick === 0 || force < forces[tick - 1])).toBe(true);
    expect(engine.runner.results(true).spheres).toBeUndefined();
  });
});

describe('tactum run spheres', () => {
  const { tactum, run, write } = scratchCli();

  test('has the named columns and results, and repeats byte for byte', () => {
    write('push.csv', 'time_s,cursor_x_m,cursor_y_m,cursor_z_m\n0,-2,0.5,0\n1,0,0.5,0\n');
    const words = `spheres --device ideal --input push.csv --set spheres=${JSON.stringify([ball()])}`;
    const { json, csv } = run(words);
    expect(json).toMatchObject({ escaped: 0, diverged: false });
    expect(json.kinetic_J).toBeCloseTo(csv.kinetic_J.at(-1), 6);
    expect(json.maxOverlap_m).toBeCloseTo(G / 4e5, 5);
    expect(Object.keys(json.spheres[0]).join()).toBe('x,y,z,radius,mass,vx,vy,vz');
    expect(json.spheres[0].x).toBeGreaterThan(0.7);
    expect(Math.min(...csv.force_x_N)).toBeLessThan(-10);
    const seeded = (seed) => run(`spheres --seconds 3 --seed ${seed}`).text;
    expect(seeded(5)).toBe(seeded(5));
  });

  test('takes its own final state as a start', () => {
    write('pile.json', JSON.stringify({ spheres: run('spheres --seconds 2').json.spheres }));
    expect(run('spheres --seconds 1 --config pile.json').json.spheres).toHaveLength(80);
  });

  test('fits as many spheres as it says', () => {
    const { json } = run('spheres --seconds 0.001 --set count=1000');
    expect(json.maxOverlap_m).toBeLessThan(1e-4);
  });

  test.each([
    ['count=1001', /count is 1001, but at most 1000 would fit/],
    ['count=1000000', /count is 1000000, but at most 1000 would fit/],
    ['count=10001 --set boxSize=45', /count is 10001, but the most is 10000/],
    ['radius=6', /at most 0 would fit/],
    ['minMass=9', /at most maxMass/],
    [
      `spheres=${JSON.stringify([ball({ x: 6 })])}`,
      /spheres\[0\] is at \(6, 0.5, 0\), outside the box/,
    ],
    [`spheres=${JSON.stringify([ball(), ball()])}`, /spheres\[0\] and spheres\[1\] overlap/],
  ])('refuses %s', (setting, message) => {
    const { status, stderr } = tactum(`run spheres --set ${setting}`);
    expect(stderr).toMatch(message);
    expect(status).toBe(2);
  });
});
