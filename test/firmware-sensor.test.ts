import { expect, test } from 'vitest';
import { emulatedPort } from '../src/devices/hapkit/emulator/index.ts';
import { HAPKIT } from '../src/devices/hapkit/simulation/hapkit-model.ts';
import { SENSOR_HOLD_S } from '../src/devices/hapkit/simulation/magnetic-sensor.ts';
import { releasedPort } from './support/released.ts';
import { readyBoard, runTicks } from './support/boards.ts';

/** Each is a swing about a wrap: its size in m, its peak speed in m/s, and how many cycles. */
const SLOW = [
  [0.0005, 0.02, 3],
  [0.002, 0.1, 4],
  [0.02, 0.3, 1],
];
const FAST = [
  [0.06, 0.6, 1],
  [0.06, 1, 3],
];
const DITHER = [
  [2e-5, 0.088, 100],
  [2e-5, 0.038, 50],
  [1e-4, 0.075, 30],
  [5e-4, 0.14, 15],
];
const VIOLENT = [[0.068, 5, 8]];

/**
 * Moves the handle, and compares each state with where the handle was at its sample, less `delay`
 * s. Gives the largest error, m, and the error in counts once the handle is at rest again.
 */
async function follow(port, board, swings, delay = 0) {
  const { kit } = port;
  const { status } = board;
  const { metresPerCount } = HAPKIT;
  const wrap = (48 - kit.trueSettings().centreReading - 0.5) * metresPerCount;
  let worst = 0;
  for (const [size, speed, cycles] of swings) {
    const seconds = (2 * Math.PI * size * cycles) / speed;
    const from = kit.handle.position;
    const start = kit.timeMs / 1000 + 0.1;
    const cosine = (time) => Math.cos((speed / size) * Math.min(time - start, seconds));
    // It first glides to the start of the swing.
    kit.motion = (time) =>
      time < start
        ? from + (wrap + size - from) * Math.min((time - start + 0.1) / 0.08, 1)
        : wrap + size * cosine(time);
    runTicks(board, port, 1000 * seconds + 120, () => {
      const sampledAt = port.sampleTimeOf(status.tick);
      if (sampledAt < start) return;
      const error = status.position * metresPerCount - kit.motion(sampledAt - delay);
      worst = Math.max(worst, Math.abs(error));
    });
  }
  return { worst, atRest: Math.abs(status.position - kit.motorCounts()) };
}

/** Notes when the sensor is sampled, so that each state's tick can be given its true time, s. */
async function timed(port) {
  const { kit } = port;
  const times = [];
  const sample = kit.sampleSensor.bind(kit);
  kit.sampleSensor = () => {
    times.push(kit.timeMs / 1000);
    return sample();
  };
  // The tick count starts 1000 short of wrapping, and the servo runs on every fifth sample.
  port.sampleTimeOf = (tick) => times[5 * ((tick + 1000) & 0xffff)];
  return [port, await readyBoard(port)];
}

test.each([0, 25, 50, 100, 200])(
  'a sensor that lags %i µs is followed through wraps',
  async (lagUs) => {
    const sensorLag = lagUs * 1e-6;
    const [port, board] = await timed(await emulatedPort({ sensorLag, seed: 1 + lagUs }));
    // At 1 m/s the sensor's own delay is worth up to 0.5 mm, at a wrap or anywhere else.
    const ownDelay = SENSOR_HOLD_S / 2 + sensorLag;
    for (const [name, swings, delay] of [
      ['slow', SLOW, 0],
      ['dither', DITHER, 0],
      ['fast', FAST, ownDelay],
    ]) {
      const { worst, atRest } = await follow(port, board, swings, delay);
      expect(worst, name).toBeLessThan(0.0003);
      expect(atRest, name).toBeLessThanOrEqual(1);
    }
    expect((await follow(port, board, VIOLENT)).atRest).toBeLessThanOrEqual(1);
    expect(board.status.missedTicks).toBe(0);
  },
);

test('the same measure finds the glitch in firmware 1.0.0', async () => {
  const [port, board] = await timed(await releasedPort({ sensorLag: 200e-6 }));
  expect((await follow(port, board, SLOW)).worst).toBeGreaterThan(0.002);
});
