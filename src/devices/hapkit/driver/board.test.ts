import { expect, test } from 'vitest';
import { command, readyBoard, runTicks, twinPort } from '../../../../test/support/boards.ts';
import { READING } from '../../../core/device.ts';
import { InputError } from '../../../core/errors.ts';
import { emulatedPort } from '../emulator/index.ts';
import { Board } from './board.ts';
import { FrameWriter } from './frames.ts';
import { BAUD, MESSAGE } from './protocol.ts';

test.each([
  ['silent', { bootSilenceMs: 1e9, bootJunkBytes: 2 }, 'sends nothing'],
  ['other-firmware', { bootSilenceMs: 1e9, bootJunkBytes: 200 }, 'runs other firmware'],
  ['old-version', { protocolVersion: 0 }, 'speaks protocol 0'],
  ['new-version', { protocolVersion: 3 }, 'update Tactum'],
])('connecting fails as %s, and frees the port', async (problem, options, message) => {
  const port = twinPort(options);
  const error = await Board.open(port).catch((thrown) => thrown);
  expect(error).toMatchObject({ problem, message: expect.stringContaining(message) });
  expect(port.isOpen).toBe(false);
});

test('it sends nothing to a board that runs something else', async () => {
  const link = await twinPort().open(115_200);
  link.write = () => expect.unreachable();
  await expect(Board.connect(link)).rejects.toMatchObject({ problem: 'other-firmware' });
});

test('a board that talks and cannot hear is silent', async () => {
  const port = twinPort();
  port.usb.tamper.toBoard = () => 0xff;
  await expect(Board.open(port)).rejects.toThrow('does not answer');
});

test.each([true, false])('50 connect cycles leak no lock (reset: %s)', async (resetOnOpen) => {
  const port = await emulatedPort({ resetOnOpen, stuck: true });
  for (let cycle = 0; cycle < 50; cycle++) {
    const board = await readyBoard(port);
    await expect(Board.open(port)).rejects.toMatchObject({ problem: 'busy' });
    command(board.handle, { bias: 1 });
    runTicks(board, port, 10);
    expect(port.kit.force).toBeGreaterThan(0);
    await board.close();
    await board.close();
    expect(() => board.read()).toThrow(expect.objectContaining({ problem: 'closed' }));
    port.advance(3);
    expect([port.isOpen, port.kit.drive]).toEqual([false, 0]);
  }
  expect(port.boots).toBe(resetOnOpen ? 50 : 1);
});

test('requests get through a line that damages one byte in 200, and take turns', async () => {
  const port = await emulatedPort();
  let bytes = 0;
  const damage = (byte) => (++bytes % 200 ? byte : byte ^ 0x55);
  Object.assign(port.usb.tamper, { toBoard: damage, toHost: damage });
  const board = await Board.open(port);
  await Promise.all([
    board.writeSettings({ name: 'Left' }),
    board.setZero({ handle: 3 }),
    board.writeSettings({ role: 'pedal' }),
  ]);
  expect(board.status.zeroed).toBe(true);
  await board.close();
  expect((await Board.open(port)).settings).toMatchObject({ name: 'Left', role: 'pedal' });
});

test('bad settings change nothing', async () => {
  const port = twinPort();
  const board = await Board.open(port);
  const [settings, eeprom] = [board.settings, port.eeprom.slice()];
  await expect(board.writeSettings({ range: -1 })).rejects.toThrow(InputError);
  expect([board.settings, port.eeprom]).toEqual([settings, eeprom]);
});

test.each([1, 7, 62])('the newest sample wins, in reads of %i bytes', async (bytes) => {
  const port = twinPort();
  const board = await readyBoard(port);
  const take = port.usb.toHost.take.bind(port.usb.toHost);
  port.usb.toHost.take = (into) => take(into.subarray(0, bytes));
  const start = port.kit.timeMs / 1000;
  port.kit.motion = (time) => 0.2 * (time - start);
  port.advance(80);
  board.read();
  const lateBy = (port.kit.handle.position - board.handle.reading[READING.position]) / 0.2;
  expect(lateBy).toBeLessThan(0.0035);
  expect(board.handle.reading[READING.velocity]).toBeCloseTo(0.2, 1);
  expect(board.rejectedFrames).toBe(0);
});

test('a reading ages while the board is quiet, until the board is lost', async () => {
  const port = twinPort({ bootSilenceMs: 0 });
  const board = await readyBoard(port);
  port.usb.tamper.toHost = () => 0xff;
  runTicks(board, port, 501);
  for (const { reading } of board.channels) expect(reading[READING.age]).toBeCloseTo(0.5, 2);
  expect(() => runTicks(board, port, 3000)).toThrow('stopped sending');
  expect(board.lost).toMatchObject({ problem: 'silent' });
});

test("it skips unknown messages, reads longer states, and follows the encoder's wrap", async () => {
  const port = twinPort();
  const link = await port.open(BAUD);
  const board = await Board.connect(link);
  await board.setZero({ rail: 2 ** 31 - 10 });
  const waiting = [];
  link.read = (into) => (into.set(waiting), waiting.splice(0).length);
  const receive = (type, tick, encoder) => {
    const state = Buffer.alloc(40);
    state.writeUInt16LE(1, 0);
    state.writeUInt16LE(tick, 3);
    state.writeInt32LE(encoder, 20);
    const out = new FrameWriter();
    out.begin(type, 0);
    out.putBytes(state);
    waiting.push(0, ...out.wire.subarray(0, out.finish()));
    board.read();
  };
  receive(MESSAGE.state, 65_535, 2 ** 31 - 5);
  receive(MESSAGE.state, 1, -(2 ** 31) + 5);
  receive(0xfe, 3, 0);
  expect(board.rail.reading[READING.position]).toBeCloseTo(15 * 20e-6, 9);
  expect(board.rail.reading[READING.velocity]).toBeCloseTo((10 * 20e-6) / 0.001, 9);
});

test('the twin keeps up with the wall clock', async () => {
  const port = twinPort({ realTime: true, bootSilenceMs: 0 });
  const board = await Board.open(port);
  const [boardMs, wallMs] = [port.kit.timeMs, performance.now()];
  await port.clock.sleep(30);
  const sleptMs = performance.now() - wallMs;
  board.read();
  expect(port.kit.timeMs - boardMs).toBeGreaterThanOrEqual(sleptMs - 1);
});
