import { describe, expect, test } from 'vitest';
import { openEngine, simulate } from '../../../../test/support/simulate.ts';
import stack from '../../../scenes/stack/scene.ts';
import { LESSONS, settingsOf, theoryOf } from './lessons.ts';

const [gravity, damping, friction, toppling] = LESSONS;
const PLACES = ['earth', 'moon', 'space', 'underwater'] as const;
const rightChoice = ({ choices, answer }) => choices[answer];

async function readings(lesson, place, speed = 0, more = {}) {
  const hand = (time) => [speed * time, 0];
  const params = { ...settingsOf(lesson, place), ...more };
  const { signals } = await simulate(stack, 0.3, { device: 'ideal', params, hand });
  return Object.fromEntries(Object.entries(signals).map(([name, all]) => [name, all.at(-1)]));
}

/** Starts at rest on a platform with this tilt. How long until the top block has moved 2 cm? */
async function timeToMove(lesson, place, degrees, seconds, more = {}) {
  const params = { ...settingsOf(lesson, place), tiltTable: false, ...more };
  const hand = () => [(degrees * Math.PI) / 180, 0];
  const engine = await openEngine(stack, { device: 'ideal', params, hand });
  const top = () => engine.runner.snapshot().blocks.at(-1);
  engine.tick();
  const start = top();
  const isStill = () => Math.hypot(top().x - start.x, top().y - start.y) < 0.02;
  while (engine.ticks < 1000 * seconds && isStill()) {
    for (let tick = 0; tick < 10; tick++) engine.tick();
  }
  const moved = {
    time: isStill() ? Infinity : engine.ticks / 1000,
    turn: top().angle - start.angle,
  };
  await engine.close();
  return moved;
}

test.each([gravity, damping])('$name: the reading is its theory everywhere', async (lesson) => {
  for (const place of PLACES) {
    const reading = (await readings(lesson, place))[lesson.reading.column];
    expect(Math.abs(reading) / theoryOf(lesson, place)).toBeCloseTo(1, 3);
  }
});

test('gravity: the motor gives a sixth on the Moon, and water carries 60%', async () => {
  const felt = async (place) => (await readings(gravity, place)).tilt_device_N;
  expect(theoryOf(gravity, 'earth')).toBeCloseTo(2 * 9.8 * 0.5, 9);
  expect(theoryOf(gravity, 'space')).toBeCloseTo(2 * 0.6 * 0.5, 9);
  expect((await felt('earth')) / (await felt('moon'))).toBeCloseTo(6, 0.5);
  expect(theoryOf(gravity, 'underwater') / theoryOf(gravity, 'earth')).toBeCloseTo(0.4, 9);
  expect(rightChoice(gravity)).toContain('a sixth');
});

test('damping: the torque is −b·ω, three times as much in water, and slight in space', async () => {
  for (const speed of [0, 0.1, 0.2]) {
    const torque = async (more) => (await readings(damping, 'earth', speed, more)).tilt_device_N;
    const dampingAlone = (await torque({})) - (await torque({ damping: 0 }));
    expect(dampingAlone).toBeCloseTo(-theoryOf(damping, 'earth') * speed, 3);
  }
  expect(theoryOf(damping, 'underwater') / theoryOf(damping, 'earth')).toBeCloseTo(3, 0);
  expect(theoryOf(damping, 'space') / theoryOf(damping, 'earth')).toBeLessThan(0.05);
  expect(rightChoice(damping)).toContain('doubles');
});

describe.each([friction, toppling])('$name', (lesson) => {
  const angle = theoryOf(lesson, 'earth');

  test.each(PLACES)('begins within a degree of its theory: %s', async (place) => {
    expect(theoryOf(lesson, place)).toBe(angle);
    const past = await timeToMove(lesson, place, angle + 1, 5);
    expect(past.time).toBeLessThan(5);
    expect(Math.abs(past.turn) > 0.005).toBe(lesson === toppling);
    expect((await timeToMove(lesson, place, angle - 1, 1.5 * past.time)).time).toBe(Infinity);
  });

  test('takes √6 times as long on the Moon, and no longer with more mass', async () => {
    const time = async (place, more) => (await timeToMove(lesson, place, angle + 1, 5, more)).time;
    const onEarth = await time('earth');
    expect((await time('moon')) / onEarth).toBeCloseTo(2.5, 0.5);
    expect((await time('earth', { blockMass: 5 })) / onEarth).toBeCloseTo(1, 1);
    expect(rightChoice(lesson)).toContain('the same tilt');
  });
});

test('the angles are those of tan θ = 0.4 and 1/3', () => {
  expect(friction.question).toContain(`${Math.round(theoryOf(friction, 'earth'))}°`);
  expect(theoryOf(friction, 'earth')).toBeCloseTo(21.8, 1);
  expect(theoryOf(toppling, 'earth')).toBeCloseTo(18.43, 1);
});

test.each(LESSONS)('$name: the blocks stay put in a simulated hand, with force', async (lesson) => {
  const params = settingsOf(lesson, 'earth');
  const { signals, fault } = await simulate(stack, 1.5, { params, hand: () => [0, 0] });
  expect([fault, signals.blocks.at(-1)]).toEqual([undefined, lesson.setup.blocks.length]);
  expect(Math.abs(signals.weight_Nm.at(-1) - signals.weight_Nm.at(-300))).toBeLessThan(0.2);
});
