import { describe, expect, test } from 'vitest';
import { Random } from '../../../core/random.ts';
import { HAPKIT } from './hapkit-model.ts';
import { COUNTS_PER_WRAP, MagneticSensor, Unwrapper } from './magnetic-sensor.ts';

const SAMPLE_S = 1e-4;
const LAGS_US = [0, 10, 25, 50, 100, 150, 200];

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

  test.each([0, 100, 200])('is late by half its hold and a time constant of %i µs', (lag) => {
    const sensor = new MagneticSensor(new Random(1), COUNTS_PER_WRAP, lag * 1e-6);
    const start = 60 - sensor.cleanReading(0);
    const behind = Array.from({ length: 176 }, (_, sample) => {
      const counts = start + 5 * sample;
      return sensor.cleanReading(counts) - sensor.sample(counts);
    }).slice(16);
    const delay = (behind.reduce((sum, each) => sum + each) / behind.length / 5) * SAMPLE_S;
    expect(Math.abs(delay * 1e6 - (160 + lag))).toBeLessThan(15);
  });

  test('gives a stray at one wrap in eight', () => {
    const sensor = new MagneticSensor(new Random(1), COUNTS_PER_WRAP, 0);
    let strays = 0;
    for (let counts = 0; counts < 800 * COUNTS_PER_WRAP; counts += 5) {
      const off = Math.abs(sensor.sample(counts) - sensor.cleanReading(counts));
      if (Math.min(off, COUNTS_PER_WRAP - off) > 20) strays++;
    }
    expect(strays / 800).toBeCloseTo(1 / 8, 1);
  });
});

/**
 * Follows a motion, in m from a wrap. Gives the largest error, m, against where the handle was
 * `delay` s before, and the error in counts once it has stopped.
 */
function follow(lagUs, seed, seconds, motion, delay = 0) {
  const sensor = new MagneticSensor(new Random(seed), COUNTS_PER_WRAP, lagUs * 1e-6);
  const wrap = 48 - sensor.cleanReading(0) - 0.5;
  const countsAt = (time) => Math.round(wrap + motion(Math.max(time, 0)) / HAPKIT.metresPerCount);
  const unwrapper = new Unwrapper(sensor.cleanReading(countsAt(0)), countsAt(0));
  let worst = 0;
  for (let time = 0; time < seconds; time += SAMPLE_S) {
    unwrapper.add(sensor.sample(countsAt(time)));
    worst = Math.max(worst, Math.abs(unwrapper.counts + unwrapper.coast - countsAt(time - delay)));
  }
  for (let sample = 0; sample < 40; sample++) unwrapper.add(sensor.sample(countsAt(seconds)));
  return { worst: worst * HAPKIT.metresPerCount, atRest: unwrapper.counts - countsAt(seconds) };
}

describe.each(LAGS_US)('unwrapping, with a time constant of %i µs,', (lag) => {
  const swing = (size, speed) => (time) => size * Math.cos((speed / size) * time);

  test('is within 0.3 mm of the handle at up to 0.3 m/s', () => {
    for (const speed of [0.02, 0.1, 0.3]) {
      expect(follow(lag, 1, 10, swing(0.06, speed)).worst).toBeLessThan(0.0003);
    }
  });

  test('adds under 0.3 mm to the lag of the sensor itself at 1 m/s', () => {
    const { worst } = follow(lag, 2, 10, swing(0.06, 1), (160 + lag) * 1e-6);
    expect(worst).toBeLessThan(0.0003);
  });

  test('is within 0.3 mm of a handle that trembles on a wrap', () => {
    for (const [size, hertz] of [
      [2e-5, 700],
      [2e-5, 300],
      [1e-4, 120],
      [5e-4, 45],
      [0.002, 10],
    ]) {
      const { worst } = follow(lag, 3, 2, swing(size, 2 * Math.PI * hertz * size));
      expect(worst, `${size} m at ${hertz} Hz`).toBeLessThan(0.0003);
    }
  });

  test('loses no wrap at 5 m/s, even from a standing start', () => {
    for (let seed = 1; seed <= 20; seed++) {
      const motion = (time) => seed * 0.0009 + (seed % 2 ? 5 : -5) * time;
      expect(Math.abs(follow(lag, seed, 0.2, motion).atRest)).toBeLessThanOrEqual(1);
    }
    expect(Math.abs(follow(lag, 1, 5, swing(0.07, 5)).atRest)).toBeLessThanOrEqual(1);
  });
});
