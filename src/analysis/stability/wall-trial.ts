/** The trial by which a wall is called stable. docs/reference/stability.md defines it. */
import { MAX_RIPPLE } from '../../haptics/wall-theory.ts';

/** How a handle meets a wall: at this speed, m/s, and pressed on with this force, N. */
export interface Impact {
  readonly speed: number;
  readonly press: number;
  /** It is first judged between these times, s. */
  readonly from: number;
  readonly to: number;
}

export const TRIAL = { speed: 0.1, press: 1, from: 2, to: 3, seeds: [1, 2, 3, 4, 5] } as const;

/** A handle that is still coming to rest is judged again, until this time, s. */
export const LONGEST_TRIAL_S = 30;
/** A swing is dying away when it is under this share of an earlier one. */
const DYING_SHARE = 0.95;
/** A handle creeps when this share of its path is one way. */
const CREEPING_SHARE = 0.9;

/** Why a wall is not stable. */
export type WallFault =
  | 'it was not tried'
  | 'its samples are not numbers'
  | 'the handle left the wall'
  | 'the handle kept moving'
  | 'it is not as stiff as it claims'
  | 'the force ripples'
  | 'the handle was still coming to rest';

/** m, peak to peak. */
const MAX_MOTION = 0.0005;
/** N, beyond friction. */
const MAX_FORCE_ERROR = 0.1;

/** Judges evenly spaced samples of a handle that is pressed into a wall. */
export class WallJudge {
  private count = 0;
  private first = 0;
  private last = 0;
  private path = 0;
  private shallowest = Infinity;
  private deepest = -Infinity;
  private depthSum = 0;
  private forceSum = 0;
  private forceSquareSum = 0;

  /** In N/m, N and N. */
  constructor(
    private readonly stiffness: number,
    private readonly friction: number,
    private readonly press: number = TRIAL.press,
  ) {}

  /** In m and N. */
  add(depth: number, force: number): void {
    if (this.count++ === 0) this.first = depth;
    else this.path += Math.abs(depth - this.last);
    this.last = depth;
    this.shallowest = Math.min(this.shallowest, depth);
    this.deepest = Math.max(this.deepest, depth);
    this.depthSum += depth;
    this.forceSum += force;
    this.forceSquareSum += force * force;
  }

  /** m, peak to peak. */
  get motion(): number {
    return this.deepest - this.shallowest;
  }

  /** N rms. */
  get ripple(): number {
    const { count } = this;
    return Math.sqrt(Math.max(0, this.forceSquareSum / count - (this.forceSum / count) ** 2));
  }

  /**
   * Whether it is too early for a verdict. A soft, well-damped wall takes seconds to sink into, and
   * a lightly damped one takes seconds to ring down. Both are stable.
   */
  isSettlingAfter(earlier: readonly WallJudge[]): boolean {
    const { motion } = this;
    if (!(motion > MAX_MOTION)) return false;
    const creeps = Math.abs(this.last - this.first) > CREEPING_SHARE * this.path;
    return creeps || earlier.some((each) => motion < DYING_SHARE * each.motion);
  }

  /** Why the wall is not stable, if it is not. */
  verdict(): WallFault | undefined {
    const { count } = this;
    if (count === 0) return 'it was not tried';
    if (!Number.isFinite(this.depthSum + this.forceSum)) return 'its samples are not numbers';
    if (this.shallowest <= 0) return 'the handle left the wall';
    if (this.motion > MAX_MOTION) return 'the handle kept moving';
    const error = Math.abs((this.stiffness * this.depthSum) / count - this.press);
    if (error > this.friction + MAX_FORCE_ERROR) return 'it is not as stiff as it claims';
    return this.ripple > MAX_RIPPLE ? 'the force ripples' : undefined;
  }
}
