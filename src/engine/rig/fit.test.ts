import { expect, test } from 'vitest';
import { simulate } from '../../../test/support/simulate.ts';
import { rotaryAxis } from '../../index.ts';

const controls = { wheel: rotaryAxis({ travel: 2, fullScale: 10 }) };

async function run(fit, options = {}) {
  const seen = {};
  const step = ({ wheel }) => {
    wheel.fit(fit);
    wheel.push({ force: 1 });
    Object.assign(seen, { maxForce: wheel.limits.maxForce, handle: wheel.limits.handleTravel });
  };
  const scene = { controls, start: () => ({ step }) };
  const { signals, fault } = await simulate(scene, 1.5, { hand: () => [0.3], ...options });
  return { ...seen, fault, at: signals.wheel_rad.at(-1), newtons: signals.wheel_device_N.at(-1) };
}

test('a fit gears the travel and the force of a handle', async () => {
  const { at, newtons, maxForce, handle } = await run({ travel: 0.4, fullScale: 2 });
  // The hand wants 0.3 rad, and the handle's stop now stands for 0.2.
  expect(at).toBeCloseTo(0.2, 3);
  expect(newtons).toBeCloseTo(1.6, 1);
  expect(maxForce).toBeCloseTo(2, 9);
  expect(handle).toBeCloseTo(Math.PI / 2, 9);
});

test('a device without limits stays 1:1', async () => {
  const seen = await run({ travel: 0.4, fullScale: 2 }, { device: 'ideal' });
  expect(seen).toMatchObject({ at: 0.3, newtons: 1, handle: Infinity });
});

test('a fit of zero fails the scene', async () => {
  const { fault, newtons } = await run({ travel: 0, fullScale: 2 });
  expect(fault).toMatch(/travel and fullScale must be above 0/);
  expect(newtons).toBe(0);
});

test.each(['wall', 'spring', 'table'])(
  'a centre moves the travel, and a %s stays put',
  async (kind) => {
    const effects = {
      wall: { at: 5, stiffness: 10 },
      spring: { at: 5, stiffness: 10 },
      table: { from: 5, spacing: 1, forces: [0, -10] },
    };
    const step = ({ wheel }) => {
      wheel.fit({ travel: 0.4, fullScale: 2, centre: 5 });
      wheel[kind](effects[kind]);
    };
    const hand = (time) => [5 + 0.1 * Math.min(time, 1)];
    const { signals } = await simulate({ controls, start: () => ({ step }) }, 2, { hand });
    const past = signals.wheel_rad.at(-1) - 5;
    expect(past).toBeGreaterThan(0.07);
    expect(past).toBeLessThan(0.1);
    // 1.6 N at the handle for each N·m, as above.
    expect(signals.wheel_device_N.at(-1)).toBeCloseTo(-16 * past, 1);
  },
);
