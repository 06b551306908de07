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

test('it blames a scene that lags the loop for 2 s, and keeps its figures through a pause', () => {
  const meter = new LoopMeter();
  const notes = [0, 1, 2].map((second) => {
    const ticks = 1000 * second;
    meter.add({ scene: 'running', clockMs: ticks, ticks, steps: 40 * second, longestGapMs: 25 });
    return meter.slowSceneNote;
  });
  expect(notes).toEqual([undefined, undefined, expect.stringMatching(/at 4% .* about 25 ms/)]);
  meter.add({ scene: 'running', paused: true, clockMs: 9000, ticks: 9000, steps: 7080 });
  expect([meter.rate, meter.longestGapMs]).toEqual([40, 25]);
});

test('it does not blame the scene when the whole loop is slow', () => {
  const meter = new LoopMeter();
  for (let second = 0; second < 4; second++) {
    const ticks = 300 * second;
    meter.add({ scene: 'running', clockMs: 1000 * second, ticks, steps: ticks });
  }
  expect([meter.rate, meter.slowSceneNote]).toEqual([300, undefined]);
});
