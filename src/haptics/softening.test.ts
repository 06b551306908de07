import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createFeel, FEEL, TABLE, WALL } from '../core/feel.ts';
import { Servo } from './servo.ts';
import { Softener, stiffnessLimit } from './softening.ts';

const LOOP = {
  maxStiffness: 1000,
  dampedLimits: [
    { damping: 2, stiffness: 4000 },
    { damping: 6, stiffness: 2000 },
  ],
  maxNegativeStiffness: 100,
  maxDamping: 8,
  frictionStretch: 0.0005,
};

/** Each wall is solid where normal · x < offset. */
function soften({ walls = [], table = [], position = [0, 0, 0], loop = LOOP, ...terms }) {
  const feel = createFeel();
  for (const [name, value] of Object.entries(terms)) feel[FEEL[name]] = value;
  feel[FEEL.wallCount] = walls.length;
  walls.forEach(({ normal = [-1, 0, 0], offset = 0, stiffness, damping = 0 }, wall) => {
    feel.set([...normal, offset, 0, stiffness, damping], FEEL.walls + wall * WALL.size);
  });
  feel.set([table.length, 0, 0.001, 0, ...table], FEEL.table);
  const isReported = new Softener().soften(feel, loop, Float64Array.from(position));
  const of = (field) => walls.map((_, wall) => feel[FEEL.walls + wall * WALL.size + field]);
  return { feel, isReported, stiffnesses: of(WALL.stiffness), dampings: of(WALL.damping) };
}

test.each([
  [0, 1000],
  [1, 2500],
  [2, 4000],
  [5, 2500],
  [9, 2000],
])('with %d N·s/m the limit is %d N/m', (damping, limit) => {
  expect(stiffnessLimit(LOOP, damping)).toBe(limit);
});

describe('walls', () => {
  const wall = (stiffness, more = {}) => ({ stiffness, ...more });
  test.each([
    ['one within its limit', [wall(4000, { damping: 2 })], [4000], false],
    ['one past it', [wall(6000, { damping: 2 })], [4000], true],
    ['four in one place', Array(4).fill(wall(1000)), Array(4).fill(250), true],
    [
      'the two sides of a slot',
      [wall(1000), wall(1000, { normal: [1, 0, 0] })],
      [1000, 1000],
      false,
    ],
    [
      'two that overlap',
      [wall(1000), wall(1000, { normal: [1, 0, 0], offset: 0.01 })],
      [500, 500],
      true,
    ],
    ['a square corner', [wall(1000), wall(1000, { normal: [0, 1, 0] })], [1000, 1000], false],
    ['one far behind another', [wall(1000), wall(1000, { offset: -0.02 })], [1000, 500], false],
    [
      'a soft one far from one that is too stiff',
      [wall(300), wall(1e6, { normal: [1, 0, 0], offset: -0.02 })],
      [300, 1000],
      true,
    ],
  ])('%s', (_, walls, stiffnesses, isReported) => {
    expect(soften({ walls })).toMatchObject({ stiffnesses, isReported });
  });

  test('their damping adds to the free damping', () => {
    const walls = Array(2).fill(wall(10, { damping: 8 }));
    expect(soften({ walls, damping: 2 })).toMatchObject({ dampings: [3, 3], isReported: true });
  });

  test('they keep half of the limit from a spring that would take it all', () => {
    const { feel, stiffnesses } = soften({ stiffness: 1e5, walls: [wall(1000)] });
    expect([feel[FEEL.stiffness], ...stiffnesses]).toEqual([500, 500]);
  });
});

test('a spring, friction and the steepest part of a table share the limit', () => {
  const { feel, isReported } = soften({ stiffness: 500, friction: 0.25, table: [0, 1, 0, -0.5] });
  const table = [...feel.subarray(FEEL.table + TABLE.forces).subarray(0, 4)];
  expect([feel[FEEL.stiffness], feel[FEEL.friction], table]).toEqual([
    250,
    0.125,
    [0, 0.5, 0, -0.25],
  ]);
  expect(isReported).toBe(true);
});

test.each([
  [0.5, [], 0.5, 0],
  [1.25, [], 1.25, 1],
  [0.75, [{ stiffness: 1000 }], 0.75, 1],
  [3, [], 2, 2],
])('friction of %d N, with the walls %j, is %d N with %d N·s/m', (friction, walls, ...given) => {
  const { feel, isReported } = soften({ friction, walls });
  expect([feel[FEEL.friction], feel[FEEL.damping]]).toEqual(given);
  expect(isReported).toBe(given[1] > 0);
});

test("damping that is added later leaves only its own room to a wall's", () => {
  const softener = new Softener();
  const { feel } = soften({ walls: [{ stiffness: 100, damping: 7 }] });
  const position = new Float64Array(3);
  softener.soften(feel, LOOP, position);
  feel[FEEL.damping] += 6;
  softener.limitDamping(feel, LOOP, position);
  expect(feel[FEEL.walls + WALL.damping]).toBe(2);
});

test('whatever is asked, no direction is stiffer than the limit where the handle is', () => {
  const number = (min, max) =>
    fc.integer({ min: 0, max: 1000 }).map((n) => min + (n / 1000) * (max - min));
  const direction = fc
    .tuple(number(-1, 1), number(-1, 1), number(-1, 1))
    .filter((parts) => Math.hypot(...parts) > 0.1)
    .map((parts) => parts.map((part) => part / Math.hypot(...parts)));
  const wall = fc.record({
    normal: direction,
    offset: number(-0.003, 0.01),
    stiffness: number(0, 3000),
  });
  const asked = fc.record({
    walls: fc.array(wall, { maxLength: 4 }),
    stiffness: number(0, 2000),
    table: fc.array(number(-2, 2), { minLength: 2, maxLength: 5 }),
    position: fc.tuple(number(0.0001, 0.0009), number(-0.01, 0.01), number(-0.01, 0.01)),
  });
  const property = fc.property(asked, direction, (terms, along) => {
    const { feel } = soften(terms);
    feel.set([1, Infinity], FEEL.gain);
    const forceAt = (shift) => {
      const servo = new Servo({ dimensions: 3, period: 0.001, velocityCutoff: Infinity });
      servo.accept(feel);
      servo.position.set(terms.position.map((part, axis) => part + shift * along[axis]));
      servo.step();
      return along.reduce((sum, part, axis) => sum + part * servo.force[axis], 0);
    };
    expect((forceAt(0) - forceAt(1e-7)) / 1e-7).toBeLessThan(1000.01);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
