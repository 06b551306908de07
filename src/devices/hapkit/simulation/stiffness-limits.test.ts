import { describe, expect, test } from 'vitest';
import { wallsOf } from '../../../../test/support/walls.ts';
import { HAPKIT } from './hapkit-model.ts';
import { SENSOR_LAG_S, SLOWEST_SENSOR_LAG_S } from './magnetic-sensor.ts';
import { CAUTIOUS_LIMITS, limitsForHandle, specLimits } from './stiffness-limits.ts';
import { tryWall, WALL_LOOPS } from '../../../analysis/stability/wall-limit.ts';
import { TRIAL } from '../../../analysis/stability/wall-trial.ts';

const IMPACTS = [
  { speed: 0.1, press: 1 },
  { speed: 0.02, press: 0.5 },
  { speed: 0.8, press: 0.5 },
  { speed: 0.5, press: 1.6 },
  { speed: 0.3, press: 2.2 },
];

/** Why any of these walls, made `times` as stiff, fails. */
function failures(handle, limits, sensorLag, times = 1, seed = 1) {
  const loop = { ...WALL_LOOPS.board, ...handle, sensorLag };
  // A heavy, smooth handle bounces for longer, even on a real spring.
  const from = handle.mass > HAPKIT.handle.mass ? 5 : TRIAL.from;
  const judged = { from, to: from + 1 };
  return wallsOf(limits).flatMap(({ damping, stiffness }) =>
    IMPACTS.flatMap((impact) => {
      const why = tryWall(loop, { damping, stiffness: times * stiffness }, seed, {
        ...impact,
        ...judged,
      });
      return why ? [`${stiffness} N/m, ${damping} N·s/m, ${JSON.stringify(impact)}: ${why}`] : [];
    }),
  );
}

describe('the default kit', () => {
  const limits = limitsForHandle(HAPKIT.handle);

  test.each([1, 2, 3])('holds every wall that is allowed, and a fifth more (seed %i)', (seed) => {
    expect(failures(HAPKIT.handle, limits, SENSOR_LAG_S, 1, seed)).toEqual([]);
    expect(failures(HAPKIT.handle, limits, SENSOR_LAG_S, 1.2, seed)).toEqual([]);
  });

  test('holds them with the slowest sensor too', () => {
    expect(failures(HAPKIT.handle, limits, SLOWEST_SENSOR_LAG_S)).toEqual([]);
  });

  test('holds none of them at twice the stiffness, so the limits waste little', () => {
    for (const wall of limits) {
      expect(failures(HAPKIT.handle, [wall], SENSOR_LAG_S, 2)).not.toEqual([]);
    }
  });

  test('is allowed 4,000 N/m with 3 N·s/m', () => {
    const { dampedLimits } = specLimits(limits);
    expect(dampedLimits.find(({ damping }) => damping === 3)?.stiffness).toBeGreaterThan(4000);
  });
});

const handles = (masses) =>
  masses.flatMap((mass) => [
    { mass, damping: 0.1, friction: 0.05 },
    { mass, damping: 1, friction: 0.3 },
  ]);

test.each([...handles([0.005, 0.02, 0.08]), { mass: 0.05, damping: 1, friction: 0 }])(
  'a handle of %o holds the limits that theory gives it',
  (model) => {
    const handle = { ...HAPKIT.handle, ...model };
    expect(failures(handle, limitsForHandle(handle), SLOWEST_SENSOR_LAG_S)).toEqual([]);
  },
);

test.each(handles([0.02, 0.04, 0.08]))('a handle of %o holds the cautious limits', (handle) => {
  for (const lag of [0, SLOWEST_SENSOR_LAG_S]) {
    expect(failures(handle, CAUTIOUS_LIMITS, lag)).toEqual([]);
  }
});

test('a channel gets the stored limits, or the cautious ones, and no more damping than theirs', () => {
  const damped = { damping: 2.5, stiffness: 900 };
  expect(specLimits([{ damping: 0, stiffness: 300 }, damped])).toEqual({
    maxStiffness: 300,
    dampedLimits: [damped],
    maxDamping: 2.5,
  });
  expect(specLimits([])).toEqual(specLimits(CAUTIOUS_LIMITS));
});
