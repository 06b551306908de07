import { describe, expect, test } from 'vitest';
import { Random } from '../src/core/random.ts';
import { bindInOrder } from '../src/devices/bind.ts';
import { openWheel } from '../src/devices/logitech/open.ts';
import { matchControls } from '../src/devices/manager/match.ts';
import { HANDS } from '../src/devices/plant/mechanics.ts';
import { SimulatedHapkit } from '../src/devices/hapkit/simulation/simulated-hapkit.ts';
import race from '../src/scenes/race/scene.ts';
import { VirtualClock } from './support/links.ts';
import { MockWheel } from './support/mock-wheel.ts';
import { circle, openRace, runUntil } from './support/race.ts';
import { mean, peak, record } from './support/simulate.ts';

const DEGREE = Math.PI / 180;
const HAPKIT_N = 3.2;
const indexOfPeak = (values) => values.map(Math.abs).indexOf(peak(values));

async function onSkidpad(params, hand, options = {}) {
  return openRace({ params: { track: 'skidpad', ...params }, hand, ...options });
}

describe('steering torque', () => {
  const ramp = async (rate, holdSpeed = 20) => {
    const { engine } = await onSkidpad({ holdSpeed }, (time) => [rate * time]);
    return record(engine, 10);
  };

  test('opposes the steering, peaks before the side force, and then falls', async () => {
    const { aligning_Nm: torque, front_force_N: force } = await ramp(0.015);
    expect(torque.every((value) => value < 0)).toBe(true);
    // Torque goes as (1 − (1 − z)³)·(20 + 30·(1 − z)) mm, which peaks at 88% of the grip.
    expect(force[indexOfPeak(torque)] / peak(force)).toBeCloseTo(0.88, 1);
    expect(indexOfPeak(torque)).toBeLessThan(indexOfPeak(force) - 1000);
    expect(-torque.at(-1) / peak(torque)).toBeCloseTo(0.655, 2);
    expect(-torque.at(-1)).toBeCloseTo((0.95 * 1.0489 * 5916.8 * 0.02) / 16, 2);
  });

  test('mirrors left and right, and grows with speed', async () => {
    const [left, right, slow] = [await ramp(0.004), await ramp(-0.004), await ramp(0.004, 10)];
    for (const name of ['aligning_Nm', 'centring_Nm', 'y_m', 'yaw_rate_radps']) {
      expect(peak(left[name].map((value, tick) => value + right[name][tick]))).toBe(0);
    }
    expect(left.aligning_Nm[2000] / slow.aligning_Nm[2000]).toBeGreaterThan(3);
  });
});

describe('on a simulated Hapkit', () => {
  const device = 'sim';

  test.each([
    ['road', 12],
    ['road', 45],
    ['formula', 55],
    ['kart', 30],
  ])(
    'the %s car at %d m/s peaks near 80% of the motor, past 10° of handle',
    async (car, holdSpeed) => {
      let lock = 0;
      const { engine, run } = await onSkidpad({ car, holdSpeed }, (time) => [(lock * time) / 14], {
        device,
      });
      lock = (35 * DEGREE) / run.steering.ratio;
      const signals = record(engine, 14);
      const at = indexOfPeak(signals.aligning_Nm);
      expect(at).toBeLessThan(13_500);
      expect(signals.steer_rad[at] * run.steering.ratio).toBeGreaterThan(10 * DEGREE);
      // The centring spring adds up to an eighth.
      const share = -mean(signals.steer_device_N.slice(at - 100, at + 100)) / HAPKIT_N;
      expect(share).toBeGreaterThan(0.78);
      expect(share).toBeLessThan(0.93);
      expect(run.snapshot().clipping).toBe(0);
    },
  );

  test('the column steer_rad is still the road wheels', async () => {
    const { engine, run } = await onSkidpad({ holdSpeed: 25, tyre: 'linear' }, () => [0.02], {
      device,
    });
    const signals = record(engine, 3);
    // The simulated hand is a spring of 500 N/m, 90 mm from the pivot, and gives way.
    const give = mean(signals.steer_device_N.slice(-500)) / 500 / 0.09 / run.steering.ratio;
    expect(signals.steer_rad.at(-1)).toBeCloseTo(0.02 + give, 3);
    expect(signals.yaw_rate_radps.at(-1) / ((25 * signals.steer_rad.at(-1)) / 2.579)).toBeCloseTo(
      1,
      1,
    );
  });

  test('too much gain shows on the clipping meter', async () => {
    const { engine, run } = await onSkidpad({ holdSpeed: 20, cornerForce: 1.5 }, () => [0.07], {
      device,
    });
    runUntil(engine, 3);
    expect(run.snapshot().demand).toBeLessThan(-1.2);
    expect(run.snapshot().clipping).toBeGreaterThan(0.3);
  });

  const speeds = [
    ['road', 15],
    ['road', 50],
    ['formula', 75],
    ['kart', 32],
  ];
  test.each(
    speeds.flatMap((row) => [
      [...row, 0.002],
      [...row, 0.016],
    ]),
  )(
    'a wheel let go in the %s car at %d m/s settles, with a link of %d s',
    async (car, holdSpeed, linkDelay) => {
      const rig = { grip: 'none', linkDelay };
      const { engine, run } = await onSkidpad({ car, holdSpeed }, () => [0], { device, rig });
      const { paddle } = engine.rig.devices[0].driven;
      runUntil(engine, 0.5);
      paddle.push = 2;
      const held = record(engine, 1);
      paddle.push = 0;
      runUntil(engine, 3);
      const settled = record(engine, 1);
      expect(peak(held.steer_rad) * run.steering.ratio).toBeGreaterThan(4 * DEGREE);
      expect(peak(settled.steer_rad) * run.steering.ratio).toBeLessThan(0.5 * DEGREE);
      expect(peak(settled.yaw_rate_radps)).toBeLessThan(0.015);
    },
  );

  test('parked against the soft lock, nothing moves or chatters', async () => {
    const { engine } = await onSkidpad({}, (time) => [Math.min(0.6, time)], { device });
    runUntil(engine, 2);
    const signals = record(engine, 1);
    const force = mean(signals.steer_device_N);
    expect(peak(signals.speed_mps) + peak(signals.aligning_Nm)).toBe(0);
    expect(mean(signals.lock_Nm)).toBeLessThan(-2);
    expect(peak(signals.steer_rad)).toBeLessThan(0.58);
    expect(peak(signals.steer_device_N.map((value) => value - force))).toBeLessThan(0.1 * HAPKIT_N);
  });
});

describe('the pedal', () => {
  const forces = async (params, pedal, seconds) => {
    const { engine, run } = await onSkidpad(params, (time) => [0, pedal(time)]);
    return { run, force: record(engine, seconds).pedal_device_N };
  };

  test('is sprung to a neutral notch, with a ridge before each gear', async () => {
    const at = async (place) => (await forces({}, () => place, 0.55)).force.at(-1);
    expect(await at(0.5)).toBeCloseTo(-0.225, 6);
    expect(await at(-0.5)).toBeCloseTo(0.225, 6);
    expect(await at(0.04)).toBeLessThan(-0.2);
    expect(await at(0.12)).toBeGreaterThan(0);
    expect((await forces({}, () => 0.07, 1)).run.snapshot()).toMatchObject({
      gear: 0,
      throttle: 0,
    });
  });

  test('knocks at each change of gear', async () => {
    const { force, run } = await forces({}, () => 0.8, 16);
    const steady = force.at(-1);
    const quiet = (tick) =>
      force.slice(tick - 100, tick).every((value) => Math.abs(value - steady) < 0.1);
    const knocks = force.filter(
      (value, tick) => tick > 1000 && Math.abs(value - steady) >= 0.1 && quiet(tick),
    );
    expect(run.snapshot().gear).toBe(4);
    expect(knocks).toHaveLength(3);
  });

  test('can be pushed with, or against, the acceleration', async () => {
    const cued = async (pedalCue) => (await forces({ pedalCue }, () => 0.5, 2)).force.at(-1);
    const [against, none, along] = [await cued(-1), await cued(0), await cued(1)];
    expect(along - none).toBeGreaterThan(0.1);
    expect(against - none).toBeCloseTo(none - along, 6);
  });
});

describe('rigs', () => {
  /** With three, the last one only vibrates. */
  function hapkits(count) {
    const boards = Array.from({ length: count }, (_, index) => {
      return new SimulatedHapkit({
        hand: HANDS.firm,
        linkDelay: 0.016,
        random: new Random(1, index),
      });
    });
    const { bindings } = bindInOrder(race.controls, boards);
    const rumble = count === 3 ? [boards[2].channels[2]] : bindings.rumble;
    return { devices: boards, bindings: { ...bindings, rumble } };
  }

  test.each([3, 2, 1])('%d simulated Hapkits lap, and feel the grass', async (count) => {
    const plan = hapkits(count);
    const { engine, run, player } = await openRace({ plan, track: circle(35) });
    expect(plan.bindings.pedal !== undefined).toBe(count > 1);
    runUntil(engine, 25, () => player.timer.lapTimes.length > 0);
    expect(run.results()).toMatchObject({ lapTimes_s: [expect.any(Number)], offTrack_s: 0 });
    engine.rig.hand = { update: (aims) => aims.fill(0) };
    const signals = record(engine, 2);
    expect(peak(signals.rumble_device)).toBeGreaterThan(0.6);
    // With no pedal in the hand, the throttle is automatic.
    expect(run.car.throttle + run.car.brake > 0).toBe(count === 1);
  });

  test('automatic throttle leaves a person only the steering', async () => {
    const options = { track: circle(35), params: { autoThrottle: true }, hand: () => [0.075, 0] };
    const { engine, run } = await openRace(options);
    runUntil(engine, 20);
    expect(run.results()).toMatchObject({ lapTimes_s: [expect.any(Number)], offTrack_s: 0 });
  });

  test("a mock of a 900° wheel gets the car's own ratio, and torque against the turn", async () => {
    const mock = new MockWheel();
    const clock = new VirtualClock();
    const wheel = await openWheel(mock, { hid: mock.hid, clock });
    const bindings = matchControls(race.controls, [{ identity: '', channels: wheel.channels }]);
    const plan = { devices: [wheel], bindings };
    const { engine, run } = await onSkidpad({ car: 'formula', holdSpeed: 50 }, undefined, { plan });
    for (let tick = 0; tick < 3000; tick++) {
      mock.move((Math.min(tick / 1000, 1) * 30) / 450);
      engine.tick();
      clock.advance(1);
      if (tick % 2 === 0) await new Promise(setImmediate);
    }
    expect(engine.fault).toBeUndefined();
    expect(run.car.steer).toBeCloseTo((30 * DEGREE) / 10, 3);
    expect(mock.level / 127).toBeLessThan(-0.55);
    expect(mock.level / 127).toBeGreaterThan(-0.95);
    await engine.close();
  });
});
