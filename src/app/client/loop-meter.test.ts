import { expect, test } from 'vitest';
import { LoopMeter } from './loop-meter.ts';

test("the rate is the scene's, which can be lower than the loop's", () => {
  const meter = new LoopMeter();
  meter.add({ clockMs: 500, ticks: 0, steps: 0 });
  expect(meter.rate).toBeUndefined();
  meter.add({ clockMs: 2500, ticks: 2000, steps: 800 });
  expect(meter.rate).toBe(400);
});

test('a gap is shown for 5 s, and then the longest of those since', () => {
  const meter = new LoopMeter();
  const shown = [1, 30, 2, 9, 1, 1, 1, 1, 1].map((longestGapMs, second) => {
    meter.add({ clockMs: 1000 * second, ticks: 0, longestGapMs });
    return meter.longestGapMs;
  });
  expect(shown).toEqual([1, 30, 30, 30, 30, 30, 9, 9, 1]);
});
