/** The trial by which a wall is called stable. docs/reference/stability.md defines it. */
import { MAX_RIPPLE } from '../../haptics/wall-theory.ts';

/** How a handle meets a wall: at this speed, m/s, and pressed on with this force, N. */
export interface Impact {
  readonly speed: number;
  readonly press: number;
  /** It is judged between these times, s. */
  readonly from: number;
  readonly to: number;
}

export const TRIAL = { speed: 0.1, press: 1, from: 2, to: 3, seeds: [1, 2, 3, 4, 5] } as const;

/** m, peak to peak. */
const MAX_MOTION = 0.0005;
/** N, beyond friction. */
const MAX_FORCE_ERROR = 0.1;

/** Judges evenly spaced samples of a handle that is pressed into a wall. */
export class WallJudge {
  private count = 0;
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
    this.count++;
    this.shallowest = Math.min(this.shallowest, depth);
    this.deepest = Math.max(this.deepest, depth);
    this.depthSum += depth;
    this.forceSum += force;
    this.forceSquareSum += force * force;
  }

  /** Why the wall is not stable, if it is not. */
  verdict(): string | undefined {
    const { count } = this;
    if (count === 0) return 'it was not tried';
    if (!Number.isFinite(this.depthSum + this.forceSum)) return 'its samples are not numbers';
    if (this.shallowest <= 0) return 'the handle left the wall';
    if (this.deepest - this.shallowest > MAX_MOTION) return 'the handle kept moving';
    const error = Math.abs((this.stiffness * this.depthSum) / count - this.press);
    if (error > this.friction + MAX_FORCE_ERROR) return 'it is not as stiff as it claims';
    const variance = this.forceSquareSum / count - (this.forceSum / count) ** 2;
    return variance > MAX_RIPPLE ** 2 ? 'the force ripples' : undefined;
  }
}
