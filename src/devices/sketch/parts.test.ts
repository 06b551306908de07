/** Each kind of part, from the sketch's functions to its channel and back. */
import { expect, test } from 'vitest';
import { command, runTicks } from '../../../test/support/boards.ts';
import {
  idleGuide,
  NONE,
  readySketch,
  sketchPort,
} from '../../../test/support/library/sketch-port.ts';
import { isKnob, READING } from '../../core/device.ts';
import { Random } from '../../core/random.ts';
import { scalar } from '../../core/scalar.ts';
import { openAnyBoard } from '../hapkit/open.ts';
import { Pantograph } from '../linkage/pantograph.ts';
import { setZero } from './tasks.ts';

/** A board whose sensors read `counts`, and whose motors move nothing. */
async function bench(sketch, counts = [0, 0, 0]) {
  const port = sketchPort({ sketch });
  const { pins } = port;
  pins.counts = (joint) => counts[joint];
  pins.apply = (joint, effort) => (pins.efforts[joint] = effort);
  const board = await readySketch(port, { checked: false });
  return { port, board, pins, counts, run: (ticks) => runTicks(board, port, ticks) };
}

const closeTo = (values, digits) => values.map((value) => expect.closeTo(value, digits));

function withMotor(library, handle, force, mass = 0.05, damping = 0.25) {
  library.motor(handle, force);
  library.mechanics(handle, mass, damping);
  return handle;
}

test('a knob is exact to a count after 300,000 turns, through the wrap of its count', async () => {
  const [perTurn, radius] = [16_384, 0.02];
  const { board, pins, counts, run } = await bench(
    (library) => {
      const knob = library.Axis('knob', 0, 0);
      library.endless(knob, -perTurn, radius);
      return [withMotor(library, knob, 0.03, 2e-5, 1e-4)];
    },
    [-2_000_000_000],
  );
  const [knob] = board.channels;
  expect([isKnob(knob.spec), knob.spec.maxForce]).toEqual([true, 1.5]);
  for (let leap = 0; leap < 30; leap++) {
    counts[0] -= 10_000 * perTurn;
    run(5);
  }
  const turn = 2 * Math.PI * radius;
  expect(knob.reading[READING.position]).toBeCloseTo(300_000 * turn, 9);

  // Twelve detents in a turn, each a triangle, and a spring at the last whole turn.
  const table = [4, 0, turn / 48, 1, 0, -0.5, 0, 0.5];
  command(knob, { table, anchor: 300_000 * turn, stiffness: 100 });
  run(300);
  for (const ahead of [0, 1, 2, 40]) {
    counts[0] -= ahead;
    run(20);
    const x = ((-2_000_000_000 - 300_000 * perTurn - counts[0]) / perTurn) * turn;
    const force = -100 * x - (0.5 * x) / (turn / 48);
    expect(pins.efforts[0] / radius).toBeCloseTo(force, 4);
  }
});

test('axes, a button, a sensor and a vibration motor each have their own channel', async () => {
  const { board, port, pins, counts, run } = await bench(
    (library) => {
      const [slide, lever] = [library.Axis('slide', 0, 0), library.Axis('lever', 1, 1)];
      const pedal = library.Axis('pedal', 2, NONE);
      library.linear(slide, 0.1, 1e5);
      library.rotary(lever, 2, 3600, 0.1);
      library.linear(pedal, 0.05, 1e4);
      library.absolute(pedal);
      withMotor(library, lever, 0.2, 5e-4, 2e-3);
      library.maxStiffness(lever, 3);
      const others = [library.Button('fire'), library.Sensor('grip', 'N')];
      return [withMotor(library, slide, 3), lever, pedal, ...others, library.Vibration('buzz')];
    },
    [500, 500, 100],
  );
  expect(board.channels.map(({ spec }) => spec)).toMatchObject([
    { name: 'slide', travel: 0.1, maxForce: 3, radius: undefined },
    { name: 'lever', travel: 0.2, maxForce: 2, radius: 0.1 },
    { name: 'pedal', travel: 0.05, maxForce: 0 },
    { name: 'fire', kind: 'button' },
    { name: 'grip', kind: 'sensor', unit: 'N' },
    { name: 'buzz', kind: 'rumble' },
  ]);
  const [slide, lever, , , , buzz] = board.channels;
  expect(lever.spec.dampedLimits.at(-1).stiffness).toBeCloseTo(300);
  Object.assign(counts, [1500, 590]);
  Object.assign(pins, { isPressed: true, sensor: -12.5 });
  run(10);
  command(slide, { stiffness: 100 });
  command(lever, { bias: 1.5 });
  command(buzz, { rumble: 0.2 });
  run(300);
  const positions = board.channels.slice(0, 5).map(({ reading }) => reading[READING.position]);
  expect(positions).toEqual(closeTo([0.01, (0.1 * Math.PI) / 20, 0.01, 1, -12.5], 6));
  expect([...pins.efforts.slice(0, 2), port.kit.vibration.m2]).toEqual(closeTo([-1, 0.15, 0.2], 4));
  expect(lever.reading[READING.force]).toBeCloseTo(1.5, 3);
});

function cartesian(dimensions, change = () => {}) {
  return (library) => {
    const joints = [0, 1, 2].map((at) => (at < dimensions ? library.Joint(at, 0, 1e5, 0, 2) : 0));
    const point = library.Point('cursor', ...joints);
    library.workspace(point, 0.1);
    change(library, point);
    return [withMotor(library, point, 3)];
  };
}

test('a point in space keeps its direction at its own limit, and at that of a joint', async () => {
  const { board, pins, counts, run } = await bench(cartesian(3));
  const [point] = board.channels;
  Object.assign(counts, [100, -200, 200]);
  run(10);
  command(point, { stiffness: 900 });
  run(300);
  command(point, { stiffness: 2000 });
  run(10);
  expect([...point.reading.subarray(0, 3)]).toEqual(closeTo([0.001, -0.002, 0.002], 6));
  expect(pins.efforts.slice(0, 3)).toEqual(closeTo([-1, 2, -2], 3));
  command(point, { bias: [-2.8, 0.7, 0] });
  run(10);
  expect(pins.efforts.slice(0, 3)).toEqual(closeTo([-2, 0.5, 0], 3));
  expect(point.reading[READING.clipped]).toBe(1);
});

test("a sketch's own kinematics give the position, and their transpose the efforts", async () => {
  const { board, pins, counts, run } = await bench(
    cartesian(2, (library, at) => library.shear(at)),
  );
  Object.assign(counts, [1000, 300]);
  run(10);
  command(board.channels[0], { bias: [0.2, 1] });
  run(300);
  expect([...board.channels[0].reading.subarray(0, 2)]).toEqual(closeTo([0.01, 0.008], 6));
  expect(pins.efforts.slice(0, 2)).toEqual(closeTo([0.7, 1], 4));
});

test("each of a point's motors is checked, and a reversed one is named", async () => {
  const port = sketchPort({ sketch: cartesian(3) });
  const counts = [0, 0, 0];
  port.pins.counts = (joint) => counts[joint];
  port.pins.apply = (joint, effort) => (counts[joint] += (joint === 2 ? -20 : 20) * effort);
  const checking = setZero(await openAnyBoard(port), idleGuide());
  await expect(checking).rejects.toThrow("The motor of the cursor's joint 3 pushes the wrong way");
});

const LENGTHS = { upperArm: 0.1, forearm: 0.12, base: 0.06 };
const HOMES = [100, 80];

/** Each joint counts hundredths of a degree. */
const fiveBar = (lengths) => (library) => {
  const joints = HOMES.map((home, at) => library.Joint(at, 1, 36_000, (home * Math.PI) / 180, 1));
  const linkage = library.FiveBar('cursor', ...joints);
  library.lengths(linkage, ...Object.values(lengths));
  library.workspace(linkage, 0.07);
  return [withMotor(library, linkage, 2)];
};

test("a five-bar agrees with the host's kinematics, and fades near a singular pose", async () => {
  const { board, pins, counts, run } = await bench(fiveBar(LENGTHS));
  const [point] = board.channels;
  const oracle = new Pantograph(LENGTHS);
  oracle.pose(HOMES);
  const home = [...oracle.position];
  const random = new Random(1);
  const poses = Array.from({ length: 8 }, () => HOMES.map((at) => at + random.between(-20, 20)));
  const trusts = [];
  for (const pose of [...poses, [153.9, 26.1], [154.1, 25.9]]) {
    point.command.fill(0);
    const degrees = pose.map((at) => Math.round(100 * at) / 100);
    degrees.forEach((at, joint) => (counts[joint] = Math.round(100 * (at - HOMES[joint]))));
    run(30);
    command(point, { bias: [0.6, -0.8] });
    run(220);
    const torques = new Float64Array(2);
    oracle.pose(degrees);
    oracle.torquesFor([0.6, -0.8], scalar(Infinity), torques);
    trusts.push(oracle.trust);
    expect(pins.efforts.slice(0, 2)).toEqual(closeTo([...torques], 3));
    if (oracle.trust === 0) continue;
    const expected = home.map((at, axis) => oracle.position[axis] - at);
    expect([...point.reading.subarray(0, 2)]).toEqual(closeTo(expected, 5));
  }
  expect(trusts.slice(-3)).toEqual([1, expect.toSatisfy((at) => at > 0 && at < 1), 0]);
});

test('a five-bar that cannot reach its home is refused', async () => {
  const port = sketchPort({ sketch: fiveBar({ ...LENGTHS, forearm: 0.04 }) });
  await expect(openAnyBoard(port)).rejects.toThrow(
    /cannot move joint 1 at home: check the lengths/,
  );
});

/** At these homes its Jacobian is its own transpose. */
const arm = (scale, isTransposed) => (library) => {
  const homes = [Math.PI / 4, -Math.PI / 4];
  const joints = homes.map((home, at) => library.Joint(at, 1, 20_000, home, 0.4));
  const point = library.Point('cursor', ...joints, 0);
  library.arm(point, scale, isTransposed);
  library.workspace(point, 0.08);
  return [withMotor(library, point, 2)];
};

test.each([
  ['has the wrong sign', -1, false],
  ['is transposed', 1, true],
  ['is too small', 0.8, false],
  ['is in millimetres', 1000, false],
  ['is not a number', NaN, false],
])('an arm whose Jacobian %s is refused', async (_, scale, isTransposed) => {
  const port = sketchPort({ sketch: arm(scale, isTransposed) });
  await expect(openAnyBoard(port)).rejects.toThrow(/Jacobian .* does not match .* joint 1/);
});

test('an arm whose Jacobian is right is accepted', async () => {
  expect((await bench(arm(1, false))).board.readiness).toBe('ready');
});
