import { expect, test } from 'vitest';
import { createFeel, FEEL, KICK, TABLE, WALL } from '../src/core/feel.ts';
import { Random } from '../src/core/random.ts';
import { emulatedPort } from '../src/devices/hapkit/emulator/index.ts';
import { forceOfPwm, HAPKIT, pwmOfForce } from '../src/devices/hapkit/simulation/hapkit-model.ts';
import { Unwrapper } from '../src/devices/hapkit/simulation/magnetic-sensor.ts';
import { WALL_LOOPS, wallLimit } from '../src/analysis/stability/wall-limit.ts';
import { TRIAL, WallJudge } from '../src/analysis/stability/wall-trial.ts';
import { Servo } from '../src/haptics/servo.ts';
import { command, readyBoard, runTicks, watchDrive } from './support/boards.ts';

const SAMPLES_PER_TICK = 5;

/**
 * Takes the noise and the lag out of the sensor. `shift` gives counts to add to each sample, by its
 * number, and `onReading` gets the result.
 */
function cleanSensor({ kit }, { shift = undefined, onReading = undefined }) {
  const { centreReading } = kit.trueSettings();
  let sample = 0;
  kit.sampleSensor = () => {
    const counts = kit.motorCounts() + (shift?.(sample) ?? 0);
    const reading = 48 + ((((counts + centreReading - 48) % 920) + 920) % 920);
    onReading?.(sample, reading);
    sample++;
    return reading;
  };
}

function randomFeel(random, near) {
  const between = (min, max) => random.between(min, max);
  const sometimes = (value) => (between(0, 1) < 0.6 ? value : 0);
  const feel = createFeel();
  feel[FEEL.gain] = 1 - sometimes(between(0, 0.7));
  feel[FEEL.maxForce] = 3.2 - sometimes(between(0, 1));
  feel[FEEL.bias] = sometimes(between(-1, 1));
  feel[FEEL.anchor] = near + between(-0.003, 0.003);
  feel[FEEL.stiffness] = sometimes(between(0, 1) ** 4 * 2000 - between(0, 120));
  feel[FEEL.damping] = sometimes(between(0, 1) ** 2 * 10);
  feel[FEEL.friction] = sometimes(between(0, 0.8));
  feel[FEEL.wallCount] = random.bits() % 5;
  for (let wall = 0; wall < feel[FEEL.wallCount]; wall++) {
    const slots = feel.subarray(FEEL.walls + wall * WALL.size);
    slots[WALL.normal] = random.bits() % 2 ? 1 : -1;
    slots[WALL.offset] = slots[WALL.normal] * near + between(-0.002, 0.002);
    slots[WALL.speed] = sometimes(between(-0.05, 0.05));
    slots[WALL.stiffness] = between(0, 1) ** 2 * 2000;
    slots[WALL.damping] = sometimes(between(0, 5));
  }
  for (const slot of [0, 1]) {
    const slots = feel.subarray(FEEL.kicks + slot * KICK.size);
    slots[KICK.id] = sometimes(1 + (random.bits() % 255));
    slots[KICK.force] = between(-1.5, 1.5);
    slots[KICK.decayTime] = 0.002 * 500 ** between(0, 1);
    slots[KICK.frequency] = sometimes(between(5, 300));
  }
  const table = feel.subarray(FEEL.table);
  table[TABLE.count] = sometimes(2 + (random.bits() % 31));
  table[TABLE.from] = near + between(-0.005, 0.001);
  table[TABLE.spacing] = between(0.0001, 0.001);
  table[TABLE.repeat] = random.bits() % 2;
  for (let point = 0; point < 32; point++) table[TABLE.forces + point] = between(-1, 1);
  return feel;
}

/** The worst disagreement, as a share of "2 PWM steps or 0.01 N", if the Feel arrived at `start`. */
function disagreement(ticks, feel, start) {
  const servo = new Servo({ dimensions: 1, period: 0.0005, velocityCutoff: 200 });
  let worst = 0;
  ticks.forEach(({ position, pwm }, tick) => {
    if (tick === start) servo.accept(feel);
    servo.position[0] = position;
    servo.step();
    const wanted = pwmOfForce(servo.force[0]);
    const newtons = Math.abs(forceOfPwm(pwm) - forceOfPwm(wanted));
    worst = Math.max(worst, Math.min(Math.abs(pwm - wanted) / 2, newtons / 0.01));
  });
  return worst;
}

test('the firmware and the TypeScript servo agree within 2 PWM steps or 0.01 N', async () => {
  let [compared, inRange] = [0, 0];
  for (let seed = 1; seed <= 40; seed++) {
    const random = new Random(seed);
    const [sensorPolarity, motorPolarity] = [seed & 1 ? 1 : -1, seed & 2 ? 1 : -1];
    const metresPerCount = seed % 3 ? HAPKIT.metresPerCount : 12e-6;
    const position = random.between(-0.05, 0.05);
    const port = await emulatedPort({
      seed,
      sensorPolarity,
      motorPolarity,
      metresPerCount,
      position,
    });
    const { kit } = port;
    // Each tick's position, and the duty that it has given by the time of the next.
    const ticks = [];
    let seen, unwrapper;
    const onReading = (sample, reading) => {
      unwrapper ??= new Unwrapper(reading, kit.motorCounts());
      unwrapper.add(reading);
      if (sample % SAMPLES_PER_TICK !== 0) return;
      ticks.push({ position: seen, pwm: motorPolarity * kit.drive });
      seen = sensorPolarity * (unwrapper.counts + unwrapper.coast) * metresPerCount;
    };
    cleanSensor(port, { onReading });
    const board = await readyBoard(port);
    const [size, rate, start] = [
      random.between(0.0005, 0.004),
      random.between(20, 120),
      kit.timeMs,
    ];
    kit.motion = (time) => position + size * Math.sin(rate * (time - start / 1000));

    for (let trial = 0; trial < 4; trial++) {
      // An empty Feel lets the board's ramp finish, and its count of reversals lapse.
      command(board.handle);
      for (let wait = 0; wait < (trial === 0 ? 7 : 4); wait++) {
        runTicks(board, port, 1);
        ticks.length = 0;
        port.advance(30);
      }
      ticks.splice(0, 20);
      const feel = randomFeel(random, position);
      board.handle.command.set(feel);
      const sent = ticks.length;
      runTicks(board, port, 1);
      port.advance(57);
      // The time on the wire decides which tick first has the Feel. One choice must fit them all.
      const starts = Array.from({ length: 14 }, (_, late) => sent + late);
      const worst = Math.min(...starts.map((first) => disagreement(ticks, feel, first)));
      expect(worst, `seed ${seed}, Feel ${trial}`).toBeLessThanOrEqual(1);
      compared += ticks.length - sent;
      inRange += ticks.filter(({ pwm }) => Math.abs(pwm) > 20 && Math.abs(pwm) < 200).length;
    }
    board.read();
    expect(board.status.missedTicks).toBe(0);
  }
  expect(inRange / compared).toBeGreaterThan(0.4);
});

test('a kick that is sent again and again plays once', async () => {
  const port = await emulatedPort({ stuck: true });
  const board = await readyBoard(port);
  command(board.handle);
  runTicks(board, port, 200);
  command(board.handle, { kicks: [7, 2, 0, 0, 0.05, 0] });
  runTicks(board, port, 51);
  expect(port.kit.force).toBeCloseTo(2 / Math.E, 1);
  board.handle.command[FEEL.kicks + KICK.id] = 8;
  runTicks(board, port, 3);
  expect(port.kit.force).toBeGreaterThan(1.85);
});

test('the longest Feel, sent all the time, costs no tick, byte or frame', async () => {
  const port = await emulatedPort({ stuck: true });
  const board = await readyBoard(port);
  const wall = (side) => [side, 0, 0, 0.01, 0.001, 10, 1];
  command(board.handle, {
    stiffness: 100,
    damping: 1,
    friction: 0.1,
    wallCount: 4,
    walls: [1, -1, 1, -1].flatMap(wall),
    kicks: [1, 0.5, 0, 0, 1, 30, 2, 0.5, 0, 0, 1, 50],
    table: [32, 0, 0.001, 1],
  });
  runTicks(board, port, 10);
  runTicks(board, port, 1000, () => expect(board.roundTrip).toBeLessThan(0.012));
  expect(board.status).toMatchObject({ missedTicks: 0, rejectedFrames: 0, timedOut: false });
  expect(port.chip.usart.overruns).toBe(0);
});

test("the model's output lag covers the firmware's time from sample to output", async () => {
  const port = await emulatedPort({ stuck: true, position: 0.0002 });
  const sampledAtMs = [];
  // The handle seems to move on one sample of every tick, so that each output answers that one.
  const shift = (sample) => {
    if (sample % SAMPLES_PER_TICK !== 0) return 0;
    sampledAtMs.push(port.kit.timeMs);
    return (sample / SAMPLES_PER_TICK) % 2;
  };
  cleanSensor(port, { shift });
  const board = await readyBoard(port);
  command(board.handle, { wallCount: 1, walls: [-1, 0, 0, 0, 0, 5000, 3] });
  runTicks(board, port, 200);
  const lags = [];
  watchDrive(port.kit, () => lags.push((port.kit.timeMs - sampledAtMs.at(-1)) / 1000));
  runTicks(board, port, 500);
  expect(lags.length).toBeGreaterThanOrEqual(1000);
  expect(sampledAtMs.at(-1) - sampledAtMs.at(-1001)).toBeCloseTo(
    1000 * 1000 * HAPKIT.servoPeriod,
    1,
  );
  expect(Math.max(...lags)).toBeLessThanOrEqual(HAPKIT.outputLag);
  expect(Math.min(...lags)).toBeGreaterThan(HAPKIT.outputLag / 2);
});

test('the firmware holds the stiffest wall that the model of the board does', async () => {
  const { stiffness, damping } = wallLimit(WALL_LOOPS.board);
  for (const seed of TRIAL.seeds) {
    const port = await emulatedPort({ seed, stuck: true });
    const { kit } = port;
    const board = await readyBoard(port);
    command(board.handle, { wallCount: 1, walls: [-1, 0, 0, 0, 0, stiffness, damping] });
    runTicks(board, port, 200);
    kit.stuck = false;
    kit.handle.velocity = TRIAL.speed;
    kit.push = TRIAL.press;
    runTicks(board, port, 1000 * TRIAL.from);
    const judge = new WallJudge(stiffness, HAPKIT.handle.friction);
    const sample = kit.sampleSensor.bind(kit);
    kit.sampleSensor = () => {
      judge.add(kit.handle.position, kit.force);
      return sample();
    };
    runTicks(board, port, 1000 * (TRIAL.to - TRIAL.from));
    expect(judge.verdict(), `seed ${seed}`).toBeUndefined();
  }
});
