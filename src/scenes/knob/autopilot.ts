import { maths } from '../../index.ts';
import { TURN, type KnobParams } from './declarations.ts';
import type { Dial } from './dial.ts';

/** Each feel is shown for this long, s. The hand is at rest for the last of it. */
const SHOW_S = 6;
const MOVE_S = 5.5;
const PRESS_S = 0.2;

/** It spins the flywheel up to this speed in this time, and brakes from this time on. rad/s and s */
const SPIN = { speed: -2 * TURN, upFor: 1, brakesAt: 4.3 };

/** It leans this far past a stop, rad. */
const LEAN = 0.06;

/** A hand that shows each feel in turn. */
export class Autopilot {
  /** rad */
  aim = NaN;
  isPressing = false;

  private time = 0;
  private feel: Dial['feel'];
  /** Where this showing began, rad. */
  private from = NaN;

  constructor(
    private readonly dial: Dial,
    private readonly params: KnobParams,
    private readonly dt: number,
  ) {
    this.feel = dial.feel;
    this.aim = this.from = dial.zero + dial.angle;
  }

  step(): void {
    const { dial, params, dt } = this;
    const position = dial.zero + dial.angle;
    // Someone else has had the knob, and may have left it many turns away.
    const isElsewhere = Math.abs(position - this.aim) > TURN / 4;
    if (isElsewhere) this.aim = position;
    if (isElsewhere || dial.feel !== this.feel || this.time >= SHOW_S + PRESS_S) {
      this.feel = dial.feel;
      this.from = this.aim;
      this.time = 0;
    }
    this.time += dt;
    this.isPressing = params.feel === 'all' && this.time >= SHOW_S;
    if (this.feel === 'flywheel') this.spin();
    else this.sweep();
  }

  /** Clockwise, then anticlockwise, and back to where it began. */
  private sweep(): void {
    const { feel, params } = this;
    const share = Math.min(this.time / MOVE_S, 1);
    const wave = -maths.sin(TURN * share * share * (3 - 2 * share));
    if (feel === 'stops') this.aim = this.from + (params.range / 2 + LEAN) * wave;
    else this.aim = this.from + (feel === 'fine' ? 0.2 : 0.3) * TURN * wave;
  }

  /** Between the spin and the braking, the hand goes along with the wheel. */
  private spin(): void {
    const { time } = this;
    const coasting = maths.exp(-Math.max(0, time - SPIN.upFor) / this.params.coastTime);
    const braking = (MOVE_S - time) / (MOVE_S - SPIN.brakesAt);
    const speed = SPIN.speed * coasting * Math.max(0, Math.min(time / SPIN.upFor, 1, braking));
    this.aim += speed * this.dt;
  }
}
