import { scalar, type Scalar } from '../../core/scalar.ts';
import { FieldValue } from './field-value.ts';
import { channelIndex } from './schema.ts';
import type { ChannelDescription, InputField, InputFormat } from './schema.ts';
import { firstSlot, slotOf } from './slots.ts';

const [TAB, NEWLINE, RETURN, SPACE, PLUS, MINUS, POINT, ZERO] = new TextEncoder().encode(
  '\t\n\r +-.0',
);

/** A longer line is junk. */
const MAX_LINE_BYTES = 256;

/** A larger number is junk too. */
const LARGEST_NUMBER = 1e12;

/** One with no value is passed over. */
type Field = InputField & { readonly value: FieldValue | undefined };

/** Finds positions in a stream of bytes. A line counts only if all of it fits the format. */
export class LineReader {
  /** From the newest good line, for each slot: m, a sensor's value, or 1 for a pressed button. */
  readonly positions: Float64Array;
  goodLines = 0;
  /** Lines since the last good one that fitted the format, and the field that was last to blame. */
  strayLines = 0;
  stray: FieldValue | undefined;

  private readonly fields: readonly Field[];
  /** Empty when fields are set apart by blanks alone. */
  private readonly separator: string;
  private readonly pending: Float64Array;
  private readonly line = new Uint8Array(MAX_LINE_BYTES);
  private length = 0;
  private at = 0;
  /** The stream is joined part-way, and the tail of a line can look like a whole one. */
  private skipping = true;

  constructor(format: InputFormat, channels: readonly ChannelDescription[]) {
    this.separator = format.separator.trim();
    this.positions = new Float64Array(firstSlot(channels, channels.length));
    this.pending = new Float64Array(format.fields.length);
    this.fields = format.fields.map((field) => {
      const index = channelIndex(channels, field.channel);
      if (index < 0) return { ...field, value: undefined };
      return { ...field, value: new FieldValue(field, channels[index], slotOf(channels, field)) };
    });
  }

  /** Drops the line under way. Call it when bytes may have been lost. */
  skipLine(): void {
    this.skipping = true;
  }

  feed(bytes: Uint8Array, count: number): void {
    for (let index = 0; index < count; index++) {
      const byte = bytes[index];
      if (byte === NEWLINE || byte === RETURN) this.endLine();
      else if (this.length < MAX_LINE_BYTES) this.line[this.length++] = byte;
      else this.skipping = true;
    }
  }

  private endLine(): void {
    if (!this.skipping && this.parse()) this.judge();
    this.skipping = false;
    this.length = 0;
  }

  private judge(): void {
    const { fields, pending, positions } = this;
    this.stray = undefined;
    for (let place = 0; place < fields.length; place++) {
      const { value } = fields[place];
      value?.take(pending[place]);
      if (value?.isInRange === false) this.stray ??= value;
    }
    this.strayLines = this.stray ? this.strayLines + 1 : 0;
    if (this.stray) return;
    for (let place = 0; place < fields.length; place++) {
      const { value } = fields[place];
      if (value) positions[value.slot] = value.accept().value;
    }
    this.goodLines++;
  }

  private parse(): boolean {
    this.at = 0;
    for (let place = 0; place < this.fields.length; place++) {
      const { value, prefix, decimals } = this.fields[place];
      const hadBlanks = this.takeBlanks();
      if (place > 0 && !(this.separator ? this.take(this.separator) : hadBlanks)) return false;
      this.takeBlanks();
      if (!this.take(prefix)) return false;
      this.takeBlanks();
      if (!value) {
        if (!this.takeAnything()) return false;
        continue;
      }
      this.pending[place] = this.takeNumber(decimals).value;
      if (!(Math.abs(this.pending[place]) < LARGEST_NUMBER)) return false;
    }
    // Many sketches print a separator after the last field too.
    this.takeBlanks();
    this.take(this.separator);
    this.takeBlanks();
    return this.at === this.length;
  }

  private peek(ahead = 0): number {
    return this.at + ahead < this.length ? this.line[this.at + ahead] : -1;
  }

  private sees(text: string): boolean {
    for (let ahead = 0; ahead < text.length; ahead++) {
      if (this.peek(ahead) !== text.charCodeAt(ahead)) return false;
    }
    return true;
  }

  private take(text: string): boolean {
    if (!this.sees(text)) return false;
    this.at += text.length;
    return true;
  }

  private takeBlanks(): boolean {
    const from = this.at;
    while (this.peek() === SPACE || this.peek() === TAB) this.at++;
    return this.at > from;
  }

  /** Passes over a field that is not used. */
  private takeAnything(): boolean {
    const { at: from, separator } = this;
    while (separator ? this.peek() >= 0 && !this.sees(separator) : this.peek() > SPACE) this.at++;
    return this.at > from;
  }

  /** A number as `Serial.print` writes it, or NaN. */
  private takeNumber(decimals: number | undefined): Scalar {
    const sign = this.peek() === MINUS ? -1 : 1;
    if (sign < 0 || this.peek() === PLUS) this.at++;
    const from = this.at;
    let pointAt = -1;
    let digits = 0;
    for (; ; this.at++) {
      const digit = this.peek() - ZERO;
      if (digit >= 0 && digit <= 9) digits = 10 * digits + digit;
      else if (this.peek() === POINT && pointAt < 0) pointAt = this.at;
      else break;
    }
    const places = pointAt < 0 ? 0 : this.at - pointAt - 1;
    if (this.at === from || pointAt === from || places !== (decimals ?? places)) return scalar(NaN);
    return scalar((sign * digits) / 10 ** places);
  }
}
