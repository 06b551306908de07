import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { mathsSamples } from '../../../test/support/maths-samples.ts';
import { maths } from './index.ts';

const SAMPLES = mathsSamples(14_000);
const NAMES = Object.keys(maths);
const CIRCULAR = ['sin', 'cos', 'tan'];

/** How many doubles lie between two. */
function ulpsApart(one, other) {
  if (Object.is(one, other)) return 0;
  const [a, b] = new BigInt64Array(Float64Array.of(one, other).buffer);
  return Math.abs(Number(a - b));
}

const worstOf = (name, pairs) =>
  Math.max(...pairs.map((pair) => ulpsApart(maths[name](...pair), Math[name](...pair))));

describe.each(NAMES)('maths.%s', (name) => {
  test("is within 3 units in the last place of the engine's own", () => {
    expect(worstOf(name, SAMPLES)).toBeLessThanOrEqual(3);
  });

  test('agrees with it on zeros, infinities, NaN and the ends of the range', () => {
    const ends = [0, 1, 2, 3, 0.5, Infinity, NaN, 5e-324, 1e-310, 709.7, 710.4, 745.1];
    if (!CIRCULAR.includes(name)) ends.push(1e300, Number.MAX_VALUE);
    const values = ends.flatMap((end) => [end, -end]);
    const pairs = values.flatMap((x) => values.map((y) => [x, y]));
    expect(worstOf(name, pairs)).toBeLessThanOrEqual(3);
  });
});

test.each(CIRCULAR)('maths.%s keeps its digits after millions of turns', (name) => {
  const angles = SAMPLES.slice(0, 2000).map(([x], at) => [x + 2e6 + at * 5e8]);
  expect(worstOf(name, angles)).toBeLessThanOrEqual(20);
});

test('a sine stays a sine past the angles that doubles can tell apart', () => {
  for (const angle of [2e12, -1e18, 1e300]) {
    expect(maths.sin(angle) ** 2 + maths.cos(angle) ** 2).toBeCloseTo(1, 15);
  }
  expect(maths.sin(2e12)).toBeCloseTo(Math.sin(2e12), 3);
});

test('the rest of Math is there too', () => {
  expect([maths.PI, maths.sqrt(9), maths.max(1, 2)]).toEqual([Math.PI, 3, 2]);
});

test('maths.hypot takes any number of sides', () => {
  expect([maths.hypot(), maths.hypot(-3), maths.hypot(2, 3, 6)]).toEqual([0, 3, 7]);
  expect(maths.hypot(1, 1, 1, 2, 3)).toBeCloseTo(4, 14);
});

const digestOf = (library, names) => {
  const results = names.flatMap((name) => SAMPLES.map((pair) => library[name](...pair)));
  return createHash('sha256').update(results.join()).digest('hex').slice(0, 16);
};

test("the functions that released scenes used give the bits of Node 20's Math on x64", () => {
  const unused = ['sinh', 'cosh', 'asinh', 'atanh'];
  expect(
    digestOf(
      maths,
      NAMES.filter((name) => !unused.includes(name)),
    ),
  ).toBe('c40787799c134b7e');
});

test('no result changes, since recordings depend on each', () => {
  expect(digestOf(maths, NAMES)).toBe('8206756d43c866c8');
});
