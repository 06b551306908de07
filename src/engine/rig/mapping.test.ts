import { describe, expect, test } from 'vitest';
import { peak, simulate } from '../../../test/support/simulate.ts';
import { linearAxis, point, rotaryAxis, rumble } from '../../index.ts';
import { createChannel, READING } from '../../core/device.ts';
import { FEEL, KICK, TABLE, WALL } from '../../core/feel.ts';
import { HostRendering } from '../../haptics/host-rendering.ts';
import wallLab from '../../scenes/labs/wall.ts';
import { pushLead } from '../../effects/settings.ts';
import { Mapping } from './mapping.ts';
import { askedPart, SENSED } from '../frames.ts';
import { SceneRunner } from '../scene/scene-runner.ts';

const PADDLE = { travel: 0.2, radius: 0.1, maxForce: 4, maxStiffness: 1000, maxDamping: 10 };
const near = (value) => expect.closeTo(value, 9);

/** One tick of a scene with one control, on a paddle at `position` m. */
async function map(control, step, { position = 0, gain = 1, spec = {} } = {}) {
  const channel = createChannel({ name: 'paddle', kind: 'motion', ...PADDLE, ...spec });
  channel.reading[READING.position] = position;
  const mapping = new Mapping(control, channel);
  mapping.gain = gain;
  const sensed = new Float64Array(SENSED.size);
  mapping.sense(sensed);
  const scene = { controls: { it: control }, start: () => ({ step: ({ it }) => step(it) }) };
  const runner = await SceneRunner.load(scene, {}, 1);
  runner.step(sensed, () => true);
  expect(runner.error).toBeUndefined();
  mapping.want(askedPart(runner.answer, 0));
  return { channel, wanted: mapping.wanted, sensed, signals: [...runner.signals] };
}

test.each([
  [false, 0.5],
  [true, 0],
])(
  'a lead reaches only a servo beyond the link; on the host: %s',
  async (reportsSentForce, force) => {
    const tip = point({ dimensions: 2, travel: 0.1 });
    const spec = { dimensions: 2, reportsSentForce };
    const { wanted } = await map(tip, (it) => pushLead(it, { x: 0, y: 0.5 }), { spec });
    expect([wanted[FEEL.bias + 1], peak([...wanted.slice(FEEL.table)])]).toEqual([force, 0]);
  },
);

function askForAll(axis) {
  axis.push({ force: 1 });
  axis.spring({ at: 0.02, stiffness: 3 });
  axis.damper({ damping: 5 });
  axis.friction({ force: 0.5 });
  axis.wall({ at: 0.03, stiffness: 7, damping: 2, velocity: 0.4, fills: 'below' });
  axis.table({ from: -0.01, spacing: 0.02, forces: [0.25, -0.75] });
  axis.kick({ force: 1.5, decayTime: 0.04, frequency: 80 });
}

describe('scaling', () => {
  test.each([
    ['a linear axis is 1:1', linearAxis({ travel: 0.1 }), 1, 1, 1],
    ['a turn is 1:1 through the radius', rotaryAxis({ travel: 1 }), 1, 0.1, 10],
    ['a full scale fits travel and force', linearAxis({ travel: 4, fullScale: 40 }), 1, 0.05, 0.1],
    ['the gain scales force alone', rotaryAxis({ travel: 1, fullScale: 8 }), 0.5, 0.2, 0.25],
  ])('%s', async (_, control, gain, metres, newtons) => {
    const { wanted, sensed } = await map(control, askForAll, { position: 0.01, gain });
    const perMetre = newtons / metres;
    const expected = [
      [FEEL.bias, newtons],
      [FEEL.anchor, 0.02 * metres],
      [FEEL.stiffness, 3 * perMetre],
      [FEEL.damping, 5 * perMetre],
      [FEEL.friction, 0.5 * newtons],
      [FEEL.walls + WALL.offset, 0.03 * metres],
      [FEEL.walls + WALL.speed, 0.4 * metres],
      [FEEL.walls + WALL.stiffness, 7 * perMetre],
      [FEEL.walls + WALL.damping, 2 * perMetre],
      [FEEL.table + TABLE.from, -0.01 * metres],
      [FEEL.table + TABLE.spacing, 0.02 * metres],
      [FEEL.table + TABLE.forces + 1, -0.75 * newtons],
      [FEEL.kicks + KICK.force, 1.5 * newtons],
      [FEEL.kicks + KICK.decayTime, 0.04],
      [FEEL.kicks + KICK.frequency, 80],
    ];
    expect(expected.map(([slot]) => wanted[slot])).toEqual(expected.map(([, v]) => near(v)));
    expect(sensed[SENSED.position]).toBeCloseTo(0.01 / metres, 9);
    expect(sensed[SENSED.maxForce]).toBeCloseTo(4 / newtons, 9);
    expect(sensed[SENSED.maxStiffness]).toBeCloseTo(1000 / perMetre, 9);
    expect(sensed[SENSED.maxDamping]).toBeCloseTo(10 / perMetre, 9);
  });

  test('an input-only control is fitted to the travel, and gets no force', async () => {
    const control = linearAxis({ travel: 5, inputOnly: true });
    const { wanted, sensed } = await map(control, askForAll, { position: 0.1 });
    expect([sensed[SENSED.position], peak([...wanted])]).toEqual([2.5, 0]);
  });

  test('springs add, and two that cancel leave a constant force', async () => {
    const springs = (second) => (axis) => {
      axis.spring({ at: 0.01, stiffness: 100 });
      axis.spring({ at: 0.05, stiffness: second });
    };
    const slots = async (second) => {
      const { wanted } = await map(linearAxis({ travel: 0.1 }), springs(second));
      return [FEEL.stiffness, FEEL.anchor, FEEL.bias].map((slot) => wanted[slot]);
    };
    expect(await slots(300)).toEqual([400, 0.04, 0].map(near));
    expect(await slots(-100)).toEqual([0, 0, -4].map(near));
  });
});

describe('floors and caps act at the device, and leave the signal alone', () => {
  const terms = { faint: { floor: 0.25 }, fierce: { cap: 0.5 } };
  const control = linearAxis({ travel: 1, fullScale: 40, terms });

  test.each([
    [0, 0],
    [1, 0.5 + 0.075],
    [-2, -1 - 0.15],
    [40, 4],
  ])('a floor that ramps in over 2 N makes %d N into %d', async (force, newtons) => {
    const push = (axis) => axis.push({ term: 'faint', force, floorRamp: 2 });
    const { wanted, signals } = await map(control, push);
    expect([wanted[FEEL.bias], signals[0]]).toEqual([near(newtons), force]);
  });

  test.each([1, -20, 100])('a push or kick of %d N becomes cap·tanh(F/cap)', async (force) => {
    const { wanted, signals } = await map(control, (axis) => {
      axis.push({ term: 'fierce', force });
      axis.kick({ term: 'fierce', force, decayTime: 0.1 });
    });
    const capped = near(2 * Math.tanh(force / 20));
    expect([wanted[FEEL.bias], wanted[FEEL.kicks + KICK.force]]).toEqual([capped, capped]);
    expect(signals[1]).toBe(2 * force);
  });

  test('a floor keeps the direction of a point', async () => {
    const plane = point({ dimensions: 2, travel: 1, fullScale: 40, terms });
    const push = (it) => it.push({ term: 'faint', force: { x: 3, y: -4 } });
    const { wanted } = await map(plane, push, { spec: { dimensions: 2 } });
    const size = 1 + 0.75 * 0.5;
    expect([wanted[FEEL.bias], wanted[FEEL.bias + 1]]).toEqual([0.6 * size, -0.8 * size].map(near));
  });

  test('a negative spring is softened to what a hand can hold', async () => {
    const push = (axis) => axis.push({ term: 'lean', force: 2, negativeStiffness: 400 });
    const axis = linearAxis({ travel: 0.1, terms: { lean: {} } });
    const { wanted, signals } = await map(axis, push, { spec: { maxNegativeStiffness: 100 } });
    expect([wanted[FEEL.bias], signals[0]]).toEqual([0.5, 2]);
  });

  test.each([
    [0, 1, 0],
    [0.5, 1, 0.7],
    [7, 1, 1],
    [0.5, 0, 0],
  ])('a rumble of %d at gain %d has the duty %d', async (level, gain, duty) => {
    const options = { gain, spec: { kind: 'rumble', dimensions: 0 } };
    const { wanted } = await map(rumble({ floor: 0.4 }), (motor) => motor.play(level), options);
    expect(wanted[FEEL.rumble]).toBeCloseTo(duty, 9);
  });
});

describe('rendering on the host', () => {
  test('it sends one force, worked out at the last reading', async () => {
    const step = (axis) => {
      axis.spring({ at: 0, stiffness: 100 });
      axis.wall({ at: 0.008, stiffness: 500 });
    };
    const { wanted, channel } = await map(linearAxis({ travel: 0.1 }), step, { position: 0.01 });
    new HostRendering(channel).collapse(wanted);
    expect([...wanted].filter((value) => value !== 0)).toEqual([near(-2)]);
    expect(wanted[FEEL.bias]).toBeCloseTo(-2, 9);
  });

  test('behind a 16 ms link a wall bounces the hand, where the servo holds it still', async () => {
    const hand = (time) => [Math.min(0.018, 0.05 * time)];
    const wobble = async (render) => {
      const { signals } = await simulate(wallLab, 1.5, {
        hand,
        rig: { render, guard: false, linkDelay: 0.016 },
      });
      const places = signals.handle_m.slice(1000);
      return Math.max(...places) - Math.min(...places);
    };
    expect(await wobble('servo')).toBeLessThan(0.0002);
    expect(await wobble('host')).toBeGreaterThan(0.002);
  });
});
