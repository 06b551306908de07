import type { Point, Surface } from '../../../view.ts';
import { nearestTurn } from '../maths.ts';
import type { CarSnapshot } from '../snapshot.ts';
import type { Box, Layout } from './layout.ts';

/** A rectangle of ground, m. */
export interface Bounds {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** The picture reaches this many wheelbases ahead, and this many seconds of driving more. */
const AHEAD_WHEELBASES = 5;
const AHEAD_S = 0.95;

/** Time constants, s. */
const TURN_LAG_S = 0.28;
const ZOOM_LAG_S = 0.7;
const SWITCH_LAG_S = 0.18;

/** Below this many pixels for a metre, a tile's specks would only shimmer. */
const FINE_SCALE = 2.5;

/** Pulled back this far, it is within a pixel or so of the end. */
const ARRIVED = 0.999;

const STILL = matchMedia('(prefers-reduced-motion: reduce)');

interface Subject {
  readonly car: CarSnapshot;
  /** m */
  readonly wheelbase: number;
  readonly whole: Bounds;
}

/** Follows the car with its nose up the screen, or pulls back to the whole track. */
export class Camera {
  wholeTrack = STILL.matches;
  /** Pixels for a metre. */
  scale = 1;
  /** The ground at the middle of the picture, and from there to a corner, m. */
  centre: Point = { x: 0, y: 0 };
  radius = 0;

  /** The direction on the ground that is up the screen, rad. */
  private up = 0;
  private heading: number | undefined;
  private speed = 0;
  /** From 0, following, to 1, the whole track. */
  private pulledBack = Number(this.wholeTrack);

  /** Whether it is near enough for tiles. */
  get isNear(): boolean {
    return this.scale > FINE_SCALE;
  }

  get isStill(): boolean {
    return this.pulledBack === 1;
  }

  /** The next frame starts behind the car, without swinging round to it. */
  cut(): void {
    this.heading = undefined;
    this.speed = 0;
  }

  follow(size: Surface, layout: Layout, subject: Subject, elapsed: number): void {
    const { car, wheelbase, whole } = subject;
    const share = (lag: number): number => 1 - Math.exp(-elapsed / lag);
    this.heading ??= car.yaw;
    this.heading = nearestTurn(
      this.heading + share(TURN_LAG_S) * nearestTurn(car.yaw - this.heading),
    );
    this.speed += share(ZOOM_LAG_S) * (car.speed - this.speed);
    this.pulledBack += share(SWITCH_LAG_S) * (Number(this.wholeTrack) - this.pulledBack);
    if (this.wholeTrack && this.pulledBack > ARRIVED) this.pulledBack = 1;

    const ahead = 17 + AHEAD_WHEELBASES * wheelbase + AHEAD_S * this.speed;
    const row = layout.carRow;
    const near = Math.max(row, size.height / 2) / ahead;
    const lead = (row - size.height / 2) / near;
    const scaleIn = ({ width, height }: Box): number =>
      0.94 * Math.min(width / whole.width, height / whole.height);
    const box = layout.clear.reduce((best, next) => (scaleIn(next) > scaleIn(best) ? next : best));
    const far = Math.max(scaleIn(box), Number.EPSILON);
    // From the middle of that box to the middle of the picture, m.
    const right = (size.width / 2 - box.x - box.width / 2) / far;
    const up = (box.y + box.height / 2 - size.height / 2) / far;
    const mix = (from: number, to: number, by = this.pulledBack): number =>
      (1 - by) * from + by * to;
    this.scale = 1 / mix(1 / near, 1 / far);
    this.up = Math.PI / 2 + mix(nearestTurn(this.heading - Math.PI / 2), 0);
    this.centre = {
      x: mix(car.x + lead * Math.cos(this.heading), whole.x + whole.width / 2 + right),
      y: mix(car.y + lead * Math.sin(this.heading), whole.y + whole.height / 2 + up),
    };
    this.radius = Math.hypot(size.width, size.height) / 2 / this.scale;
  }

  /** From here on the pen draws on the ground, in m with y up. */
  apply(pen: CanvasRenderingContext2D, size: Surface): void {
    pen.translate(size.width / 2, size.height / 2);
    pen.scale(this.scale, -this.scale);
    pen.rotate(Math.PI / 2 - this.up);
    pen.translate(-this.centre.x, -this.centre.y);
  }

  sees({ x, y }: Point, reach: number): boolean {
    return (x - this.centre.x) ** 2 + (y - this.centre.y) ** 2 < (this.radius + reach) ** 2;
  }

  /** Fills all the ground in view. */
  flood(pen: CanvasRenderingContext2D, style: string | CanvasPattern): void {
    const { centre, radius } = this;
    pen.fillStyle = style;
    pen.fillRect(centre.x - radius, centre.y - radius, 2 * radius, 2 * radius);
  }
}
