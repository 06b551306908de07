import { describe, expect, test } from 'vitest';
import { READING } from '../../../core/device.ts';
import { FEEL } from '../../../core/feel.ts';
import { Random } from '../../../core/random.ts';
import { forceOfPwm, pwmOfForce } from './hapkit-model.ts';
import { MagneticSensor, Unwrapper } from './magnetic-sensor.ts';
import { HANDS, Mechanics } from '../../plant/mechanics.ts';
import { SimulatedHapkit } from './simulated-hapkit.ts';

describe('the magnetic sensor', () => {
  test.each([920, 902, 980])('is a 10-bit sawtooth of %i counts', (counts) => {
    const sensor = new MagneticSensor(new Random(1), counts);
    const readings = Array.from({ length: 3 * counts + 1 }, (_, at) =>
      sensor.cleanReading(at - 999),
    );
    const steps = readings.slice(1).map((reading, at) => reading - readings[at]);
    expect(steps.filter((step) => step !== 1)).toEqual(Array(3).fill(1 - counts));
    expect(Math.min(...readings)).toBeGreaterThan(0);
    expect(Math.max(...readings)).toBeLessThan(1023);
  });

  test('has one count of noise either way', () => {
    const sensor = new MagneticSensor(new Random(1));
    const errors = Array.from({ length: 3000 }, () => sensor.sample(5) - sensor.cleanReading(5));
    expect(new Set(errors)).toEqual(new Set([-1, 0, 1]));
    expect(errors.reduce((sum, error) => sum + error ** 2, 0) / 3000).toBeCloseTo(2 / 3, 1);
  });

  test('gives strays at some wraps, which unwrapping survives at 4 m/s', () => {
    const sensor = new MagneticSensor(new Random(1));
    const unwrapper = new Unwrapper(sensor.cleanReading(0), 0);
    let [counts, strays] = [0, 0];
    for (let sample = 0; sample < 40_000; sample++) {
      counts += sample < 30_000 ? 20 : -20;
      const reading = sensor.sample(counts);
      if (Math.abs(reading - sensor.cleanReading(counts)) > 1) strays++;
      unwrapper.add(reading);
    }
    for (let sample = 0; sample < 5; sample++) unwrapper.add(sensor.sample(counts));
    expect(strays / ((40_000 * 20) / 920)).toBeCloseTo(1 / 8, 1);
    expect(Math.abs(unwrapper.counts - counts)).toBeLessThanOrEqual(1);
  });
});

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
