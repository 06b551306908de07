import { describe, expect, test } from 'vitest';
import { READING } from '../src/core/device.ts';
import { Board } from '../src/devices/hapkit/driver/board.ts';
import { Connection } from '../src/devices/hapkit/driver/connection.ts';
import { greet } from '../src/devices/hapkit/driver/greeting.ts';
import { BAUD, MESSAGE } from '../src/devices/hapkit/driver/protocol.ts';
import { emulatedPort } from '../src/devices/hapkit/emulator/index.ts';
import { command, readyBoard, runTicks, twinPort, watchDrive } from './support/boards.ts';
import { releasedPort } from './support/released.ts';

const NOMINAL = { forceLaw: 'square', maxForce: 3.2, deadBand: 0 };

/** The true force for each force that is asked, and what the board's reading says, N. */
async function forcesOf(port, asked) {
  const board = await readyBoard(port);
  command(board.handle);
  runTicks(board, port, 200);
  return asked.map((bias) => {
    command(board.handle, { bias });
    runTicks(board, port, 6);
    return [port.kit.force, board.handle.reading[READING.force]];
  });
}

test.each([
  ['l298', 62_500, emulatedPort, [0.51, 0.96, 2.07]],
  ['l298', 31_373, releasedPort, [0.05, 0.41, 1.53]],
  ['quick-l298', 62_500, emulatedPort, [0.05, 0.41, 1.53]],
  ['braking', 62_500, emulatedPort, [1.6, 1.79, 2.26]],
])(
  'an uncalibrated %s bridge at %i Hz gives its own forces',
  async (bridge, hertz, portWith, real) => {
    const port = await portWith({ bridge, stuck: true, settings: NOMINAL });
    const forces = await forcesOf(port, [0.8, 1, 1.6]);
    expect(Math.round(port.kit.pwm.frequency)).toBe(hertz);
    forces.forEach(([force], at) => expect(Math.abs(force - real[at])).toBeLessThan(0.03));
  },
);

describe.each([
  ['the firmware', emulatedPort],
  ['its twin', async (options?) => twinPort(options)],
])('%s', (_, portWith) => {
  test.each([
    { bridge: 'braking' },
    { bridge: 'l298' },
    { bridge: 'quick-l298' },
    { deadBand: 0.9 },
    { maxForce: 8, radius: 0.0657, travel: 0.1032, metresPerCount: 12.1e-6 },
  ])('renders true forces on a calibrated kit with %j', async (build) => {
    const asked = [0, 1, -1.5, 2.2];
    const forces = await forcesOf(await portWith({ ...build, stuck: true }), asked);
    forces.forEach((pair, at) => {
      for (const force of pair) expect(Math.abs(force - asked[at])).toBeLessThan(0.04);
    });
  });

  test('offers only the force that its dead band leaves, and says when that is too little', async () => {
    const port = await portWith({ deadBand: 0.9, stuck: true });
    const board = await readyBoard(port);
    command(board.handle, { bias: 2.5 });
    runTicks(board, port, 210);
    expect(board.handle.spec.maxForce).toBeCloseTo(2.3);
    expect([port.kit.force, board.handle.reading[READING.clipped]]).toEqual([
      expect.closeTo(2.3),
      1,
    ]);
  });

  test('gives a test push the same duty whatever law and dead band are stored', async () => {
    const port = await portWith({ bridge: 'braking', deadBand: 0.9, stuck: true });
    const board = await Board.open(port);
    command(board.testPush, { bias: 0.8 });
    runTicks(board, port, 100);
    expect([port.kit.drive, board.testPush.reading[READING.force]]).toEqual([
      127,
      expect.closeTo(0.8, 1),
    ]);
  });

  test('under the linear law, heats and is limited by its force and not by its duty', async () => {
    const port = await portWith({ bridge: 'l298', stuck: true, frozenSensor: true });
    const board = await readyBoard(port);
    const { maxForce } = board.handle.spec;
    const hold = (share, seconds) => {
      command(board.handle, { bias: share * maxForce });
      for (let frame = 0; frame < seconds * 20; frame++) {
        runTicks(board, port, 1);
        port.advance(49);
      }
    };
    hold(0.45, 1);
    expect(board.status.heat).toBe(0);
    hold(1, 10.5);
    const { reading } = board.handle;
    expect([reading[READING.hot], reading[READING.clipped]]).toEqual([1, 1]);
    expect(port.kit.force / maxForce).toBeCloseTo(0.5, 1);
  });

  test.each([
    ['m2', 'm2'],
    ['d9-d10', 'd9'],
  ])('scales vibration on %s to its cap, and holds any host to it', async (vibration, pin) => {
    const port = await portWith({ maxVibration: 0.3, resetOnOpen: false, settings: { vibration } });
    const board = await Board.open(port);
    command(board.vibration, { rumble: 0.5 });
    runTicks(board, port, 5);
    expect(port.kit.vibration[pin]).toBeCloseTo(0.15);
    await board.close();

    const connection = new Connection(await port.open(BAUD));
    await greet(connection, 100);
    connection.begin(MESSAGE.feel);
    connection.out.putBytes(new Uint8Array(15).with(2, 255));
    connection.send();
    port.advance(5);
    expect(port.kit.vibration[pin]).toBeCloseTo(0.3);
  });
});

test.each([
  ['never', emulatedPort, false],
  ['did in firmware 1.0.0', releasedPort, true],
])('at a reversal, the old duty %s runs the new way', async (_, portWith, glitches) => {
  const port = await portWith({ stuck: true });
  const board = await readyBoard(port);
  command(board.handle);
  runTicks(board, port, 200);
  const duties = new Set();
  watchDrive(port.kit, (duty) => duties.add(duty));
  runTicks(board, port, 100, (tick) => command(board.handle, { bias: tick % 4 < 2 ? 3 : -0.2 }));
  duties.delete(0);
  expect(duties).toEqual(new Set(glitches ? [246, -246, -63, 63] : [246, -63]));
});

test('the motors get no pulse while it boots, or at zero force', async () => {
  const port = await emulatedPort();
  watchDrive(port.kit, () => expect.unreachable());
  Object.defineProperty(port.kit.vibration, 'm2', {
    set(duty) {
      expect(duty).toBe(0);
    },
  });
  const board = await readyBoard(port);
  command(board.handle);
  runTicks(board, port, 50);
});
