import { TICK_S } from '../../core/time.ts';
import { by, Vector3 } from '../../effects/vector.ts';
import type { Geometry } from '../shapes/shape.ts';

/**
 * Where the proxy is, as one shape sees it. Each path is swept in the shape's own frame, from the
 * last place that was clear of it, so a shape that moves cannot jump over the proxy either.
 */
export class Track {
  /** In the shape's own frame. */
  readonly from = new Vector3();
  /** Where that is in the world now, and how fast the shape moves there. */
  readonly carried = new Vector3();
  readonly velocity = new Vector3().set(0, 0, 0);
  /** In a squeeze, a shape that moves gives way to one that stands still. */
  hasMoved = false;
  /** The proxy goes through it, until it is clear of it. */
  isPassing = true;
  /** It has been pressed into the proxy, so `from` stays behind. */
  isSqueezing = false;
  isReady: boolean;
  /** The piece that was hit last. It is tried first, since an early hit shortens a search. */
  lastPiece = 0;

  /** The material's figures in this tick. A stiffness that is left out is NaN. */
  stiffness = NaN;
  hardness = NaN;
  damping = NaN;
  friction = NaN;
  staticFriction = NaN;
  puncture = NaN;

  private placings = 0;

  constructor(readonly shape: Geometry) {
    this.isReady = shape.prepare === undefined;
  }

  get isSolid(): boolean {
    return this.isReady && !this.isPassing;
  }

  /** Starts a tick. */
  follow(): void {
    const { shape, velocity, carried } = this;
    this.readMaterial();
    velocity.set(0, 0, 0);
    if (shape.placings === this.placings) return;
    this.placings = shape.placings;
    velocity.subtract(carried);
    velocity.add(shape.pose.toWorld(carried.setTo(this.from))).scale(by(1 / TICK_S));
    this.hasMoved = true;
  }

  settle(position: Vector3): void {
    this.placings = this.shape.placings;
    this.shape.pose.toOwn(this.from.setTo(position));
    this.carried.setTo(position);
  }

  /** V8 makes garbage of a number that it reads from a key which some materials lack, unless asked first. */
  private readMaterial(): void {
    const { material } = this.shape;
    this.stiffness = 'stiffness' in material ? (material.stiffness ?? NaN) : NaN;
    this.hardness = 'hardness' in material ? (material.hardness ?? 1) : 1;
    this.damping = 'damping' in material ? (material.damping ?? 0) : 0;
    this.friction = 'friction' in material ? (material.friction ?? 0) : 0;
    const sticking = 'staticFriction' in material ? (material.staticFriction ?? 0) : 0;
    this.staticFriction = Math.max(sticking, this.friction);
    this.puncture = 'puncture' in material ? (material.puncture ?? Infinity) : Infinity;
  }
}
