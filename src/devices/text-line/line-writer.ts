import { scalar, type Scalar } from '../../core/scalar.ts';
import {
  channelIndex,
  type ChannelDescription,
  type OutputField,
  type OutputFormat,
} from './schema.ts';
import { firstSlot, maxForceOf, slotOf } from './slots.ts';

const [MINUS, POINT, ZERO] = new TextEncoder().encode('-.0');

/** The most bytes that one line can take. */
export function longestLine(format: OutputFormat, channels: readonly ChannelDescription[]): number {
  const texts = format.fields.map((field) => {
    const values = extremesOf(field, fullLevel(channels[channelIndex(channels, field.channel)]));
    const lengths = values.map((value) => value.toFixed(decimalsOf(field)).length);
    return field.prefix + '0'.repeat(Math.max(...lengths));
  });
  return texts.join(format.separator).length + format.ending.length;
}

function extremesOf(field: OutputField, full: number): number[] {
  if (field.kind === 'force') return [-Math.abs(full * field.scale)];
  if (field.kind === 'direction') return [field.positive, field.negative];
  return field.kind === 'duty' ? [field.full] : [field.on, field.off];
}

function decimalsOf(field: OutputField): number {
  return 'decimals' in field ? field.decimals : 0;
}

function fullLevel(channel: ChannelDescription): number {
  return channel.kind === 'rumble' ? 1 : maxForceOf(channel);
}

type PlacedField = { readonly field: OutputField; readonly slot: number; readonly full: number };

/** Turns a level for each slot, a force in N or a rumble from 0 to 1, into one whole line. */
export class LineWriter {
  readonly bytes: Uint8Array;
  length = 0;
  /** The levels that the line stands for, once rounded to what it can say. */
  readonly levels: Float64Array;

  private readonly fields: readonly PlacedField[];

  constructor(
    private readonly format: OutputFormat,
    channels: readonly ChannelDescription[],
  ) {
    this.bytes = new Uint8Array(longestLine(format, channels));
    this.levels = new Float64Array(firstSlot(channels, channels.length));
    this.fields = format.fields.map((field) => {
      const full = fullLevel(channels[channelIndex(channels, field.channel)]);
      return { field, slot: slotOf(channels, field), full };
    });
  }

  compose(wanted: Float64Array): void {
    this.length = 0;
    for (let index = 0; index < this.fields.length; index++) {
      const placed = this.fields[index];
      const { field, slot, full } = placed;
      const level = Math.min(Math.max(wanted[slot] || 0, -full), full);
      if (index > 0) this.addText(this.format.separator);
      this.addText(field.prefix);
      const decimals = decimalsOf(field);
      this.addNumber(this.encode(placed, scalar(level)), decimals);
    }
    this.addText(this.format.ending);
  }

  /** Returns the number to send, and notes the level that it stands for. */
  private encode({ field, slot, full }: PlacedField, { value: level }: Scalar): Scalar {
    switch (field.kind) {
      case 'force': {
        const stepsPerNewton = Math.abs(field.scale) * 10 ** field.decimals;
        const most = Math.floor(full * stepsPerNewton);
        const steps = Math.min(Math.round(Math.abs(level) * stepsPerNewton), most);
        this.levels[slot] = (Math.sign(level) * steps) / stepsPerNewton;
        return scalar(this.levels[slot] * field.scale);
      }
      case 'direction':
        return scalar(level > 0 ? field.positive : field.negative);
      case 'duty': {
        // level = full · (duty / full duty)^power
        const power = field.law === 'square' ? 2 : 1;
        const duty = Math.round(field.full * (Math.abs(level) / full) ** (1 / power));
        this.levels[slot] = Math.sign(level) * full * (duty / field.full) ** power;
        return scalar(duty);
      }
      case 'switch':
        this.levels[slot] = level > 0 ? 1 : 0;
        return scalar(level > 0 ? field.on : field.off);
    }
  }

  private addText(text: string): void {
    for (let at = 0; at < text.length; at++) this.bytes[this.length++] = text.charCodeAt(at);
  }

  /** Like `toFixed`, but with no string made, and never "-0.00". */
  private addNumber({ value }: Scalar, decimals: number): void {
    const steps = Math.round(Math.abs(value) * 10 ** decimals);
    if (value < 0 && steps > 0) this.bytes[this.length++] = MINUS;
    let place = decimals;
    while (10 ** (place + 1) <= steps) place++;
    for (; place >= 0; place--) {
      if (place === decimals - 1) this.bytes[this.length++] = POINT;
      this.bytes[this.length++] = ZERO + (Math.floor(steps / 10 ** place) % 10);
    }
  }
}
