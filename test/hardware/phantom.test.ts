/** The built driver against a mock of HDAPI. Time is counted in the mock scheduler's ticks. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { openPhantom } from '../../dist/devices/phantom/phantom.js';
import { button, defineScene, point } from '../../src/index.ts';
import { READING } from '../../src/core/device.ts';
import { bindInOrder } from '../../src/devices/bind.ts';
import { MAIN } from '../support/cli.ts';
import { compileMock, MockDevice } from '../support/mock-hdapi.ts';
import { openEngine } from '../support/simulate.ts';

const SHUTDOWN = ['stop', 'disable 4000', 'release 7'];
const NONE = [0, 0, 0];

const folder = mkdtempSync(join(tmpdir(), 'tactum-hdapi-'));
let library, mock, engine, push;

beforeAll(() => void (library = compileMock(folder)));
afterAll(() => rmSync(folder, { recursive: true }));

beforeEach(() => {
  mock = new MockDevice(folder, library);
  for (const [name, value] of Object.entries(mock.variables)) vi.stubEnv(name, value);
  push = { x: 1, y: 0, z: 0 };
});

afterEach(async () => {
  await engine?.close();
  engine = undefined;
  vi.unstubAllEnvs();
});

/** A push, and a spring of 20 N/m to the middle. */
const scene = (dimensions) =>
  defineScene({
    controls: { tip: point({ dimensions, travel: 0.1 }), a: button(), b: button() },
    start: () => ({
      step({ tip }) {
        tip.push({ force: push });
        tip.spring({ at: { x: 0, y: 0, z: 0 }, stiffness: 20 });
      },
    }),
  });

async function open(dimensions = 3) {
  const plan = bindInOrder(scene(dimensions).controls, [await openPhantom(dimensions)]);
  engine = await openEngine(scene(dimensions), { plan });
  return plan.devices[0];
}

/** The engine ticks only after the mock has, so a busy machine slows both. */
async function runUntil(done) {
  for (let size = 0; !done(); await sleep(1)) {
    if (size === (size = mock.logSize)) continue;
    engine.tick();
  }
}

async function until(done) {
  while (!done()) await sleep(2);
}

const holds = (wanted) => () =>
  mock.forces.at(-1)?.every((force, axis) => Math.abs(force - wanted[axis]) < 1e-8);
const released = () => mock.calls.includes('release 7');

function expectOrderlyEnd() {
  expect(mock.calls.slice(-3)).toEqual(SHUTDOWN);
  const stoppedAt = mock.lines.indexOf(SHUTDOWN[0]);
  expect(mock.lines[stoppedAt - 1]).toMatch(/^force( -?0\.0+){3}$/);
}

describe('a Phantom', () => {
  it('converts limits, position, buttons and force, and keeps to the order of calls', async () => {
    mock.set({ position: [10, -10, 30], buttons: 2 });
    const { name, channels } = await open();
    expect(name).toBe('Mock Touch');
    expect(channels[0].spec).toMatchObject({ maxForce: 3, maxStiffness: 400, maxDamping: 3 });
    expect(channels[0].spec.travel).toBeCloseTo(0.12, 12);
    await runUntil(holds([0.8, 0.4, -0.6]));
    [0.01, -0.02, 0.03].forEach((at, axis) => expect(channels[0].reading[axis]).toBeCloseTo(at, 9));
    expect([channels[1].reading[0], channels[2].reading[0]]).toEqual([0, 1]);
    expect(mock.forces.findIndex(([x]) => x > 0.799)).toBeGreaterThanOrEqual(250);

    mock.set({ position: [0, 10, 0] });
    push = { x: 20, y: -40, z: 40 };
    await runUntil(() => holds([1, -2, 2])() && channels[0].reading[READING.clipped] === 1);
    engine.rig.stop();
    await until(holds(NONE));
    await engine.close();
    expect(mock.calls).toEqual([
      'init default',
      'start',
      'enable 4001',
      'enable 4000',
      ...SHUTDOWN,
    ]);
  });

  it('fades the force when the engine hangs', async () => {
    await open();
    await runUntil(holds([1, 0, 0]));
    push = { x: 0, y: 1, z: 0 };
    engine.tick();
    const sinceLastCommand = () => {
      const { forces } = mock;
      const first = forces.findIndex(([, y]) => y > 0);
      return first < 0 ? [] : forces.slice(first);
    };
    const cell = new Int32Array(new SharedArrayBuffer(4));
    while (sinceLastCommand().length < 150) Atomics.wait(cell, 0, 0, 20);
    const forces = sinceLastCommand();
    // The servo counts real time, and 71 ticks span at least 70 ms however late the first one is.
    expect(forces.slice(71, 150)).toEqual(Array(79).fill(NONE));

    await runUntil(holds([0, 1, 0]));
    expect(engine.fault).toBeUndefined();
  });

  it('ends the force and lets go when the engine is killed', async () => {
    const program = `
      const { openPhantom } = await import('${new URL('../../dist/devices/phantom/phantom.js', import.meta.url)}');
      const device = await openPhantom(3);
      device.channels[0].command.set([1, 3, 0.5]);
      setInterval(() => device.write(), 1);`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', program]);
    let printed = '';
    child.stdout.on('data', (text) => (printed += text));
    try {
      await until(() => holds([0.5, 0, 0])() || child.exitCode !== null);
    } finally {
      child.kill('SIGKILL');
    }
    expect(child.exitCode).toBeNull();
    await until(released);
    expectOrderlyEnd();
    expect(printed).toBe('');
  });

  it('ends the force in the frame of an error, and names the oldest one', async () => {
    await open();
    await runUntil(holds([1, 0, 0]));
    mock.set({ error: 0x300 });
    await runUntil(released);
    await until(() => (engine.tick(), engine.fault));
    expect(engine.fault).toMatch(
      /^Mock Touch failed: the device reports a fault.*0x300.*mock words/,
    );
    const after = mock.lines.slice(mock.lines.indexOf('error 300'));
    expect(after.filter((line) => /^force.*[1-9]/.test(line))).toEqual([]);
    expect(mock.calls.slice(-3)).toEqual(SHUTDOWN);
  });

  it('disarms for warm motors, and gives force again when it is armed', async () => {
    const device = await open();
    await runUntil(holds([1, 0, 0]));
    mock.set({ error: 0x200 });
    await runUntil(() => engine.fault);
    expect(engine.fault).toMatch(/^Mock Touch failed: the motors are too warm.*0x200/);
    mock.set({ error: 0 });
    const cooledAt = mock.forces.length;
    await runUntil(() => mock.forces.length > cooledAt + 20);
    expect([mock.forces.at(-1), device.stillConnected]).toEqual([NONE, true]);
    engine.rig.safety.arm();
    await runUntil(holds([1, 0, 0]));
    expect(mock.calls.slice(-2)).toEqual(['error 200', 'enable 4000']);
  });

  it('stays in the plane for a point in two dimensions, and lets go on a signal', async () => {
    mock.set({ position: [0, 10, 30], stiffness: 400 });
    const { channels } = await open(2);
    expect(channels[0].spec).toMatchObject({ dimensions: 2, maxStiffness: 1000 });
    await runUntil(holds([1, 0, 0]));
    process.kill(mock.processId, 'SIGTERM');
    await runUntil(released);
    expectOrderlyEnd();
  });

  it('disarms, and ends the force, when the scheduler stops calling', async () => {
    await open();
    await runUntil(() => mock.forces.at(-1)?.[0] > 0);
    mock.set({ frozen: 1 });
    await runUntil(released);
    await until(() => (engine.tick(), engine.fault));
    expect(engine.fault).toMatch(/stopped sending its position|stopped calling/);
    expect(mock.calls.slice(-3)).toEqual(SHUTDOWN);
    expect(mock.calls.at(-4)).toBe('outside the callback');
  });

  it('disarms when the process of its servo dies', async () => {
    await open();
    process.kill(mock.processId, 'SIGKILL');
    const [device] = engine.rig.devices;
    await vi.waitFor(() => expect(() => device.read()).toThrow('SIGKILL'), { timeout: 60_000 });
    engine.tick();
    expect(engine.rig.safety.armed).toBe(false);
  });

  it('calibrates once, and keeps the force on when the device asks again', async () => {
    mock.set({ calibration: 0x5001, style: 2 });
    await open();
    await runUntil(holds([1, 0, 0]));
    mock.set({ position: [10, 10, 0] });
    await runUntil(holds([0.8, 0, 0]));
    expect(mock.calls.filter((call) => call.startsWith('calibrate'))).toEqual(['calibrate 2']);
  });
});

describe('opening a Phantom', () => {
  const refusal = (message) =>
    expect(open()).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });

  it.each([
    [{ error: 0x302 }, /does not answer. Check its cable/],
    [{ calibration: 0x5001, style: 1 }, /not calibrated. Calibrate it in/],
    [{ maxForce: NaN }, /force limit as NaN/],
  ])('is refused with %o', async (world, message) => {
    vi.stubEnv('TACTUM_PHANTOM_NAME', 'Left');
    mock.set(world);
    await refusal(message);
    expect(mock.calls[0]).toBe('init Left');
    expect(released()).toBe(!world.error);
    expect(mock.forces.flat().filter((force) => force !== 0)).toEqual([]);
  });

  it('says what to install when the library is missing, broken or another one', async () => {
    const path = join(folder, 'other.so');
    vi.stubEnv('TACTUM_HD_LIBRARY', path);
    await refusal(/not found \(tried .*other.so\). Install OpenHaptics/);
    writeFileSync(path, 'text');
    await refusal(/other.so did not load \(.+\). Install OpenHaptics/);
    compileMock(folder, 'other.so', '-DhdInitDevice=somethingElse');
    await refusal(/not the OpenHaptics HD library: it has no hdInitDevice/);
  });
});

it(
  'asks at the command line for the stylus to be put in its inkwell, until Ctrl+C',
  { retry: 0 },
  async () => {
    mock.set({ calibration: 0x5002 });
    const child = spawn(process.execPath, [MAIN, ...'run spheres --device phantom'.split(' ')]);
    const exited = once(child, 'exit');
    let told = '';
    child.stderr.on('data', (text) => (told += text));
    try {
      await until(() => told.includes('Put the stylus in its inkwell') || child.exitCode !== null);
    } finally {
      child.kill('SIGINT');
    }
    expect((await exited)[0]).toBe(130);
    expect(mock.calls).toEqual(['init default', 'start', 'enable 4001', ...SHUTDOWN]);
  },
);

it('plays spheres from the command line, and lets go on Ctrl+C', { retry: 0 }, async () => {
  mock.set({ position: [0, -100, 0] });
  const args = 'run spheres --device phantom --set count=5 --seconds 600'.split(' ');
  const child = spawn(process.execPath, [MAIN, ...args]);
  const exited = once(child, 'exit');
  try {
    // The stylus is below the floor, which pushes it up.
    await until(() => mock.forces.some(([, up]) => up > 0.3) || child.exitCode !== null);
  } finally {
    child.kill('SIGINT');
  }
  expect((await exited)[0]).toBe(130);
  expect([mock.forces.at(-1), released()]).toEqual([NONE, true]);
});
