import { afterEach, describe, expect, it, vi } from 'vitest';
import { Bench } from '../../analysis/conformance/bench.ts';
import { peak, pushing, pushingHard } from '../../analysis/conformance/check.ts';
import { DeclaredMock } from '../../analysis/conformance/declared-mock.ts';
import { CHECKS } from '../../analysis/conformance/index.ts';
import { READING } from '../../core/device.ts';
import { FEEL } from '../../core/feel.ts';
import { openHosted } from './hosted-device.ts';

const LIMITS = { maxForce: 2, maxStiffness: 80, maxDamping: 3, delay: 0.002 };
const HANDLE = { name: 'handle', travel: 0.1, ...LIMITS };

let bench: Bench;
afterEach(async () => {
  vi.useRealTimers();
  await bench?.close();
});

/** A driver for a board that holds its last force. Its `faults` can be set at any time. */
function rig(options = HANDLE) {
  const faults: { read?(parts): unknown; write?(parts): unknown } = {};
  const driver = {
    name: 'Arm',
    async open(host) {
      const socket = await host.openSocket();
      const handle = host.motion(options);
      const parts = { socket, handle, host, load: host.sensor('load', 'N') };
      return {
        read() {
          if (faults.read) return faults.read(parts);
          for (let text; (text = socket.read());) handle.report(Number(text));
        },
        write() {
          faults.write?.(parts);
          socket.write(String(handle.force.x));
        },
      };
    },
  };
  const start = (world) => ({
    receiveText: (text) => (world.force = Number(text)),
    step: () => world.send(String(world.position)),
  });
  const handle = { mass: 0.05, damping: 0.5, friction: 0.05, travel: options.travel };
  bench = new Bench((build) => new DeclaredMock({ driver, handle, start }, build));
  return faults;
}

const fail = () => {
  throw new Error('oops');
};

describe('a driver that goes wrong while it pushes', () => {
  it.each([
    ['throws in read', { read: fail }, 'oops'],
    ['throws in write', { write: ({ handle }) => handle.force.x > 0 && fail() }, 'oops'],
    ['gives NaN', { read: ({ handle }) => handle.report(NaN) }, 'x was reported as NaN'],
    ['gives text', { read: ({ handle }) => handle.report('0') }, 'must be a finite number'],
    ['gives millimetres', { read: ({ handle }) => handle.report(12) }, 'Report metres'],
    ['gives a sensor NaN', { read: ({ load }) => load.report(NaN) }, 'load was reported as NaN'],
    ['is async', { read: async () => fail() }, 'must not be async'],
    ['declares late', { read: ({ host }) => host.button('b') }, 'before open returns'],
    [
      'waits in a loop',
      {
        read({ socket }) {
          while (socket.read() !== 'never');
        },
      },
      'waits for data in a loop',
    ],
  ])('and %s is at zero force within 2 ms, and is closed', async (_, fault, message) => {
    const faults = rig();
    const { engine, mock, run } = await pushingHard(bench);
    Object.assign(faults, fault);
    expect(peak((await run(50)).slice(1))).toBe(0);
    expect(engine.fault).toContain(message);
    expect(mock.isFree()).toBe(true);
  });

  it('and goes quiet is cut at once, disarmed after 100 ms, and given up after 1 s', async () => {
    const faults = rig();
    const { engine, connection, run } = await pushingHard(bench);
    faults.read = () => undefined;
    expect(peak((await run(110)).slice(25))).toBe(0);
    expect(engine.fault).toBe('The handle stopped sending its position.');
    await run(1000);
    expect(connection.problem.text).toBe('its handle has sent no position for 1 s');
  });
});

it('a driver cannot raise its limit once it has stated it', async () => {
  const options = { ...HANDLE };
  const faults = rig(options);
  const { hooks, run } = await bench.play(pushing(1e6));
  faults.write = () => void (options.maxForce = Infinity);
  hooks.speed = 0.03;
  expect(peak(await run(500))).toBeCloseTo(2, 9);
});

it('the suite holds an endless knob to the same rules', async () => {
  rig({ ...HANDLE, travel: Infinity, radius: 0.02 });
  for (const check of CHECKS.filter(({ name }) => /reversed motor under|walls|armed/.test(name))) {
    await check.run(bench).catch((thrown) => expect.fail(`${check.name}: ${thrown.message}`));
    await bench.close();
  }
});

/** A port that takes nothing while `isBackedUp`, and a clock that only sleeping moves. */
function surroundings() {
  const port = { isOpen: false, isBackedUp: false, heard: [], nowMs: 0 };
  const link = {
    read: () => 0,
    write: (bytes) => !port.isBackedUp && port.heard.push(bytes[0]) > 0,
    close: async () => void (port.isOpen = false),
  };
  const clock = { nowMs: () => port.nowMs, sleep: async (ms) => void (port.nowMs += ms) };
  const openSerial = async () => ((port.isOpen = true), link);
  return { port, around: { address: 'COM9', clock, openSerial, openSocket: fail } };
}

const idle = { read() {}, write() {} };
const withMotion = (changes) => (host) => (host.motion({ ...HANDLE, ...changes }), idle);

it.each([
  [
    withMotion({ maxForce: Infinity }),
    "the handle's maxForce is Infinity, but must be a number from 0 to 50 N",
  ],
  [withMotion({ maxForce: NaN }), 'maxForce is NaN'],
  [withMotion({ maxStiffness: undefined }), 'maxStiffness is missing'],
  [withMotion({ maxforce: 1 }), 'did you mean "maxForce"'],
  [withMotion({ travel: 100 }), 'travel is 100, but must be a number from 0.001 to 10 m'],
  [withMotion({ travel: Infinity }), 'radius is missing'],
  [withMotion({ dimensions: 4 }), 'dimensions is 4'],
  [withMotion({ dimensions: 2, radius: 0.1 }), 'must have 1 dimension'],
  [withMotion({}), 'reported no position for its handle within 3 s'],
  [(host) => (host.button('a'), host.button('A')), 'two channels are called "A"'],
  [(host) => void host.button('a'), 'must return an object with the functions read and write'],
  [() => idle, 'has no channel'],
  [fail, 'oops'],
])('a driver that opens wrongly is refused, and its port is freed: %#', async (open, message) => {
  const { port, around } = surroundings();
  const driver = { name: 'Arm', open: async (host) => (await host.openSerial(9600), open(host)) };
  await expect(openHosted(driver, around)).rejects.toThrow(message);
  expect(port.isOpen).toBe(false);
});

it('a driver that hangs in opening is given up, and is closed if it ever opens', async () => {
  vi.useFakeTimers();
  const { port, around } = surroundings();
  const [close, write] = [vi.fn(), vi.fn()];
  const open = async (host) => {
    await host.openSerial(9600);
    await new Promise((resolve) => setTimeout(resolve, 60_000));
    return { ...idle, write, close };
  };
  const refused = openHosted({ name: 'Arm', open }, around).catch(({ message }) => message);
  await vi.advanceTimersByTimeAsync(10_000);
  expect([await refused, port.isOpen]).toEqual([
    'Arm on COM9 did not finish opening within 10 s',
    false,
  ]);
  await vi.advanceTimersByTimeAsync(60_000);
  expect([close.mock.calls.length, write.mock.calls.length]).toEqual([1, 0]);
});

it('buttons and rumbles work, and a backed-up port gets the last zero once it has room', async () => {
  const { port, around } = surroundings();
  const open = async (host) => {
    const serial = await host.openSerial(9600);
    const [buzzer, trigger] = [host.rumble('buzzer'), host.button('trigger')];
    return {
      read: () => trigger.report(true),
      write: () => serial.write(Uint8Array.of(100 * buzzer.level)),
    };
  };
  const device = await openHosted({ name: 'Pad', open }, around);
  device.channels[0].command[FEEL.rumble] = 0.5;
  device.write();
  expect([port.heard.at(-1), device.channels[1].reading[READING.position]]).toEqual([50, 1]);
  port.isBackedUp = true;
  around.clock.sleep = async () => void (port.isBackedUp = ++port.nowMs < 100);
  await device.close();
  expect([port.heard.at(-1), port.isOpen]).toEqual([0, false]);
});
