import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Board } from '../src/devices/hapkit/driver/board.ts';
import { BoardError } from '../src/devices/hapkit/driver/errors.ts';
import * as portErrors from '../src/devices/transport/port-errors.ts';
import { diagnose, diagnoseAlone } from '../src/devices/hapkit/setup/doctor.ts';
import { cancelled } from '../src/devices/setup/setup-error.ts';
import { explain } from '../src/devices/setup/explain.ts';
import { command, runTicks, twinPort } from './support/boards.ts';
import { SimulatedPort } from './support/links.ts';
import { addNoise, HAPKIT_3, troubles, workbench } from './support/workbench.ts';

const MANUAL = readFileSync('docs/reference/calibration.md', 'utf8');

const damage = (way) => (bench) => {
  let count = 0;
  bench.port.usb.tamper[way] = (byte) => (++count % 1000 === 0 ? byte ^ 16 : byte);
};

const overwork = (seconds) => async (bench) => {
  const { board, port, kit } = bench;
  await port.setTrueZero(board);
  kit.stuck = true;
  command(board.handle, { bias: 5 });
  runTicks(board, port, 1000 * seconds);
  kit.stuck = false;
};

describe('diagnose', () => {
  it('finds a sound rig sound, and changes nothing', async () => {
    const { board, person, port, kit } = await workbench({ sensorPolarity: -1, railPolarity: -1 });
    const before = port.eeprom.slice();
    const findings = await diagnose(board, person);
    expect(findings.map(({ id, level }) => `${level} ${id}`)).toEqual(
      ['firmware', 'calibrated', 'link', 'rail', 'sensor', 'range', 'motor'].map(
        (id) => `good ${id}`,
      ),
    );
    expect([port.eeprom, board.status.zeroed, kit.drive]).toEqual([before, false, 0]);
  });

  it.each([
    [['motor-power-off'], { motorPower: false }],
    [['frozen-sensor'], { frozenSensor: true }],
    [['stuck-handle'], { stuck: true }],
    [['slow-usb-timer'], { usb: 'linux' }],
    [['slow-usb-timer'], { usb: 'windows', bridge: 'quick-l298' }],
    [['slow-usb-timer', 'motor-power-off'], { usb: 'windows', motorPower: false }],
    [[], { bridge: 'l298' }],
    [[], { bridge: 'braking' }],
    [[], { deadBand: 0.9 }],
    [[], HAPKIT_3],
    [['motor-unmeasured'], { settings: { motorMeasured: false } }],
    [['force-nominal'], { settings: { forceMeasured: false } }],
    [['walls-unmeasured'], { settings: { stiffnessLimits: [] } }],
    [[], { usb: 'windows', latencyTimerMs: 1 }],
    [['slow-link'], {}, ({ port, watch }) => watch(() => port.advance(30))],
    [['damaged-frames'], {}, damage('toHost')],
    [['damaged-frames'], {}, damage('toBoard')],
    [['not-calibrated'], { eeprom: 'blank', motorPolarity: -1 }],
    [['not-calibrated', 'motor-power-off'], { eeprom: 'blank', motorPower: false }],
    [['motor-hot'], {}, overwork(7)],
    [['motor-hot'], {}, overwork(11)],
    [['noisy-sensor'], {}, ({ kit }) => addNoise(kit, 20)],
    [[], {}, ({ kit }) => addNoise(kit, 3)],
    [['wrong-polarity'], { settings: { motorPolarity: -1 } }],
    [['cable-slipped'], {}, ({ kit }) => (kit.slip = 0.004)],
    [['range-changed'], { settings: { range: 0.15 } }],
    [['wrong-way'], { settings: { railPolarity: -1 } }],
    [['frozen-rail'], { encoder: 'none', settings: { railMax: 0.3 } }],
  ])('finds %j (%#)', async (ids, options, arrange = undefined) => {
    const bench = await workbench(options);
    await arrange?.(bench);
    expect(troubles(await diagnose(bench.board, bench.person))).toEqual(ids);
    expect(bench.kit.drive).toBe(0);
    for (const id of ids) expect(MANUAL).toContain(`\`${id}\``);
  });

  it('gives the advice about a slow USB timer before it pushes', async () => {
    const { board, person, onPush, asked } = await workbench({ usb: 'windows' });
    let before;
    onPush(() => (before = asked()));
    await diagnose(board, person);
    expect(before[0]).toBe('slow-usb-timer');
  });

  it('does not push a handle that it cannot see', async () => {
    const { board, person, motor } = await workbench({ frozenSensor: true });
    await diagnose(board, person);
    expect(motor.peak).toBe(0);
  });

  it('asks nothing about a vibration board, whose sensor may float', async () => {
    const { board, person, kit, asked } = await workbench({ settings: { role: 'vibration' } });
    addNoise(kit, 20);
    expect([troubles(await diagnose(board, person)), asked()]).toEqual([[], []]);
  });

  it('rejects when it is stopped during a push', async () => {
    const { board, person, kit, onPush } = await workbench();
    const reason = cancelled();
    onPush(() => person.stopKey.abort(reason));
    await expect(diagnose(board, person)).rejects.toBe(reason);
    expect(kit.drive).toBe(0);
  });

  it('with nobody there, neither asks nor pushes, and says what it left out', async () => {
    const { board, person, motor, asked } = await workbench({ usb: 'windows' });
    const findings = await diagnoseAlone(board, person);
    expect(troubles(findings)).toEqual(['slow-usb-timer', 'checks-left-out']);
    expect(findings.at(-1).text).toMatch(/frozen sensor.*rail.*motor's power/);
    expect([asked(), motor.peak]).toEqual([[], 0]);
  });
});

describe('explain', () => {
  class ChattySketch extends SimulatedPort {
    protected reset() {
      this.say(new TextEncoder().encode('0.01\r\n0.02\r\n'));
    }
  }
  const opening = (port) => () => Board.open(port).catch((thrown) => thrown);

  it.each([
    ['no-web-serial', portErrors.noWebSerial, /Chrome, Edge or Firefox/],
    ['no-serial-package', () => portErrors.noSerialPackage('absent'), /npm install/],
    ['chooser-cancelled', portErrors.chooserCancelled, /No port was chosen/],
    ['port-missing', () => portErrors.portMissing('COM3'), /^COM3 was not found/],
    ['port-busy', () => portErrors.portBusy('COM3'), /serial monitor/],
    ['port-forbidden', () => portErrors.portForbidden('COM3'), /dialout/],
    ['port-lost', () => portErrors.portLost('COM3'), /USB cable/],
    ['silent-board', opening(new SimulatedPort()), /^The board .* sends nothing\. .*in the page/],
    ['other-firmware', opening(new ChattySketch()), /other firmware\. .*in the page/],
    ['old-version', opening(twinPort({ protocolVersion: 0 })), /protocol 0.*too old/],
    ['new-version', opening(twinPort({ protocolVersion: 3 })), /Update Tactum/],
    ['board-refused', () => new BoardError('refused', 'the board refused'), /Try again/],
    ['runaway', () => new BoardError('runaway', 'the handle ran away'), /Calibrate again/],
    ['unexpected', () => 'out of memory', /^Out of memory\.$/],
  ])('%s', async (id, thrown, words) => {
    const finding = explain(await thrown());
    expect(finding).toEqual({ id, level: 'problem', text: expect.stringMatching(words) });
    expect(finding.text.split('tactum flash').length).toBeLessThanOrEqual(2);
    expect(MANUAL).toContain(`\`${id}\``);
  });
});
