import type { ChannelSpec } from '../core/device.ts';

/** A weaker force than this share of the motor's is not suspected. */
const STRONG_SHARE = 0.2;

/** The handle is at an end from this share of its travel, counted from the middle. */
const END_SHARE = 0.4;

/** A handle has moved once it is this far away: m, and at least this many sensor steps. */
const MOVE_M = 0.001;
const MOVE_STEPS = 2.5;

/** A first trial starts when the handle has been still for this long, and a repeat sooner, s. */
const FIRST_WAIT_S = 0.15;
const REPEAT_WAIT_S = 0.06;

/** A trial turns the force round in this time, and gives up after the second, s. */
const TURN_S = 0.12;
const TRIAL_S = 0.35;

/** The turned force is at most this share of the motor's. */
const TURNED_SHARE = 0.5;

/** A reversed motor brings the handle back for the next trial within this time, s. No hand does. */
const RETURN_S = 0.45;

/** A handle that a strong force leaves this long where no trial can move it is cut too, s. */
const STRANDED_S = 0.8;

const WRONG_TRIALS = 3;
const RIGHT_TRIALS = 2;

/**
 * Finds a motor that is wired backwards. Such a motor drives the handle to its stop and holds it
 * there, which looks just like a hand that leans on a spring. So when a strong force does not move
 * the handle, a trial eases the force off and, if nothing gives, turns it round. A hand then moves
 * on against the force. A reversed motor moves the handle the other way, every time.
 */
export class PolarityCheck {
  /** What the force is multiplied by. It is 1 except in a trial. */
  scale = 1;
  reversed = false;
  /** Set by the driver of a linkage: its arms are straight or folded, and have no leverage. */
  isSingular = false;

  private readonly place = new Float64Array(3);
  /** Of the force when the trial began. */
  private readonly direction = new Float64Array(3);
  private leastScale = -1;
  private stillFor = 0;
  private strandedFor = 0;
  /** Negative between trials, s. */
  private trialTime = -1;
  private sinceWrong = Infinity;
  private wrongTrials = 0;
  private rightTrials = 0;
  /** The last trial moved nothing, so the next waits until the handle has moved. */
  private stuck = false;

  constructor(private readonly spec: ChannelSpec) {}

  get inTrial(): boolean {
    return this.trialTime >= 0;
  }

  /** Call it when the force is off. A motor that has been shown to be right stays so. */
  reset(): void {
    this.endTrial();
    this.reversed = this.stuck = false;
    this.wrongTrials = this.strandedFor = 0;
  }

  /** @param force What the motor would be given, N. @param elapsed Since the last call, s. */
  follow(position: Float64Array, force: Float64Array, saturated: boolean, elapsed: number): void {
    if (this.reversed || this.rightTrials >= RIGHT_TRIALS) return;
    const { spec, place, direction } = this;
    const size = Math.sqrt(force[0] ** 2 + force[1] ** 2 + force[2] ** 2);
    let distanceSquared = 0;
    let along = 0;
    let outward = 0;
    for (let axis = 0; axis < spec.dimensions; axis++) {
      distanceSquared += (position[axis] - place[axis]) ** 2;
      along += (position[axis] - place[axis]) * direction[axis];
      outward -= position[axis] * force[axis];
    }
    const least = Math.max(MOVE_M, MOVE_STEPS * spec.resolution);
    const isStrong = size > STRONG_SHARE * spec.maxForce;
    const isSuspect = isStrong && (saturated || outward >= END_SHARE * spec.travel * size);
    this.sinceWrong += elapsed;
    this.strandedFor = this.isSingular && isStrong && outward > 0 ? this.strandedFor + elapsed : 0;

    if (this.isSingular) {
      this.endTrial();
      if (this.strandedFor > STRANDED_S) this.cut();
    } else if (this.inTrial) {
      this.trialTime += elapsed;
      this.scale = Math.max(1 - (2 * this.trialTime) / TURN_S, this.leastScale);
      if (Math.abs(along) > least) this.conclude(along < 0);
      else if (!isSuspect) this.endTrial();
      else if (this.trialTime > TRIAL_S) {
        this.stuck = true;
        this.endTrial();
      }
    } else if (distanceSquared > least ** 2 || !isSuspect) {
      if (distanceSquared > least ** 2) this.stuck = false;
      place.set(position);
      this.stillFor = 0;
    } else if (!this.stuck) {
      if (this.sinceWrong > RETURN_S) this.wrongTrials = 0;
      this.stillFor += elapsed;
      if (this.stillFor < (this.wrongTrials > 0 ? REPEAT_WAIT_S : FIRST_WAIT_S)) return;
      place.set(position);
      for (let axis = 0; axis < 3; axis++) direction[axis] = force[axis] / size;
      this.leastScale = -Math.min(1, (TURNED_SHARE * spec.maxForce) / size);
      this.trialTime = 0;
    }
  }

  private conclude(isRight: boolean): void {
    this.endTrial();
    this.rightTrials = isRight ? this.rightTrials + 1 : 0;
    this.wrongTrials = isRight ? 0 : this.wrongTrials + 1;
    this.sinceWrong = 0;
    if (this.wrongTrials >= WRONG_TRIALS) this.cut();
  }

  private cut(): void {
    this.reversed = true;
    this.scale = 0;
  }

  private endTrial(): void {
    this.trialTime = -1;
    this.stillFor = 0;
    this.scale = 1;
  }
}
