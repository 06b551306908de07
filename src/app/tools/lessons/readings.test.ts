import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openLesson } from '../../../../test/support/pupil.ts';
import { Stored } from '../../storage/stored.ts';
import { LESSONS, theoryOf } from './lessons.ts';
import { Meter } from './meter.ts';
import { compare, SHEETS } from './notes.ts';

const [gravity, damping, friction, toppling] = LESSONS;

async function open(lesson, place, options?) {
  const pupil = await openLesson(lesson, place, options);
  onTestFinished(pupil.close);
  return pupil;
}

/** Each does one step of tilting, the `step`th, and takes the time that a person would. */
const INPUTS = {
  'wheel notches': (pupil) => (pupil.wheel(-100), pupil.wait(0.7)),
  'a spun wheel, the other way': (pupil) => (pupil.wheel(3, 1), pupil.wait(0.04)),
  'taps of a key': (pupil) => (pupil.wait(0.1, { keys: ['KeyA'] }), pupil.wait(0.4)),
  'a held key': (pupil) => pupil.wait(0.1, { keys: ['ArrowDown'] }),
  'a drag that wanders sideways': (pupil, step) => {
    pupil.pointer(step === 0 ? 'down' : 'move', 200 + 15 * Math.sin(step), 400 - 6 * step);
    pupil.wait(0.1);
  },
  'a twist of two fingers': (pupil, step) => {
    const angle = Math.min(0.03 * step, 0.6);
    for (const side of [-1, 1]) {
      const [x, y] = [200 + side * 80 * Math.cos(angle), 300 - side * 80 * Math.sin(angle)];
      pupil.pointer(step === 0 ? 'down' : 'move', x, y, side);
    }
    pupil.wait(0.1);
  },
  'flicks of a stick': (pupil) => (pupil.wait(0.2, { stick: 0.8 }), pupil.wait(0.3)),
};

// Space and water differ only in the table's pace, so they get the slowest and the fastest input.
const SWEEP = [toppling, friction].flatMap((lesson) =>
  lesson.cases.flatMap(({ environment }, at) =>
    Object.keys(INPUTS)
      .slice(0, at < 2 ? undefined : 2)
      .map((input, index) => ({ lesson, environment, input, armed: index !== 3 })),
  ),
);

test.each(SWEEP)(
  '$lesson.name, $environment: $input read within 1.5° of theory',
  async ({ lesson, environment, input, armed }) => {
    const pupil = await open(lesson, environment, { armed });
    for (let step = 0; pupil.meter.waitsFor && !(pupil.frame?.ticks > 40_000); step++) {
      INPUTS[input](pupil, step);
    }
    const { value } = pupil.meter.note;
    expect(pupil.meter.waitsFor).toBeUndefined();
    expect(Math.abs(value - theoryOf(lesson, environment))).toBeLessThan(1.5);

    // The blocks really go, and the reading stays, whatever the hand does next.
    const place = ({ x, y }, { angle }) => Math.abs(x * Math.cos(angle) + y * Math.sin(angle));
    const top = () => place(pupil.frame.snapshot.blocks.at(-1), pupil.frame.snapshot.platform);
    const before = top();
    pupil.wait(1, { keys: ['KeyD'] });
    expect(top()).toBeGreaterThan(before + 0.003);
    expect(pupil.meter.note.value).toBe(value);
  },
);

test('a tilt at which nothing has given way is no reading', async () => {
  const pupil = await open(toppling, 'earth');
  pupil.wait(0.3);
  expect(pupil.meter.waitsFor).toMatch(/Tilt further/);
  for (let notch = 0; notch < 14; notch++) INPUTS['wheel notches'](pupil);
  pupil.wait(2);
  expect(pupil.meter.note.value).toBeGreaterThan(16);
  expect(pupil.meter.waitsFor).toMatch(/Tilt further/);
});

test('a table that lags behind the hand asks the pupil to wait', async () => {
  const pupil = await open(toppling, 'moon');
  pupil.wait(2, { keys: ['KeyA'] });
  pupil.wait(1);
  expect(pupil.meter.waitsFor).toMatch(/Keep holding/);
});

describe('gravity', () => {
  test.each(gravity.cases)('$name: it counts only when level, and is then m·g·x', async (each) => {
    const pupil = await open(gravity, each.environment);
    const notches = (count) => (pupil.wheel(-100 * count), pupil.wait(7));
    notches(4);
    expect(pupil.meter.waitsFor).toMatch(/level/);
    notches(-4);
    expect(pupil.meter.waitsFor).toBeUndefined();
    expect(Math.abs(pupil.meter.note.value / theoryOf(gravity, each.environment) - 1)).toBeLessThan(
      0.03,
    );
  });

  test('a block that has slid gives no reading', async () => {
    const pupil = await open(gravity, 'earth');
    pupil.wait(9, { keys: ['KeyD'] });
    expect(pupil.meter.waitsFor).toMatch(/slid/);
  });

  test('a frame from before the set-up is not read', async () => {
    const pupil = await open(gravity, 'earth');
    pupil.wait(0.5);
    pupil.meter = new Meter(gravity, pupil.frame.ticks);
    pupil.wait(0.5);
    expect(pupil.meter.waitsFor).toBeDefined();
    pupil.run.handle({ type: 'command', command: { type: 'restart', seed: 1 } });
    pupil.wait(0.5);
    expect(pupil.meter.waitsFor).toBeUndefined();
  });
});

describe('damping', () => {
  const drag = (speed) => (pupil) => {
    for (let step = 0; step <= 50; step++) {
      pupil.pointer(step === 0 ? 'down' : 'move', 0, (step * 0.02 * speed) / 0.002);
      pupil.wait(0.02);
    }
    pupil.pointer('up');
  };
  const hold = (held) => (pupil) => pupil.wait(1, held);

  test.each([
    ['keys', hold({ keys: ['KeyQ'] }), hold({ keys: ['KeyD'] })],
    ['a drag', drag(0.15), drag(-0.3)],
    ['a stick', hold({ stick: 0.56 }), hold({ stick: -1 })],
  ])('with %s, twice the speed reads twice the torque', async (_, slowly, quickly) => {
    const pupil = await open(damping, 'earth');
    pupil.wait(1);
    expect(pupil.meter.waitsFor).toMatch(/Swing/);
    // The quick one is first, to show that a slower swing replaces it.
    const [quick, slow] = [quickly, slowly].map((swing) => {
      swing(pupil);
      pupil.wait(1);
      return pupil.meter.note;
    });
    expect(Math.abs(slow.value / (0.15 * theoryOf(damping, 'earth')) - 1)).toBeLessThan(0.1);
    expect(Math.abs(quick.value / (0.3 * theoryOf(damping, 'earth')) - 1)).toBeLessThan(0.1);
    const { finding } = compare(damping, { notes: { slowly: slow, quickly: quick } });
    expect(finding).toMatch(/At (\S+) times the speed, your torque is \1 times/);
  });
});

test('only notes that test the question unlock its answer', () => {
  const note = { value: 1, speed: 0.3 };
  for (const lesson of [gravity, friction, toppling]) {
    const { finding } = compare(lesson, { notes: { earth: note, space: note, underwater: note } });
    expect(finding).toBeUndefined();
    expect(compare(lesson, { notes: { earth: note, moon: note } }).finding).toContain('1.00 times');
  }
  expect(compare(damping, { notes: { slowly: note, underwater: note } }).lack).toMatch(/quick/);
  expect(compare(damping, { notes: { slowly: note, quickly: note } }).lack).toMatch(/1.5 times/);
});

describe('stored notes', () => {
  const load = (text) => new Stored(SHEETS, () => ({ getItem: () => text }));

  test('version 1 opens whole', () => {
    const text = readFileSync('test/fixtures/lessons-v1.json', 'utf8');
    const { value, problem } = load(text);
    expect([value, problem]).toEqual([JSON.parse(text).data, undefined]);
    expect(compare(damping, value.damping).finding).toContain('your torque is 2.00 times');
  });

  test('a damaged sheet is refused, whatever it holds', () => {
    const isRefused = (gravity) => load(JSON.stringify({ version: 1, data: { gravity } })).problem;
    const noNumber = fc.jsonValue().filter((value) => typeof value !== 'number');
    const refuses = (value) => {
      expect(isRefused({ notes: { earth: { value } } })).toMatch(/damaged/);
      expect(isRefused({ notes: {}, prediction: value })).toMatch(/damaged/);
    };
    fc.assert(fc.property(noNumber, refuses), { seed: 1, numRuns: 50 });
  });
});
