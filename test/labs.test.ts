import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as api from '../src/index.ts';
import { CHECKED_LABS, checkAnswer } from '../src/analysis/grading/index.ts';
import { LAB_NAMES, loadScene } from '../src/scenes/index.ts';
import { mean, peak, simulate, spread, tone } from './support/simulate.ts';

const run = async (lab, seconds, options) => simulate(await loadScene(lab), seconds, options);
const rms = (values, middle = mean(values)) =>
  Math.sqrt(mean(values.map((v) => (v - middle) ** 2)));

describe.each(LAB_NAMES.filter((lab) => !['ball', 'knob'].includes(lab)))(
  '%s on the simulated Hapkit',
  (lab) => {
    // With no grip, the first aim is only where the handle is let go: in a wall, or on a slope.
    test('comes to rest, hands off', async () => {
      const hand = () => (lab === 'teleoperation' ? [0.0165, 0] : [0.0165]);
      const { signals, fault } = await run(lab, 3, { hand, rig: { grip: 'none', guard: false } });
      expect(fault).toBeUndefined();
      expect(spread(signals.handle_m.slice(-1000))).toBeLessThan(0.0005);
      expect(rms(signals.handle_device_N.slice(-1000))).toBeLessThan(0.25);
    });

    test('is felt by its autopilot, without clipping', async () => {
      const { signals, fault, clippedTicks } = await run(lab, 2, {});
      expect([fault, clippedTicks]).toEqual([undefined, 0]);
      expect(peak(signals.handle_device_N)).toBeGreaterThan(0.25);
    });
  },
);

const BUILT_IN = CHECKED_LABS.filter((lab) => LAB_NAMES.includes(lab));

test.each(BUILT_IN)('the built-in %s passes its own check', async (lab) => {
  expect(await checkAnswer(lab, await loadScene(lab))).toEqual([]);
});

test('the cart gives way most at √(k/m), where only its damper is left to feel', async () => {
  const params = { mass: 0.5, stiffness: 0.5 * (4 * Math.PI) ** 2, damping: 1 };
  const force = async (frequency) => {
    const hand = (time) => [0.01 * Math.sin(2 * Math.PI * frequency * time)];
    const { signals } = await run('massSpringDamper', 1.5, { device: 'ideal', params, hand });
    return tone(signals.force_N.slice(500), frequency).amplitude;
  };
  for (const frequency of [1, 2, 3]) {
    const rate = 2 * Math.PI * frequency;
    const exact = 0.01 * Math.hypot(params.stiffness - 0.5 * rate ** 2, rate);
    expect(Math.abs((await force(frequency)) / exact - 1)).toBeLessThan(0.04);
  }
});

describe('teleoperation', () => {
  test('scales position and force, and delays each direction', async () => {
    const params = { stiffness: 100, damping: 0, delay: 0.05, positionScale: 2, forceScale: 3 };
    const hand = (time) => [time < 0.1 ? 0 : 0.01, time < 0.2 ? 0 : 0.005];
    const { signals } = await run('teleoperation', 0.3, { device: 'ideal', params, hand });
    const at = (name, ticks) => ticks.map((tick) => Number(signals[name][tick].toFixed(9)) + 0);
    expect(at('follower_N', [149, 150, 299])).toEqual([0, 2, 1.5]);
    expect(at('force_N', [249, 250])).toEqual([-6, -4.5]);
  });

  test('drags like a damper of 2·(k·T + b), and swings hands off when T is long', async () => {
    // A free follower trails by T + b/k, and the leader hears of that another T later.
    const hand = (time) => [0.01 * time, 0.01 * (time - 0.04 - 1.5 / 150)];
    const free = await run('teleoperation', 0.3, {
      device: 'ideal',
      params: { delay: 0.04 },
      hand,
    });
    expect(free.signals.follower_N.at(-1)).toBeCloseTo(0, 9);
    expect(free.signals.force_N.at(-1)).toBeCloseTo(-2 * (150 * 0.04 + 1.5) * 0.01, 9);
    const options = {
      params: { delay: 0.1 },
      hand: () => [0.02, 0],
      rig: { grip: 'none', guard: false },
    };
    const { signals } = await run('teleoperation', 1, options);
    const [first, second] = [0, 500].map((from) => signals.handle_m.slice(from, from + 500));
    expect(spread(second) / spread(first)).toBeGreaterThan(1.5);
  });
});

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');

function sceneOf(source) {
  const body = source.replace(/^import (.*) from 'tactum'/m, 'const $1 = api');
  return new Function('api', body.replace('export default', 'return'))(api);
}

test("the manual's example clicks, and ends at its surface", async () => {
  const scene = sceneOf(/```ts\s(.*?)```/s.exec(read('docs/reference/labs.md'))[1]);
  const hand = (time) => [time < 0.3 ? 0.0025 : Math.min(0.025, time - 0.2975)];
  const { signals } = await simulate(scene, 0.6, { device: 'ideal', hand });
  expect(signals.handle_device_N[299]).toBeCloseTo(-0.5, 3);
  expect(signals.handle_device_N.at(-1)).toBeCloseTo(-400 * 0.005, 2);
});

test('a wall scene of at most 15 lines runs unchanged on each device', async () => {
  const source = read('examples/01-wall.ts');
  expect(source.trimEnd().split('\n').length).toBeLessThanOrEqual(15);
  const scene = sceneOf(source);
  for (const device of ['ideal', 'sim', 'emulated']) {
    const { signals, fault } = await simulate(scene, 0.6, { device, hand: () => [0.012] });
    const [place, force] = ['handle_m', 'handle_device_N'].map((n) => mean(signals[n].slice(-100)));
    expect(fault).toBeUndefined();
    expect(force).toBeLessThan(-1);
    expect(force).toBeCloseTo(-300 * (place - 0.005), 1);
  }
});
