import { POLARITY, type ChannelSpec } from '../core/device.ts';
import { maths } from '../core/maths/index.ts';
import type { Scalar } from '../core/scalar.ts';

/** A force is suspected from this share of the motor's, once smoothed with this time constant, s. */
const STRONG_SHARE = 0.2;
const SMOOTHING_S = 0.08;

/** The handle is at an end from this share of its travel, counted from the middle. */
const END_SHARE = 0.4;

/** A handle has moved once it is this far away: m, and at least this many sensor steps. */
const MOVE_M = 0.001;
const MOVE_STEPS = 2.5;

/** How long the handle is still before each trial of a run, s. They differ, so no rhythm fits them. */
const WAITS_S = [0.12, 0.07, 0.18, 0.07];

/** A trial eases the force off in this time, turns it round in as long, and gives up after the second, s. */
const EASE_S = 0.07;
const TRIAL_S = 0.35;

/** A handle that moves sooner than this was only turning round, and has not answered the trial, s. */
const ANSWER_S = 0.025;

/** A force that was eased comes back in this time, s. One that was turned must catch a free handle. */
const RESTORE_S = 0.12;
const CATCH_S = 0.015;

/** The turned force is at most this share of the motor's. */
const TURNED_SHARE = 0.5;

/** A reversed motor brings the handle back within this time, and answers each trial this alike, s. */
const RETURN_S = 0.45;
const ALIKE_S = 0.02;

/** A handle that a strong force leaves this long where no trial can move it is cut too, s. */
const STRANDED_S = 0.8;

const RIGHT_TRIALS = 2;

/**
 * Finds a motor that is wired backwards. Such a motor drives the handle to its stop and holds it
 * there, which looks just like a hand that leans on a spring. So when a strong force does not move
 * the handle, a trial eases the force off and, if nothing gives, turns it round. A hand then moves
 * on against the force, or leaves when it likes. A reversed motor moves the handle the other way,
 * at the same moment of every trial.
 */
export class PolarityCheck {
  /** One of `POLARITY`. */
  verdict: number = POLARITY.unsuspected;
  /** Set by the driver of a linkage: its arms are straight or folded, and have no leverage. */
  isSingular = false;

  private readonly smoothed = new Float64Array(3);
  private readonly place = new Float64Array(3);
  /** Of the force when the trial began. */
  private readonly direction = new Float64Array(3);
  /** The size of the force that a trial ends with, N. */
  private turnedForce = 0;
  /** From 1 for the force as it is, through 0, to −1 for the turned force. */
  private scale = 1;
  private returnTime = RESTORE_S;
  private stillFor = 0;
  private strandedFor = 0;
  /** Negative between trials, s. */
  private trialTime = -1;
  private lastWrongTime = 0;
  private sinceWrong = Infinity;
  private wrongTrials = 0;
  private rightTrials = 0;
  /** The last trial moved nothing, so the next waits until the handle has moved. */
  private stuck = false;

  constructor(private readonly spec: ChannelSpec) {}

  /** Whether a trial, or the return from one, changes the force. */
  get isActing(): boolean {
    return this.trialTime >= 0 || this.scale < 1;
  }

  /** Call it when the force is off. A motor that has been shown to be right stays so. */
  reset(): void {
    this.endTrial();
    this.verdict = POLARITY.unsuspected;
    this.stuck = false;
    this.wrongTrials = this.strandedFor = 0;
    this.scale = 1;
    this.smoothed.fill(0);
  }

  /** @param force What the motor would be given, N. @param elapsed Since the last call, s. */
  follow(
    position: Float64Array,
    force: Float64Array,
    saturated: boolean,
    { value: elapsed }: Scalar,
  ): void {
    const rate = this.trialTime >= 0 ? -1 / EASE_S : 1 / this.returnTime;
    this.scale = Math.min(Math.max(this.scale + rate * elapsed, -1), 1);
    if (this.verdict !== POLARITY.unsuspected || this.rightTrials >= RIGHT_TRIALS) return;

    const { spec, smoothed, place, direction } = this;
    const blend = -maths.expm1(-elapsed / SMOOTHING_S);
    let distanceSquared = 0;
    let along = 0;
    let outward = 0;
    for (let axis = 0; axis < spec.dimensions; axis++) {
      smoothed[axis] += blend * (force[axis] - smoothed[axis]);
      distanceSquared += (position[axis] - place[axis]) ** 2;
      along += (position[axis] - place[axis]) * direction[axis];
      outward -= position[axis] * smoothed[axis];
    }
    const size = Math.sqrt(smoothed[0] ** 2 + smoothed[1] ** 2 + smoothed[2] ** 2);
    const least = Math.max(MOVE_M, MOVE_STEPS * spec.resolution);
    const isStrong = size > STRONG_SHARE * spec.maxForce;
    const isSuspect = isStrong && (saturated || outward >= END_SHARE * spec.travel * size);
    this.sinceWrong += elapsed;
    this.strandedFor = this.isSingular && isStrong && outward > 0 ? this.strandedFor + elapsed : 0;

    if (this.isSingular) {
      this.endTrial();
      if (this.strandedFor > STRANDED_S) this.verdict = POLARITY.stranded;
    } else if (this.trialTime >= 0) {
      this.trialTime += elapsed;
      if (Math.abs(along) > least) this.conclude(along < 0);
      else if (!isSuspect || this.trialTime > TRIAL_S) {
        this.stuck = isSuspect;
        this.wrongTrials = 0;
        this.endTrial();
      }
    } else if (distanceSquared > least ** 2 || !isSuspect) {
      if (distanceSquared > least ** 2) this.stuck = false;
      if (this.sinceWrong > RETURN_S) this.wrongTrials = 0;
      place.set(position);
      this.stillFor = 0;
    } else if (!this.stuck && this.scale === 1) {
      this.stillFor += elapsed;
      if (this.stillFor < WAITS_S[this.wrongTrials]) return;
      place.set(position);
      for (let axis = 0; axis < 3; axis++) direction[axis] = smoothed[axis] / size;
      if (this.wrongTrials === 0) this.turnedForce = Math.min(size, TURNED_SHARE * spec.maxForce);
      this.returnTime = RESTORE_S;
      this.trialTime = 0;
    }
  }

  /** Turns what the motor would be given into what it is given, N. @param gain The ramp's, 0 to 1. */
  apply(force: Float64Array, { value: gain }: Scalar): void {
    const scale = this.verdict === POLARITY.unsuspected ? this.scale : 0;
    for (let axis = 0; axis < 3; axis++) {
      force[axis] =
        scale * (scale < 0 ? gain * this.turnedForce * this.direction[axis] : force[axis]);
    }
  }

  private conclude(isRight: boolean): void {
    if (this.trialTime < ANSWER_S) return this.endTrial();
    const isAlike = Math.abs(this.trialTime - this.lastWrongTime) < ALIKE_S;
    this.rightTrials = isRight ? this.rightTrials + 1 : 0;
    this.wrongTrials = isRight ? 0 : isAlike ? this.wrongTrials + 1 : 1;
    this.lastWrongTime = this.trialTime;
    this.sinceWrong = 0;
    if (!isRight && this.scale < 0) this.returnTime = CATCH_S;
    this.endTrial();
    if (this.wrongTrials >= WAITS_S.length) this.verdict = POLARITY.reversed;
  }

  private endTrial(): void {
    this.trialTime = -1;
    this.stillFor = 0;
  }
}
