import { describe, expect, test } from 'vitest';
import { READING } from '../../../core/device.ts';
import { FEEL } from '../../../core/feel.ts';
import { Random } from '../../../core/random.ts';
import { forceOfPwm, pwmOfForce } from './hapkit-model.ts';
import { HANDS, Mechanics } from '../../plant/mechanics.ts';
import { SimulatedHapkit } from './simulated-hapkit.ts';

test('PWM follows the square law in 255 steps, truncates and saturates', () => {
  expect([0, 0.8, -0.8, 3.2, -50].map(pwmOfForce)).toEqual([0, 127, -127, 255, -255]);
  expect(forceOfPwm(255) - forceOfPwm(254)).toBeCloseTo(0.025, 3);
  for (let force = 0.001; force < 3.2; force += 0.01) {
    expect(forceOfPwm(pwmOfForce(force))).toBeLessThanOrEqual(force);
    expect(forceOfPwm(pwmOfForce(force) + 1)).toBeGreaterThan(force);
  }
});

describe('the mechanics', () => {
  const model = { mass: 0.05, damping: 0.25, friction: 0.1, travel: 10 };
  const after = (seconds, step, force, handle = model) => {
    const mechanics = new Mechanics(handle, HANDS.none, step);
    mechanics.force = force;
    for (let index = 0; index < Math.round(seconds / step); index++) mechanics.advance();
    return mechanics;
  };

  test.each([1e-4, 0.05])('follow the closed form with steps of %f s', (step) => {
    const [terminal, tau] = [(0.6 - 0.1) / 0.25, 0.05 / 0.25];
    const exact = terminal * (0.5 - tau * (1 - Math.exp(-0.5 / tau)));
    expect(after(0.5, step, 0.6).position).toBeCloseTo(exact, 9);
  });

  test('stick below the friction, and end at the hard stop', () => {
    expect(after(0.1, 1e-4, 0.099).position).toBe(0);
    expect(after(1, 1e-4, -1, { ...model, travel: 0.1 }).position).toBe(-0.05);
  });
});

test.each([0, 1, 2, 7, 16])('a force comes back one tick and a link of %i ms later', (delayMs) => {
  const options = { hand: HANDS.firm, linkDelay: delayMs / 1000, random: new Random(1) };
  const device = new SimulatedHapkit(options);
  const [{ command, reading, spec }] = device.channels;
  command.set([1, 3.2], FEEL.gain);
  command[FEEL.bias] = 1;
  const forces = Array.from({ length: 20 }, () => {
    device.read();
    device.write();
    return reading[READING.force];
  });
  expect(forces.findIndex((force) => force !== 0)).toBe(delayMs + 1);
  expect(forces.at(-1)).toBe(forceOfPwm(142));
  expect(spec.delay).toBe(delayMs / 1000);
});
