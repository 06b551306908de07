import { maths, type PointControl, type Vector } from '../../index.ts';
import { BALL_RADIUS, MUD } from './layout.ts';

/** Of the device's stiffness, or of 1000 N/m if it has no limit. */
const STIFFNESS_SHARE = 0.25;

/** The mud gives way at once past this stretch, m. */
const YIELD_M = 0.008;

/**
 * A small device cannot render a damper as thick as mud. It can render a spring whose far end
 * creeps after the hand through such a damper, and that also feels sticky.
 */
export class Mud {
  /** How much of the ball is in it, from 0 to 1. */
  depth = 0;

  private readonly spring = { term: 'mud' as const, stiffness: NaN, at: { x: NaN, y: NaN } };

  /** @param damping N·s/m */
  constructor(
    private readonly damping: number,
    private readonly dt: number,
  ) {}

  apply(control: PointControl<'mud'>, ball: Readonly<Vector>): void {
    const { spring } = this;
    const { position, limits } = control;
    const below = MUD.y + MUD.height / 2 - ball.y;
    this.depth = Math.min(Math.max(0.5 + below / (2 * BALL_RADIUS), 0), 1);
    if (this.depth === 0 || this.damping === 0 || Number.isNaN(spring.at.x)) {
      spring.at.x = position.x;
      spring.at.y = position.y;
      return;
    }
    const stiffness = STIFFNESS_SHARE * Math.min(limits.maxStiffness, 1000);
    const x = spring.at.x - position.x;
    const y = spring.at.y - position.y;
    const relaxed = maths.exp((-stiffness * this.dt) / this.damping);
    const kept = Math.min(relaxed, YIELD_M / Math.sqrt(x * x + y * y));
    spring.at.x = position.x + kept * x;
    spring.at.y = position.y + kept * y;
    spring.stiffness = this.depth * stiffness;
    control.spring(spring);
  }
}
