/** A board whose sketch runs on the compiled Arduino library, in virtual time. It needs no Node. */
import { VirtualPort } from '../../../src/devices/hapkit/emulator/virtual-port.ts';
import { openAnyBoard } from '../../../src/devices/hapkit/open.ts';
import { setZero } from '../../../src/devices/sketch/tasks.ts';
import { loadLibrary } from './instance.ts';

/** In place of a joint's number: it has no such function. */
export const NONE = 4;

/** `loop` runs this often in a millisecond, and the wire carries this many bytes meanwhile. */
const LOOPS_PER_MS = 4;
const BYTES_PER_LOOP = 12.5;

/** An Uno's. */
const SERIAL_BUFFER_BYTES = 63;

export const PADDLE = { travel: 0.132, counts: 50_000, force: 3.2, mass: 0.05, damping: 0.25 };

/** A sketch for the simulated kit's handle. Returns its parts. */
export function paddle(library, changes = {}) {
  const { travel, counts, force, mass, damping } = { ...PADDLE, ...changes };
  const handle = library.Axis('handle', 0, 0);
  library.linear(handle, travel, counts);
  library.motor(handle, force);
  library.mechanics(handle, mass, damping);
  return [handle];
}

/** Gives a kit's motor this share of its full force. Its bridge follows the square law. */
export function driveKit(kit, share) {
  kit.drive = 255 * Math.sign(share) * Math.sqrt(Math.abs(share));
}

const BOARD_DEFAULTS = {
  sketch: paddle,
  boardName: 'Paddle',
  rate: 1000,
  /** What `setup` prints before `begin`, and how long it goes on after. */
  printsAtBoot: '',
  setupMs: 0,
  loopMs: 0,
  /** Native USB loses no byte, so it is as if this had no end. */
  incomingBytes: SERIAL_BUFFER_BYTES,
  /** The clock starts just short of wrapping. */
  startMicros: 2 ** 32 - 700_000,
};

class SketchChip {
  /** How long each `loop` takes, if that is longer than usual, ms. */
  loopMs;
  /** While the port takes nothing, as when nobody reads a native USB port. */
  isBackedUp = false;
  /** What waits in the serial port's buffer, for the wire. */
  outgoing = [];

  private incoming = [];
  private incomingBytes;
  private loops = 0;
  private nextLoopAtMs;
  private bootedAtMs;
  private update;

  constructor(
    private wiring,
    pins,
    { sketch, boardName, rate, printsAtBoot, setupMs, loopMs, incomingBytes, startMicros },
  ) {
    const { kit, usb } = wiring;
    Object.assign(this, { loopMs, incomingBytes });
    this.bootedAtMs = kit.timeMs;
    this.nextLoopAtMs = kit.timeMs + setupMs;
    const exports = loadLibrary({
      counts: (joint) => pins.counts(joint) | 0,
      apply: (joint, effort) => pins.apply(joint, effort),
      isPressed: () => pins.isPressed,
      sensor: () => pins.sensor,
      vibrate: (level) => (kit.vibration.m2 = level),
      micros: () => Math.round(startMicros + 1000 * (kit.timeMs - this.bootedAtMs)) | 0,
      read: () => this.incoming.shift() ?? -1,
      room: () => this.room,
      write: (_, at, count) => {
        if (count > this.room) throw new Error('the write would block');
        this.outgoing.push(...memory.subarray(at, at + count));
      },
    });
    const memory = new Uint8Array(exports.memory.buffer);
    const pointerTo = (text) => {
      const bytes = new TextEncoder().encode(`${text}\0`);
      const at = exports.allocate(bytes.length);
      memory.set(bytes, at);
      return at;
    };
    const call = (name, ...given) =>
      exports[name](...given.map((each) => (typeof each === 'string' ? pointerTo(each) : each)));
    const library = new Proxy({}, { get: (_, name) => call.bind(undefined, name) });
    for (const byte of new TextEncoder().encode(printsAtBoot)) usb.fromBoard(byte);
    const board = library.Board(boardName, rate);
    for (const part of sketch(library)) library.add(board, part);
    library.begin(board);
    this.update = () => exports.update(board);
  }

  private get room() {
    return this.isBackedUp ? 0 : SERIAL_BUFFER_BYTES - this.outgoing.length;
  }

  runUntil(timeMs) {
    const { kit, usb } = this.wiring;
    while (this.loops + 1 <= (timeMs - this.bootedAtMs) * LOOPS_PER_MS + 1e-6) {
      kit.advanceTo(this.bootedAtMs + ++this.loops / LOOPS_PER_MS);
      for (let bytes = Math.floor(BYTES_PER_LOOP + (this.loops % 2) / 2); bytes > 0; bytes--) {
        if (this.outgoing.length > 0) usb.fromBoard(this.outgoing.shift());
        if (!usb.hasByteForBoard) continue;
        const byte = usb.nextForBoard();
        if (this.incoming.length < this.incomingBytes) this.incoming.push(byte);
      }
      if (kit.timeMs < this.nextLoopAtMs) continue;
      this.nextLoopAtMs = kit.timeMs + this.loopMs;
      this.update();
    }
    return true;
  }
}

/**
 * Its first joint is the kit's handle, unless a test replaces `pins.counts` and `pins.apply`.
 * `pins.efforts` holds what each motor was last given.
 */
export function sketchPort(options = {}) {
  const pins = {
    efforts: [0, 0, 0, 0],
    isPressed: false,
    sensor: 0,
    motorPolarity: 1,
    counts: (joint) => (joint === 0 ? Math.round(port.kit.handle.position * PADDLE.counts) : 0),
    apply(joint, effort) {
      pins.efforts[joint] = effort;
      if (joint === 0) driveKit(port.kit, (pins.motorPolarity * effort) / PADDLE.force);
    },
  };
  const board = { ...BOARD_DEFAULTS, ...options };
  const port = new VirtualPort((wiring) => new SketchChip(wiring, pins, board), {
    bootSilenceMs: 0,
    ...options,
  });
  return Object.assign(port, { pins });
}

/** A person who does nothing but say "go on". */
export function idleGuide(signal = new AbortController().signal) {
  return { ask: async () => '', say() {}, signal };
}

/** Connects as any port is connected, and sets the zero. `checked: false` spares it the nudges. */
export async function readySketch(port, { checked = true } = {}) {
  const board = await openAnyBoard(port);
  board.isChecked = !checked;
  await setZero(board, idleGuide());
  return board;
}
