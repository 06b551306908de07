import { describe, expect, test } from 'vitest';
import { READING } from '../src/core/device.ts';
import { createFeel, FEEL } from '../src/core/feel.ts';
import { emulatedPort } from '../src/devices/hapkit/emulator/index.ts';
import { Board } from '../src/devices/hapkit/driver/board.ts';
import { DEFAULT_SETTINGS, NO_ID } from '../src/devices/hapkit/driver/settings.ts';
import { HANDS } from '../src/devices/plant/mechanics.ts';
import { SafetyStage } from '../src/haptics/safety.ts';
import { command, readyBoard, runTicks, twinPort } from './support/boards.ts';

const POLARITIES = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];

// The same tests on both hold the twin to the firmware.
describe.each([
  ['the firmware', emulatedPort],
  ['its twin', async (options?) => twinPort(options)],
])('%s', (_, portWith) => {
  test('greets after 2 s of boot silence and junk, with its motors off', async () => {
    const port = await portWith({ bootSilenceMs: 2000, bootJunkBytes: 300 });
    const board = await Board.open(port);
    const { id } = port.kit.trueSettings();
    expect(board.greeting).toMatchObject({ protocolVersion: 1, firmwareVersion: '1.1.0', id });
    expect(board.greeting.uptime).toBeLessThan(0.1);
    expect(port.clock.nowMs()).toBeLessThan(2100);
    expect(board.status).toMatchObject({ calibrated: true, zeroed: false, timedOut: true });
    expect([port.kit.drive, ...Object.values(port.kit.vibration)]).toEqual([0, 0, 0, 0]);
    expect(board.channels).toEqual([board.handle, board.rail, board.vibration]);
  });

  test('renders no Feel until it is both calibrated and zeroed', async () => {
    const port = await portWith({ eeprom: 'blank', stuck: true });
    const board = await Board.open(port);
    expect(board.settings).toEqual(DEFAULT_SETTINGS);
    expect(board.channels).toEqual([board.handle]);
    const strongest = () => {
      let most = 0;
      command(board.handle, { bias: 1 });
      runTicks(board, port, 100, () => (most = Math.max(most, Math.abs(port.kit.force))));
      return most;
    };
    await port.setTrueZero(board);
    expect(strongest()).toBe(0);
    await board.writeSettings({ calibrated: true, countsPerWrap: 921 });
    expect(board.status).toMatchObject({ calibrated: true, zeroed: false });
    expect(strongest()).toBe(0);
    await port.setTrueZero(board);
    expect(strongest()).toBeCloseTo(1, 1);
  });

  test.each(POLARITIES)('renders a spring with polarities %i and %i', async (sensor, motor) => {
    const options = { sensorPolarity: sensor, motorPolarity: motor, position: 0.02, stuck: true };
    const port = await portWith({ ...options, countsPerWrap: 980, deadBand: 0.3 });
    const board = await readyBoard(port);
    command(board.handle, { stiffness: 100, anchor: 0.005 });
    runTicks(board, port, 150);
    expect(board.handle.reading[READING.position]).toBeCloseTo(0.02, 4);
    expect(port.kit.force).toBeCloseTo(-1.5, 1);
    expect(board.handle.reading[READING.force]).toBeCloseTo(-1.5, 1);
  });

  test('gives a test push through the safety stage with a blank EEPROM', async () => {
    const port = await portWith({ eeprom: 'blank', motorPolarity: -1 });
    const board = await Board.open(port);
    const start = board.status.counts;
    const wanted = createFeel();
    wanted[FEEL.bias] = 0.4;
    const safety = new SafetyStage([{ channel: board.testPush, wanted }]);
    runTicks(board, port, 20, () => safety.pass(0));
    expect(port.kit.drive).toBe(0);
    safety.arm();
    runTicks(board, port, 260, () => safety.pass(0));
    expect(board.testPush.reading[READING.force]).toBeCloseTo(0.4, 1);
    expect(port.kit.handle.position).toBeLessThan(-0.01);
    expect(board.status.counts).toBeLessThan(start - 500);
    safety.disarm();
    runTicks(board, port, 3);
    expect(port.kit.drive).toBe(0);
  });

  test('caps a test push at half the force, and ends it after 3 s', async () => {
    const port = await portWith({ eeprom: 'blank', stuck: true });
    const board = await Board.open(port);
    command(board.testPush, { bias: 3, maxForce: 3 });
    runTicks(board, port, 2990);
    expect(port.kit.drive).toBe(180);
    runTicks(board, port, 40);
    expect([port.kit.drive, board.status.pushExpired]).toEqual([0, true]);
    command(board.testPush);
    runTicks(board, port, 5);
    command(board.testPush, { bias: -0.5 });
    runTicks(board, port, 60);
    expect(port.kit.force).toBeCloseTo(-0.5, 1);
  });

  test("reports the sensor's extremes and wraps, and the rail", async () => {
    const port = await portWith({ hand: HANDS.firm, railPolarity: -1, railPosition: 0.05 });
    const board = await readyBoard(port);
    Object.assign(port.kit.goal, { handle: 2 * 920 * 19.5e-6, rail: -0.1, speed: 0.5 });
    runTicks(board, port, 250);
    expect(board.rail.reading[READING.velocity]).toBeCloseTo(-0.5, 1);
    runTicks(board, port, 400);
    const { status } = board;
    expect(status.wraps).toBe(2);
    expect(Math.abs(status.sensorMax - status.sensorMin - 920)).toBeLessThan(5);
    expect(board.rail.reading[READING.position]).toBeCloseTo(port.kit.rail.position, 4);
    expect(status.encoder).toBe(port.kit.encoderCounts() + 2500);
    await board.clearExtremes();
    expect(status.sensorMax - status.sensorMin).toBeLessThan(5);
  });

  test('takes its position from an encoder in place of the magnetic sensor', async () => {
    const options = { encoder: 'handle', frozenSensor: true, metresPerCount: 40e-6 };
    const port = await portWith({ ...options, sensorPolarity: -1, position: 0.01 });
    const board = await readyBoard(port);
    command(board.handle, { stiffness: 200, damping: 5, anchor: -0.02 });
    runTicks(board, port, 400);
    expect(Math.abs(port.kit.handle.position + 0.02)).toBeLessThan(0.001);
    expect(board.handle.reading[READING.position]).toBeCloseTo(port.kit.handle.position, 4);
  });

  test.each([
    ['m2', [0.4, 0, 0]],
    ['d9-d10', [0, 0.4, 0.4]],
    ['none', [0, 0, 0]],
  ])('vibrates on %s until the host goes quiet', async (vibration, duties) => {
    const port = await portWith({ settings: { vibration } });
    const board = await Board.open(port);
    command(board.vibration, { rumble: 0.4 });
    runTicks(board, port, 10);
    expect(Object.values(port.kit.vibration)).toEqual(duties.map((duty) => expect.closeTo(duty)));
    expect(board.vibration.reading[READING.force]).toBe(Math.max(...duties));
    port.advance(100);
    expect(Object.values(port.kit.vibration)).toEqual([0, 0, 0]);
  });

  test('keeps its settings through a power cut, and is given an id', async () => {
    const port = await portWith({ eeprom: 'blank' });
    const first = await Board.open(port);
    await first.writeSettings({ name: 'Zoë’s wheel', role: 'steer', motorPolarity: -1 });
    expect(first.settings.id).not.toBe(NO_ID);
    await first.writeSettings({ railMin: -0.1, railMax: 0.2 });
    port.unplug();
    expect(() => first.read()).toThrow(expect.objectContaining({ problem: 'lost' }));
    port.plug();
    const second = await Board.open(port);
    expect(second.settings).toEqual(first.settings);
    expect([second.name, second.greeting.id]).toEqual(['Zoë’s wheel', first.settings.id]);
  });

  test('keeps the last good settings when power is cut in the middle of a save', async () => {
    const names = new Set();
    for (const cutAtMs of [10, 150, 400, 500]) {
      const port = await portWith({ settings: { name: 'old' }, bootSilenceMs: 0 });
      const board = await Board.open(port);
      const [{ sleep }, start] = [port.clock, port.clock.nowMs()];
      port.clock.sleep = async (ms) => {
        await sleep(ms);
        if (port.clock.nowMs() - start >= cutAtMs) port.unplug();
      };
      const saved = await board.writeSettings({ name: 'new' }).then(
        () => true,
        () => false,
      );
      const after = await Board.open(await portWith({ eeprom: port.eeprom, bootSilenceMs: 0 }));
      expect(after.settings).toMatchObject({ name: saved ? 'new' : 'old', calibrated: true });
      names.add(after.name);
    }
    expect(names.size).toBe(2);
  });

  test('after a reboot, ignores the host, which notices', async () => {
    const port = await portWith({ stuck: true, bootSilenceMs: 20 });
    const board = await readyBoard(port);
    command(board.testPush, { bias: 0.5 });
    runTicks(board, port, 60);
    expect(port.kit.drive).toBeGreaterThan(0);
    port.reset();
    for (let tick = 0; tick < 100; tick++) {
      board.write();
      port.advance(1);
      expect(port.kit.drive).toBe(0);
    }
    expect(() => board.read()).toThrow(expect.objectContaining({ problem: 'rebooted' }));
    expect(() => board.read()).toThrow(board.lost);
  });

  test('keeps its zeros for a host that connects without a reset', async () => {
    const port = await portWith({ resetOnOpen: false, position: 0.03, railPosition: -0.04 });
    await (await readyBoard(port)).close();
    const board = await Board.open(port);
    expect(board.status).toMatchObject({ zeroed: true, railZeroed: true });
    expect(board.handle.reading[READING.position]).toBeCloseTo(0.03, 4);
    expect(board.rail.reading[READING.position]).toBeCloseTo(-0.04, 4);
  });

  test('is at zero force within 100 ms of a pause, and ramps when the host is back', async () => {
    const port = await portWith({ stuck: true });
    const board = await readyBoard(port);
    command(board.handle, { bias: 2 });
    runTicks(board, port, 150);
    expect(port.kit.force).toBeCloseTo(2, 1);
    port.advance(100);
    expect(port.kit.drive).toBe(0);
    runTicks(board, port, 150, (ms) => expect(port.kit.force).toBeLessThan(0.0161 * ms + 0.01));
    expect(port.kit.force).toBeCloseTo(2, 1);
  });

  test.each([1, -1])('holds a full push off the hard stop on side %i', async (side) => {
    const port = await portWith({ position: side * 0.066 });
    const board = await readyBoard(port);
    command(board.handle, { bias: side * 100 });
    let furthest = 0;
    runTicks(board, port, 500, () => {
      furthest = Math.max(furthest, side * port.kit.handle.position);
    });
    expect(board.status.atStop).toBe(true);
    // The stop pushes back with 1000 N/m, and the Feel gives way by as much.
    const depth = side * port.kit.handle.position - board.handle.spec.travel / 2;
    expect(Math.abs(depth - 0.0016)).toBeLessThan(0.0001);
    expect(furthest).toBeLessThan(board.settings.range / 2 - 0.001);
  });

  test('cuts a runaway, and stays off until the host has disarmed', async () => {
    const options = { motorPolarity: -1, settings: { motorPolarity: 1 }, position: 0.005 };
    const port = await portWith({ ...options, stuck: true });
    const board = await readyBoard(port);
    command(board.handle, { stiffness: 1000 });
    runTicks(board, port, 200);
    port.kit.stuck = false;
    expect(() => runTicks(board, port, 100)).toThrow(
      expect.objectContaining({ problem: 'runaway' }),
    );
    expect(board.lost).toBeUndefined();
    port.kit.stuck = true;
    runTicks(board, port, 300, () => expect(port.kit.drive).toBe(0));
    command(board.handle, { gain: 0 });
    runTicks(board, port, 10);
    command(board.handle, { bias: 1 });
    runTicks(board, port, 20);
    expect(board.status.runaway).toBe(false);
    expect(Math.abs(port.kit.force)).toBeCloseTo(0.3, 1);
  });

  test('cuts an oscillation at full force', async () => {
    const port = await portWith();
    const board = await readyBoard(port);
    port.kit.motion = (time) => 0.004 * Math.sin(2 * Math.PI * 20 * time);
    command(board.handle, { stiffness: 2000 });
    expect(() => runTicks(board, port, 300)).toThrow(/ran away/);
    expect(port.kit.drive).toBe(0);
  });

  test('halves its force after ten seconds at full force, and cools', async () => {
    const port = await portWith({ stuck: true });
    const board = await readyBoard(port);
    const hold = (bias, seconds) => {
      command(board.handle, { bias });
      for (let frame = 0; frame < seconds * 20; frame++) {
        board.read();
        board.write();
        port.advance(50);
      }
    };
    hold(3.2, 10);
    const limits = () => [READING.hot, READING.clipped].map((at) => board.handle.reading[at]);
    expect([port.kit.force, ...limits()]).toEqual([3.2, 0, 0]);
    hold(3.2, 0.4);
    expect(port.kit.force).toBeCloseTo(1.6, 1);
    expect([board.status.hot, board.status.heat]).toEqual([true, expect.closeTo(1, 1)]);
    expect(limits()).toEqual([1, 1]);
    hold(0, 1.05);
    expect(limits()).toEqual([1, 0]);
    // It sheds a quarter of the full force's heat, and the budget is 0.735 · 10 s of that.
    expect(board.status.heat).toBeCloseTo(1 - 0.25 / 7.35, 2);
  });
});
