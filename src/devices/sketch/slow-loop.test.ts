/** A sketch whose loop() waits. */
import { expect, test } from 'vitest';
import { command, runTicks } from '../../../test/support/boards.ts';
import { readySketch, sketchPort } from '../../../test/support/library/sketch-port.ts';
import { openAnyBoard } from '../hapkit/open.ts';
import { explain } from '../setup/explain.ts';

const refusalOf = (port) => openAnyBoard(port).then(() => undefined, explain);

test.each([
  [{ loopMs: 5.25 }, 'about 190 Hz'],
  [{ loopMs: 10 }, 'about 100 Hz'],
  [{ loopMs: 200 }, 'at most 15 Hz'],
  [{ loopMs: 2, rate: 10_000 }, 'about 500 Hz, and needs more than 1250 Hz'],
])('%o is refused, with its true rate', async (options, words) => {
  const { id, text } = await refusalOf(sketchPort(options));
  expect([id, text]).toEqual(['slow-loop', expect.stringContaining(words)]);
});

test('a sketch may state the lowest rate, and run at it', async () => {
  expect((await readySketch(sketchPort({ loopMs: 5.25, rate: 200 }))).readiness).toBe('ready');
});

test('one that is too slow to answer is not told to flash', async () => {
  const { text } = await refusalOf(sketchPort({ loopMs: 3000 }));
  expect(text).toMatch(/loop\(\) calls update\(\) and never waits/);
  expect(text).not.toContain('flash');
});

test('a loop of 4 ms falls no further behind its commands, and no USB timer is blamed', async () => {
  const port = sketchPort({ loopMs: 4, incomingBytes: Infinity, stuck: true });
  const board = await readySketch(port, { checked: false });
  command(board.channels[0], { bias: 1 });
  runTicks(board, port, 500);
  expect([port.kit.force, board.rate]).toEqual([expect.closeTo(1, 3), expect.closeTo(250, 0)]);
  board.channels[0].command.fill(0);
  runTicks(board, port, 12);
  expect(port.kit.force).toBe(0);
  port.chip.loopMs = 9;
  runTicks(board, port, 2200);
  expect(board.warnings.map(({ id }) => id)).toEqual(['slow-servo']);
});

test('a pseudo-terminal has no USB timer to blame', async () => {
  const board = await openAnyBoard(sketchPort({ usb: 'windows' }));
  expect(board.warnings).toHaveLength(1);
  board.connection.link.name = '/dev/pts/3';
  expect(board.warnings).toEqual([]);
});
