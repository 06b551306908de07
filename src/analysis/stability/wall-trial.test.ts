import { expect, test } from 'vitest';
import { WallJudge } from './wall-trial.ts';

test.each([
  [0.001, 1, undefined],
  [NaN, 1, 'its samples are not numbers'],
  [0.001, NaN, 'its samples are not numbers'],
])('a wall at a depth of %f m with %f N gets the verdict: %s', (depth, force, verdict) => {
  const judge = new WallJudge(1000, 0);
  judge.add(depth, force);
  expect(judge.verdict()).toBe(verdict);
});
