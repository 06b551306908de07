/** What the conformance suite leaves out, in virtual time. The processes are tested in test/hardware. */
import { afterEach, describe, expect, it } from 'vitest';
import { openEngine, peak } from '../../../test/support/simulate.ts';
import { CALIBRATION, STYLE } from '../../../test/support/virtual-hdapi.ts';
import { VirtualPhantom } from '../../../test/support/virtual-phantom.ts';
import { defineScene, point } from '../../index.ts';
import { READING } from '../../core/device.ts';
import { DeviceManager } from '../manager/device-manager.ts';
import { runTask, tasksFor } from '../manager/tasks.ts';

const PUSH_N = 0.5;
const SHUTDOWN = ['stop', 'disable 4000', 'release'];

const scene = defineScene({
  controls: { tip: point({ dimensions: 3, travel: 0.1 }) },
  start: () => ({ step: ({ tip }) => tip.push({ force: { x: PUSH_N, y: 0, z: 0 } }) }),
});

let close;
afterEach(() => close());

async function connect(world = {}) {
  const phantom = new VirtualPhantom();
  const hd = Object.assign(phantom.hd, world);
  const manager = new DeviceManager(async () => [phantom.source]);
  close = () => ((hd.scheduler = 'works'), phantom.finish(manager.close()));
  await phantom.finish(manager.scan());
  return { phantom, hd, manager, connection: manager.connections[0] };
}

/** Returns once the push is fully on. `run` gives the true force in each millisecond. */
async function push(connected) {
  const { phantom, hd, manager } = connected;
  const engine = await openEngine(scene, { plan: manager.plan(scene.controls) });
  const run = async (ms, { hung = false, blocked = hung } = {}) => {
    const forces = [];
    while (forces.length < ms) {
      if (!hung) engine.tick();
      await phantom.advance(blocked);
      forces.push(hd.axes[0].force);
    }
    return forces;
  };
  expect((await run(300)).at(-1)).toBe(PUSH_N);
  return { ...connected, engine, safety: engine.rig.safety, run };
}

describe('the servo', () => {
  it('calls the device only from the callback, and disables it only after the stop', async () => {
    const { hd } = await push(await connect());
    await close();
    expect(hd.calls).toEqual(['enable 4001', 'enable 4000', ...SHUTDOWN]);
  });

  it('holds the last command for 50 ms and fades it in 20 when the engine hangs', async () => {
    const { engine, run } = await push(await connect());
    const forces = await run(200, { hung: true });
    expect(forces.findIndex((force) => force < PUSH_N)).toBe(51);
    expect(peak(forces.slice(70))).toBe(0);
    expect((await run(300)).at(-1)).toBe(PUSH_N);
    expect(engine.fault).toBeUndefined();
  });

  it.each(['silent', 'hangs'])('ends the force when the scheduler is "%s"', async (scheduler) => {
    const { hd, connection, run } = await push(await connect());
    hd.scheduler = scheduler;
    expect(peak((await run(300)).slice(202))).toBe(0);
    expect(connection.problem.text).toMatch(/scheduler stopped calling/);
    expect(hd.isOpen).toBe(scheduler === 'hangs');
  });
});

describe("a reading's age", () => {
  it('counts time, however seldom the engine reads, and leaves out a stall', async () => {
    const { phantom, connection } = await connect();
    const { device } = connection;
    const ageAfter = async (ms, blocked = true) => {
      await phantom.sleep(ms, blocked);
      device.read();
      return Math.round(1000 * device.channels[0].reading[READING.age]);
    };
    expect(await ageAfter(1, false)).toBe(0);
    expect([await ageAfter(16), await ageAfter(0), await ageAfter(16)]).toEqual([16, 16, 32]);
    expect([await ageAfter(500), await ageAfter(1, false)]).toEqual([32, 0]);
  });
});

describe('calibration', () => {
  const unhomed = (style) => connect({ style, calibration: CALIBRATION.needsPerson, offsetMm: 30 });

  function zero(connection) {
    const stop = new AbortController();
    const said = [];
    const guide = { signal: stop.signal, say: (text) => said.push(text) };
    return { stop, said, done: runTask('zero', connection, guide) };
  }

  /** Does something after this many more milliseconds. */
  function after(phantom, ms, action) {
    phantom.onMillisecond = () => void (--ms === 0 && action());
  }

  it('needs no task when the stylus is already in its inkwell', async () => {
    const { hd, connection } = await connect({ calibration: CALIBRATION.needsUpdate });
    expect([connection.state, tasksFor(connection)]).toEqual(['ready', []]);
    expect(hd.calls).toContain('calibrate 4');
  });

  it.each([
    [STYLE.inkwell | STYLE.encoderReset, /^Put the stylus in its inkwell/, 'calibrate 4'],
    [STYLE.auto | STYLE.inkwell, /^Move the stylus slowly/, 'calibrate 2'],
  ])('of style %d says what to do, and waits with the motors off', async (style, advice, call) => {
    const connected = await unhomed(style);
    const { phantom, hd, manager, connection } = connected;
    expect([connection.state, tasksFor(connection)]).toEqual(['unzeroed', ['zero']]);
    expect(manager.plan(scene.controls)).toBeUndefined();
    // Even a command that no safety stage would send.
    connection.device.channels[0].command.set([1, 3, 1]);
    connection.device.write();
    after(phantom, 30_000, () => (hd.calibration = CALIBRATION.needsUpdate));
    const { said, done } = zero(connection);
    expect(await done).toMatchObject([{ level: 'good' }]);
    expect(said).toEqual([expect.stringMatching(advice)]);
    expect([connection.state, hd.calls]).toEqual(['ready', ['enable 4001', call]]);
    connection.device.read();
    expect(peak(connection.device.channels[0].reading)).toBeCloseTo(0, 9);
    await push(connected);
  });

  it('can be cancelled, and tried again', async () => {
    const { phantom, hd, connection } = await unhomed(STYLE.auto);
    const { stop, done } = zero(connection);
    after(phantom, 1000, () => stop.abort());
    await expect(done).rejects.toMatchObject({ name: 'AbortError' });
    expect(connection.state).toBe('unzeroed');
    hd.calibration = CALIBRATION.needsUpdate;
    await zero(connection).done;
    expect(connection.state).toBe('ready');
  });

  it('stops waiting when the device is unplugged', async () => {
    const { phantom, hd, connection } = await unhomed(STYLE.inkwell);
    after(phantom, 1000, () => (hd.error = 0x302));
    await expect(zero(connection).done).rejects.toThrow('does not answer');
  });

  it('is left alone once the device is homed, so the force goes on', async () => {
    const { hd, run } = await push(await connect({ style: STYLE.auto }));
    hd.calibration = CALIBRATION.needsUpdate;
    expect(new Set(await run(300))).toEqual(new Set([PUSH_N]));
    expect(hd.calls).not.toContain('calibrate 2');
  });
});

describe.each([
  { errorAt: 'begin', errorDisablesOutput: true },
  { errorAt: 'begin', errorDisablesOutput: false },
  { errorAt: 'end', errorDisablesOutput: true },
  { errorAt: 'end', errorDisablesOutput: false },
])('an error, with %o', (world) => {
  it.each([
    [0x200, /too warm/],
    [0x201, /passed the device’s limit/],
    [0x202, /changed too fast/],
    [0x203, /moved too fast/],
    [0x204, /could not give the force/],
  ])('of code %d disarms, and the device can be armed again', async (code, message) => {
    const { hd, engine, safety, connection, run } = await push(await connect(world));
    hd.error = code;
    await run(1, { blocked: true });
    hd.error = 0;
    // The engine has not heard of it yet, and goes on commanding force.
    expect(peak((await run(30, { blocked: true })).slice(1))).toBe(0);
    expect(peak(await run(300))).toBe(0);
    expect([safety.armed, engine.fault]).toEqual([false, expect.stringMatching(message)]);
    expect([connection.state, connection.missed]).toEqual(['ready', false]);
    safety.arm();
    const forces = await run(300);
    expect(peak(forces.slice(0, 50))).toBeLessThan(PUSH_N / 5);
    expect([forces.at(-1), engine.fault]).toEqual([PUSH_N, undefined]);
    const enables = Array(world.errorDisablesOutput ? 2 : 1).fill('enable 4000');
    expect(hd.calls).toEqual(['enable 4001', ...enables]);
  });

  it('of motors that are still warm disarms each arming', async () => {
    const { hd, engine, safety, run } = await push(await connect(world));
    hd.error = 0x200;
    await run(100);
    safety.arm();
    expect(peak(await run(100))).toBeLessThan(PUSH_N / 100);
    expect([safety.armed, engine.fault]).toEqual([false, expect.stringMatching(/too warm/)]);
  });

  it('of speed is no fault while the force is off', async () => {
    const { hd, engine, safety, run } = await push(await connect(world));
    engine.rig.stop();
    hd.error = 0x203;
    await run(10);
    hd.error = 0;
    expect(engine.fault).toBeUndefined();
    safety.arm();
    expect((await run(300)).at(-1)).toBe(PUSH_N);
  });

  it.each([0x102, 0x300, 0x302, 0x304])('of code %d ends the session', async (code) => {
    const { hd, engine, connection, run } = await push(await connect(world));
    hd.error = code;
    expect(peak((await run(50)).slice(2))).toBe(0);
    expect(engine.fault).toContain(`HDAPI error 0x${code.toString(16)}`);
    expect([connection.missed, hd.calls.slice(-3)]).toEqual([true, SHUTDOWN]);
  });
});
