import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { READING } from '../src/core/device.ts';
import { Board } from '../src/devices/hapkit/driver/board.ts';
import { Connection } from '../src/devices/hapkit/driver/connection.ts';
import { greet } from '../src/devices/hapkit/driver/greeting.ts';
import { BAUD, MESSAGE } from '../src/devices/hapkit/driver/protocol.ts';
import {
  asVersion1,
  DEFAULT_SETTINGS,
  encodeSettings,
} from '../src/devices/hapkit/driver/settings.ts';
import { blankEeprom, SLOT_SPACING } from '../src/devices/hapkit/emulator/eeprom.ts';
import { emulatedPort } from '../src/devices/hapkit/emulator/index.ts';
import { command, readyBoard, runTicks, twinPort } from './support/boards.ts';
import { releasedPort } from './support/released.ts';

function fixture(version) {
  const url = new URL(`fixtures/board-eeprom-v${version}.json`, import.meta.url);
  const { slots, settings } = JSON.parse(readFileSync(url, 'utf8'));
  const eeprom = blankEeprom();
  slots.forEach((hex, slot) => eeprom.set(Buffer.from(hex, 'hex'), SLOT_SPACING * slot));
  return { eeprom, settings: { ...DEFAULT_SETTINGS, ...settings } };
}

const idsOf = ({ warnings }) => warnings.map(({ id }) => id);
const boardWith = async (portWith, eeprom) =>
  Board.open(await portWith({ eeprom, bootSilenceMs: 0 }));

const MEASURED = {
  deadBand: 1.1,
  forceLaw: 'linear',
  motorMeasured: true,
  maxVibration: 0.5,
  stiffnessLimits: [{ damping: 0, stiffness: 700 }],
};

describe.each([
  ['the firmware', emulatedPort],
  ['its twin', async (options?) => twinPort(options)],
])('%s', (_, portWith) => {
  test('keeps all that firmware 1.0.0 stored, and asks only for what is new', async () => {
    const { eeprom, settings } = fixture(1);
    expect((await boardWith(releasedPort, eeprom)).settings).toEqual(settings);
    const board = await boardWith(portWith, eeprom);
    expect(board.settings).toEqual(settings);
    expect(board.settings).toMatchObject({ name: 'Bänk 3', role: 'tilt', maxVibration: 0.25 });
    expect([board.readiness, ...idsOf(board)]).toEqual([
      'unzeroed',
      'motor-unmeasured',
      'walls-unmeasured',
    ]);
    expect(eeprom).toEqual(fixture(1).eeprom);
  });

  test('reads an EEPROM of version 2', async () => {
    const { eeprom, settings } = fixture(2);
    const board = await boardWith(portWith, eeprom);
    expect([board.settings, board.warnings]).toEqual([settings, []]);
    expect(board.handle.spec).toMatchObject({
      maxForce: 8 - 2.75,
      maxStiffness: 730,
      dampedLimits: settings.stiffnessLimits.slice(1),
    });
  });

  test('has the old settings or the new ones, wherever power fails in the first save', async () => {
    const { eeprom, settings } = fixture(1);
    const port = await portWith({ eeprom, bootSilenceMs: 0 });
    const board = await Board.open(port);
    // Each byte takes 3.4 ms, so this sees the EEPROM after every one of them.
    const states = new Map([[eeprom.join(), eeprom.slice()]]);
    const { sleep } = port.clock;
    port.clock.sleep = async (ms) => {
      await sleep(ms);
      states.set(eeprom.join(), eeprom.slice());
    };
    await board.writeSettings(MEASURED);
    const before = fixture(1).eeprom;
    expect(states.size).toBe(1 + eeprom.filter((byte, at) => byte !== before[at]).length);
    const found = [];
    for (const state of states.values()) {
      const connection = new Connection(
        await (await portWith({ eeprom: state, bootSilenceMs: 0 })).open(BAUD),
      );
      await greet(connection, 100);
      found.push(await connection.request(MESSAGE.readSettings));
    }
    expect(found.pop()).toEqual(encodeSettings({ ...settings, ...MEASURED }));
    for (const record of found) expect(record).toEqual(encodeSettings(settings));
  });

  test.each([
    ['a new name keeps what version 2 adds', { name: 'Renamed' }, {}],
    [
      'a new dead band outdates the measurements, and keeps the law and the cap',
      { deadBand: 0.3 },
      { forceMeasured: false, motorMeasured: false, stiffnessLimits: [] },
    ],
  ])('from a host that knows only version 1, %s', async (_, changes, outdated) => {
    const { eeprom, settings } = fixture(2);
    const port = await portWith({ eeprom, bootSilenceMs: 0 });
    const connection = new Connection(await port.open(BAUD));
    await greet(connection, 100);
    const record = asVersion1(encodeSettings({ ...settings, ...changes }));
    await connection.request(MESSAGE.writeSettings, record);
    expect((await boardWith(portWith, eeprom)).settings).toEqual({
      ...settings,
      ...changes,
      ...outdated,
    });
  });

  test('gives whole states at the full rate to a host that knows no pacing', async () => {
    const port = await portWith({ usb: 'windows', resetOnOpen: false });
    await (await Board.open(port)).close();
    port.usb.latencyTimerMs = 1;
    const connection = new Connection(await port.open(BAUD));
    await greet(connection, 100);
    const { bytesHeard } = connection;
    await connection.waitFor(() => false, 100);
    expect((connection.bytesHeard - bytesHeard) / 35).toBeCloseTo(100, -0.5);
  });
});

describe('firmware 1.0.0', () => {
  test('still reads an EEPROM of version 2, and its own save drops the additions', async () => {
    const { eeprom, settings } = fixture(2);
    const board = await boardWith(releasedPort, eeprom);
    expect(board.settings).toMatchObject({ name: settings.name, calibrated: true, deadBand: 2 });
    await board.writeSettings({ role: 'pedal' });
    await board.writeSettings({ role: 'tilt' });
    expect((await boardWith(emulatedPort, eeprom)).settings).toEqual(board.settings);
  });

  test('stores as much of a calibration as it can, and says to flash it for the rest', async () => {
    const port = await releasedPort({ eeprom: 'blank' });
    const board = await Board.open(port);
    expect([board.greeting.firmwareVersion, board.testPush.spec.maxForce]).toEqual(['1.0.0', 0.8]);
    for (const changes of [{ deadBand: 0.9 }, { forceLaw: 'linear' }]) {
      const { finding } = await board.writeSettings(changes).catch((error) => error);
      expect(finding).toMatchObject({ id: 'old-version', text: expect.stringContaining('flash') });
    }
    await board.writeSettings({ ...MEASURED, forceLaw: 'square', deadBand: 0.8, calibrated: true });
    expect(board.settings).toMatchObject({
      deadBand: 0.8,
      motorMeasured: false,
      stiffnessLimits: [],
    });
    expect((await boardWith(releasedPort, port.eeprom)).settings).toEqual(board.settings);
  });

  test.each([
    ['prompt', 0.002, 0.002, ['older-firmware']],
    ['linux', 0.015, 0.009, ['older-firmware', 'slow-usb-timer']],
    ['windows', 0.09, 0.045, ['older-firmware', 'slow-usb-timer']],
  ])('renders behind a %s link, with a warning', async (usb, longestGap, delay, ids) => {
    const port = await releasedPort({ usb, stuck: true });
    const board = await readyBoard(port);
    command(board.handle, { bias: 1 });
    command(board.vibration, { rumble: 1 });
    runTicks(board, port, 1000, () => {
      expect(board.handle.reading[READING.age]).toBeLessThanOrEqual(longestGap);
    });
    expect([port.kit.force, port.kit.vibration.m2]).toEqual([
      expect.closeTo(1, 1),
      expect.closeTo(0.25),
    ]);
    expect(Math.abs(board.handle.spec.delay / delay - 1)).toBeLessThan(0.15);
    expect(idsOf(board)).toEqual(ids);
    expect(board.warnings[0].text).toContain('tactum flash');
    expect(board.warnings[0].text.includes('lag badly')).toBe(usb === 'windows');
  });

  test('is known to be clipped when it is hot', async () => {
    const port = await releasedPort({ stuck: true, frozenSensor: true });
    const board = await readyBoard(port);
    const hold = (bias, frames) => {
      command(board.handle, { bias });
      for (let frame = 0; frame < frames; frame++) {
        runTicks(board, port, 1);
        port.advance(49);
      }
      return [READING.hot, READING.clipped].map((at) => board.handle.reading[at]);
    };
    expect(hold(3.2, 210)).toEqual([1, 1]);
    expect(hold(1.7, 2)).toEqual([1, 1]);
    expect(hold(1.5, 2)).toEqual([1, 0]);
  });
});
