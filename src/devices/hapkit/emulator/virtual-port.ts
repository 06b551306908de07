import { Random } from '../../../core/random.ts';
import type { Board } from '../driver/board.ts';
import { BAUD } from '../driver/protocol.ts';
import { encodeSettings, type BoardSettings } from '../driver/settings.ts';
import { PortError, REAL_CLOCK } from '../../transport/link.ts';
import type { LinkClock, SerialLink, SerialPortRef } from '../../transport/link.ts';
import { blankEeprom, slotOf } from './eeprom.ts';
import { Kit, KIT_DEFAULTS } from './kit.ts';
import { BRIDGE_DEFAULTS, UsbBridge } from './usb-bridge.ts';

/** What a board's processor is wired to. */
export interface Wiring {
  readonly kit: Kit;
  readonly usb: UsbBridge;
  readonly eeprom: Uint8Array;
}

/** A processor from one boot to its next reset. It boots at the kit's present time. */
export interface Chip {
  /** Returns false if it has reset itself. */
  runUntil(timeMs: number): boolean;
}

const PORT_DEFAULTS = {
  ...KIT_DEFAULTS,
  ...BRIDGE_DEFAULTS,
  name: 'emulator',
  /** `calibrated` holds the kit's true settings, changed by `settings`. Bytes are used in place. */
  eeprom: 'calibrated' as 'calibrated' | 'blank' | Uint8Array,
  settings: {} as Partial<BoardSettings>,
  /** Opening the port asserts DTR, which resets the board. */
  resetOnOpen: true,
  /** The bootloader's wait after a reset by DTR, and how many junk bytes it sends as that begins. */
  bootSilenceMs: 1400,
  bootJunkBytes: 0,
  /** Follows the wall clock. Otherwise only `advance` and the clock's `sleep` move time. */
  realTime: false,
};

export type VirtualPortOptions = Partial<typeof PORT_DEFAULTS>;

/** A simulated kit and its board on a USB cable, as a serial port. */
export class VirtualPort<Processor extends Chip = Chip> implements SerialPortRef, Wiring {
  readonly name: string;
  readonly kit: Kit;
  readonly usb: UsbBridge;
  readonly eeprom: Uint8Array;
  readonly clock: LinkClock;
  /** There is none while the board is unplugged or in its bootloader. */
  chip: Processor | undefined;
  /** How often the firmware has started. */
  boots = 0;

  private readonly options: typeof PORT_DEFAULTS;
  private readonly junk: Random;
  private readonly startedAtMs = REAL_CLOCK.nowMs();
  private link: SerialLink | undefined;
  private plugged = true;
  private bootAtMs = 0;

  constructor(
    private readonly boot: (wiring: Wiring) => Processor,
    given: VirtualPortOptions = {},
  ) {
    const options = (this.options = { ...PORT_DEFAULTS, ...given });
    this.name = options.name;
    this.kit = new Kit(options);
    this.usb = new UsbBridge(options, this.kit);
    this.junk = new Random(options.seed, 3);
    this.eeprom = typeof options.eeprom === 'string' ? blankEeprom() : options.eeprom;
    if (options.eeprom === 'calibrated') {
      const settings = { ...this.kit.trueSettings(), ...options.settings };
      this.eeprom.set(slotOf(encodeSettings(settings), 1));
    }
    const sleep = (ms: number): Promise<void> => Promise.resolve(this.advance(ms));
    this.clock = options.realTime ? REAL_CLOCK : { nowMs: () => this.kit.timeMs, sleep };
  }

  get isOpen(): boolean {
    return this.link !== undefined;
  }

  open(baud: number): Promise<SerialLink> {
    if (!this.plugged) return Promise.reject(new PortError('missing', `${this.name} is unplugged`));
    if (this.link) return Promise.reject(new PortError('busy', `${this.name} is in use`));
    this.catchUp();
    this.usb.purge();
    if (this.options.resetOnOpen) this.reset();
    this.link = this.createLink(baud);
    return Promise.resolve(this.link);
  }

  advance(ms: number): void {
    const { kit, usb } = this;
    const end = kit.timeMs + ms;
    for (let now = kit.timeMs; now < end;) {
      if (!this.chip && this.plugged && now >= this.bootAtMs) {
        this.chip = this.boot(this);
        this.boots++;
      }
      now = Math.min(now + 1, end);
      if (!this.chip) while (usb.hasByteForBoard) usb.nextForBoard();
      else if (!this.chip.runUntil(now)) this.halt(0);
      kit.advanceTo(now);
      kit.timeMs = now;
      usb.runTimer();
    }
  }

  /** As the reset button or DTR does. */
  reset(): void {
    this.halt(this.options.bootSilenceMs);
    for (let byte = 0; byte < this.options.bootJunkBytes; byte++) {
      this.usb.fromBoard(this.junk.bits() & 255);
    }
  }

  /** Cuts the board's power, and loses the open link. */
  unplug(): void {
    this.catchUp();
    this.plugged = false;
    this.link = undefined;
    this.halt(0);
  }

  plug(): void {
    this.catchUp();
    this.plugged = true;
  }

  /** Sets a board's zeros where they truly are, as a perfect re-zero would. Keep the kit still. */
  async setTrueZero(board: Board): Promise<void> {
    const { kit } = this;
    const { countsPerWrap, centreReading, positionSource } = kit.trueSettings();
    board.read();
    const rail = board.status.encoder - kit.encoderCounts();
    const nearly = board.status.counts - kit.motorCounts() - centreReading;
    const magnetic = centreReading + Math.round(nearly / countsPerWrap) * countsPerWrap;
    await board.setZero({ handle: positionSource === 'encoder' ? rail : magnetic, rail });
  }

  /** A processor in reset drives no pin. */
  private halt(silenceMs: number): void {
    const { kit } = this;
    this.chip = undefined;
    this.bootAtMs = kit.timeMs + silenceMs;
    kit.drive = kit.vibration.m2 = kit.vibration.d9 = kit.vibration.d10 = 0;
  }

  private catchUp(): void {
    if (!this.options.realTime) return;
    this.advance(Math.floor(REAL_CLOCK.nowMs() - this.startedAtMs) - this.kit.timeMs);
  }

  /** At any other baud rate than the firmware's, the host reads junk and the board hears nothing. */
  private createLink(baud: number): SerialLink {
    let dtr = true;
    const check = (): void => {
      if (this.link !== link) throw new PortError('lost', `${this.name} is no longer connected`);
      this.catchUp();
    };
    const link: SerialLink = {
      name: this.name,
      clock: this.clock,
      read: (into) => {
        check();
        const count = this.usb.toHost.take(into);
        if (baud !== BAUD) for (let at = 0; at < count; at++) into[at] = this.junk.bits();
        return count;
      },
      write: (bytes, length) => {
        check();
        return baud !== BAUD || this.usb.fromHost(bytes, length);
      },
      setSignals: (signals) =>
        Promise.resolve().then(() => {
          check();
          if (signals.dtr && !dtr) this.reset();
          dtr = signals.dtr;
        }),
      close: () => {
        if (this.link === link) this.link = undefined;
        return Promise.resolve();
      },
    };
    return link;
  }
}
