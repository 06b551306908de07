import {
  createFeel,
  FEEL,
  FRICTION_STRETCH_M,
  KICK,
  MAX_KICKS,
  TABLE,
  WALL,
  type Feel,
} from '../core/feel.ts';
import { maths } from '../core/maths/index.ts';
import { scalar, type Scalar } from '../core/scalar.ts';
import { tableForce } from './force-table.ts';
import { KickPlayer } from './kick-player.ts';

/** A moving wall stops this long after its last Feel, s. */
export const WALL_COAST_S = 0.05;

export interface ServoOptions {
  readonly dimensions: number;
  /** s */
  readonly period: number;
  /** The pole of the velocity filter, Hz. Infinity gives a plain backward difference. */
  readonly velocityCutoff: number;
  /** Friction is a spring that slips after this stretch, m. So it holds still without chattering. */
  readonly frictionStretch?: number;
}

/**
 * The loop nearest the motor: it renders the newest Feel against fresh positions.
 * Fill `position`, call `step`, and read `force`. Units are m and N.
 */
export class Servo {
  readonly position = new Float64Array(3);
  readonly velocity = new Float64Array(3);
  readonly force = new Float64Array(3);
  /** Whether the last step wanted more than the Feel's `maxForce`. */
  clipped = false;
  readonly feel = createFeel();

  private readonly dimensions: number;
  private readonly period: number;
  private readonly velocityBlend: number;
  private readonly kicks: KickPlayer;
  private readonly previous = new Float64Array(3);
  private readonly stretch = new Float64Array(3);
  private readonly slipStretch: number;
  private started = false;
  private stepsSinceFeel = 0;

  constructor({ dimensions, period, velocityCutoff, frictionStretch }: ServoOptions) {
    this.dimensions = dimensions;
    this.period = period;
    this.velocityBlend = 1 - velocityKept(velocityCutoff, period);
    this.kicks = new KickPlayer(period);
    this.slipStretch = frictionStretch ?? FRICTION_STRETCH_M;
  }

  accept(feel: Feel): void {
    this.feel.set(feel);
    this.stepsSinceFeel = 0;
  }

  /** One period: works out the velocity, and then the force. */
  step(): void {
    const { position, velocity, previous } = this;
    for (let axis = 0; this.started && axis < this.dimensions; axis++) {
      const moved = position[axis] - previous[axis];
      velocity[axis] += this.velocityBlend * (moved / this.period - velocity[axis]);
    }
    this.render(scalar(1));
  }

  /** Works out the force from `position` and `velocity`, this many periods after the last one. */
  render(periods: Scalar): void {
    const { feel, force, position, velocity, previous, kicks } = this;
    if (!this.started) previous.set(position);
    this.started = true;
    kicks.advance(feel, periods);
    for (let axis = 0; axis < this.dimensions; axis++) {
      this.stretch[axis] += position[axis] - previous[axis];
      previous[axis] = position[axis];
      force[axis] =
        feel[FEEL.bias + axis] -
        feel[FEEL.stiffness] * (position[axis] - feel[FEEL.anchor + axis]) -
        feel[FEEL.damping] * velocity[axis];
      for (let slot = 0; slot < MAX_KICKS; slot++) {
        force[axis] += kicks.wave[slot] * feel[FEEL.kicks + slot * KICK.size + KICK.force + axis];
      }
    }
    this.addFriction();
    for (let wall = 0; wall < feel[FEEL.wallCount]; wall++) this.addWall(wall);
    if (feel[FEEL.table + TABLE.count] > 0) this.addTable();
    this.limit();
    if (this.stepsSinceFeel * this.period < WALL_COAST_S) this.stepsSinceFeel++;
  }

  private addTable(): void {
    this.force[0] += tableForce(this.feel, scalar(this.position[0])).value;
  }

  private addFriction(): void {
    const { stretch, slipStretch } = this;
    const friction = this.feel[FEEL.friction];
    const length = Math.sqrt(stretch[0] ** 2 + stretch[1] ** 2 + stretch[2] ** 2);
    const kept = friction === 0 ? 0 : Math.min(1, slipStretch / length);
    for (let axis = 0; axis < this.dimensions; axis++) {
      stretch[axis] *= kept;
      this.force[axis] -= (friction * stretch[axis]) / slipStretch;
    }
  }

  /** F = max(0, K · depth + B · d(depth)/dt) along the normal. */
  private addWall(wall: number): void {
    const { feel } = this;
    const at = FEEL.walls + wall * WALL.size;
    let sinking = feel[at + WALL.speed];
    let depth = feel[at + WALL.offset] + sinking * this.stepsSinceFeel * this.period;
    for (let axis = 0; axis < this.dimensions; axis++) {
      depth -= feel[at + WALL.normal + axis] * this.position[axis];
      sinking -= feel[at + WALL.normal + axis] * this.velocity[axis];
    }
    const push = feel[at + WALL.stiffness] * depth + feel[at + WALL.damping] * sinking;
    if (depth <= 0 || push <= 0) return;
    for (let axis = 0; axis < this.dimensions; axis++) {
      this.force[axis] += push * feel[at + WALL.normal + axis];
    }
  }

  /** Applies the safety stage's gain and limit. The clamp keeps the direction. */
  private limit(): void {
    const { feel, force } = this;
    const gain = feel[FEEL.gain];
    const size = gain * Math.sqrt(force[0] ** 2 + force[1] ** 2 + force[2] ** 2);
    this.clipped = size > feel[FEEL.maxForce];
    const scale = this.clipped ? (gain * feel[FEEL.maxForce]) / size : gain;
    const usable = size > 0 && size < Infinity;
    for (let axis = 0; axis < 3; axis++) force[axis] = usable ? force[axis] * scale : 0;
  }
}

/** The share of its last velocity that a filter with its pole at `cutoff`, Hz, keeps each period. */
export function velocityKept(cutoff: number, period: number): number {
  return maths.exp(-2 * Math.PI * cutoff * period);
}
