import { describe, expect, it } from 'vitest';
import { Board } from '../src/devices/hapkit/driver/board.ts';
import { emulatedPort } from '../src/devices/hapkit/emulator/index.ts';
import { calibrate } from '../src/devices/hapkit/setup/calibrate.ts';
import { diagnose } from '../src/devices/hapkit/setup/doctor.ts';
import { identify } from '../src/devices/hapkit/setup/identify.ts';
import { rezero } from '../src/devices/hapkit/setup/rezero.ts';
import { HAPKIT } from '../src/devices/hapkit/simulation/hapkit-model.ts';
import { USB_TIMER_ADVICE } from '../src/devices/transport/usb-timer.ts';
import { command, runTicks } from './support/boards.ts';
import { releasedPort } from './support/released.ts';
import {
  failureOf,
  HAPKIT_3,
  surprises,
  troubles,
  USB_SETTINGS,
  workbench,
} from './support/workbench.ts';

const BLANK = { eeprom: 'blank' };
const MOTORS = [
  { bridge: 'ideal' },
  { bridge: 'ideal', deadBand: 0.9 },
  { bridge: 'l298' },
  { bridge: 'l298', deadBand: 0.9 },
  { bridge: 'quick-l298' },
  { bridge: 'braking' },
  { bridge: 'braking', deadBand: 0.9 },
];

const textOf = (findings, wanted) => findings.find(({ id }) => id === wanted).text;
const adviceFor = (usb) => (usb === 'prompt' ? [] : ['slow-usb-timer']);

/** The law is right, and the dead band is within 0.04 of the kit's own newtons. */
function expectMotorFound({ board, kit }) {
  const [found, truth] = [board.settings, kit.trueSettings()];
  expect(found).toMatchObject({ forceLaw: truth.forceLaw, motorMeasured: true });
  const deadBand = (found.deadBand / found.maxForce) * truth.maxForce;
  expect(Math.abs(deadBand - truth.deadBand)).toBeLessThan(0.04);
}

/** What the motor truly gives a jammed handle when it is asked for a force, N. */
function forceFor({ board, port, kit }, bias) {
  kit.stuck = true;
  command(board.handle, { bias });
  runTicks(board, port, 300);
  return kit.force;
}

describe.each(USB_SETTINGS)('behind a %s link', (usb) => {
  it.each(MOTORS)('finds the law and dead band of %j, gently', async (motor) => {
    const bench = await workbench({ ...BLANK, ...motor, usb });
    expect(surprises(await calibrate(bench.board, bench.person))).toEqual(adviceFor(usb));
    expectMotorFound(bench);
    expect(bench.motor.force).toBeLessThan(1.3);
    expect(bench.motor.speed).toBeLessThan(0.5);
  });

  it('names a missing supply, after any advice about the timer', async () => {
    const options = { ...BLANK, usb, motorPower: false, bridge: 'l298' };
    const { board, person, onPush, asked } = await workbench(options);
    let advice;
    onPush(() => (advice = asked().filter((id) => id === 'slow-usb-timer')));
    expect(await failureOf(calibrate(board, person))).toBe('motor-power-off');
    expect(advice).toEqual(adviceFor(usb));
  });

  it('zeroes, and passes the doctor, after calibrating a Hapkit 3.0 with an L298', async () => {
    const options = { ...BLANK, ...HAPKIT_3, usb, bridge: 'l298' };
    const { board, person, port, kit } = await workbench(options, { kit: 'hapkit-3' });
    await calibrate(board, person);
    await board.close();
    const again = await Board.open(port);
    expect(troubles(await rezero(again, person))).toEqual([]);
    runTicks(again, port, 50);
    expect(Math.abs(again.handle.reading[0] - kit.handle.position)).toBeLessThan(0.0002);
    const unmeasured = ['walls-unmeasured', 'force-nominal'];
    expect(troubles(await diagnose(again, person))).toEqual([...unmeasured, ...adviceFor(usb)]);
  });
});

it.each([
  ['a stiff cable', { deadBand: 0.2, handle: { ...HAPKIT.handle, friction: 0.25, damping: 1 } }, 1],
  ["Windows' 15.6 ms timer", { bridge: 'l298' }, 15.6],
  ["Windows' 15.6 ms timer and a square law", { deadBand: 0.2 }, 15.6],
])('finds the motor behind a slow link with %s', async (_, options, timerMs) => {
  const bench = await workbench({ ...BLANK, usb: 'windows', ...options });
  bench.watch(() => bench.port.advance(timerMs - 1));
  await calibrate(bench.board, bench.person);
  expectMotorFound(bench);
});

it.each([
  { bridge: 'ideal', deadBand: 0.9, usb: 'windows' },
  { bridge: 'braking', usb: 'linux' },
])('on the shipped image, a force of 1 N comes out right with %j', async (options) => {
  const bench = await workbench({ ...BLANK, ...options }, {}, emulatedPort);
  await calibrate(bench.board, bench.person);
  expectMotorFound(bench);
  expect(Math.abs(forceFor(bench, 1) - 1)).toBeLessThan(0.05);
});

it.each(Object.entries({ calibrate, identify, diagnose }))(
  '%s gives the advice about the timer once, and warns of nominal newtons',
  async (_, task) => {
    const { board, person } = await workbench({ usb: 'linux', settings: { forceMeasured: false } });
    const findings = await task(board, person);
    const told = [...person.asked, ...findings].filter(({ text }) =>
      text.includes(USB_TIMER_ADVICE),
    );
    expect(told).toEqual([person.asked.find(({ id }) => id === 'slow-usb-timer')]);
    expect(troubles(findings)).toEqual(expect.arrayContaining(['slow-usb-timer', 'force-nominal']));
  },
);

it('keeps the stored motor, and says so, when a draught spoils the taps', async () => {
  const { board, person, kit, watch } = await workbench({ deadBand: 0.2 });
  const isTapping = () => person.said.at(-1)?.includes('taps');
  watch(() => (kit.push = isTapping() ? 0.09 * Math.sin(kit.timeMs / 70) : 0));
  expect(surprises(await calibrate(board, person))).toEqual(['dead-band-unknown']);
  expect(board.settings).toMatchObject({ forceLaw: 'square', deadBand: 0.2 });
});

it('ends a tap at zero force when it is stopped', async () => {
  const { board, person, kit, watch } = await workbench(BLANK);
  const isTapping = () => person.said.at(-1)?.includes('taps') && Math.abs(kit.force) > 0.3;
  watch(() => isTapping() && person.stopKey.abort());
  expect(await failureOf(calibrate(board, person))).toBe('cancelled');
  expect([kit.drive, board.settings.calibrated]).toEqual([0, false]);
});

describe("a kit's size", () => {
  const measured = { kit: 'measured', 'handle-length': '65,7 mm', swing: '90°' };

  it.each([
    ['a preset', { kit: 'hapkit-3' }, ['walls-unmeasured', 'force-nominal']],
    ['measurements', { ...measured, 'full-force': '8 N' }, ['walls-unmeasured']],
  ])('comes from %s', async (_, answers, warnings) => {
    const bench = await workbench({ ...BLANK, ...HAPKIT_3 }, answers);
    const { board, person } = bench;
    const findings = await calibrate(board, person);
    expect(troubles(findings)).toEqual(warnings);
    expect(troubles(await diagnose(board, person))).toEqual(warnings);
    expect(textOf(findings, 'size')).toMatch(/full force is 8.0 N\.$/);
    expect(board.settings.forceMeasured).toBe('full-force' in answers);
    expect(board.settings.range).toBeCloseTo(HAPKIT_3.travel, 3);
    expect(board.settings.radius).toBeCloseTo(HAPKIT_3.radius, 3);
    expect(Math.abs(forceFor(bench, 2) - 2)).toBeLessThan(0.06);
  });

  it('takes a measured force for what is left after the dead band', async () => {
    const options = { ...BLANK, maxForce: 5, deadBand: 0.5, bridge: 'braking' };
    const bench = await workbench(options, { 'full-force': '4,5' });
    await calibrate(bench.board, bench.person);
    expect(Math.abs(forceFor(bench, 2) - 2)).toBeLessThan(0.05);
  });

  it('is offered again as it was measured', async () => {
    const answers = { ...measured, 'handle-length': '80', 'full-force': '8' };
    const { board, person } = await workbench({ ...BLANK, ...HAPKIT_3 }, answers);
    await calibrate(board, person);
    const first = board.settings;
    for (const id of Object.keys(answers)) delete answers[id];
    await calibrate(board, person);
    expect(board.settings).toMatchObject({ radius: first.radius, forceMeasured: true });
    expect(board.settings.range).toBeCloseTo(first.range, 3);
    expect(board.settings.maxForce).toBeCloseTo(first.maxForce, 1);
  });

  it.each([
    [{ ...measured, 'handle-length': '6.5 cm' }, /"6.5 cm" is not a number from 20 to 500 mm/],
    [{ 'full-force': '320 g' }, /"320 g" is not a number from 0.3 to 12/],
    [{ ...measured, 'handle-length': '20', swing: '20' }, /check its length and swing/],
    [{ kit: 'hapkit-4' }, /The answers are racing-2024, hapkit-3, measured/],
  ])('refuses %j before any push', async (answers, words) => {
    const { board, person, motor } = await workbench(BLANK, answers);
    await expect(calibrate(board, person)).rejects.toThrow(words);
    expect(motor.peak).toBe(0);
  });

  it.each([
    ['keeps', {}, {}],
    ['clears', {}, { kit: 'hapkit-3' }],
    ['clears', {}, { 'full-force': '5' }],
    ['clears', {}, { role: 'pedal' }],
    ['clears', { bridge: 'braking', settings: { forceLaw: 'square' } }, {}],
  ])('%s the limits for walls with %j and the answers %j', async (what, options, answers) => {
    const { board, person } = await workbench(options, answers);
    const { stiffnessLimits } = board.settings;
    expect(stiffnessLimits).toHaveLength(4);
    const ids = surprises(await calibrate(board, person));
    expect(board.settings.stiffnessLimits).toEqual(what === 'keeps' ? stiffnessLimits : []);
    expect(ids.includes('walls-cleared')).toBe(what === 'clears');
  });
});

it.each([
  ['4,5 V', 0.375],
  ['24 volts', 1],
])('caps vibration motors that are rated for %s', async (volts, duty) => {
  const answers = { role: 'vibration', 'vibration-volts': volts };
  const { board, person, port, kit } = await workbench(BLANK, answers);
  await calibrate(board, person);
  command(board.vibration, { rumble: 1 });
  runTicks(board, port, 50);
  expect(kit.vibration.d9).toBeCloseTo(duty, 2);
});

describe('a board with firmware 1.0.0', () => {
  it('calibrates, and after reflashing is asked only for what has changed', async () => {
    const build = { motorPolarity: -1, sensorPolarity: -1, bridge: 'braking', encoder: 'none' };
    const answers = { role: 'wheel', name: 'Old wheel', parts: 'no', vibration: 'm2' };
    const old = await workbench({ ...BLANK, ...build }, answers, releasedPort);
    expect(surprises(await calibrate(old.board, old.person))).toContain('older-firmware');
    const before = old.board.settings;

    const bench = await workbench({ ...build, eeprom: old.port.eeprom, usb: 'windows' });
    expect(surprises(await calibrate(bench.board, bench.person))).toEqual(['slow-usb-timer']);
    const steps = ['slow-usb-timer', 'scope', 'vibration-volts', 'hold-negative', 'let-go'];
    expect([bench.asked(), bench.board.readiness]).toEqual([steps, 'ready']);
    expectMotorFound(bench);
    const { deadBand, maxForce, linkDelay } = bench.board.settings;
    const changed = { deadBand, maxForce, linkDelay, forceLaw: 'linear', motorMeasured: true };
    expect(bench.board.settings).toEqual({ ...before, ...changed });
  });

  it('does not take a large dead band for a missing supply', async () => {
    const { board, person } = await workbench({ ...BLANK, deadBand: 0.9 }, {}, releasedPort);
    expect(await failureOf(calibrate(board, person))).toBe('push-too-weak');
  });

  it('may have everything calibrated after reflashing', async () => {
    const options = { settings: { motorMeasured: false } };
    const { board, person, asked } = await workbench(options, { scope: 'everything' });
    await calibrate(board, person);
    expect([asked().slice(0, 2), board.settings.motorMeasured]).toEqual([['scope', 'role'], true]);
  });
});
