/** Each driver with a mock of its device, and a scene to play on it. */
import { ARM, type Mock } from '../src/analysis/conformance/bench.ts';
import type { Scene } from '../src/core/scene.ts';
import type { Board } from '../src/devices/hapkit/driver/board.ts';
import { BAUD } from '../src/devices/hapkit/driver/protocol.ts';
import type { VirtualPort } from '../src/devices/hapkit/emulator/virtual-port.ts';
import { haply } from '../src/devices/haply/index.ts';
import type { SimulatedHaplyBoard } from '../src/devices/haply/simulated-board.ts';
import { hostedDriver } from '../src/devices/hosted/index.ts';
import { USUAL_LENGTHS } from '../src/devices/linkage/settings.ts';
import { hostedSource, serialOpener, type Source } from '../src/devices/manager/source.ts';
import { runTask } from '../src/devices/manager/tasks.ts';
import type { Mechanics } from '../src/devices/plant/mechanics.ts';
import type { Guide } from '../src/devices/setup/guide.ts';
import type { SketchBoard } from '../src/devices/sketch/sketch-board.ts';
import { textLine } from '../src/devices/text-line/index.ts';
import type { LinkClock, SerialPortRef } from '../src/devices/transport/link.ts';
import { nodePort } from '../src/devices/transport/node-port.ts';
import { defineScene, point } from '../src/index.ts';
import { CountedPort } from './counted-port.ts';
import { FloatBoard, floatDriver } from './float-device.ts';

export interface Played extends Pick<Mock, 'source' | 'setUp' | 'moveHand'> {
  /** What the mock does for the host is put off from the first of these until the second. */
  readonly held?: { hold(): void; release(): void };
  /** A millisecond passes. */
  advance(): unknown;
  close?(): Promise<void>;
}

export interface DriverCase {
  readonly label: string;
  /** A built-in one, by its name, or any other. */
  readonly scene: string | Scene;
  /** The target is for serial drivers. The others are only shown. */
  readonly isSerial: boolean;
  open(): Promise<Played[]>;
}

/** The tests' mocks have no types, so they are named in a way that the checker leaves alone. */
const standIn = async <Exports>(name: string): Promise<Exports> =>
  (await import(`../test/support/${name}.ts`)) as Exports;

type Boards = { twinPort: (options: object) => VirtualPort };
type ClockedPort = SerialPortRef & { clock: LinkClock };

function serial(port: SerialPortRef, more: Partial<Source> = {}): Pick<Played, 'source' | 'held'> {
  const held = new CountedPort(port);
  return { held, source: { id: port, name: port.name, port: held, ...more } };
}

function kitOf(port: VirtualPort): Pick<Played, 'moveHand' | 'advance' | 'setUp'> {
  return {
    setUp: ({ device }) => port.setTrueZero(device as Board),
    moveHand: (speed) => (port.kit.goal.handle += speed / 1000),
    advance: () => port.advance(1),
  };
}

function handOn(axis: Mechanics): Mock['moveHand'] {
  return (speed) => {
    axis.aimVelocity = speed;
    axis.aim += speed / 1000;
  };
}

async function hapkit(id = 1, more: Partial<Source> = {}): Promise<Played> {
  const { twinPort } = await standIn<Boards>('boards');
  const port = twinPort({ name: `port ${id}`, settings: { id: `0000000${id}` } });
  return { ...serial(port, more), ...kitOf(port) };
}

/** Node's own link and the real clock, so it takes real time. */
async function hapkitOnPty(): Promise<Played> {
  const { twinPort } = await standIn<Boards>('boards');
  const { serveOnPty } = await standIn<{
    serveOnPty: (
      port: VirtualPort,
      baud: number,
    ) => Promise<{ path: string; close(): Promise<void> }>;
  }>('pty');
  const port = twinPort({ bootSilenceMs: 0 });
  const served = await serveOnPty(port, BAUD);
  return {
    ...kitOf(port),
    source: { id: port, name: 'a pty', port: nodePort(served.path) },
    advance: () => new Promise((resolve) => setTimeout(resolve, 1)),
    close: () => served.close(),
  };
}

async function libraryBoard(): Promise<Played> {
  const { sketchPort, idleGuide } = await standIn<{
    sketchPort: () => VirtualPort;
    idleGuide: () => Guide;
  }>('library/sketch-port');
  const port = sketchPort();
  return {
    ...serial(port),
    ...kitOf(port),
    setUp(connection) {
      (connection.device as SketchBoard).isChecked = true;
      return runTask('zero', connection, idleGuide());
    },
  };
}

async function haplyBoard(): Promise<Played> {
  const { HaplyPort } = await standIn<{
    HaplyPort: new () => ClockedPort & { board: SimulatedHaplyBoard; guide: Guide };
  }>('haply');
  const port = new HaplyPort();
  return {
    ...serial(port, { opener: await serialOpener(haply, { text: 'haply-v3' }) }),
    setUp: (connection) => runTask('zero', connection, port.guide),
    moveHand: (speed) => (port.board.axes[0].aimVelocity = speed),
    advance: () => port.clock.sleep(1),
  };
}

async function textLineBoard(): Promise<Played> {
  const { VirtualClock } = await standIn<{ VirtualClock: new () => LinkClock }>('links');
  const { SteeringSketch } = await standIn<{
    SteeringSketch: new (clock: LinkClock) => ClockedPort & { handle: Mechanics };
  }>('sketches');
  const port = new SteeringSketch(new VirtualClock());
  return {
    ...serial(port, { opener: await serialOpener(textLine, { text: 'racing-steering' }) }),
    moveHand: handOn(port.handle),
    advance: () => port.clock.sleep(1),
  };
}

function hostedBoard(): Played {
  const board = new FloatBoard();
  const held = new CountedPort(board);
  const driver = hostedDriver(
    floatDriver,
    { id: 'floats', manual: '', testedAgainst: '' },
    {
      clock: board.clock,
      openSerial: (_, baud) => held.open(baud),
      openSocket: () => Promise.reject(new Error('it has no socket')),
    },
  );
  return {
    held,
    source: hostedSource(driver, board.name),
    moveHand: handOn(board.handle),
    advance: () => board.clock.sleep(1),
  };
}

/** Puts off the last call of a mock's method. A held call gives a promise that is already kept. */
function putOff(mock: object, method: string): NonNullable<Played['held']> {
  const call = (Reflect.get(mock, method) as (...given: unknown[]) => unknown).bind(mock);
  const kept = Promise.resolve();
  const last = { isHeld: false, isDue: false, first: {} as unknown, second: {} as unknown };
  Reflect.set(mock, method, (first: unknown, second: unknown) => {
    if (!last.isHeld) return call(first, second);
    last.isDue = true;
    last.first = first;
    last.second = second;
    return kept;
  });
  return {
    hold: () => (last.isHeld = true),
    release() {
      if (last.isDue) call(last.first, last.second);
      last.isHeld = last.isDue = false;
    },
  };
}

function played(mock: Mock, held: Played['held']): Played {
  return {
    held,
    source: mock.source,
    setUp: mock.setUp?.bind(mock),
    moveHand: (speed) => mock.moveHand(speed),
    advance: () => mock.advance(false),
  };
}

async function wheel(): Promise<Played> {
  const { TurningWheel } = await standIn<{
    TurningWheel: new (hand: typeof ARM) => Mock & { device: object };
  }>('turning-wheel');
  const mock = new TurningWheel(ARM);
  return played(mock, putOff(mock.device, 'sendReport'));
}

async function inverse3(): Promise<Played> {
  const { mockInverse3 } = await standIn<{
    mockInverse3: (build: object) => Mock & { service: object };
  }>('inverse3');
  const mock = mockInverse3({ hand: ARM, reversed: false });
  return played(mock, putOff(mock.service, 'receive'));
}

async function phantom(): Promise<Played> {
  const { VirtualPhantom } = await standIn<{
    VirtualPhantom: new (build: object) => Mock & { hd: { axes: Mechanics[] } };
  }>('virtual-phantom');
  const mock = new VirtualPhantom({ hand: ARM });
  let held: Played['held'];
  return {
    ...played(mock, { hold: () => held?.hold(), release: () => held?.release() }),
    setUp: ({ device }) => {
      held = putOff(Reflect.get(device ?? {}, 'link') as object, 'send');
      return Promise.resolve();
    },
    moveHand: (speed) => (mock.hd.axes[0].aimVelocity = speed),
  };
}

const caseOf = (
  label: string,
  scene: DriverCase['scene'],
  isSerial: boolean,
  ...boards: (() => Played | Promise<Played>)[]
): DriverCase => ({
  label,
  scene,
  isSerial,
  open: () => Promise.all(boards.map(async (each) => each())),
});

const SPRING = { stiffness: 50, at: { x: 0, y: 0, z: 0 } };
const SPRING_IN_SPACE = defineScene({
  controls: { tip: point({ dimensions: 3, travel: 0.1 }) },
  start: () => ({ step: ({ tip }) => tip.spring(SPRING) }),
}) as unknown as Scene;

const joint = (id: number) => () => hapkit(id, { linkage: USUAL_LENGTHS });

export const DRIVER_CASES: Record<string, DriverCase> = {
  hapkit: caseOf("the Hapkit's driver", 'hardSurface', true, hapkit),
  'hapkit-pty': caseOf("the Hapkit's driver and Node's port", 'hardSurface', true, hapkitOnPty),
  library: caseOf("the Arduino library's driver", 'texture', true, libraryBoard),
  haply: caseOf("the Haply's driver", 'ball', true, haplyBoard),
  'text-line': caseOf('the text-line driver', 'spring', true, textLineBoard),
  'five-bar': caseOf('a five-bar of two Hapkits', 'ball', true, joint(1), joint(2)),
  hosted: caseOf("the host of a user's serial driver", 'spring', true, hostedBoard),
  wheel: caseOf("a Logitech wheel's driver", 'spring', false, wheel),
  phantom: caseOf("the Phantom's driver, without its pipe", SPRING_IN_SPACE, false, phantom),
  inverse3: caseOf("the Inverse3's driver", SPRING_IN_SPACE, false, inverse3),
};
