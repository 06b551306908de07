import type { AxisControl, Named } from '../core/live-controls.ts';
import { TICK_S } from '../core/time.ts';

export interface VibrationSettings<Term extends string = string> extends Named<Term> {
  /** The amplitude. */
  readonly force: number;
  /** Hz, up to 250. */
  readonly frequency: number;
}

/** Four ticks to a period. */
const MAX_FREQUENCY = 250;

/** A steady tone, F = force · sin(2π · frequency · t), with no jump when the frequency changes. */
export class Vibration {
  /** In turns. */
  private phase = 0;
  private readonly push = { term: undefined as string | undefined, force: NaN };

  apply<Term extends string>(
    control: AxisControl<Term>,
    settings: VibrationSettings<NoInfer<Term>>,
  ): void {
    const { frequency } = settings;
    if (!(frequency >= 0 && frequency <= MAX_FREQUENCY)) {
      throw new RangeError(`a vibration is at ${frequency} Hz, but must be 0 to ${MAX_FREQUENCY}`);
    }
    // It does not answer the hand, so the link's delay does no harm, and a push will do.
    this.push.term = settings.term;
    this.push.force = settings.force * Math.sin(2 * Math.PI * this.phase);
    (control as AxisControl).push(this.push);
    this.phase = (this.phase + frequency * TICK_S) % 1;
  }
}
