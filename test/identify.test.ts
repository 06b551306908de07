import { describe, expect, test } from 'vitest';
import { emulatedPort } from '../src/devices/hapkit/emulator/index.ts';
import { identify } from '../src/devices/hapkit/setup/identify.ts';
import { HAPKIT } from '../src/devices/hapkit/simulation/hapkit-model.ts';
import { twinPort } from './support/boards.ts';
import { failureOf, workbench } from './support/workbench.ts';

async function identified([mass, damping, friction], options = {}, makePort = twinPort) {
  const handle = { ...HAPKIT.handle, mass, damping, friction };
  const { board, person, port, kit } = await workbench({ handle, ...options }, {}, makePort);
  if (makePort !== twinPort) await port.setTrueZero(board);
  const { rig } = (await identify(board, person)).find(({ id }) => id === 'identified');
  expect(kit.drive).toBe(0);
  expect(Math.abs(rig.handleMass / mass - 1)).toBeLessThan(0.15);
  expect(Math.abs(rig.handleDamping / damping - 1)).toBeLessThan(0.25);
  expect(Math.abs(rig.handleFriction / friction - 1)).toBeLessThan(0.15);
  return rig;
}

describe('mass and friction come within 15%, and damping within 25%, through the driver', () => {
  test.each([
    [[0.05, 0.25, 0.1], {}],
    [[0.02, 0.1, 0.03], { seed: 2 }],
    [[0.03, 0.15, 0.3], { sensorPolarity: -1, motorPolarity: -1 }],
    [[0.2, 0.3, 0.08], { seed: 3 }],
    [[0.1, 1.5, 0.2], { deadBand: 0.15 }],
  ])('of a kit of %j, with %j', async (kit, options) => {
    await identified(kit, options);
  });

  test('behind a 16 ms USB timer, whose delay it also measures', async () => {
    const { linkDelay } = await identified([0.07, 0.4, 0.12], { usb: 'windows' });
    expect(linkDelay).toBeGreaterThan(0.008);
  });

  test('with the shipped firmware', async () => {
    await identified([0.08, 0.4, 0.06], {}, emulatedPort);
  });
});

describe('it ends at zero force, with the reason', () => {
  test.each([
    ['a hand holds the handle', {}, { 'let-go': (person) => person.move('handle', 0) }],
    ['the motor has no power', { motorPower: false }, {}],
  ])('when %s', async (_, options, answers) => {
    const { board, person, kit, motor } = await workbench(options, answers);
    expect(await failureOf(identify(board, person))).toBe('handle-not-following');
    expect([kit.drive, motor.onMs < 2000]).toEqual([0, true]);
  });

  test('when something knocks the handle', async () => {
    const { board, person, kit, watch, motor } = await workbench();
    watch(() => (kit.push = motor.onMs > 3000 ? 0.4 * Math.sin(kit.timeMs / 37) : 0));
    expect(await failureOf(identify(board, person))).toBe('handle-disturbed');
  });

  test('when the stop key is pressed', async () => {
    const { board, person, kit, onPush } = await workbench();
    onPush(() => person.stopKey.abort(new Error('stop')));
    await expect(identify(board, person)).rejects.toThrow('stop');
    expect(kit.drive).toBe(0);
  });

  test('on a board that is not calibrated', async () => {
    const { board, person, motor } = await workbench({ eeprom: 'blank' });
    expect([await failureOf(identify(board, person)), motor.peak]).toEqual(['not-calibrated', 0]);
  });
});
