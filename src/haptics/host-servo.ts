import { POLARITY, READING, type ChannelSpec } from '../core/device.ts';
import { createFeel, FEEL, FRICTION_STRETCH_M, type Feel } from '../core/feel.ts';
import { maths } from '../core/maths/index.ts';
import { scalar, type Scalar } from '../core/scalar.ts';
import { TICK_S } from '../core/time.ts';
import { MotorHeat } from './motor-heat.ts';
import { PolarityCheck } from './polarity.ts';
import { FADE_TICKS, FRESH_FEEL_TICKS, RAMP_TICKS, rampLimit, STALL_TICKS } from './ramp.ts';
import { Servo } from './servo.ts';

export interface HostServoOptions {
  /** The pole of the velocity's filter, Hz. */
  readonly velocityCutoff: number;
  /** What the motor can give for ever, N. The default is half of its full force. */
  readonly continuousForce?: number;
  /** A simulated motor cannot be wired backwards, so it is spared the check. */
  readonly simulated?: boolean;
}

/** No velocity is worked out over a shorter time than this, ms. */
const SHORTEST_STEP_MS = 0.25;

/** A step is late when it takes twice as long as the one before, and this much more, ms. */
const LATE_MS = 2;

/** Friction of this share of the full force fits within the stiffness limit, at up to this stretch, m. */
const FRICTION_SHARE = 0.25;
const LONGEST_STRETCH_M = 0.004;

/** The `frictionStretch` for a host servo: a soft device gives way further before friction slips. */
export function frictionStretchFor(maxForce: number, maxStiffness: number): number {
  const stretch = (FRICTION_SHARE * maxForce) / maxStiffness || 0;
  return Math.min(Math.max(stretch, FRICTION_STRETCH_M), LONGEST_STRETCH_M);
}

/**
 * The servo of every device that has none of its own. It works from the time that really passed,
 * and holds the force back after a stall, when commands stop, when the motor is hot and when it is
 * wired backwards. Fill `position`, `accept` a command, `step`, and send `force`.
 */
export class HostServo {
  /** m */
  readonly position: Float64Array;
  /** m/s */
  readonly velocity: Float64Array;
  /** N */
  readonly force: Float64Array;
  readonly polarity: PolarityCheck | undefined;

  private readonly servo: Servo;
  private readonly heat: MotorHeat;
  private readonly command = createFeel();
  private commandAgeMs = 0;
  private isNewCommand = false;
  private rampMs = 0;
  private steppedAtMs = NaN;
  private lastStepMs = 0;
  /** Where and when the velocity was last worked out. It is not again before `coastUntilMs`. */
  private readonly trackedPosition = new Float64Array(3);
  private trackedAtMs = NaN;
  private coastUntilMs = -Infinity;

  constructor(
    private readonly spec: ChannelSpec,
    private readonly options: HostServoOptions,
  ) {
    const { dimensions, maxForce, frictionStretch } = spec;
    const { velocityCutoff, continuousForce = maxForce / 2 } = options;
    this.servo = new Servo({ dimensions, period: TICK_S, velocityCutoff, frictionStretch });
    ({ position: this.position, velocity: this.velocity, force: this.force } = this.servo);
    this.heat = new MotorHeat({ maxForce, continuousForce });
    this.polarity = options.simulated ? undefined : new PolarityCheck(spec);
  }

  /** The share of the command that the ramp lets through, 0 to 1. */
  get ramp(): number {
    return this.rampMs / RAMP_TICKS;
  }

  accept(command: Feel): void {
    this.command.set(command);
    this.servo.accept(command);
    this.isNewCommand = true;
  }

  /** For when the position is unknown, or has jumped. The next step gives no force, and it ramps in from there. */
  cut(): void {
    this.steppedAtMs = this.trackedAtMs = NaN;
  }

  /** @param nowMs On any clock that keeps the device's time. */
  step({ value: nowMs }: Scalar): void {
    const { servo, command, heat, polarity } = this;
    const elapsedMs = nowMs - this.steppedAtMs || 0;
    // The last force has been on all this time.
    heat.advance(servo.force, scalar(elapsedMs / 1000));
    this.advanceRamp(scalar(elapsedMs));
    this.track(scalar(nowMs));
    this.steppedAtMs = nowMs;

    const gain = Math.min(command[FEEL.gain], this.ramp);
    servo.feel[FEEL.gain] = gain;
    servo.feel[FEEL.maxForce] = Math.min(
      command[FEEL.maxForce],
      rampLimit(heat.allowedForce, gain),
    );
    servo.render(scalar(elapsedMs / 1000 / TICK_S));
    if (!polarity) return;
    if (command[FEEL.gain] === 0) polarity.reset();
    else polarity.follow(servo.position, servo.force, servo.clipped, scalar(elapsedMs / 1000));
    polarity.apply(servo.force, scalar(gain));
  }

  /** Writes what the last step found into a reading: all but its position and its age. */
  report(reading: Float64Array): void {
    const { servo, polarity } = this;
    reading.set(servo.velocity, READING.velocity);
    reading.set(servo.force, READING.force);
    reading[READING.clipped] = servo.clipped && this.spec.maxForce > 0 ? 1 : 0;
    reading[READING.hot] = this.heat.isHot ? 1 : 0;
    reading[READING.guarded] = polarity?.isActing ? 1 : 0;
    reading[READING.polarity] = polarity?.verdict ?? POLARITY.unsuspected;
  }

  private advanceRamp({ value: elapsedMs }: Scalar): void {
    this.commandAgeMs = this.isNewCommand ? 0 : this.commandAgeMs + elapsedMs;
    this.isNewCommand = false;
    const rate = this.commandAgeMs > FRESH_FEEL_TICKS ? -RAMP_TICKS / FADE_TICKS : 1;
    const restarts = Number.isNaN(this.steppedAtMs) || elapsedMs > STALL_TICKS + 1;
    this.rampMs = restarts ? 0 : Math.min(Math.max(this.rampMs + rate * elapsedMs, 0), RAMP_TICKS);
  }

  /**
   * After a late step, the motion that was missed may arrive up to a round trip later, all at once.
   * So the velocity coasts until then, and that motion is spread over the whole gap.
   */
  private track({ value: nowMs }: Scalar): void {
    const { position, velocity, trackedPosition } = this;
    if (Number.isNaN(this.trackedAtMs)) velocity.fill(0);
    else {
      const elapsedMs = nowMs - this.steppedAtMs || 0;
      if (elapsedMs > 2 * this.lastStepMs + LATE_MS) {
        this.coastUntilMs = nowMs + Math.min(1000 * this.spec.delay, elapsedMs) + 1;
      }
      this.lastStepMs = elapsedMs;
      const spanMs = nowMs - this.trackedAtMs;
      if (nowMs < this.coastUntilMs || spanMs < SHORTEST_STEP_MS) return;
      const blend = -maths.expm1((-2 * Math.PI * this.options.velocityCutoff * spanMs) / 1000);
      for (let axis = 0; axis < this.spec.dimensions; axis++) {
        const mean = (1000 * (position[axis] - trackedPosition[axis])) / spanMs;
        velocity[axis] += blend * (mean - velocity[axis]);
      }
    }
    trackedPosition.set(position);
    this.trackedAtMs = nowMs;
  }
}
