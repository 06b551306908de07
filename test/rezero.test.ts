import { expect, it } from 'vitest';
import { READING } from '../src/core/device.ts';
import { emulatedPort } from '../src/devices/hapkit/emulator/index.ts';
import { Board } from '../src/devices/hapkit/driver/board.ts';
import { calibrate } from '../src/devices/hapkit/setup/calibrate.ts';
import { rezero } from '../src/devices/hapkit/setup/rezero.ts';
import { HAPKIT } from '../src/devices/hapkit/simulation/hapkit-model.ts';
import { runTicks } from './support/boards.ts';
import { failureOf, troubles, workbench } from './support/workbench.ts';

const PLAIN = { encoder: 'none' };
const STOP = HAPKIT.handle.travel / 2;
const BOTH_STOPS = ['hold-negative', 'hold-positive'];
const to = (position) => (person) => person.move('handle', position);

/** How far the board's idea of a position is from the truth, m. */
function errorOf({ board, port }, part = 'handle') {
  runTicks(board, port, 5);
  return Math.abs(board[part].reading[READING.position] - port.kit[part].position);
}

it.each([
  { position: 0.05 },
  { position: -0.04, sensorPolarity: -1, countsPerWrap: 980, seed: 2 },
  { encoder: 'handle', position: 0.02, sensorPolarity: -1 },
])('zeroes %j with one prompt and no force', async (options) => {
  const bench = await workbench({ ...PLAIN, ...options });
  const { board, person, asked, motor } = bench;
  expect(board.readiness === 'unzeroed').toBe(true);
  expect(troubles(await rezero(board, person))).toEqual([]);
  expect([asked(), board.readiness === 'unzeroed', motor.peak]).toEqual([
    ['hold-negative'],
    false,
    0,
  ]);
  expect(errorOf(bench)).toBeLessThan(0.0001);
});

it("finds a calibration's zero again after a reset, on the shipped image", async () => {
  const options = { eeprom: 'blank', sensorPolarity: -1, railPolarity: -1 };
  const { board, person, port } = await workbench(options, { role: 'balance' }, emulatedPort);
  await calibrate(board, person);
  await board.close();
  await person.letGoAt(0.04);
  const again = { board: await Board.open(port), port };
  expect(again.board.readiness === 'unzeroed').toBe(true);
  person.asked.length = 0;
  expect(troubles(await rezero(again.board, person))).toEqual([]);
  expect(person.asked.map(({ id }) => id)).toEqual(['rail-left', 'hold-negative']);
  expect(Math.max(errorOf(again), errorOf(again, 'rail'))).toBeLessThan(0.0003);
});

it('is exact although a padded stop is 1 mm out', async () => {
  const bench = await workbench(PLAIN, { 'hold-negative': to(0.001 - STOP) });
  expect(troubles(await rezero(bench.board, bench.person))).toEqual([]);
  expect(errorOf(bench)).toBeLessThan(0.0001);
});

it('asks for the other end of what was already at its stop', async () => {
  const bench = await workbench({ position: -STOP, railPosition: -0.15, railPolarity: -1 });
  expect(troubles(await rezero(bench.board, bench.person))).toEqual([]);
  expect(bench.asked()).toEqual(['rail-left', 'rail-right', ...BOTH_STOPS]);
  expect(Math.max(errorOf(bench), errorOf(bench, 'rail'))).toBeLessThan(0.0001);
});

it('still needs a zero while only the handle has one', async () => {
  const { board } = await workbench();
  await board.setZero({ handle: 0 });
  expect(board.readiness === 'unzeroed').toBe(true);
});

it.each([
  [0.003, '3.0 mm', PLAIN, false],
  [-0.007, '7.0 mm', { ...PLAIN, sensorPolarity: -1 }, false],
  // A whole wrap, and an encoder's slip, show only against a zero that is still set.
  [920 * 19.5e-6, '18 mm', PLAIN, true],
  [0.005, '5.0 mm', { encoder: 'handle' }, true],
])('notices a slip of %f m, and zeroes by the stops', async (slip, words, options, wasZeroed) => {
  const bench = await workbench(options);
  const { board, person, port, kit } = bench;
  if (wasZeroed) await port.setTrueZero(board);
  for (let step = 1; step <= 100; step++) {
    kit.slip = (slip * step) / 100;
    port.advance(1);
  }
  const [warning] = await rezero(board, person);
  expect(warning).toMatchObject({ id: 'cable-slipped', level: 'warning' });
  expect(warning.text).toMatch(new RegExp(`${words}.*Tighten the cable`));
  expect(bench.asked()).toEqual(BOTH_STOPS);
  expect(errorOf(bench)).toBeLessThan(0.0001);
});

it.each([
  ['not-calibrated', { eeprom: 'blank' }],
  ['stuck-handle', { stuck: true }],
  ['frozen-sensor', { frozenSensor: true }],
  ['frozen-rail', { settings: { railMin: -0.1, railMax: 0.1 } }],
  ['range-changed', {}, { 'hold-negative': to(-0.06) }],
  ['range-changed', {}, { 'hold-negative': () => '' }],
  ['wrong-way', {}, { 'hold-negative': to(0.08), 'hold-positive': to(-0.08) }],
  ['cancelled', {}, { 'hold-negative': ({ stopKey }) => stopKey.abort() }],
])('sets no zero on %s (%#)', async (id, options, answers = {}) => {
  const { board, person, port } = await workbench({ ...PLAIN, ...options }, answers);
  expect(await failureOf(rezero(board, person))).toBe(id);
  runTicks(board, port, 5);
  expect([board.status.zeroed, board.status.railZeroed]).toEqual([false, false]);
});

it('asks nothing of a vibration board', async () => {
  const { board, person, asked } = await workbench({ settings: { role: 'vibration' } });
  expect([board.readiness === 'unzeroed', await rezero(board, person), asked()]).toEqual([
    false,
    [],
    [],
  ]);
});
