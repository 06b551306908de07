import { expect, it, vi } from 'vitest';
import { SimulatedPort } from '../../../../test/support/links.ts';
import { sampleImage, SimulatedOptiboot } from '../../../../test/support/optiboot.ts';
import { MockSerialPort } from '../../../../test/support/web-serial.ts';
import { webPort } from '../../transport/web-port.ts';
import { flashBoard } from './flash.ts';

const image = sampleImage(1000);
const sketch = sampleImage(2000, 9);
const yes = { confirm: () => true };
const holds = (board, bytes) => expect(board.flash.slice(0, bytes.length)).toEqual(bytes);
const JUMP_TO_SELF = Uint8Array.of(0xff, 0xcf);

it.each([115200, 57600])('writes, reads back and starts the sketch at %i baud', async (baud) => {
  const board = new SimulatedOptiboot({ baud, sketch });
  board.chatter = [0x14, 0x10];
  const stages = new Map();
  const onProgress = ({ stage, done }) => {
    expect(done).toBeGreaterThanOrEqual(stages.get(stage) ?? 0);
    stages.set(stage, done);
  };
  const result = await flashBoard(board, image, { ...yes, onProgress });
  expect(result).toEqual({ found: 'other', written: true, baud });
  holds(board, image);
  expect([board.state, board.hostBaud]).toEqual(['sketch', undefined]);
  expect([...stages.keys()]).toEqual(['connecting', 'reading', 'writing', 'verifying']);
  expect([stages.get('writing'), stages.get('verifying')]).toEqual([1, 1]);
});

it.each([
  ['blank', undefined],
  ['same', image],
  ['other', sketch],
  ['other', image.with(999, 0)],
  ['other', image.slice(0, 256)],
])('tells confirm "%s", and writes nothing on a no', async (found, held) => {
  const board = new SimulatedOptiboot({ sketch: held });
  const confirm = vi.fn(() => false);
  expect(await flashBoard(board, image, { confirm })).toMatchObject({ found, written: false });
  expect(confirm.mock.calls).toEqual([[found]]);
  expect([board.pagesWritten, board.hostBaud]).toEqual([0, undefined]);
});

it('waits for a person who takes longer than the bootloader does', async () => {
  const board = new SimulatedOptiboot({ sketch });
  board.chatter = [...Buffer.from('0.25\r\n')];
  await flashBoard(board, image, { confirm: () => board.clock.sleep(20_000).then(() => true) });
  holds(board, image);
});

it('fills the flash up to the boot section, and refuses one byte more', async () => {
  const board = new SimulatedOptiboot();
  await expect(flashBoard(board, sampleImage(30721), yes)).rejects.toThrow('overwrite the boot');
  await expect(flashBoard(board, new Uint8Array(), yes)).rejects.toThrow('empty');
  expect(board.signals).toEqual([]);
  await flashBoard(board, sampleImage(30720), yes);
  holds(board, sampleImage(30720));
  expect(board.flash.subarray(30720).every((byte) => byte === 0xff)).toBe(true);
});

it('refuses another chip', async () => {
  const board = new SimulatedOptiboot({ signature: [0x1e, 0x94, 0x06] });
  await expect(flashBoard(board, image, yes)).rejects.toMatchObject({
    problem: 'wrong-chip',
    message: expect.stringContaining('1E 94 06'),
  });
  expect([board.pagesWritten, board.hostBaud]).toEqual([0, undefined]);
});

it('gives up on a silent port within 4 s', async () => {
  const port = new SimulatedPort();
  await expect(flashBoard(port, image, yes)).rejects.toHaveProperty('problem', 'no-bootloader');
  expect(port.clock.nowMs()).toBeLessThan(4000);
  expect(port.hostBaud).toBeUndefined();
});

it.each([0x40, 0x2a1])('finds a bad byte at %i, and leaves no program to run', async (address) => {
  const board = new SimulatedOptiboot();
  board.wornAddress = address;
  await expect(flashBoard(board, image, yes)).rejects.toMatchObject({
    problem: 'mismatch',
    message: expect.stringContaining(`0x${address.toString(16).toUpperCase()} `),
  });
  holds(board, JUMP_TO_SELF);
});

it.each([
  ['lost', 'unplugged'],
  ['interrupted', 'backedUp'],
])('leaves a board inert when %s half-way, and can start again', async (problem, fault) => {
  const board = new SimulatedOptiboot({ sketch });
  const onProgress = ({ stage, done }) => (board[fault] = stage === 'writing' && done >= 0.5);
  await expect(flashBoard(board, image, { ...yes, onProgress })).rejects.toMatchObject({ problem });
  holds(board, JUMP_TO_SELF);
  board[fault] = false;
  expect(await flashBoard(board, image, yes)).toMatchObject({ found: 'blank', written: true });
  holds(board, image);
});

it('flashes through Web Serial', async () => {
  const board = new SimulatedOptiboot({ patient: true });
  const port = new MockSerialPort(board);
  await flashBoard(webPort(port), image, yes);
  holds(board, image);
  expect(port.state).toBe('closed');
});
