import { describe, expect, test } from 'vitest';
import { READING } from '../src/core/device.ts';
import { createFeel } from '../src/core/feel.ts';
import { Random } from '../src/core/random.ts';
import { emulatedPort } from '../src/devices/hapkit/emulator/index.ts';
import { Board } from '../src/devices/hapkit/driver/board.ts';
import { Connection } from '../src/devices/hapkit/driver/connection.ts';
import { FeelEncoder } from '../src/devices/hapkit/driver/feel-encoder.ts';
import { FrameWriter } from '../src/devices/hapkit/driver/frames.ts';
import { greet } from '../src/devices/hapkit/driver/greeting.ts';
import { BAUD, MESSAGE } from '../src/devices/hapkit/driver/protocol.ts';
import { encodeSettings } from '../src/devices/hapkit/driver/settings.ts';
import { command, readyBoard, runTicks, watchDrive } from './support/boards.ts';

/** A board that pushes with 2 N on a still handle, and the link under it. */
async function pushing(options = {}) {
  const port = await emulatedPort({ stuck: true, frozenSensor: true, ...options });
  const link = await port.open(BAUD);
  const board = await Board.connect(link);
  await port.setTrueZero(board);
  command(board.handle, { bias: 2 });
  runTicks(board, port, 210);
  expect(port.kit.force).toBeCloseTo(2, 1);
  return { port, link, board, send: (bytes) => link.write(bytes, bytes.length) };
}

/** Large terms that cancel to `force`, so that any mix of two such Feels is far from both. */
function balancedFeel(force, size) {
  const wall = [1, 0, 0, size / 1000, 0, 1000, 1];
  return {
    bias: force + 2 * size,
    wallCount: 2,
    walls: [...wall, ...wall],
    kicks: [size, -2 * size, 0, 0, 1e9, 0],
    table: [32, -0.01, 0.001, 1, ...Array(32).fill(-2 * size)],
  };
}

/** Every duty from now on, apart from the rest of one or two PWM periods at a reversal. */
function recordDuties(kit) {
  const duties = [];
  let [before, last, lastAtMs] = [kit.drive, kit.drive, -Infinity];
  watchDrive(kit, (duty) => {
    if (last === 0 && before * duty < 0 && kit.timeMs - lastAtMs < 0.033) duties.pop();
    duties.push(duty);
    [before, last, lastAtMs] = [last, duty, kit.timeMs];
  });
  return duties;
}

function frameOf(type, fill) {
  const out = new FrameWriter();
  out.begin(type, 1);
  fill(out);
  return out.wire.slice(0, out.finish());
}

function feelFrame(board, terms) {
  command(board.handle, terms);
  return frameOf(MESSAGE.feel, (out) => {
    new FeelEncoder(out, board.settings).encode(board.handle.command, createFeel());
  });
}

describe('at 2 N, the force is zero within 100 ms and stays so', () => {
  const random = new Random(1);
  const noise = () => Uint8Array.from({ length: 50 }, () => random.bits());
  test.each([
    ['when the host is killed', ({ link }) => link.close()],
    ['when the host is paused', () => undefined],
    ['when the host sends noise', ({ send }) => send(noise())],
    ['when the host sends only zeros', ({ send }) => send(new Uint8Array(50))],
    [
      'when the host sends only requests',
      ({ send }) => send(frameOf(MESSAGE.clearExtremes, () => undefined)),
    ],
  ])('%s', async (_, everyTick) => {
    const rig = await pushing();
    for (let ms = 1; ms <= 600; ms++) {
      await everyTick(rig);
      rig.port.advance(1);
      expect(Math.abs(rig.port.kit.force)).toBeLessThanOrEqual(ms < 100 ? 2 : 0);
    }
    expect(rig.port.boots).toBe(1);
  });
});

test('closing sends zero force at once, also behind a long Feel', async () => {
  const { port, board } = await pushing();
  command(board.handle, balancedFeel(2, 3));
  board.write();
  await board.close();
  port.advance(6);
  expect(port.kit.drive).toBe(0);
});

test('with 1 byte in 1,000 corrupted, no wrong force or reading ever appears', async () => {
  const { port, board } = await pushing();
  const feels = [balancedFeel(1, 3), balancedFeel(-0.5, 7), { bias: 0.2 }, { bias: 1.5 }];
  const right = feels.map((feel) => {
    command(board.handle, feel);
    runTicks(board, port, 15);
    return port.kit.drive;
  });
  expect(right).toEqual([142, -100, 63, 174]);

  const random = new Random(7);
  const corrupt = (byte) => (random.bits() % 1000 ? byte : byte ^ (1 + (random.bits() % 255)));
  Object.assign(port.usb.tamper, { toBoard: corrupt, toHost: corrupt });
  const applied = recordDuties(port.kit);
  const reported = new Set();
  runTicks(board, port, 6000, () => {
    command(board.handle, feels[random.bits() % feels.length]);
    reported.add(board.status.drive);
    expect(board.status.position).toBe(0);
  });
  expect(new Set(applied)).toEqual(new Set(right));
  expect(reported).toEqual(new Set(right));
  expect(applied.length).toBeGreaterThan(1000);
  expect(board.status.rejectedFrames).toBeGreaterThan(100);
  expect(board.rejectedFrames).toBeGreaterThan(100);
});

test('a Feel that is split at any offset acts only once it is whole', async () => {
  const { port, board, send } = await pushing();
  const frames = [balancedFeel(1, 3), balancedFeel(-0.5, 7)].map((feel) => feelFrame(board, feel));
  const applied = recordDuties(port.kit);
  for (let offset = 1; offset < frames[0].length; offset++) {
    const frame = frames[offset % 2];
    send(frame.subarray(0, offset));
    port.advance(5);
    expect(applied).toEqual([]);
    send(frame.subarray(offset));
    port.advance(6);
    expect(applied.splice(0)).toEqual([offset % 2 ? -100 : 142]);
  }
});

test('a Feel that is cut short at any offset, or out of range, is dropped', async () => {
  const { port, board, send } = await pushing();
  const good = feelFrame(board, { bias: 2 });
  command(board.handle, balancedFeel(-0.5, 7));
  const out = new FrameWriter();
  out.begin(MESSAGE.feel, 1);
  new FeelEncoder(out, board.settings).encode(board.handle.command, createFeel());
  const payload = out.wire.slice(3, 3 + 15 + 2 * 13 + 9 + 13 + 64);
  const changed = (at, byte) => payload.with(at, byte);
  const bad = [
    ...Array.from(payload, (_, length) => payload.subarray(0, length)),
    // The limit, bias, stiffness, wall count, a wall's offset and stiffness, and the table's size.
    ...[1, 6, 9, 14, 19, 25, 50].map((at) => changed(at, 0x7f)),
  ];
  const applied = recordDuties(port.kit);
  for (const bytes of [...bad, payload]) {
    expect(applied).toEqual([]);
    send(good);
    send(frameOf(MESSAGE.feel, (frame) => frame.putBytes(bytes)));
    port.advance(6);
    board.read();
  }
  expect(applied).toEqual([-100]);
  expect(board.status.rejectedFrames).toBe(bad.length);
});

test('it refuses unknown requests and unusable settings, and caps a raw push', async () => {
  const port = await emulatedPort({ stuck: true });
  const connection = new Connection(await port.open(BAUD));
  await greet(connection, 2000);
  const record = encodeSettings(port.kit.trueSettings());
  for (const [type, payload] of [
    [0x7f, undefined],
    [MESSAGE.setZero, Uint8Array.of(1)],
    [MESSAGE.writeSettings, record.subarray(1)],
    [MESSAGE.writeSettings, record.with(0, 3)],
    [MESSAGE.writeSettings, record.slice().fill(0, 52, 56)],
  ]) {
    await expect(connection.request(type, payload)).rejects.toMatchObject({ problem: 'refused' });
  }
  expect(await connection.request(MESSAGE.readSettings)).toEqual(record);
  for (let frame = 0; frame < 10; frame++) {
    connection.begin(MESSAGE.push);
    connection.out.put(-32768, 2);
    connection.send();
    port.advance(25);
  }
  expect(port.kit.drive).toBe(-180);
});

test('after 100 sweeps of ±40° at 600°/s, while the host stalls, the zero is within 0.1°', async () => {
  const port = await emulatedPort();
  const board = await readyBoard(port);
  const metresPerDegree = (0.09 * Math.PI) / 180;
  const [start, sweep] = [port.kit.timeMs / 1000, 160 / 600];
  port.kit.motion = (time) => {
    const phase = Math.min((time - start) / sweep, 100);
    return ((40 * metresPerDegree) / (Math.PI / 2)) * Math.asin(Math.sin(2 * Math.PI * phase));
  };
  command(board.handle, { stiffness: 10 });
  let furthest = 0;
  while (port.kit.timeMs / 1000 < start + 100 * sweep) {
    runTicks(board, port, 300, () => (furthest = Math.max(furthest, board.status.position)));
    port.advance(2000);
  }
  runTicks(board, port, 10);
  expect((furthest * 19.5e-6) / metresPerDegree).toBeGreaterThan(39);
  expect(Math.abs(board.handle.reading[READING.position]) / metresPerDegree).toBeLessThan(0.1);
});

test.each([
  ['snaps back over 1.2 ms', 12, 1],
  ['updates only at 2 kHz', 1, 5],
])('no wrap is lost with a sensor that %s', async (_, snapSamples, heldSamples) => {
  const port = await emulatedPort();
  const { kit } = port;
  const board = await readyBoard(port);
  const sample = kit.sampleSensor.bind(kit);
  let [samples, output] = [0, sample()];
  kit.sampleSensor = () => {
    const slew = Math.ceil(920 / snapSamples);
    if (samples++ % heldSamples === 0) output += Math.max(-slew, Math.min(sample() - output, slew));
    return output;
  };
  // Fast one way and slow the other, so that errors cannot cancel.
  const start = kit.timeMs / 1000;
  kit.motion = (time) => {
    const into = Math.min(time - start, 2) % 0.25;
    return into < 0.05 ? 1.2 * into : 0.3 * (0.25 - into);
  };
  runTicks(board, port, 2050);
  expect(Math.abs(board.status.position)).toBeLessThanOrEqual(1);
});

test('the encoder loses no count at 2 m/s, while a Feel is rendered', async () => {
  const { port, board } = await pushing({ railPosition: -0.14 });
  let fastest = 0;
  for (const goal of [0.14, -0.14, 0.1]) {
    port.kit.goal.rail = goal;
    runTicks(board, port, 300, () => (fastest = Math.max(fastest, port.kit.rail.velocity)));
  }
  runTicks(board, port, 300);
  expect(fastest).toBeGreaterThan(2);
  expect(board.status.encoder).toBe(port.kit.encoderCounts() + 7000);
  expect(board.status.missedTicks).toBe(0);
});

test('sequence numbers and the tick counter wrap without a glitch', async () => {
  const { port, board } = await pushing();
  Object.assign(port.kit.goal, { rail: 0.15, speed: 0.1 });
  runTicks(board, port, 200);
  const { status } = board;
  let [wraps, lastTick] = [0, status.tick];
  watchDrive(port.kit, () => expect.unreachable());
  runTicks(board, port, 600, () => {
    if (status.tick < lastTick) wraps++;
    lastTick = status.tick;
    expect(Math.abs(board.rail.reading[READING.velocity] - 0.1)).toBeLessThan(0.025);
    expect(board.roundTrip).toBeLessThanOrEqual(0.005);
  });
  expect(wraps).toBe(1);
});

test.each([
  ['with interrupts on', 0x80],
  ['with interrupts off', 0],
])('the watchdog ends a hang %s, and the force stays off', async (_, interruptFlag) => {
  const { port, board } = await pushing();
  const { cpu } = port.chip;
  // Only the main loop waits, so this hangs it and leaves the servo free to run.
  for (let step = 0; step < 100 && !port.chip.waiting; step++) port.advance(0.01);
  expect(port.chip.waiting).toBe(true);
  const [unusedFlash, jumpToSelf, statusRegister] = [0x3000, 0xcfff, 0x5f];
  cpu.progMem[unusedFlash] = jumpToSelf;
  cpu.pc = unusedFlash;
  cpu.data[statusRegister] = interruptFlag;
  for (let ms = 1; ms <= 200; ms++) {
    board.write();
    port.advance(1);
    if (ms >= 35) expect(port.kit.drive).toBe(0);
  }
  expect(port.boots).toBe(2);
  expect(() => board.read()).toThrow(/restarted/);
});

test('the stack leaves half of its room unused', async () => {
  const { port, board } = await pushing();
  command(board.handle, balancedFeel(1, 3));
  port.kit.goal.rail = 0.1;
  runTicks(board, port, 500);
  await board.writeSettings({ name: 'deep' });
  // RAM starts as zeros, and the build test keeps the variables below this part of it.
  expect(port.chip.cpu.data.subarray(0x700, 0x800).every((byte) => byte === 0)).toBe(true);
});
