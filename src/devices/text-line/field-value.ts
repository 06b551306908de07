import { TURN } from '../../core/controls.ts';
import { scalar, type Scalar } from '../../core/scalar.ts';
import type { ChannelDescription, InputField } from './schema.ts';

/** For one of a channel's units: a metre, or a sensor's own. */
export function scaleOf(field: InputField, channel: ChannelDescription): number {
  return channel.kind === 'knob' ? (TURN * channel.radius) / (field.perTurn ?? 1) : field.scale;
}

/** Turns the numbers of one input field into its channel's values. */
export class FieldValue {
  /** From the newest line that fitted the format. */
  number = NaN;

  private readonly scale: number;
  private numberBefore = NaN;
  /** From the newest good line, and how often the number had wrapped round by then. */
  private accepted = NaN;
  private wraps = 0;

  constructor(
    private readonly field: InputField,
    private readonly channel: ChannelDescription,
    readonly slot: number,
  ) {
    this.scale = scaleOf(field, channel);
  }

  take(number: number): void {
    this.numberBefore = this.number;
    this.number = number;
  }

  get isInRange(): boolean {
    const { field, channel, number } = this;
    // A sketch's zero may be anywhere in the travel.
    if ('travel' in channel)
      return Math.abs((number - field.centre) * this.scale) <= channel.travel;
    if (channel.kind === 'button') return number === 0 || number === 1;
    if (channel.kind !== 'knob') return true;
    if (field.wrap !== undefined) return Math.abs(number) <= field.wrap;
    // A knob has no ends to show up a damaged line, so a leap counts only once the next line agrees.
    return !(Math.abs(number - this.numberBefore) > Math.abs(field.perTurn ?? 1));
  }

  /** Call it once for each good line. Whole wraps are counted, so no error builds up. */
  accept(): Scalar {
    const { field, number } = this;
    if (this.channel.kind === 'button') return scalar(Number(number === (field.pressed ?? 1)));
    const { wrap = 0 } = field;
    if (wrap > 0) this.wraps += Math.round((this.accepted - number) / wrap) || 0;
    this.accepted = number;
    return scalar((number + this.wraps * wrap - field.centre) * this.scale);
  }

  /** Why the number is not in range, with the remedy. */
  explain(): string {
    const { field, channel, number } = this;
    const sent = `its ${channel.name}${field.axis ? `'s ${field.axis}` : ''} is out of range at ${number}`;
    if ('travel' in channel) {
      const metres = Number(((number - field.centre) * this.scale).toPrecision(3));
      return (
        `${sent}, which is ${metres} m from its centre, with a travel of ${channel.travel} m. ` +
        'Move it back, or correct its scale, centre or travel'
      );
    }
    if (channel.kind === 'button') return `${sent}. A button must send 0 or 1`;
    return field.wrap === undefined
      ? `${sent}, which is over a turn from the line before. Correct its perTurn`
      : `${sent}, although it should wrap round at ${field.wrap}. Correct its wrap`;
  }
}
