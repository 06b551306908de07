import { describe, expect, test } from 'vitest';
import { bump, HardSurface, linearAxis, number, rotaryAxis } from '../../index.ts';
import { StickSlip, texture } from '../../index.ts';
import { checkAnswer } from './index.ts';

const axis = linearAxis({ travel: 0.05 });
/** `start` returns what to do to the control in each tick. */
const stateful = (start, more = {}) => ({
  controls: { paddle: axis },
  ...more,
  start(context) {
    const step = start(context);
    return { step: ({ paddle }) => step(paddle, context.params) };
  },
});
const calls = (step, more = {}) => stateful(() => step, more);
const pushes = (law) => calls((h) => h.push({ force: law(h.position, h.velocity) }));
const param = (value) => number({ default: value, min: 0, max: 2 * value });
const sine = (turns) => Math.sin(2 * Math.PI * turns);

const SURFACE = { at: 0.015, stiffness: 400, tap: 10, decayTime: 0.025, frequency: 60 };
const ownRinging = ({ restart = false, countFirst = false, sign = 1, clock = 1 }) =>
  stateful(({ dt }) => {
    let [inside, time, speed] = [false, 0, 0];
    return (h) => {
      if (h.position > 0.015 && (restart || !inside)) [time, speed] = [0, h.velocity];
      inside = h.position > 0.015;
      if (countFirst) time += dt * clock;
      const ring = sign * 10 * speed * Math.exp(-40 * time) * sine(60 * time);
      if (inside) h.push({ force: -400 * (h.position - 0.015) - ring });
      if (!countFirst) time += dt * clock;
    };
  });
const filteredDamper = stateful(({ dt, controls }) => {
  let [last, speed] = [controls.paddle.position, 0];
  return (h) => {
    speed += 0.1 * ((h.position - last) / dt - speed);
    last = h.position;
    h.push({ force: -4 * speed });
  };
});
const effect = (Effect, settings) =>
  stateful(() => {
    const made = new Effect();
    return (h) => made.apply(h, settings);
  });
const springOf = (name, value, scale = 1) =>
  calls((h, params) => h.spring({ at: 0, stiffness: scale * params[name] }), {
    params: { [name]: param(value) },
  });
const hill = (x) => (Math.abs(x) < 0.015 ? 0.8 * sine(x / 0.03) : 0);

describe('right answers pass', () => {
  test.each([
    ['spring', 'a formula', pushes((x) => -100 * x)],
    ['spring', 'a parameter of its own name', springOf('k', 100)],
    ['spring', 'another default', springOf('stiffness', 30)],
    ['spring', 'N/mm, converted', springOf('stiffness', 0.1, 1000)],
    ['spring', 'a table', calls((h) => h.table({ from: -1, spacing: 2, forces: [100, -100] }))],
    ['wall', 'the method', calls((h) => h.wall({ at: 0.015, stiffness: 1000, damping: 5 }))],
    ['wall', 'a formula', pushes((x) => Math.min(0, 1000 * (0.015 - x)))],
    [
      'wall',
      'damping on the way in',
      pushes((x, v) => (x >= 0.015 ? 15 - 1000 * x - 3 * Math.max(v, 0) : 0)),
    ],
    ['damper', 'the method', calls((h) => h.damper({ damping: 4 }))],
    ['damper', 'its own filtered speed', filteredDamper],
    ['friction', 'the method', calls((h) => h.friction({ force: 0.3 }))],
    ['friction', 'a smooth sign', pushes((x, v) => -0.3 * Math.tanh(v / 0.005))],
    ['friction', 'stick-slip', effect(StickSlip, { sliding: 0.3, breakaway: 1 })],
    ['hard-surface', 'the effect', effect(HardSurface, SURFACE)],
    ['hard-surface', 'a formula', ownRinging({})],
    ['hard-surface', 'a clock one tick ahead', ownRinging({ countFirst: true })],
    ['bump and valley', 'a formula', pushes((x) => hill(x + 0.02) - hill(x - 0.02))],
    ['texture', 'the effect', calls((h) => texture(h, { wavelength: 0.005, force: 0.3 }))],
    ['texture', 'a formula', pushes((x) => 0.3 * sine(x / 0.005))],
  ])('%s by %s', async (lab, _, scene) => {
    expect(await checkAnswer(lab, scene)).toEqual([]);
  });
});

const kickingWall = calls((h) => {
  h.wall(SURFACE);
  if (h.position > 0.015) h.kick({ ...SURFACE, force: -10 * h.velocity });
});
const inMillimetres = calls(
  (h, { stiffness }) => h.spring({ at: 0.015, stiffness: 1000 * stiffness }),
  {
    params: { stiffness: { ...param(1), unit: 'N/mm' } },
  },
);
const fitted = { controls: { paddle: linearAxis({ travel: 0.1, fullScale: 4 }) } };
const turning = { controls: { paddle: rotaryAxis({ travel: 1 }) } };

test.each([
  ['wrong-sign', 'spring', pushes((x) => 100 * x)],
  ['wrong-sign', 'damper', calls((h) => h.damper({ damping: -4 }))],
  ['wrong-sign', 'friction', pushes((x, v) => 0.3 * Math.sign(v))],
  ['wrong-sign', 'wall', pushes((x) => Math.max(0, 1000 * (x - 0.015)))],
  ['wrong-sign', 'wall', calls((h) => h.wall({ at: 0.015, stiffness: 1000, fills: 'below' }))],
  ['wrong-sign', 'hardSurface', ownRinging({ sign: -1 })],
  ['wrong-sign wrong-units', 'spring', pushes((x) => 0.1 * x)],
  ['wrong-units', 'spring', springOf('stiffness', 0.1)],
  ['wrong-units', 'spring', calls((h) => h.spring({ at: 0, stiffness: 100 }), fitted)],
  ['wrong-units', 'damper', pushes((x, v) => -4 * (100 * v))],
  ['wrong-units', 'wall', calls((h) => h.wall({ at: 15, stiffness: 1000 }))],
  ['wrong-units', 'wall', calls((h) => h.wall({ at: 0.015, stiffness: 1, damping: 2 }))],
  ['wrong-units', 'texture', pushes((x) => 0.3 * sine(x / 5))],
  ['wrong-units', 'bumpAndValley', calls((h) => bump(h, { at: -20, width: 30, force: 0.8 }))],
  ['no-force', 'spring', calls((h) => -100 * h.position)],
  ['wall-pulls', 'wall', inMillimetres],
  ['wall-pulls', 'wall', calls((h) => h.spring({ at: 0.015, stiffness: 1000 }))],
  ['wall-pulls', 'wall', pushes((x, v) => (x > 0.015 ? 15 - 1000 * x - 0.5 * v : 0))],
  ['transient-restarts', 'hardSurface', kickingWall],
  ['transient-restarts', 'hardSurface', ownRinging({ restart: true })],
  ['transient-restarts', 'hardSurface', ownRinging({ restart: true, countFirst: true })],
  ['wrong-law', 'hardSurface', ownRinging({ clock: 0.5 })],
  ['wrong-law', 'spring', pushes((x) => -110 * x)],
  ['wrong-law', 'spring', pushes((x, v) => -100 * x - 2 * v)],
  ['wrong-law', 'wall', calls((h) => h.wall({ at: 0.016, stiffness: 1000 }))],
  ['wrong-law', 'damper', pushes((x, v) => -0.4 * Math.sign(v))],
  ['does-not-run', 'spring', pushes(() => NaN)],
  ['does-not-run', 'spring', calls(() => {}, turning)],
])('%s is named in %s (case %#)', async (mistakes, lab, scene) => {
  const findings = await checkAnswer(lab, scene);
  expect(findings.map(({ mistake }) => mistake).join(' ')).toBe(mistakes);
});

test("a teacher's values replace the task's, and a finding gives the figures", async () => {
  const answer = pushes((x) => -250 * x);
  expect(await checkAnswer('spring', answer, { stiffness: 250 })).toEqual([]);
  expect((await checkAnswer('spring', answer))[0].message).toBe(
    'Not the law of this lab: the shape is right, but the force is 2.5 times too strong: ' +
      'at x = 40 mm and v = 0 m/s the force is −10 N, and should be −4 N.',
  );
});
