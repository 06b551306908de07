import { TURN } from '../core/controls.ts';
import { READING, type Channel } from '../core/device.ts';
import { TICK_S } from '../core/time.ts';

/** The motor may drive a knob this many turns faster than this speed, rad/s, on its own energy. */
const DRIVEN_TURNS = 3;
const DRIVEN_SPEED = TURN;

/** It may first give back what it took from the hand, up to the work of its full force over these turns. */
const CREDIT_TURNS = 2;

/** It has driven the knob only if its mean force along the way is above this share of its full force. */
const DRIVING_SHARE = 0.01;

/** No hand turns a knob this often without a pause, against a motor that is saturated or this fast. */
const OPPOSED_TURNS = 5;
const OPPOSED_SPEED = 4 * TURN;
const OPPOSING_SHARE = 0.1;

/** Speed and force are smoothed over this time, s, so that detents and lumpy readings average out. */
const SMOOTHING_S = 0.1;

/**
 * An endless knob has no stop to end a runaway, and a weak force is enough to spin it up. This
 * watches for a motor that keeps it turning: along its force, or against it when wired backwards.
 */
export class SpinWatch {
  private lastPosition = NaN;
  /** m/s and N */
  private speed = 0;
  private force = 0;
  /** What the motor has taken from the hand and not given back, J. */
  private credit = 0;
  /** Of the spin so far: its length in m and the motor's work in J, once the credit was spent. */
  private driven = 0;
  private drivenWork = 0;
  private opposed = 0;

  /** @param isSimulated Such a motor cannot be wired backwards, and its hand never tires. */
  constructor(
    private readonly channel: Channel,
    private readonly isSimulated: boolean,
  ) {}

  reset(): void {
    this.lastPosition = NaN;
    this.speed = this.force = this.credit = this.driven = this.drivenWork = this.opposed = 0;
  }

  /** Call it every tick. Returns what went wrong, if anything has. */
  check(): string | undefined {
    const { reading, spec } = this.channel;
    const { radius = 1, maxForce } = spec;
    const turn = TURN * radius;
    const moved = reading[READING.position] - this.lastPosition || 0;
    const work = reading[READING.force] * moved;
    this.lastPosition = reading[READING.position];
    this.speed += (moved - this.speed * TICK_S) / SMOOTHING_S;
    this.force += ((reading[READING.force] - this.force) * TICK_S) / SMOOTHING_S;
    const speed = Math.abs(this.speed);
    const ahead = Math.sign(this.speed) * moved;
    const along = Math.sign(this.speed) * this.force;

    const mostCredit = speed > spec.maxSpeed ? 0 : CREDIT_TURNS * turn * maxForce;
    const isSpent = this.credit <= 0 || this.driven > 0;
    this.credit = Math.min(Math.max(this.credit - work, 0), mostCredit);
    if (isSpent) {
      this.driven += ahead;
      this.drivenWork += work;
    }
    const isDriven = this.drivenWork > DRIVING_SHARE * maxForce * this.driven;
    if (speed < DRIVEN_SPEED * radius || !isDriven) this.driven = this.drivenWork = 0;
    if (this.driven > DRIVEN_TURNS * turn) {
      return 'ran away: the motor kept it spinning. Hold it, or give the scene more damping';
    }

    const isForced = reading[READING.clipped] !== 0 || speed > OPPOSED_SPEED * radius;
    const isOpposed = along < -OPPOSING_SHARE * maxForce && speed > (DRIVEN_SPEED / 4) * radius;
    if (!isOpposed || this.isSimulated) this.opposed = 0;
    else if (isForced) this.opposed += ahead;
    return this.opposed > OPPOSED_TURNS * turn
      ? "kept spinning against its force. If no hand turned it, its motor's polarity is reversed"
      : undefined;
  }
}
