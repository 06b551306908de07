/** Models of what the racing and Stack'em rigs' own sketches do, on simulated handles. */
import { Random } from '../../src/core/random.ts';
import { HAPKIT } from '../../src/devices/hapkit/simulation/hapkit-model.ts';
import { HANDS, Mechanics } from '../../src/devices/plant/mechanics.ts';
import { SimulatedPort, type VirtualClock } from './links.ts';

const BOOT_MS = 1400;
const USB_TIMER_MS = 16;

/** A board behind a USB timer whose bursts end at any byte. It steps with its clock. */
export abstract class Sketch extends SimulatedPort {
  readonly handle;
  /** While true, what it prints never arrives. */
  mute = false;
  /** The share of its lines that are followed by a line of junk. */
  junkShare = 0;
  /** Bytes that the bootloader took. */
  swallowed = 0;
  /** Received, and not yet parsed. */
  protected input = '';

  private printed = '';
  private bootedAtMs = Infinity;
  private readonly random = new Random(1, 1);

  constructor(clock: VirtualClock, hand = HANDS.firm) {
    super(clock);
    this.handle = new Mechanics(HAPKIT.handle, hand, 0.001);
    clock.listeners.push((nowMs) => {
      if (nowMs >= this.bootedAtMs) this.step(nowMs);
      this.handle.advance();
      if (this.mute || nowMs % USB_TIMER_MS > 0) return;
      const cut = Math.max(0, this.printed.length - Math.floor(this.random.between(0, 7)));
      this.say(Array.from(this.printed.slice(0, cut), (letter) => letter.charCodeAt(0)));
      this.printed = this.printed.slice(cut);
    });
  }

  /** All that the host has sent. */
  get text() {
    return this.heard.map((byte) => String.fromCharCode(byte)).join('');
  }

  protected abstract step(nowMs: number): void;

  protected println(text: string) {
    this.printed += `${text}\r\n`;
    if (this.random.between(0, 1) >= this.junkShare) return;
    const junk = [
      'ovf',
      'nan',
      '\xff\0\x80',
      '12',
      '0.5',
      '.25',
      '99.00',
      '0.100.20',
      '7'.repeat(300),
    ];
    this.printed += `${junk[Math.floor(this.random.between(0, junk.length))]}\r\n`;
  }

  protected reset() {
    this.bootedAtMs = this.clock.nowMs() + BOOT_MS;
    // What the sketch sent just before the reset.
    this.say([48, 46, 48, 48, 10, 48, 46, 48, 48, 10]);
  }

  protected hear(byte: number) {
    super.hear(byte);
    if (this.clock.nowMs() < this.bootedAtMs) this.swallowed++;
    else this.input += String.fromCharCode(byte);
  }

  private waitingSinceMs: number | undefined;

  /**
   * Arduino's `parseFloat`, called again each step while it blocks, when it returns undefined. It
   * leaves the byte that ended the number, and gives 0 if its time runs out before one starts.
   */
  protected parseFloat(nowMs: number, timeoutMs: number) {
    this.waitingSinceMs ??= nowMs;
    const timedOut = nowMs - this.waitingSinceMs > timeoutMs;
    const [taken, digits] = /^[^\d.-]*(-?[\d.]*)/.exec(this.input);
    if (taken === this.input && !timedOut) return undefined;
    this.input = this.input.slice(taken.length);
    this.waitingSinceMs = undefined;
    return Number(digits) || 0;
  }

  protected get blocked() {
    return this.waitingSinceMs !== undefined;
  }
}

/** Prints 19 × metres. Takes 10 off a value of 8 or more, and triples its force on every pass. */
export class SteeringSketch extends Sketch {
  private force = 0;
  private nextPassMs = 0;

  protected step(nowMs: number) {
    if (nowMs < this.nextPassMs) return;
    if (!this.blocked) this.println((19 * this.handle.position).toFixed(2));
    if (this.input !== '') {
      const value = this.parseFloat(nowMs, 15.6);
      if (value === undefined) return;
      this.force = value >= 8 ? value - 10 : value;
    }
    this.force *= 3;
    this.handle.force = Math.min(Math.max(this.force, -HAPKIT.maxForce), HAPKIT.maxForce);
    this.nextPassMs = nowMs + 2.4;
  }
}

/** Prints metres, and renders a spring of its own. */
export class PedalSketch extends Sketch {
  protected step() {
    this.println(this.handle.position.toFixed(2));
    this.handle.force = -50 * this.handle.position;
  }
}

/** Prints nothing. 8 or more turns its motors on. */
export class VibrationSketch extends Sketch {
  on = false;

  protected step(nowMs: number) {
    const value = this.input === '' ? undefined : this.parseFloat(nowMs, 1000);
    if (value !== undefined) this.on = value >= 8;
  }
}

/** Holds the last `direction,duty,vibration`. What it prints, `rail,degrees`, is made up. */
export class StackemSketch extends Sketch {
  /** 0 to 60. */
  rail = 30;
  last = { direction: 0, duty: 0, vibration: 0 };

  protected step(nowMs: number) {
    const degrees = ((this.handle.position / HAPKIT.radius) * 180) / Math.PI;
    if (nowMs % 10 === 0) this.println(`${this.rail},${degrees.toFixed(1)}`);
    const lines = this.input.split('\n');
    this.input = lines.pop();
    if (lines.length === 0) return;
    const [direction, duty, vibration] = lines.at(-1).split(',').map(Number);
    this.last = { direction, duty, vibration };
    this.handle.force = (direction === 1 ? 1 : -1) * HAPKIT.maxForce * (duty / 255) ** 2;
  }
}
