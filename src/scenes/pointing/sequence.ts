/** The rules of the task: which target is next, and when and where each movement ends. */
import type { PointingParams } from './declarations.ts';
import { Rest, type Handle } from './rest.ts';

/** The movements go right and left in turn. Movement 0 starts the sequence, and is not timed. */
export const sideOf = (movement: number): number => (movement % 2 === 0 ? 1 : -1);

/** A movement has not begun while the handle rests this long in the first quarter of the way, s. */
const WAIT_S = 0.1;

export class Sequence {
  /** The one under way. It is `movements` + 1 once the sequence is complete. */
  movement = 0;
  /** Where each movement ended, m. */
  readonly endpoints: Float64Array;
  /** How long each took, s. The one under way has its time so far. */
  readonly times: Float64Array;
  readonly rest: Rest;
  /** Since the last movement ended. */
  ticks = 0;

  private readonly wait: Rest;
  private onsetTick = 0;
  private hasCrossed = false;

  constructor(
    readonly params: PointingParams,
    readonly dt: number,
  ) {
    this.endpoints = new Float64Array(params.movements + 1);
    this.times = new Float64Array(params.movements + 1);
    this.rest = new Rest(Math.round(params.dwell / dt), params.tolerance);
    this.wait = new Rest(Math.round(WAIT_S / dt), params.tolerance);
  }

  get isComplete(): boolean {
    return this.movement > this.params.movements;
  }

  /** The centre of a movement's target, m. */
  targetOf(movement: number): number {
    return (sideOf(movement) * this.params.distance) / 2;
  }

  /** How far past its target's centre a movement ended, m. One that fell short is negative. */
  overshootOf(movement: number): number {
    return sideOf(movement) * (this.endpoints[movement] - this.targetOf(movement));
  }

  isHit(movement: number): boolean {
    return Math.abs(this.overshootOf(movement)) <= this.params.width / 2;
  }

  /** Takes one tick's position, and says whether a movement has just ended. */
  step(handle: Handle): boolean {
    const { movement, rest } = this;
    this.ticks++;
    if (this.isComplete) return false;
    this.endpoints[movement] = handle.position;
    if (movement > 0) this.time(handle);
    else if (this.isHit(0)) rest.add(handle);
    else rest.forget();
    if (!rest.isComplete) return false;
    this.movement++;
    this.ticks = this.onsetTick = 0;
    this.hasCrossed = false;
    rest.forget();
    return true;
  }

  /** The time runs from the onset to the start of the rest, so it has no reaction time or dwell. */
  private time(handle: Handle): void {
    const { position } = handle;
    const { movement, rest, wait, params } = this;
    const side = sideOf(movement);
    const travelled = side * (position - this.endpoints[movement - 1]);
    const hasLeft = travelled > params.tolerance;
    // A hand drifts, and shifts when the old target's pull lets go. Neither may start the clock.
    wait.add(handle);
    const isWaiting = !hasLeft || (wait.isComplete && travelled < params.distance / 4);
    // A pause before the middle is a hesitation, and selects nothing.
    const isAcross = hasLeft && side * position > 0;
    if (isAcross) rest.add(handle);
    else rest.forget();
    this.hasCrossed ||= isAcross;
    if (isWaiting && !this.hasCrossed) this.onsetTick = this.ticks;
    this.times[movement] = (this.ticks - rest.ticks - this.onsetTick) * this.dt;
  }
}
