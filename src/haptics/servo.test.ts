import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createFeel, FEEL, FRICTION_STRETCH_M, KICK, TABLE, WALL } from '../core/feel.ts';
import { Servo, WALL_COAST_S } from './servo.ts';

const PERIOD = 0.0005;

/** A Feel at full gain, with each `[slot, ...values]` written in. */
function feelOf(...parts) {
  const feel = createFeel();
  feel[FEEL.gain] = 1;
  feel[FEEL.maxForce] = 1e6;
  for (const [slot, ...values] of parts) feel.set(values, slot);
  return feel;
}

function servoOf(feel, dimensions = 1, velocityCutoff = Infinity) {
  const servo = new Servo({ dimensions, period: PERIOD, velocityCutoff });
  servo.accept(feel);
  return servo;
}

function stepAt(servo, ...position) {
  servo.position.set(position);
  servo.step();
  return servo.force[0];
}

function wall(index, { normal, offset, speed = 0, stiffness, damping = 0 }) {
  const [x, y = 0, z = 0] = normal;
  return [FEEL.walls + index * WALL.size, x, y, z, offset, speed, stiffness, damping];
}

const kick = (slot, id, force, decayTime, frequency = 0) => {
  return [FEEL.kicks + slot * KICK.size, id, force, 0, 0, decayTime, frequency];
};
const near = (values) => values.map((value) => expect.closeTo(value, 9));

describe('bias, spring and damper', () => {
  test('together they give bias − K·(x − anchor) − B·v on each axis', () => {
    const value = fc.double({ min: -1, max: 1, noNaN: true });
    const vector = fc.tuple(value, value, value);
    const property = fc.property(vector, vector, vector, vector, value, (bias, at, x, v, k) => {
      const parts = [
        [FEEL.bias, ...bias],
        [FEEL.anchor, ...at],
        [FEEL.stiffness, 500 * k, 3],
      ];
      const servo = servoOf(feelOf(...parts), 3);
      stepAt(servo, ...x.map((place, axis) => place - v[axis] * PERIOD));
      stepAt(servo, ...x);
      const exact = bias.map((push, axis) => push - 500 * k * (x[axis] - at[axis]) - 3 * v[axis]);
      expect([...servo.force]).toEqual(near(exact));
    });
    fc.assert(property, { seed: 1 });
  });

  test('a handle that starts off centre has no velocity', () => {
    expect(stepAt(servoOf(feelOf([FEEL.damping, 5])), 0.04)).toBe(0);
  });

  test('the velocity filter answers a step with 1 − e^(−2π·f·t)', () => {
    const servo = servoOf(feelOf([FEEL.damping, 1]), 1, 200);
    for (let step = 0; step < 12; step++) {
      const exact = -0.1 * (1 - Math.exp(-2 * Math.PI * 200 * step * PERIOD));
      expect(stepAt(servo, 0.1 * step * PERIOD)).toBeCloseTo(exact, 9);
    }
  });
});

describe('friction', () => {
  test('it is a spring until it slips, then constant, and turns round over twice the stretch', () => {
    const servo = servoOf(feelOf([FEEL.friction, 2]));
    const places = [0, 0.5, 0.5, 1, 30, 29, 28, 5];
    const forces = places.map((place) => stepAt(servo, place * FRICTION_STRETCH_M));
    expect(forces).toEqual(near([0, -1, -1, -2, -2, 0, 2, 2]));
  });

  test('in a plane it opposes the motion with the same size', () => {
    const servo = servoOf(feelOf([FEEL.friction, 2]), 2);
    stepAt(servo, 0, 0);
    stepAt(servo, 0.03, -0.04);
    expect([...servo.force]).toEqual(near([-1.2, 1.6, 0]));
  });

  test('motion from before it began leaves no stretch', () => {
    const servo = servoOf(feelOf());
    stepAt(servo, 0);
    stepAt(servo, 0.02);
    servo.accept(feelOf([FEEL.friction, 2]));
    expect(stepAt(servo, 0.02)).toBe(0);
  });
});

describe('walls', () => {
  const above = { normal: [-1], offset: -0.01, stiffness: 1000 };

  test('one pushes K·depth + B·rate inside, nothing outside, and never pulls', () => {
    const servo = servoOf(feelOf([FEEL.wallCount, 1], wall(0, { ...above, damping: 2 })));
    const forces = [0, 0.0099, 0.0101, 0.012, 0.012, 0.011].map((x) => stepAt(servo, x));
    expect(forces).toEqual(near([0, 0, -0.1 - 0.8, -2 - 7.6, -2, 0]));
  });

  test('they add along their normals, and those past the count are ignored', () => {
    const walls = [
      wall(0, { normal: [0.6, 0.8, 0], offset: 0.01, stiffness: 100 }),
      wall(1, { normal: [0, 0, 1], offset: 0, stiffness: 200 }),
      wall(2, { normal: [1, 0, 0], offset: 1, stiffness: 999 }),
    ];
    const servo = servoOf(feelOf([FEEL.wallCount, 2], ...walls), 3);
    stepAt(servo, 0, 0, -0.01);
    expect([...servo.force]).toEqual(near([0.6, 0.8, 2]));
  });

  test('a moving wall goes on between Feels, and stops if none comes', () => {
    const moving = wall(0, { normal: [1], offset: 0, speed: 0.1, stiffness: 1000 });
    const servo = servoOf(feelOf([FEEL.wallCount, 1], moving));
    const forces = Array.from({ length: 400 }, () => stepAt(servo, 0));
    expect(forces[20]).toBeCloseTo(1000 * 0.1 * 20 * PERIOD, 9);
    expect(forces[399]).toBeCloseTo(1000 * 0.1 * WALL_COAST_S, 9);
  });
});

describe('a table', () => {
  const forcesAt = (repeat, places) => {
    const parts = [
      [FEEL.table + TABLE.count, 3, -0.01, 0.01, repeat],
      [FEEL.table + TABLE.forces, 1, 3, -1],
    ];
    return places.map((place) => stepAt(servoOf(feelOf(...parts)), place));
  };

  test('is linear between its points, and zero outside', () => {
    const forces = forcesAt(0, [-0.011, -0.01, -0.005, 0.0025, 0.01, 0.011]);
    expect(forces).toEqual(near([0, 1, 2, 2, -1, 0]));
  });

  test('that repeats joins its last point to its first, in both directions', () => {
    expect(forcesAt(1, [0.015, 0.03, -0.015, -0.065])).toEqual(near([0, 3, 0, 2]));
  });
});

describe('kicks', () => {
  test('two add, each as F·e^(−t/τ), times sin(2π·f·t) if it has a frequency', () => {
    const servo = servoOf(feelOf(kick(0, 1, 2, 0.04), kick(1, 2, -1, 0.01, 150)));
    for (let step = 0; step < 200; step++) {
      const t = step * PERIOD;
      const exact = 2 * Math.exp(-t / 0.04) - Math.exp(-t / 0.01) * Math.sin(300 * Math.PI * t);
      expect(stepAt(servo, 0)).toBeCloseTo(exact, 9);
    }
  });

  test('a resend never restarts one, and a new id does', () => {
    const feel = feelOf(kick(0, 7, 2, 0.04));
    const servo = servoOf(feel);
    for (let step = 0; step < 1000; step++) {
      servo.accept(feel);
      expect(stepAt(servo, 0)).toBeCloseTo(2 * Math.exp((-step * PERIOD) / 0.04), 9);
    }
    servo.accept(feelOf(kick(0, 8, 2, 0.04)));
    expect(stepAt(servo, 0)).toBe(2);
  });

  test('id 0 is empty', () => {
    expect(stepAt(servoOf(feelOf(kick(0, 0, 2, 0.04))), 0)).toBe(0);
  });
});

describe('the limit', () => {
  test('it comes after the gain, keeps the direction, and is reported', () => {
    const parts = [
      [FEEL.bias, 30, -40, 0],
      [FEEL.maxForce, 10],
    ];
    const servo = servoOf(feelOf(...parts), 3);
    servo.step();
    expect([...servo.force, servo.clipped]).toEqual([...near([6, -8, 0]), true]);
    servo.accept(feelOf(...parts, [FEEL.gain, 0.1]));
    servo.step();
    expect([...servo.force, servo.clipped]).toEqual([...near([3, -4, 0]), false]);
  });

  test('a Feel that has not passed the safety stage gives no force', () => {
    expect(stepAt(servoOf(feelOf([FEEL.gain, 0, 0], [FEEL.bias, 5])), 0)).toBe(0);
  });

  test.each([NaN, Infinity])('a bias of %d gives no force', (bias) => {
    expect(stepAt(servoOf(feelOf([FEEL.bias, bias])), 0)).toBe(0);
  });
});
