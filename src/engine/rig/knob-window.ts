import { READING, type Channel } from '../../core/device.ts';
import { FEEL, MAX_WALLS, WALL, type Feel } from '../../core/feel.ts';

/** An end stop reaches the motor's full force within this angle, if the knob holds that, rad. */
const STOP_ANGLE = 0.05;

/** A stop slips at this share of the motor's force, or at this depth in rad on a soft knob. */
const SLIP_SHARE = 0.8;
const DEEPEST_ANGLE = 0.5;

/** A stop takes a wall's place and its share of the stiffness limit only from this near, rad. */
const NEAR_ANGLE = 0.2;

/**
 * The stretch of an endless knob that stands for a bounded control's travel. A stop that is forced
 * slips, and takes the window with it, so the knob is never wound up beyond its scene.
 */
export class KnobWindow {
  /** The channel's position in the middle of the window, m. */
  middle = 0;

  /** Of each stop, N/m. */
  private readonly stiffness: number;
  /** How far the knob goes from the middle before a stop slips, and before it is rendered, m. */
  private readonly slipsAt: number;
  private readonly nearAt: number;

  /** @param travel From stop to stop, m. */
  constructor(
    private readonly channel: Channel,
    readonly travel: number,
    hasStops: boolean,
  ) {
    const { radius = 1, maxForce, maxStiffness } = channel.spec;
    this.stiffness = hasStops ? Math.min(maxStiffness, maxForce / (STOP_ANGLE * radius)) : 0;
    const depth = Math.min((SLIP_SHARE * maxForce) / this.stiffness, DEEPEST_ANGLE * radius);
    this.slipsAt = travel / 2 + (this.stiffness > 0 ? depth : 0);
    this.nearAt = travel / 2 - NEAR_ANGLE * radius;
  }

  /** Call it with each new reading. */
  follow(): void {
    const position = this.channel.reading[READING.position];
    // A reading that is no number must not outlive the fault that it causes.
    if (!Number.isFinite(position)) return;
    this.middle = Math.min(Math.max(this.middle, position - this.slipsAt), position + this.slipsAt);
  }

  /** Adds the nearer stop to a Feel in the channel's units. */
  addStop(feel: Feel, gain: number): void {
    const position = this.channel.reading[READING.position];
    if (Math.abs(position - this.middle) < this.nearAt) return;
    const side = position < this.middle ? -1 : 1;
    const isFull = feel[FEEL.wallCount] >= MAX_WALLS;
    const at = isFull ? this.furthestWall(feel) : FEEL.walls + feel[FEEL.wallCount]++ * WALL.size;
    feel.fill(0, at, at + WALL.size);
    feel[at + WALL.normal] = -side;
    feel[at + WALL.offset] = -side * this.middle - this.travel / 2;
    feel[at + WALL.stiffness] = this.stiffness * Math.min(gain, 1);
  }

  private furthestWall(feel: Feel): number {
    const position = this.channel.reading[READING.position];
    let furthest: number = FEEL.walls;
    let least = Infinity;
    for (let at = FEEL.walls; at < FEEL.kicks; at += WALL.size) {
      const depth = feel[at + WALL.offset] - feel[at + WALL.normal] * position;
      if (depth < least) furthest = at;
      least = Math.min(least, depth);
    }
    return furthest;
  }
}
