import { describe, expect, test } from 'vitest';
import { emulatedPort } from '../src/devices/hapkit/emulator/index.ts';
import { identify } from '../src/devices/hapkit/setup/identify.ts';
import { HAPKIT } from '../src/devices/hapkit/simulation/hapkit-model.ts';
import { limitsForHandle } from '../src/devices/hapkit/simulation/stiffness-limits.ts';
import { HANDS } from '../src/devices/plant/mechanics.ts';
import { readyBoard } from './support/boards.ts';
import { pressIntoWall, wallsOf } from './support/walls.ts';
import { failureOf, HAPKIT_3, USB_SETTINGS, workbench } from './support/workbench.ts';

const UNMEASURED = { settings: { stiffnessLimits: [] } };
const handle = (mass, damping, friction) => ({ ...HAPKIT.handle, mass, damping, friction });

async function identified(options) {
  const bench = await workbench({ ...UNMEASURED, ...options });
  await identify(bench.board, bench.person);
  expect(bench.kit.drive).toBe(0);
  expect(bench.board.settings.stiffnessLimits).toHaveLength(4);
  return bench;
}

function failures({ board, port }, walls, impacts, at = 0) {
  return walls.flatMap((wall) =>
    impacts.flatMap((impact) => {
      const why = pressIntoWall(board, port, wall, impact, at);
      return why ? [`${JSON.stringify([wall, impact])}: ${why}`] : [];
    }),
  );
}

test.each(USB_SETTINGS)(
  'behind a %s link it finds the limits that the default kit has',
  async (usb) => {
    const { board, motor } = await identified({ usb });
    limitsForHandle(HAPKIT.handle).forEach(({ damping, stiffness }, at) => {
      const found = board.settings.stiffnessLimits[at];
      expect(found.damping).toBe(damping);
      // The last is set by the sensor's noise, and is very sensitive to it.
      expect(Math.abs(found.stiffness / stiffness - 1)).toBeLessThan(at < 3 ? 0.15 : 0.2);
    });
    expect(board.settings.stiffnessLimits[1].stiffness).toBeGreaterThan(4000);
    expect(motor.force).toBeLessThanOrEqual(1.8);
  },
);

test.each([
  { sensorLag: 0, usb: 'windows' },
  { sensorLag: 200e-6 },
  { sensorLag: 400e-6, usb: 'linux' },
  { handle: handle(0.02, 0.1, 0.03), usb: 'windows' },
  { handle: handle(0.03, 0.15, 0.3), sensorPolarity: -1 },
  { handle: handle(0.2, 0.3, 0.08), sensorLag: 200e-6, usb: 'linux' },
  { ...HAPKIT_3, bridge: 'braking', usb: 'windows' },
  { deadBand: 0.9, motorPolarity: -1 },
  { encoder: 'handle', metresPerCount: 50e-6 },
])('every wall that it allows is stable with no hand, on %j', async (options) => {
  const bench = await identified(options);
  const { settings, handle } = bench.board;
  const impacts = [
    { speed: 0.5, press: handle.spec.maxForce / 2 },
    { speed: 0.1, press: 1 },
  ];
  expect(failures(bench, wallsOf(settings.stiffnessLimits), impacts)).toEqual([]);
});

// Under a lighter press, the force is in the range where the board fades its dead band in.
test('the walls that it allows an L298 are stable under a press of 1.6 N', async () => {
  const bench = await identified({ bridge: 'l298', usb: 'windows' });
  const walls = wallsOf(bench.board.settings.stiffnessLimits);
  expect(failures(bench, walls, [{ speed: 0.5, press: 1.6 }])).toEqual([]);
});

test("a slow sensor gets lower limits, and would ring at the default kit's", async () => {
  const bench = await identified({ sensorLag: 400e-6 });
  const usual = limitsForHandle(HAPKIT.handle).slice(0, 2);
  const found = bench.board.settings.stiffnessLimits;
  expect(found[1].stiffness).toBeLessThan(0.75 * usual[1].stiffness);
  expect(failures(bench, [usual[0]], [{ speed: 0.5, press: 1.6 }])).toHaveLength(1);
});

test('on the shipped image, every wall that the default kit is allowed is stable', async () => {
  const port = await emulatedPort({ bootSilenceMs: 0 });
  const bench = { port, board: await readyBoard(port) };
  const { stiffnessLimits, centreReading, metresPerCount } = bench.board.settings;
  expect(stiffnessLimits).toEqual(limitsForHandle(HAPKIT.handle));
  expect(failures(bench, wallsOf(stiffnessLimits), [{ speed: 0.5, press: 1.6 }])).toEqual([]);
  // The sensor wraps 0.1 mm inside these walls.
  const atWrap = (968 - centreReading) * metresPerCount - 0.0001;
  const light = [{ speed: 0.1, press: 0.5 }];
  expect(failures(bench, stiffnessLimits, light, atWrap)).toEqual([]);
});

describe('a trial of walls ends at zero force, and keeps the stored limits,', () => {
  test.each([
    ['cancelled', ({ person }) => person.stopKey.abort()],
    ['handle-disturbed', ({ kit }) => kit.grip(HANDS.firm)],
    ['handle-disturbed', ({ kit }) => (kit.motorPower = false)],
    ['link-stalled', ({ port }) => port.advance(300)],
    ['force-cut', ({ port }) => (port.usb.tamper.toHost = () => 1)],
  ])('with %s (%#)', async (id, spoil) => {
    const bench = await workbench();
    const { board, person, port, kit, watch } = bench;
    const before = port.eeprom.slice();
    let isSpoiled = false;
    watch(() => {
      if (isSpoiled || !person.said.at(-1)?.includes('walls with 3')) return;
      isSpoiled = true;
      spoil(bench);
    });
    expect(await failureOf(identify(board, person))).toBe(id);
    expect([kit.drive, port.eeprom]).toEqual([0, before]);
  });
});
