import { afterEach, describe, expect, test, vi } from 'vitest';
import { defineScene, linearAxis } from '../src/index.ts';
import { READING } from '../src/core/device.ts';
import { Random } from '../src/core/random.ts';
import { HAPKIT } from '../src/devices/hapkit/simulation/hapkit-model.ts';
import { HANDS } from '../src/devices/plant/mechanics.ts';
import { SimulatedHapkit } from '../src/devices/hapkit/simulation/simulated-hapkit.ts';
import { RunawayWatch } from '../src/haptics/runaway.ts';
import { loadScene } from '../src/scenes/index.ts';
import spring from '../src/scenes/labs/spring.ts';
import wall from '../src/scenes/labs/wall.ts';
import { mean, openEngine, peak, record, simulate, spread } from './support/simulate.ts';

const LATE = { render: 'host', linkDelay: 0.02 };
const released = () => [0.005];
const rms = (values) => Math.sqrt(mean(values.map((value) => value ** 2)));

function sceneOf(answer) {
  return defineScene({
    controls: { handle: linearAxis({ travel: 0.1 }) },
    start: () => {
      let ticks = 0;
      return { step: ({ handle }) => answer(handle, ticks++ / 1000) };
    },
  });
}

/** A handle with no hand, no end stops and no cut-off, 5 mm out, behind 20 ms. */
async function letGo(scene, { rig = {}, params = {}, real = false } = {}) {
  vi.spyOn(RunawayWatch.prototype, 'check').mockReturnValue(undefined);
  const handle = { ...HAPKIT.handle, travel: Infinity };
  const options = { handle, hand: HANDS.none, linkDelay: 0.02, random: new Random(1) };
  const device = new SimulatedHapkit(options);
  const plan = { devices: [device], bindings: { handle: [device.channels[0]] }, real };
  const engine = await openEngine(scene, { plan, rig, params, hand: released });
  return { engine, device, guard: engine.rig.safety.outputs[0].guard };
}

afterEach(() => vi.restoreAllMocks());

describe.each([
  ['a spring on the host', spring, { rig: LATE, params: { stiffness: 300 } }],
  ['a push of −k·x', sceneOf((handle) => handle.push({ force: -300 * handle.position })), {}],
])('%s, of 300 N/m and 20 ms late', (_, scene, options) => {
  test('passes 30 mm unguarded', async () => {
    const { engine } = await letGo(scene, { ...options, rig: { ...options.rig, guard: false } });
    expect(peak(record(engine, 3).handle_m.slice(2000))).toBeGreaterThan(0.03);
  });

  test('guarded, is under 1 mm within 3 s, stays so, and renders 300 N/m at rest', async () => {
    const { engine, device, guard } = await letGo(scene, options);
    record(engine, 2.5);
    expect(peak(record(engine, 2).handle_m)).toBeLessThan(0.001);
    // A slow press of 1.5 N, as a weight would give.
    for (let step = 1; step <= 100; step++) {
      device.driven.paddle.push = 0.015 * step;
      record(engine, 0.01);
    }
    record(engine, 0.5);
    const { handle_m: positions, handle_device_N: forces } = record(engine, 0.5);
    expect(-mean(forces) / mean(positions) / 300).toBeCloseTo(1, 1);
    expect([engine.fault, guard.strength]).toEqual([undefined, 1]);
  });
});

test('the guard catches that spring before the cut-off has to', async () => {
  const options = { rig: { ...LATE, grip: 'none' }, params: { stiffness: 300 }, hand: released };
  const { signals, fault } = await simulate(spring, 1, options);
  expect([fault, peak(signals.handle_m) < 0.03]).toEqual([undefined, true]);
});

test('a real rig cannot switch it off', async () => {
  const pushed = sceneOf((handle) => handle.push({ force: -300 * handle.position }));
  const { engine } = await letGo(pushed, { rig: { guard: false }, real: true });
  expect(peak(record(engine, 2).handle_m.slice(1000))).toBeLessThan(0.001);
});

test('it quiets a wall that chatters in a firm hand', async () => {
  const chatter = async (guard) => {
    const hand = (time) => [Math.min(0.02, 0.05 * time)];
    const { signals } = await simulate(wall, 2, { rig: { ...LATE, guard }, hand });
    const last = signals.handle_m.slice(1500);
    return spread(last);
  };
  expect(await chatter(false)).toBeGreaterThan(0.005);
  expect(await chatter(true)).toBeLessThan(0.0005);
});

test('when damping is not enough it weakens the scene, and later gives it all back', async () => {
  let stiffness = 2000;
  const scene = sceneOf((handle) => handle.spring({ at: 0, stiffness }));
  const { engine, device, guard } = await letGo(scene, { rig: LATE });
  device.channels[0].spec.maxDamping = 2;
  record(engine, 2);
  expect([guard.damping, guard.strength < 0.5]).toEqual([2, true]);
  stiffness = 5;
  record(engine, 35);
  expect([engine.fault, guard.damping, guard.strength]).toEqual([undefined, 0, 1]);
});

test('it cuts a motor that oscillates whatever it is told', async () => {
  const { engine, device } = await letGo(spring, { rig: LATE });
  const { reading } = device.channels[0];
  device.read = () => {
    reading[READING.position] = 0.01 * Math.sin(0.06 * engine.ticks);
    reading[READING.force] = Math.cos(0.06 * engine.ticks) * 3;
    reading[READING.clipped] = 1;
  };
  record(engine, 5);
  expect(engine.fault).toBe('The handle kept oscillating, so the guard cut it.');
  expect(peak(device.channels[0].command)).toBe(0);
});

describe('with stable settings it changes the force by under 2% rms', () => {
  const wave = (time, frequency) => Math.sin(2 * Math.PI * frequency * time);
  const vibration = sceneOf((handle, time) => handle.push({ force: 1.5 * wave(time, 10) }));
  const guidance = sceneOf((handle, time) => {
    handle.spring({ at: 0.01 * wave(time, 5), stiffness: 150 });
  });
  const kicks = sceneOf((handle, time) => {
    if (Math.round(time * 1000) % 400 === 0)
      handle.kick({ force: 3, decayTime: 0.2, frequency: 12 });
  });
  const shaken = { hand: (time) => [0.015 * wave(time, 5)] };
  test.each([
    ['stack', 20, 'stack', {}],
    ['race behind 16 ms', 10, 'race', { rig: { linkDelay: 0.016 } }],
    ['spheres', 1.5, 'spheres', {}],
    ['a wall that is hammered', 3, wall, { hand: (time) => [0.03 * wave(time, 4)] }],
    [
      'a shaken spring',
      3,
      spring,
      { ...shaken, params: { stiffness: 60 }, rig: { render: 'host' } },
    ],
    [
      'a spring near its limit, ringing down',
      2,
      spring,
      { hand: () => [0.008], params: { stiffness: 520 }, rig: { grip: 'none' } },
    ],
    ['a meant vibration', 3, vibration, {}],
    ['a moving anchor', 3, guidance, {}],
    ['ringing kicks', 3, kicks, { rig: { grip: 'relaxed' } }],
  ])('%s', async (_, seconds, named, options) => {
    const scene = typeof named === 'string' ? await loadScene(named) : named;
    const forces = async (guard) => {
      const rig = { ...options.rig, guard };
      const { signals } = await simulate(scene, seconds, { ...options, rig });
      return Object.keys(signals).flatMap((name) =>
        /_device.*_N$/.test(name) ? signals[name] : [],
      );
    };
    const [on, off] = [await forces(true), await forces(false)];
    expect(rms(on.map((force, at) => force - off[at]))).toBeLessThan(0.02 * rms(off));
  });
});

describe('a push that the motion switches between two levels', () => {
  const clamp = (force, most) => Math.min(Math.max(force, -most), most);
  const pushOf = (law) => sceneOf((handle, time) => handle.push({ force: law(handle, time) }));

  test.each([
    ['a clamped spring', 'none', ({ position }) => clamp(-1000 * (position - 0.005), 2)],
    ['friction with the wrong sign', 'firm', ({ velocity }) => 2 * Math.sign(velocity)],
    ['the same in a relaxed hand', 'relaxed', ({ velocity }) => 2 * Math.sign(velocity)],
    [
      'a clamped spring and damper',
      'none',
      (at) => clamp(-2000 * (at.position - 0.005) - 3 * at.velocity, 1.5),
    ],
    ['a pull to one point', 'none', ({ position }) => -Math.sign(position - 0.004)],
  ])('%s is calmed within 2 s, and stays so', async (_, grip, law) => {
    const swings = async (guard) => {
      const { signals, fault } = await simulate(pushOf(law), 8, { rig: { grip, guard } });
      expect(fault).toBeUndefined();
      return spread(signals.handle_m.slice(2000));
    };
    expect(await swings(false)).toBeGreaterThan(0.015);
    expect(await swings(true)).toBeLessThan(0.001);
  });

  const WAVES = {
    sine: (turns) => Math.sin(2 * Math.PI * turns),
    square: (turns) => Math.sign(Math.sin(2 * Math.PI * turns)),
    sawtooth: (turns) => ((2 * turns + 1) % 2) - 1,
  };
  test.each(Object.keys(WAVES))('a %s wave that a scene means is left alone', async (wave) => {
    for (const grip of ['firm', 'relaxed', 'none']) {
      // A firm hand resonates at 7.6 Hz, and a relaxed one at 5.
      for (const frequency of [5, 7.6, 13, 40]) {
        const scene = pushOf((_, time) => 2 * WAVES[wave](frequency * time));
        const { guardedTicks, fault } = await simulate(scene, 2, { rig: { grip } });
        expect([grip, frequency, guardedTicks, fault]).toEqual([grip, frequency, 0, undefined]);
      }
    }
  });
});

test('a spring that goes light for a moment, as tyres do in a corner, is left alone', async () => {
  // Its force is a push, with the push's slope as a spring from where the handle is.
  const tyres = sceneOf((handle, time) => {
    const stiffness = 320 - 250 * Math.exp(-((((time % 1) - 0.6) / 0.02) ** 2));
    handle.push({ force: -stiffness * handle.position });
    handle.spring({ at: handle.position, stiffness });
    handle.damper({ damping: 2.7 });
  });
  const hand = (time) => [-0.0085 - 0.008 * Math.abs((time % 1) - 0.58)];
  expect((await simulate(tyres, 3, { hand })).guardedTicks).toBe(0);
});

test('a tower that is too heavy for the motor, and sways, is left alone', async () => {
  const engine = await openEngine(await loadScene('stack'), {
    params: { lives: 0, dropInterval: 1 },
  });
  while (engine.ticks < 105_000) engine.tick();
  const { clippedTicks, guardedTicks } = engine.rig.safety;
  expect([clippedTicks > 5000, guardedTicks]).toEqual([true, 0]);
  await engine.close();
});

describe('the passivity observer', () => {
  const energyOf = async (params, rig, seconds, hand) => {
    const engine = await openEngine(spring, { params, rig: { guard: false, ...rig }, hand });
    record(engine, 1);
    const before = engine.rig.motors()[0].energy;
    const { handle_m: positions } = record(engine, seconds);
    return { energy: engine.rig.motors()[0].energy - before, amplitude: peak(positions) };
  };
  const rate = 2 * Math.PI;
  const sweep = (time) => [0.02 * Math.sin(rate * time)];

  test('a damper takes π·B·ω·A² a cycle', async () => {
    const { energy, amplitude } = await energyOf({ stiffness: 0, damping: 4 }, {}, 1, sweep);
    expect(energy / (-Math.PI * 4 * rate * amplitude ** 2)).toBeCloseTo(1, 1);
  });

  test('a late spring gives π·K·A²·sin(ω·delay) a cycle', async () => {
    const { energy, amplitude } = await energyOf({ stiffness: 100 }, LATE, 1, sweep);
    const exact = Math.PI * 100 * amplitude ** 2 * Math.sin(rate * 0.0212);
    expect(energy / exact).toBeCloseTo(1, 1);
  });

  test("the sensor's noise at rest is not counted", async () => {
    const { energy } = await energyOf({ stiffness: 100, damping: 10 }, {}, 3, released);
    expect(Math.abs(energy)).toBeLessThan(2e-4);
  });
});
