import { expect, test } from 'vitest';
import {
  geometricInterval,
  meanInterval,
  pairedTest,
  shareInterval,
  tCritical,
} from './statistics.ts';

// Extra hours of sleep under two drugs: Student (1908), "The probable error of a mean",
// Biometrika 6, 1. The expected figures are what R's t.test prints for its `sleep` data.
const FIRST = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2];
const SECOND = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];

test("the paired test matches R on Student's sleep data", () => {
  const { estimate, low, high, t, p } = pairedTest(FIRST.map((hours, at) => hours - SECOND[at]));
  expect(estimate).toBeCloseTo(-1.58, 10);
  expect(low).toBeCloseTo(-2.4598858, 7);
  expect(high).toBeCloseTo(-0.7001142, 7);
  expect(t).toBeCloseTo(-4.0621, 4);
  expect(p).toBeCloseTo(0.002833, 6);
  const all = pairedTest([...FIRST, ...SECOND]);
  expect(all.t).toBeCloseTo(3.413, 3);
  expect(all.p).toBeCloseTo(0.002918, 6);
});

test('critical values match the table of t at 97.5%, for odd and even degrees of freedom', () => {
  const table = { 1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 9: 2.262, 10: 2.228, 30: 2.042 };
  for (const [df, t] of Object.entries(table)) expect(tCritical(+df)).toBeCloseTo(t, 3);
  expect(tCritical(5000)).toBeCloseTo(1.96, 3);
});

// Newcombe (1998), "Two-sided confidence intervals for the single proportion",
// Statistics in Medicine 17, 857: the score method with no continuity correction.
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("Wilson's interval for %i of %i matches Newcombe's", (hits, count, low, high) => {
  expect(shareInterval(hits, count).low).toBeCloseTo(low, 4);
  expect(shareInterval(hits, count).high).toBeCloseTo(high, 4);
});

test('a geometric interval is even in ratio', () => {
  const { estimate, low, high } = geometricInterval([0.1, 0.2, 0.4]);
  expect(estimate).toBeCloseTo(0.2, 12);
  expect(Math.log(high / estimate)).toBeCloseTo((4.303 * Math.LN2) / Math.sqrt(3), 3);
  expect(low * high).toBeCloseTo(0.04, 12);
});

test('values that do not scatter claim no interval and no p', () => {
  expect(meanInterval([3])).toEqual({ estimate: 3 });
  expect(Object.keys(pairedTest([0.1, 0.1, 0.1]))).toEqual(['estimate']);
  expect(pairedTest([0, 0])).toEqual({ estimate: 0 });
});
