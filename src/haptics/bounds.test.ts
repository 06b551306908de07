import { expect, test } from 'vitest';
import {
  passiveStiffness,
  quantisedStiffness,
  ruleStiffness,
} from '../analysis/stability/z-width.ts';
import { stableStiffness } from './bounds.ts';

const loopOf = (period, delay) => {
  return { mass: 0.05, damping: 0.25, friction: 0.1, period, delay, velocityCutoff: Infinity };
};

// From the eigenvalues of the exactly sampled mass and damper.
test.each([
  [0.001, 0, 0, 500.4],
  [0.001, 0.016, 0, 15.4],
  [1 / 60, 1 / 60, 0, 10.2],
  [0.001, 0, 1, 2452.7],
  [0.001, 0.002, 1, 487],
  [0.001, 0.016, 1, 67.3],
  [0.001, 0.016, 3, 108.5],
])('at T = %f s, %f s late, with B = %f, the limit is %f N/m', (period, delay, damping, exact) => {
  expect(Math.abs(stableStiffness(loopOf(period, delay), damping) / exact - 1)).toBeLessThan(0.02);
});

test('damping that is too much for the delay leaves no stable stiffness', () => {
  // A late damper alone is unstable from about B = π·m/(2·delay).
  expect(stableStiffness(loopOf(0.001, 0.02), 3.5)).toBeGreaterThan(0);
  expect(stableStiffness(loopOf(0.001, 0.02), 4.2)).toBe(0);
});

test('a handle with no damping at all holds no sampled spring', () => {
  expect(stableStiffness({ ...loopOf(0.001, 0), damping: 0 }, 0)).toBe(0);
});

test('virtual damping uses up the passive margin, and raises the stable one', () => {
  const loop = loopOf(0.001, 0);
  expect([0, 0.125, 1].map((damping) => passiveStiffness(loop, damping))).toEqual([500, 250, 0]);
  expect([0, 1].map((damping) => ruleStiffness(loop, damping))).toEqual([500, 2500]);
  expect(quantisedStiffness(loop, 20e-6)).toBeCloseTo(10_000, 6);
});
