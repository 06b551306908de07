import { describe, expect, test } from 'vitest';
import { createChannel, READING } from '../core/device.ts';
import { createFeel, FEEL, WALL } from '../core/feel.ts';
import { SafetyStage } from './safety.ts';
import { Servo } from './servo.ts';

const LIMITS = {
  maxForce: 4,
  maxStiffness: 1000,
  maxNegativeStiffness: 100,
  maxDamping: 5,
  maxSpeed: 1,
};

/** A stage with a stylus that is asked for 2 N along x, and a motor asked for full rumble. */
function setUp({ ramped = true } = {}) {
  const channel = createChannel({ name: 'stylus', kind: 'motion', dimensions: 3, ...LIMITS });
  const motor = createChannel({ name: 'motor', kind: 'rumble' });
  const [wanted, buzz] = [createFeel(), createFeel()];
  wanted[FEEL.bias] = 2;
  buzz[FEEL.rumble] = 1;
  const stage = new SafetyStage([
    { channel, wanted },
    { channel: motor, wanted: buzz },
  ]);
  const servo = new Servo({ dimensions: 3, period: 0.001, velocityCutoff: Infinity });
  /** The force along x in each tick. `age` gives that of the newest Feel. */
  const run = (ticks, age = (tick) => 0 * tick) =>
    Array.from({ length: ticks }, (_, tick) => {
      stage.pass(age(tick));
      servo.accept(channel.command);
      servo.step();
      return servo.force[0];
    });
  if (ramped) {
    stage.arm();
    run(300);
  }
  const isSilent = () => [...channel.command, ...motor.command].every((value) => value === 0);
  return { stage, channel, motor, wanted, buzz, servo, run, isSilent };
}

describe('arming', () => {
  test('it starts disarmed', () => {
    const { run, isSilent } = setUp({ ramped: false });
    expect(new Set(run(300))).toEqual(new Set([0]));
    expect(isSilent()).toBe(true);
  });

  test('force and rumble rise from zero in a straight line over 250 ms', () => {
    const { stage, run, motor } = setUp({ ramped: false });
    stage.arm();
    run(126).forEach((force, tick) => expect(force).toBeCloseTo((2 * tick) / 250, 12));
    expect(motor.command[FEEL.rumble]).toBe(0.5);
    expect(run(400).slice(124)).toEqual(Array(276).fill(2));
  });

  test('disarming zeroes every command at once, and arming ramps again', () => {
    const { stage, run, isSilent } = setUp();
    stage.disarm();
    expect([isSilent(), stage.fault]).toEqual([true, undefined]);
    stage.arm();
    expect(run(2)).toEqual([0, 2 / 250]);
  });

  test('the first fault is kept, until it is armed again', () => {
    const { stage } = setUp();
    stage.disarm('first');
    stage.disarm('second');
    expect(stage.fault).toBe('first');
    stage.arm();
    expect(stage.fault).toBeUndefined();
  });
});

describe('limits', () => {
  test('a force is clamped with its direction kept, whatever gain and limit it asks for', () => {
    const { wanted, servo, run } = setUp();
    wanted.set([50, 1e6, 20, -40, 40], FEEL.gain);
    run(1);
    expect([...servo.force]).toEqual([4 / 3, -8 / 3, 8 / 3].map((f) => expect.closeTo(f, 12)));
  });

  test.each([
    ['stiffness', FEEL.stiffness, -100, 1000],
    ['damping', FEEL.damping, 0, 5],
    ['friction', FEEL.friction, 0, 0.5],
    ['rumble', FEEL.rumble, 0, 1],
    ["a wall's stiffness", FEEL.walls + WALL.size + WALL.stiffness, 0, 1000],
    ["a wall's damping", FEEL.walls + WALL.size + WALL.damping, 0, 5],
  ])('%s stays within what the device declares', (_, slot, least, most) => {
    const { wanted, channel, run } = setUp();
    wanted[FEEL.wallCount] = 2;
    const sent = [-1e6, 0.5, 1e6].map((value) => {
      wanted[slot] = value;
      run(1);
      return channel.command[slot];
    });
    expect(sent).toEqual([least, 0.5, most]);
  });

  test('ticks that clip are counted', () => {
    const { stage, channel, run } = setUp();
    channel.reading[READING.clipped] = 1;
    run(7);
    channel.reading[READING.clipped] = 0;
    run(7);
    expect(stage.clippedTicks).toBe(7);
  });
});

describe('stale input', () => {
  test('a Feel holds for 50 ms, fades to zero in 20 more, and ramps back when Feels return', () => {
    const { stage, motor, run } = setUp();
    const forces = run(200, (tick) => tick);
    expect(forces.slice(0, 51)).toEqual(Array(51).fill(2));
    for (let tick = 51; tick <= 70; tick++) expect(forces[tick]).toBeLessThan(forces[tick - 1]);
    expect(forces.slice(70)).toEqual(Array(130).fill(0));
    expect([motor.command[FEEL.rumble], stage.armed]).toEqual([0, true]);
    expect(run(126).at(-1)).toBe(1);
  });

  test('a reading older than 100 ms disarms', () => {
    const { stage, channel, run, isSilent } = setUp();
    channel.reading[READING.age] = 0.1;
    expect(run(1)).toEqual([2]);
    channel.reading[READING.age] = 0.101;
    run(1);
    expect([stage.fault, isSilent()]).toEqual(['The stylus stopped sending its position.', true]);
  });
});

describe.each([NaN, Infinity, -Infinity, 1e200])('%d', (bad) => {
  test('in any slot of a Feel disarms every output, and they stay so', () => {
    for (let slot = 0; slot < FEEL.size; slot++) {
      const { stage, buzz, run, isSilent } = setUp();
      buzz[slot] = bad;
      expect([run(1), isSilent()]).toEqual([[0], true]);
      expect(stage.fault).toMatch(/motor .* not a finite number/);
      buzz[slot] = 0;
      expect(run(3)).toEqual([0, 0, 0]);
    }
  });

  test('in any slot of a reading disarms', () => {
    for (let slot = 0; slot < READING.size; slot++) {
      const { stage, channel, run, isSilent } = setUp();
      channel.reading[slot] = bad;
      run(1);
      expect([stage.armed, isSilent()]).toEqual([false, true]);
    }
  });
});

describe('runaway', () => {
  test.each([
    ['the motor drives it too fast', 1.1, 2, 3, false],
    ['that lasts only two ticks', 1.1, 2, 2, true],
    ['it is just slow enough', 0.9, 4, 50, true],
    ['a hand moves it fast against the motor', 3, -4, 50, true],
    ['a hand moves it fast with little help', 3, 0.5, 50, true],
  ])('when %s', (_, velocity, force, ticks, armed) => {
    const { stage, channel, run, isSilent } = setUp();
    channel.reading[READING.velocity + 1] = velocity;
    channel.reading[READING.force + 1] = force;
    run(ticks);
    expect([stage.armed, isSilent()]).toEqual([armed, !armed]);
  });

  test.each([
    [20, 'The stylus ran away: it oscillated at full force.'],
    [2, undefined],
  ])('full force that reverses at %d Hz gives the fault %s', (frequency, fault) => {
    const { stage, channel, run } = setUp();
    channel.reading[READING.clipped] = 1;
    for (let half = 0; half < 20; half++) {
      channel.reading[READING.force] = half % 2 ? 4 : -4;
      run(500 / frequency);
    }
    expect(stage.fault).toBe(fault);
  });
});
