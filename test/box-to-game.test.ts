import { expect, test } from 'vitest';
import { bindInOrder } from '../src/devices/bind.ts';
import { emulatedPort, LockStepBoard } from '../src/devices/hapkit/emulator/index.ts';
import { calibrate } from '../src/devices/hapkit/setup/calibrate.ts';
import { HANDS } from '../src/devices/plant/mechanics.ts';
import stack from '../src/scenes/stack/scene.ts';
import { openEngine, record } from './support/simulate.ts';
import { surprises, workbench } from './support/workbench.ts';

test.each([
  { usb: 'prompt', bridge: 'quick-l298', sensorLag: 50e-6 },
  { usb: 'linux', bridge: 'ideal', sensorPolarity: -1 },
  { usb: 'windows', bridge: 'l298', sensorLag: 200e-6, motorPolarity: -1 },
])('a blank board on the shipped image is calibrated, and plays `stack`: %j', async (build) => {
  const answers = { role: 'balance', vibration: 'm2' };
  const bench = await workbench({ eeprom: 'blank', ...build }, answers, emulatedPort);
  const { board, person, port, kit } = bench;
  const findings = await calibrate(board, person);
  expect(surprises(findings)).toEqual(build.usb === 'prompt' ? [] : ['slow-usb-timer']);
  expect(board.settings.forceLaw).toBe(kit.trueSettings().forceLaw);
  expect(board.readiness).toBe('ready');

  await person.move('rail', 0);
  await person.move('handle', 0);
  kit.grip(HANDS.firm);
  const plan = bindInOrder(stack.controls, [new LockStepBoard(board, port)]);
  const engine = await openEngine(stack, { plan });
  const felt = { force: 0, rumble: 0 };
  for (let step = 0; step < 800; step++) {
    record(engine, 0.01);
    felt.force = Math.max(felt.force, Math.abs(kit.force));
    felt.rumble = Math.max(felt.rumble, kit.vibration.m2);
  }
  expect(engine.rig.safety).toMatchObject({ armed: true, fault: undefined, guardedTicks: 0 });
  expect(engine.runner.results().lost).toBe(0);
  expect(engine.runner.results().landings).toBeGreaterThanOrEqual(2);
  expect(felt.force).toBeGreaterThan(0.3);
  expect(felt.rumble).toBeGreaterThan(0);
  expect(felt.rumble).toBeLessThan(0.26);
  await engine.close();
});
