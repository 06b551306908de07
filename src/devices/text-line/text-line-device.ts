import { READING, type Channel } from '../../core/device.ts';
import { FEEL } from '../../core/feel.ts';
import { scalar } from '../../core/scalar.ts';
import { HostServo } from '../../haptics/host-servo.ts';
import { STALE_READING_S } from '../../haptics/safety.ts';
import type { RealDevice } from '../real-device.ts';
import type { Finding } from '../setup/guide.ts';
import { BITS_PER_BYTE, RECEIVE_BYTES } from '../transport/buffered-link.ts';
import { timeOn, type SerialLink, type SerialPortRef } from '../transport/link.ts';
import { USB_TIMER_ADVICE } from '../transport/usb-timer.ts';
import { channelsOf } from './channels.ts';
import { LineReader } from './line-reader.ts';
import { LineWriter } from './line-writer.ts';
import type { Description } from './schema.ts';
import { firstSlot } from './slots.ts';

/** Positions come in bursts 16 ms apart, and the filter must smooth over one, Hz. */
const VELOCITY_CUTOFF = 10;

/** How long a booted board gets to send a good line, ms. */
const GREETING_MS = 1500;

/** How long a backed-up port gets to take the last zero, ms. */
const LAST_ZERO_MS = 200;

/** A backlog is read through to its newest line, but a flood must not hold up a tick. */
const MAX_CHUNKS = 16;

/** A read is a lump when it holds this many bytes more than the line can carry since the last. */
const LUMP_BYTES = 400;

/** Fewer lines than this that are out of range may only be damaged. */
const STRAY_LINES = 3;

const LUMPS: Finding = {
  id: 'slow-usb-timer',
  level: 'warning',
  text:
    'The board prints so much that its USB adapter hands the lines over in late lumps, and the rig ' +
    'may disarm. Have the sketch print under 3,800 bytes a second, or shorten the latency timer ' +
    `of the adapter. ${USB_TIMER_ADVICE}`,
};

/** Opens a port to a board that keeps its own sketch, and waits until the board talks sense. */
export async function openTextLine(
  port: SerialPortRef,
  description: Description,
): Promise<TextLineDevice> {
  const device = new TextLineDevice(await port.open(description.baud), description);
  try {
    await device.greet();
    return device;
  } catch (error) {
    await device.close();
    throw error;
  }
}

/** A board that sends positions and takes forces as text. Its servo runs here, on the host. */
export class TextLineDevice implements RealDevice {
  readonly hasWatchdog = false;
  readonly readiness = 'ready';
  readonly name: string;
  readonly channels: readonly Channel[];
  warnings: readonly Finding[] = [];
  /** While `read` throws only because a value is out of range. */
  stillConnected = false;

  private readonly reader: LineReader | undefined;
  private readonly writer: LineWriter | undefined;
  private readonly servos: readonly (HostServo | undefined)[];
  /** Where each channel's slots begin. */
  private readonly slots: readonly number[];
  /** For each slot, a force in N or a rumble from 0 to 1. */
  private readonly levels: Float64Array;
  /** What the last line that went out stood for. */
  private readonly sentLevels: Float64Array;
  /** What `recentre` takes off each position, m. */
  private readonly offsets: Float64Array;
  private readonly chunk = new Uint8Array(RECEIVE_BYTES);
  private readonly periodMs: number;
  private heardAtMs = -Infinity;
  private strayedAtMs = -Infinity;
  private dueMs = -Infinity;
  /** Whether the last line that went out could have moved a motor. */
  private live = false;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly link: SerialLink,
    private readonly description: Description,
  ) {
    const { name, channels, input, output } = description;
    this.name = `${name} on ${link.name}`;
    this.channels = channelsOf(description);
    this.reader = input && new LineReader(input, channels);
    this.writer = output && new LineWriter(output, channels);
    this.periodMs = 1000 / (output?.rate ?? 1);
    this.slots = channels.map((_, index) => firstSlot(channels, index));
    this.levels = new Float64Array(firstSlot(channels, channels.length));
    this.sentLevels = new Float64Array(this.levels.length);
    this.offsets = new Float64Array(this.levels.length);
    const velocityCutoff = VELOCITY_CUTOFF;
    this.servos = this.channels.map(({ spec }) =>
      spec.kind === 'motion' ? new HostServo(spec, { velocityCutoff }) : undefined,
    );
  }

  /** Sends nothing while the board boots, since the bootloader would swallow part of a line. */
  async greet(): Promise<void> {
    const { link, reader, description } = this;
    await link.clock.sleep(1000 * description.bootTime);
    for (let chunks = 0; chunks < MAX_CHUNKS; chunks++) if (link.read(this.chunk) === 0) break;
    const deadlineMs = link.clock.nowMs() + GREETING_MS;
    let heard = '';
    do {
      // Some sketches only answer.
      this.sendIfDue(false);
      const sleptAtMs = link.clock.nowMs();
      await link.clock.sleep(1);
      const count = this.listen();
      const carried = ((link.clock.nowMs() - sleptAtMs) * description.baud) / BITS_PER_BYTE / 1000;
      if (reader && count > carried + LUMP_BYTES) this.warnings = [LUMPS];
      heard = (heard + String.fromCharCode(...this.chunk.subarray(0, count))).slice(-40);
      if (!reader || reader.goodLines > 0) return;
    } while (link.clock.nowMs() < deadlineMs);
    if (this.stray) throw new Error(`${this.name} answers, but ${this.stray.explain()}.`);
    throw new Error(
      heard === ''
        ? `${this.name} sent nothing. Check that this is its port, and that its sketch is on it.`
        : `${this.name} sent no line that fits its description; it last sent ` +
            `${JSON.stringify(heard)}. Check the baud rate (${description.baud}) and the input fields.`,
    );
  }

  /** Takes where each handle is now for its centre. Positions jump, so call it while disarmed. */
  recentre(): void {
    for (const [index, { spec }] of this.channels.entries()) {
      if (!this.reader || spec.kind !== 'motion') continue;
      const slot = this.slots[index];
      this.offsets.set(this.reader.positions.subarray(slot, slot + spec.dimensions), slot);
    }
  }

  get calibration(): Description {
    return this.description;
  }

  read(): void {
    const { reader, channels, slots, offsets } = this;
    this.stillConnected = false;
    for (let chunks = 0; chunks < MAX_CHUNKS; chunks++) {
      if (this.listen() < this.chunk.length) break;
    }
    // A board that only listens cannot be missed.
    if (!reader) return;
    const age = (timeOn(this.link.clock).value - this.heardAtMs) / 1000;
    for (let index = 0; index < channels.length; index++) {
      const { reading, spec } = channels[index];
      for (let axis = 0, slot = slots[index]; axis < spec.dimensions; axis++, slot++) {
        reading[READING.position + axis] = reader.positions[slot] - offsets[slot];
      }
      reading[READING.age] = age;
    }
    // The safety stage would now say that the board had stopped sending.
    if (age <= STALE_READING_S || !this.stray) return;
    this.stillConnected = true;
    throw new Error(this.stray.explain());
  }

  write(): void {
    const { channels, levels, slots } = this;
    const nowMs = timeOn(this.link.clock).value;
    let stopped = true;
    for (let index = 0; index < channels.length; index++) {
      const { spec, command, reading } = channels[index];
      stopped &&= command[FEEL.gain] === 0;
      if (spec.kind === 'rumble') levels[slots[index]] = command[FEEL.rumble];
      const servo = this.servos[index];
      if (!servo) continue;
      servo.accept(command);
      for (let axis = 0; axis < 3; axis++) servo.position[axis] = reading[READING.position + axis];
      servo.step(scalar(nowMs));
      servo.report(reading);
      for (let axis = 0; axis < spec.dimensions; axis++)
        levels[slots[index] + axis] = servo.force[axis];
    }
    // A stop does not wait its turn: it may be the last write there is.
    this.sendIfDue(stopped && this.live);
    for (let index = 0; index < channels.length; index++) {
      const { reading, spec } = channels[index];
      for (let axis = 0; axis < Math.max(spec.dimensions, 1); axis++) {
        reading[READING.force + axis] = this.sentLevels[slots[index] + axis];
      }
    }
  }

  close(): Promise<void> {
    return (this.closing ??= this.zeroAndClose());
  }

  /** The field that keeps the lines which are arriving now from being used. */
  private get stray(): LineReader['stray'] {
    const isRecent = timeOn(this.link.clock).value - this.strayedAtMs <= 1000 * STALE_READING_S;
    return isRecent ? this.reader?.stray : undefined;
  }

  private async zeroAndClose(): Promise<void> {
    const { link } = this;
    const deadlineMs = link.clock.nowMs() + LAST_ZERO_MS;
    try {
      while (this.live && link.clock.nowMs() < deadlineMs) {
        this.levels.fill(0);
        this.sendIfDue(true);
        if (this.live) await link.clock.sleep(1);
      }
    } catch {
      // The link is lost, so nothing more can reach the board.
    }
    await link.close();
  }

  /** Returns how many bytes it read into `chunk`. */
  private listen(): number {
    const { reader, chunk } = this;
    const count = this.link.read(chunk);
    if (!reader) return count;
    // A full buffer has dropped bytes, so its first line would be spliced from two.
    if (count === chunk.length) reader.skipLine();
    const { goodLines, strayLines } = reader;
    reader.feed(chunk, count);
    if (reader.goodLines > goodLines) this.heardAtMs = timeOn(this.link.clock).value;
    if (reader.strayLines !== strayLines && reader.strayLines >= STRAY_LINES) {
      this.strayedAtMs = timeOn(this.link.clock).value;
    }
    return count;
  }

  private sendIfDue(urgent: boolean): void {
    const { writer, link, periodMs, sentLevels } = this;
    const nowMs = timeOn(link.clock).value;
    if (!writer || (nowMs < this.dueMs && !urgent)) return;
    if (this.closing) this.levels.fill(0);
    writer.compose(this.levels);
    if (!link.write(writer.bytes, writer.length)) return;
    // The rate is kept on average, but lines that a stall missed are not made up.
    this.dueMs = (nowMs - this.dueMs < periodMs ? Math.min(this.dueMs, nowMs) : nowMs) + periodMs;
    sentLevels.set(writer.levels);
    this.live = false;
    for (let slot = 0; slot < sentLevels.length; slot++) this.live ||= sentLevels[slot] !== 0;
  }
}
