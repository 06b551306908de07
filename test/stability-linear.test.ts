import { expect, test } from 'vitest';
import { linearLimit } from '../src/analysis/stability/linear-limit.ts';

// The limits, N/m, are from the eigenvalues of the exactly sampled mass and damper.
test.each([
  [1, 0, 0, 500.4],
  [1, 1, 0, 166.9],
  [1, 2, 0, 100.2],
  [1, 16, 0, 15.4],
  [16.67, 0, 0, 30.4],
  [16.67, 16.67, 0, 10.2],
  [1, 0, 1, 2452.7],
  [1, 2, 1, 487],
  [1, 16, 1, 67.3],
  [1, 16, 3, 108.5],
])('every %d ms, %d ms late, with %d N·s/m, the limit is %d N/m', (ms, late, damping, exact) => {
  const loop = { period: ms / 1000, delay: late / 1000, virtualDamping: damping };
  const limit = linearLimit({ mass: 0.05, damping: 0.25, ...loop });
  expect(Math.abs(limit / exact - 1)).toBeLessThan(0.02);
});
