/** A simulated Optiboot on an ATmega328P. No Node imports; `serveOnPty` puts it on a pty. */
import type { LinkClock } from '../../src/devices/transport/link.ts';
import { SimulatedPort } from './links.ts';

const BLINK_MS = 375;
const WATCHDOG_MS = 1000;
/** What the UART holds while nobody reads it. */
const RECEIVER_BYTES = 3;

/** Bytes between a command and its end mark. A page write also has its data. */
const ARGUMENTS = { 0x41: 1, 0x42: 20, 0x45: 5, 0x55: 2, 0x56: 4, 0x64: 3, 0x74: 3 };

export interface OptibootOptions {
  readonly clock?: LinkClock;
  readonly baud?: number;
  readonly signature?: readonly number[];
  /** What the flash holds at first. */
  readonly sketch?: Uint8Array;
  /** It always listens and never starts the sketch. A pty needs this, since it has no DTR. */
  readonly patient?: boolean;
}

export class SimulatedOptiboot extends SimulatedPort {
  readonly flash = new Uint8Array(32768).fill(0xff);
  pagesWritten = 0;
  /** An address whose lowest bit reads back inverted. */
  wornAddress = -1;
  /** What the sketch sends, over and over, while it runs. */
  chatter: number[] = [];
  state: 'blinking' | 'listening' | 'sketch' = 'sketch';

  private command: number[] = [];
  private unread: number[] = [];
  private address = 0;
  private dueMs = 0;
  private chatteredMs = 0;

  constructor(private readonly options: OptibootOptions = {}) {
    super(options.clock);
    this.name = 'simulated bootloader';
    this.flash.set(options.sketch ?? []);
  }

  protected reset() {
    this.state = this.options.patient ? 'listening' : 'blinking';
    this.dueMs = this.clock.nowMs() + BLINK_MS;
    this.command = [];
    this.unread = [];
  }

  protected catchUp() {
    const nowMs = this.clock.nowMs();
    if (this.state === 'blinking' && nowMs >= this.dueMs) {
      this.state = 'listening';
      this.dueMs += WATCHDOG_MS;
      for (const byte of this.unread) this.take(byte);
    }
    if (this.state === 'listening' && nowMs >= this.dueMs && !this.options.patient) this.quit();
    if (this.state === 'sketch' && nowMs > this.chatteredMs) this.say(this.chatter);
    this.chatteredMs = nowMs;
  }

  protected hear(sent: number) {
    // At the wrong rate, every byte arrives as some other byte.
    const byte = this.hostBaud === (this.options.baud ?? 115200) ? sent : sent | 0x80;
    if (this.state === 'listening') this.take(byte);
    else if (this.state === 'blinking' && this.unread.length < RECEIVER_BYTES) {
      this.unread.push(byte);
    }
  }

  private take(byte: number) {
    if (this.state !== 'listening') return;
    this.dueMs = this.clock.nowMs() + WATCHDOG_MS;
    this.command.push(byte);
    const [code, ...rest] = this.command;
    // Optiboot reads only the low byte of a length.
    const length = (ARGUMENTS[code] ?? 0) + (code === 0x64 ? (rest[1] ?? 0) : 0);
    if (rest.length <= length) return;
    this.command = [];
    if (byte === 0x20) this.say([0x14, ...this.run(code, rest.slice(0, -1)), 0x10]);
    if (byte !== 0x20 || code === 0x51) this.quit();
  }

  private run(code: number, given: number[]): Iterable<number> {
    const { flash, address } = this;
    switch (code) {
      case 0x41:
        // Version 4.4, and 3 for any other parameter.
        return [given[0] === 0x81 || given[0] === 0x82 ? 4 : 3];
      case 0x55:
        this.address = (2 * (given[0] + 256 * given[1])) % flash.length;
        return [];
      case 0x56:
        return [0];
      case 0x64:
        // Nothing protects the bootloader's own pages.
        flash.set(given.slice(3, 3 + 128), address - (address % 128));
        if (this.wornAddress >> 7 === address >> 7) flash[this.wornAddress] ^= 1;
        this.pagesWritten++;
        return [];
      case 0x74:
        this.address += given[1];
        return flash.subarray(address, this.address);
      case 0x75:
        return this.options.signature ?? [0x1e, 0x95, 0x0f];
      default:
        return [];
    }
  }

  private quit() {
    if (!this.options.patient) this.state = 'sketch';
  }
}

/** Writes an image as Intel HEX. */
export function toIntelHex(image: Uint8Array, recordBytes = 16) {
  const lines = [];
  for (let at = 0; at < image.length; at += recordBytes) {
    lines.push(hexRecord(0, at, image.subarray(at, at + recordBytes)));
  }
  return [...lines, hexRecord(1, 0, []), ''].join('\n');
}

export function hexRecord(type: number, offset: number, data: ArrayLike<number>) {
  const bytes = [data.length, offset >> 8, offset & 0xff, type, ...Array.from(data)];
  bytes.push(-bytes.reduce((sum, byte) => sum + byte) & 0xff);
  return `:${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`.toUpperCase();
}

/** An image in which no two pages are alike. */
export function sampleImage(length: number, seed = 1) {
  return Uint8Array.from({ length }, (_, index) => seed + 7 * index + 13 * (index >> 7));
}
