import { describe, expect, onTestFinished, test } from 'vitest';
import { mean } from '../../test/support/simulate.ts';
import { addFloor, ease, feelWorld } from '../../test/support/world2d.ts';
import { recordDrawing } from '../core/record-drawing.ts';
import { loadPhysics, World } from './index.ts';
import { loadBox2D } from './load.ts';

const G = 9.81;
const CRATE = { width: 0.02, height: 0.02 };
const points = (...pairs) => pairs.map(([x, y]) => ({ x: x / 1000, y: y / 1000 }));
const CUP = points([-15, 0], [15, 0], [15, 20], [10, 20], [10, 5], [-10, 5], [-10, 20], [-15, 20]);

await loadPhysics();

function open(settings = {}) {
  const world = new World(settings);
  onTestFinished(() => world.dispose());
  return world;
}

/** Returns what `watch` gives after each step. */
function run(world, seconds, watch = () => 0) {
  return Array.from({ length: Math.round(1000 * seconds) }, () => (world.step(), watch()));
}

const near = (exact, share = 0.01) =>
  expect.closeTo(exact, -Math.log10(2 * share * Math.abs(exact)));

function periodOf(values) {
  const rises = [...values.keys()].filter((at) => values[at - 1] < 0 && values[at] >= 0);
  return (rises.at(-1) - rises[0]) / (rises.length - 1) / 1000;
}

describe('bodies', () => {
  test('a box of 20 mm rests on the floor, and bounces at 0.3 m/s', () => {
    const world = open();
    addFloor(world);
    const resting = world.box({ ...CRATE, y: 0.012 });
    const ball = world.disc({
      x: 0.1,
      y: 0.01 + 0.3 ** 2 / (2 * G),
      radius: 0.01,
      restitution: 0.8,
    });
    const speeds = run(world, 0.1, () => ball.vy);
    expect(Math.max(...speeds) / -Math.min(...speeds)).toEqual(near(0.8, 0.04));
    expect(Math.abs(resting.y - 0.01)).toBeLessThan(1e-4);
    expect(resting.mass).toEqual(near(0.04));
  });

  test.each([CUP, CUP.toReversed()].map((cup) => [cup]))('a concave cup holds a ball', (cup) => {
    const world = open();
    addFloor(world);
    const body = world.polygon({ points: cup });
    const ball = world.disc({ y: 0.03, radius: 0.004 });
    run(world, 0.5);
    expect(Math.abs(ball.y - 0.009)).toBeLessThan(1e-4);
    expect(body.mass).toEqual(near(100 * 300e-6));
  });

  test('a push gives F/m and τ/I about the centre of mass, for one step', () => {
    const world = open({ gravity: 0 });
    const bar = world.polygon({
      points: points([0, 0], [80, 0], [80, 40], [40, 40], [0, 40]),
      mass: 2,
    });
    bar.push({ force: { x: 0, y: 3 }, at: { x: 0.08, y: 0 } });
    bar.push({ torque: 0.01 });
    run(world, 0.01);
    const inertia = (2 * (0.08 ** 2 + 0.04 ** 2)) / 12;
    expect([bar.vy, bar.spin]).toEqual([near(0.0015), near((0.13 / inertia) * 0.001)]);
  });

  test('a driven body carries a load, and a removed one drops it', () => {
    const world = open();
    const lift = world.box({ width: 0.05, height: 0.004, driven: true });
    const crate = world.box({ ...CRATE, y: 0.012 });
    lift.setVelocity({ vy: 0.02 });
    run(world, 1);
    expect(crate.y).toEqual(near(0.032));
    world.remove(lift);
    run(world, 0.1);
    expect([crate.vy, world.bodies]).toEqual([near(0.02 - 0.1 * G), [crate]]);
  });

  test('on a table a body slides v²/2μg, and further on ice', () => {
    const world = open({ tableFriction: 0.4 });
    world.region({ y: 0.1, width: 1, height: 0.05, friction: 0.05 });
    const pucks = [0, 0.1].map((y) => world.disc({ y, radius: 0.01 }));
    for (const puck of pucks) puck.setVelocity({ vx: 0.5, spin: 5 });
    run(world, 1.2);
    const slid = [0.4, 0.05].map((friction) => near(0.25 / (2 * friction * G), 0.02));
    expect(pucks.map(({ x }) => x)).toEqual(slid);
    expect([pucks[0].y, pucks[0].spin]).toEqual([0, expect.closeTo(0)]);
  });
});

describe('joints', () => {
  test('a rope lets a body fall until it is taut, and swings it in 2π·√(L/g)', () => {
    const world = open();
    const falling = world.disc({ y: -0.01, radius: 0.002 });
    const slack = world.rope({ body: falling, anchor: { x: 0, y: 0 }, length: 0.05 });
    const bob = world.disc({ x: 0.105, y: -0.08, radius: 0.002 });
    const taut = world.rope({ body: bob, anchor: { x: 0.1, y: 0 } });
    expect(run(world, 0.05, () => falling.vy).at(-1)).toEqual(near(-0.05 * G));
    const period = periodOf(run(world, 3, () => bob.x - 0.1));
    expect([slack.position, period]).toEqual([
      near(0.05),
      near(2 * Math.PI * Math.sqrt(0.0802 / G)),
    ]);
    world.remove(taut);
    expect(run(world, 0.1, () => bob.vy).at(-1)).toEqual(near(-0.1 * G));
  });

  test('a slider gives g·sin α along its rail, up to its limit', () => {
    const world = open();
    const body = world.box(CRATE);
    const slider = world.slider({ body, direction: { x: 4, y: 3 }, limits: [-0.05, 0.01] });
    const places = run(world, 0.5, () => slider.position);
    expect([places[99], places[499]]).toEqual([near((-0.6 * G * 0.1 * 0.101) / 2), near(-0.05)]);
    expect([body.x, body.angle]).toEqual([near(-0.04), expect.closeTo(0, 5)]);
  });

  test('a hinged rod swings in 2π·√(2L/3g), and a limit stops another', () => {
    const world = open();
    const offset = { x: 0, y: -0.04 };
    const rod = world.box({ offset, angle: 0.05, width: 0.002, height: 0.08 });
    world.hinge({ body: rod });
    const flap = world.box({ x: 0.12, width: 0.04, height: 0.004 });
    const hinge = world.hinge({ body: flap, at: { x: 0.1, y: 0 }, limits: [-0.5, 0] });
    expect(periodOf(run(world, 3, () => rod.angle))).toEqual(
      near(2 * Math.PI * Math.sqrt(0.16 / 3 / G)),
    );
    expect(hinge.position).toEqual(near(-0.5));
  });
});

describe('fluid', () => {
  const POOL = { y: -0.5, width: 1, height: 1, density: 400, damping: 1 };

  test('a body floats with its own weight of fluid displaced, and a raft rights itself', () => {
    const world = open();
    world.region(POOL);
    const raft = world.box({ angle: 0.4, width: 0.06, height: 0.02 });
    const ball = world.disc({ x: 0.1, radius: 0.01, mass: 200 * Math.PI * 1e-4 });
    run(world, 6);
    expect([raft.y, raft.angle, ball.y]).toEqual([
      near(0.005),
      expect.closeTo(0, 3),
      expect.closeTo(0, 5),
    ]);
  });

  test('a dense body sinks at (m − ρ·A)·g/b', () => {
    const world = open();
    const pool = world.region(POOL);
    pool.damping = 4;
    const cup = world.polygon({ y: -0.05, points: CUP, mass: 0.2 });
    run(world, 0.6);
    expect(cup.vy).toEqual(near((-(0.2 - 400 * 300e-6) * G) / 4));
  });
});

describe('a handle', () => {
  const strongest = ({ forces }) =>
    Math.max(...forces[1].x.map((x, at) => Math.hypot(x, forces[1].y[at])));

  test('feels a body that it starts in, or that is put on it, only once it has left', async () => {
    const inside = (time) => [0.015 * ease(time, 0, 0.2) - 0.004 * ease(time, 0.3, 0.4), 0];
    const started = await feelWorld({
      build: (world) => void world.box({ ...CRATE, fixed: true }),
      path: inside,
      seconds: 0.5,
    });
    expect([started.forces[1].x[290], started.forces[1].x[490]]).toEqual([0, near(900 * 0.002)]);
    expect(Math.max(...started.forces[1].x.slice(0, 290))).toBe(0);
    const covered = await feelWorld({
      build(world) {
        const body = world.box({ ...CRATE, x: 0.05, fixed: true });
        return (time) => time === 0.1 && body.place({ x: 0.004 });
      },
      path: () => [0, 0],
      seconds: 0.3,
    });
    expect(strongest(covered)).toBe(0);
  });

  test('cannot take a held body, or itself, through a wall', async () => {
    const { seen } = await feelWorld({
      world: { gravity: 0 },
      build(world, handle) {
        world.box({ x: 0.02, width: 0.002, height: 0.2, fixed: true });
        world.box({ ...CRATE, x: -0.013 });
        return () => [handle.position.x, handle.held !== undefined];
      },
      path: (time) => [0.035 * ease(time, 0, 0.2), 0],
      grips: (time) => time < 0.4,
      seconds: 0.6,
    });
    expect([seen[390], seen[590]]).toEqual([true, false].map((held) => [near(0.016), held]));
  });

  test('has no force once the body that it holds is removed', async () => {
    const { forces } = await feelWorld({
      build(world) {
        const crate = world.box({ ...CRATE, y: -0.013 });
        return (time) => time === 0.3 && world.remove(crate);
      },
      path: () => [0, 0],
      grips: () => true,
      seconds: 0.4,
    });
    expect([forces[1].y[300], forces[1].y[301]]).toEqual([near(-0.04 * G), 0]);
  });

  test('gives a body no more force than the motors give the hand', async () => {
    const { seen, forces } = await feelWorld({
      device: 'Haply',
      world: { gravity: 0 },
      build(world) {
        const body = world.box({ ...CRATE, x: -0.016, mass: 100 });
        return () => body.mass * body.vx;
      },
      path: (time) => [-0.03 + 0.04 * ease(time, 0, 0.2), 0],
      seconds: 0.8,
    });
    expect(mean(forces[0].x.slice(500))).toBeLessThan(-5);
    expect((seen[499] - seen[799]) / 0.3).toEqual(near(mean(forces[1].x.slice(500)), 0.02));
  });
});

function fill(world) {
  const [box, disc] = [world.box(CRATE), world.disc({ x: 0.1, radius: 0.01 })];
  const cup = world.polygon({ x: -0.1, points: CUP });
  world.hinge({ body: box });
  world.slider({ body: cup, direction: { x: 0, y: 1 } });
  world.rope({ body: disc, to: box, anchor: box, length: 0.2 });
  world.region({ width: 0.1, height: 0.1, density: 10 });
  world.handle();
  return box;
}

test('it draws each body where it is', () => {
  const world = open();
  fill(world);
  run(world, 0.05);
  const { shapes } = recordDrawing((pen) => world.draw(pen));
  for (const { x, y } of world.bodies) {
    expect(shapes.some(({ numbers }) => numbers[0] === x && numbers[1] === y)).toBe(true);
  }
});

test("dispose gives all of Box2D's memory back", async () => {
  const box2d = await loadBox2D();
  const heapTop = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      const world = new World({ tableFriction: 0.3 });
      const box = fill(world);
      run(world, 0.002);
      if (round % 2) world.remove(box);
      world.dispose();
    }
    const top = box2d._malloc(2 ** 20);
    box2d._free(top);
    return top;
  };
  expect(heapTop(20)).toBe(heapTop(1000));
});

test('a world without its physics says what to add', async () => {
  // Other tests in this process have loaded it, so this takes a fresh copy of the module.
  const { loadedBox2D } = await import('./load.ts?fresh');
  expect(loadedBox2D).toThrow('add "load: loadPhysics"');
});

test.each([
  [(world) => world.box({ widht: 1, height: 1 }), '"widht" is not known: did you mean "width"?'],
  [(world) => world.box({ width: 0.01 }), 'in world.box, height is missing'],
  [(world) => world.box({ ...CRATE, static: true }), '"static" is not known. Choose from: width'],
  [
    (world) => world.box({ ...CRATE, height: 1e-4 }),
    'height is 0.0001 m, but must be at least 0.0005',
  ],
  [(world) => world.box({ ...CRATE, fixed: true, driven: true }), 'both fixed and driven'],
  [(world) => world.box({ ...CRATE, colour: 'gleen' }), 'did you mean "green"?'],
  [(world) => world.disc({ radius: 0.01, mass: 0 }), 'mass is 0, and not a number above 0'],
  [(world) => world.disc(), 'in world.disc, the argument is nothing'],
  [(world) => world.polygon({ points: points([0, 0], [9, 0], [20, 0]) }), 'lie on one line'],
  [(world) => world.polygon({ points: points([0, 0], [9, 9], [9, 0], [0, 7]) }), 'crosses itself'],
  [(world) => world.polygon({ points: points([0, 0], [9, 0], [9, 0.1], [0, 0.1]) }), 'too thin'],
  [(world, body) => world.hinge({ body, limits: [1, 2] }), 'with 0 between them'],
  [(world, body) => world.hinge({ body, to: body }), 'joined to itself'],
  [(world) => world.hinge({ body: addFloor(world) }), 'neither fixed nor driven'],
  [(_, body) => open().hinge({ body }), '"body" is not a body of this world'],
  [(world, body) => world.slider({ body, direction: { x: 0, y: 0 } }), 'direction has no length'],
  [(world, body) => world.rope({ body, anchor: { x: 1, y: 0 }, length: 0.5 }), '1.00 m apart'],
  [(world) => world.region({ ...CRATE, friction: 0 }), 'needs a world that has a tableFriction'],
  [(world) => ((world.region(CRATE).density = NaN), world.step()), 'density is NaN'],
  [(world) => (world.gravity = undefined), 'gravity is missing'],
  [(world) => world.handle().apply(), "one of the scene's points"],
  [(_, body) => body.push({ force: { x: NaN, y: 0 } }), 'in body.push, force is'],
  [(_, body) => body.push({ x: 1, y: 0 }), '"x" is not known'],
  [(_, body) => body.setVelocity({ vx: Infinity }), 'vx is Infinity'],
  [(world, body) => (world.remove(body), body.place({ x: 0 })), 'no longer in its world'],
  [(world, body) => (world.remove(body), world.remove(body)), 'not a body, joint or region'],
  [(world) => (world.dispose(), world.step()), 'has been disposed of'],
])('mistake %# is explained: $1', (act, message) => {
  const world = open();
  expect(() => act(world, world.box(CRATE))).toThrow(message);
});
