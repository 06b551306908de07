/** The walls and balls near the cursor, as planes, and the nearest point that they allow. */
import { nearestFreePoint } from '../../touch/index.ts';
import { BODY, MAX_PUSHES } from './kernel.ts';
import { by, Vec, type Scalar } from './vec.ts';
import type { World } from './world.ts';

const WALLS = 6;

/** The gap of a touch, in cursor radii. */
const TOUCH_GAP = 0.05;

/**
 * How many times stiffer than the coupling a surface is taken to be, when it must not give.
 * Walls are the firmest, so that balls cannot squeeze the cursor out of the box.
 */
const RIGID_WALL = 1e6;
const RIGID_BALL = 1e3;

/** Where the cursor's centre may be: normal · x ≥ offset. */
export class Surface {
  readonly normal = new Vec();
  offset = 0;
  /** The ball that it touches, or −1 for a wall. */
  sphere = -1;
  /** From the cursor, when it was found, m. */
  gap = 0;
  /** Its stiffness in a soft solution, over the coupling's. At 0 it is left out of that. */
  firmness = 0;
  /** How far it stretches the coupling in the last soft solution, m. */
  stretch = 0;
  /** Its firmness in the last solution. */
  weight = 0;

  clearance(point: Vec): Scalar {
    return by(this.normal.dot(point).value - this.offset);
  }
}

/**
 * A ball becomes its tangent plane nearest the cursor. The space that the planes leave is convex
 * and holds no part of any ball, so a move of any length within it cannot tunnel.
 */
export class Surfaces {
  readonly planes = Array.from({ length: WALLS + MAX_PUSHES }, () => new Surface());
  count = WALLS;
  /** Where the cursor was at the last `find`. */
  readonly from = new Vec();

  private readonly part = new Vec();

  /** @param radius The cursor's. */
  constructor(
    private readonly world: World,
    boxSize: number,
    private readonly radius: number,
  ) {
    for (let wall = 0; wall < WALLS; wall++) {
      const [axis, sign] = [wall >> 1, wall & 1 ? -1 : 1];
      const surface = this.planes[wall];
      surface.normal.set(axis === 0 ? sign : 0, axis === 1 ? sign : 0, axis === 2 ? sign : 0);
      surface.offset = radius + ((surface.normal.y - 1) * boxSize) / 2;
    }
  }

  /** The ball nearest the cursor at the last `find`. */
  get nearestBall(): Surface | undefined {
    return this.count > WALLS ? this.planes[WALLS] : undefined;
  }

  /** Finds the balls that the cursor could meet within `reach` of where it is. */
  find(from: Vec, reach: Scalar): void {
    const { bodies, found } = this.world;
    this.from.copy(from);
    this.count = WALLS + this.world.findNear(from, by(this.radius + reach.value));
    for (let index = 0; index < this.count; index++) {
      const surface = this.planes[index];
      if (index >= WALLS) {
        surface.sphere = found[index - WALLS];
        const centre = this.part.read(bodies, surface.sphere * BODY.size);
        const apart = bodies[surface.sphere * BODY.size + BODY.radius] + this.radius;
        surface.offset =
          surface.normal.copy(from).sub(centre).normalise().dot(centre).value + apart;
      }
      surface.gap = surface.clearance(from).value;
    }
  }

  forgetBalls(): void {
    this.count = WALLS;
  }

  /** Makes the surfaces that it touches count in a soft solution, a ball by so much for each kg. */
  firmUp({ value: firmnessAKilogram }: Scalar): void {
    const gap = TOUCH_GAP * this.radius;
    for (let index = 0; index < this.count; index++) {
      const surface = this.planes[index];
      const { sphere } = surface;
      const firmness =
        sphere < 0 ? RIGID_WALL : firmnessAKilogram * this.world.massOf(sphere).value;
      surface.firmness = surface.gap < gap ? Math.min(firmness, RIGID_WALL) : 0;
    }
  }

  /**
   * Finds the point nearest `goal` that the surfaces allow. A hard solution takes every surface as
   * rigid, and only a soft one sets `stretch`.
   */
  solve(goal: Vec, hard: boolean, into: Vec): void {
    const { planes } = this;
    for (let index = 0; index < this.count; index++) {
      const surface = planes[index];
      const rigid = surface.sphere < 0 ? RIGID_WALL : RIGID_BALL;
      surface.weight = hard ? rigid : surface.firmness;
    }
    nearestFreePoint(this, goal, into);
    for (let index = 0; !hard && index < this.count; index++) {
      const surface = planes[index];
      surface.stretch = surface.weight * Math.max(0, -surface.clearance(into).value);
    }
  }
}
