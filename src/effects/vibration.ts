import { CALL } from '../core/calls.ts';
import type { AxisControl, Named, PointControl, Vector } from '../core/live-controls.ts';
import { maths } from '../core/maths/index.ts';
import { TICK_S } from '../core/time.ts';
import { admit, isPoint, type MotionControl } from './settings.ts';
import { by, Vector3 } from './vector.ts';

export interface VibrationSettings<
  Term extends string = string,
  Value = number,
> extends Named<Term> {
  /** The amplitude. On a point, it also gives the direction. */
  readonly force: Value;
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
  private readonly pointPush = { force: new Vector3(), term: undefined as string | undefined };

  apply<Term extends string>(
    control: PointControl<Term>,
    settings: VibrationSettings<NoInfer<Term>, Readonly<Vector>>,
  ): void;
  apply<Term extends string>(
    control: AxisControl<Term>,
    settings: VibrationSettings<NoInfer<Term>>,
  ): void;
  apply(control: MotionControl, settings: VibrationSettings<string, unknown>): void {
    const checker = admit(CALL.vibration, control, settings);
    const { frequency, force } = settings;
    const { push, pointPush } = this;
    const size = isPoint(control)
      ? pointPush.force.copy(force as Vector).norm().value
      : (force as number);
    if (!Number.isFinite(size - frequency)) checker.refuse(CALL.vibration, settings);
    if (!(frequency >= 0 && frequency <= MAX_FREQUENCY)) {
      throw new RangeError(`a vibration is at ${frequency} Hz, but must be 0 to ${MAX_FREQUENCY}`);
    }
    // It does not answer the hand, so the link's delay does no harm, and a push will do.
    push.term = pointPush.term = settings.term;
    const wave = maths.sin(2 * Math.PI * this.phase);
    if (isPoint(control)) {
      pointPush.force.scale(by(wave));
      control.push(pointPush);
    } else {
      push.force = size * wave;
      control.push(push);
    }
    this.phase = (this.phase + frequency * TICK_S) % 1;
  }
}
