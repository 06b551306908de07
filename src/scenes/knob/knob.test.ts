import { describe, expect, test } from 'vitest';
import { peak, simulate, spread } from '../../../test/support/simulate.ts';
import { FEELS, TURN } from './declarations.ts';
import scene from './scene.ts';

const FAR = 3000 * TURN;

/** On the ideal device, 3000 turns from zero. */
async function turn(params, seconds, angle) {
  const hand = (time) => [FAR + angle(time), 0];
  return (await simulate(scene, seconds, { device: 'ideal', params, hand })).signals;
}

test.each([
  ['coarse', 12, 0.02],
  ['fine', 36, 0.008],
])('%s clicks are a sine with %i periods in a turn', async (feel, clicks, torque) => {
  const { knob_device_N } = await turn({ feel }, 0.6, (time) => 2 * time);
  const errors = knob_device_N.map((felt, tick) => felt + torque * Math.sin(clicks * 0.002 * tick));
  expect(peak(errors.slice(300))).toBeLessThan(0.006 * torque);
});

test('a stop is a wall, and slips when it is forced', async () => {
  const path = (time) => (time < 0.1 ? 22.8 * time : time < 0.2 ? 2.28 : time < 0.3 ? 20 : 19);
  const { torque_Nm, dial_rad } = await turn({ feel: 'stops' }, 0.4, path);
  expect(torque_Nm[90]).toBe(0);
  expect(torque_Nm[190]).toBeCloseTo(-1 * (2.28 - 2.25), 9);
  expect(torque_Nm[290]).toBeCloseTo(-0.045, 9);
  expect([torque_Nm[390], dial_rad[390]]).toEqual([0, expect.closeTo(2.25 + 0.045 - 1, 9)]);
});

test('the spring is linear, and brings a free knob back to its centre', async () => {
  const { torque_Nm } = await turn({ feel: 'centre' }, 0.1, (time) => (time > 0 ? -2 : 0));
  expect(torque_Nm.at(-1)).toBeCloseTo(2 * 0.018, 9);
  const free = { params: { feel: 'centre' }, hand: () => [2, 0], rig: { grip: 'none' } };
  const { signals, fault } = await simulate(scene, 1.5, free);
  expect(fault).toBeUndefined();
  // Its own friction, 1 mN·m, holds it against the spring.
  expect(Math.abs(signals.knob_rad.at(-1))).toBeLessThan(0.001 / 0.018 + 0.001);
});

describe('the flywheel', () => {
  const params = { feel: 'flywheel', inertia: 0.0005, coastTime: 5 };

  test('takes J · (α + ω / coastTime)', async () => {
    const { torque_Nm } = await turn(params, 1, (time) => 5 * time ** 2);
    expect(torque_Nm.at(-1) / (-0.0005 * (10 + 10 / 5))).toBeCloseTo(1, 1);
  });

  test('spins on through its clutch when the knob is held', async () => {
    const { flywheel_radps } = await turn(params, 1.2, (time) => 10 * Math.min(time, 1) ** 2);
    expect(flywheel_radps[999]).toBeCloseTo(20, 0);
    expect(flywheel_radps.at(-1)).toBeLessThan(flywheel_radps[999] - 0.2 * (0.024 / 0.0005));
  });
});

test('the autopilot shows each feel, and none is clipped, softened or guarded', async () => {
  const { signals, fault, clippedTicks, softenedTicks, guardedTicks } = await simulate(scene, 31);
  expect([fault, clippedTicks, softenedTicks, guardedTicks]).toEqual([undefined, 0, 0, 0]);
  FEELS.forEach((_, index) => {
    const own = signals.torque_Nm.filter((_, tick) => signals.feel[tick] === index);
    expect(peak(own)).toBeGreaterThan(0.005);
  });
  expect(signals.feel.at(-1)).toBe(0);
});

test.each(FEELS)('%s comes to rest, hands off', async (feel) => {
  const rig = { grip: 'none', guard: false };
  const { signals, fault } = await simulate(scene, 1.5, {
    params: { feel },
    hand: () => [2.28, 0],
    rig,
  });
  expect(fault).toBeUndefined();
  expect(spread(signals.knob_rad.slice(-300))).toBeLessThan(0.002);
});
