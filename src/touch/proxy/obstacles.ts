/** Finds what stands in the proxy's way, as planes that its centre must stay in front of. */
import { by, Vector3 } from '../../effects/vector.ts';
import type { HalfSpace } from '../nearest-free-point.ts';
import { MAX_KNOWN, SKIN, Sweep } from '../shapes/sweep.ts';
import type { Track } from './track.ts';

/** How many times stiffer than the proxy's spring a surface is taken to be. */
const STILL_WEIGHT = 1e8;
const MOVING_WEIGHT = 1e5;

/** A point in a plane cannot be pushed off a face whose normal has less than this in that plane. */
const LEAST_IN_PLANE = 0.02;

export const MAX_OBSTACLES = MAX_KNOWN;

export class Plane implements HalfSpace {
  readonly normal = new Vector3();
  offset = NaN;
  weight = NaN;
}

/** The plane that touches one piece where the proxy met it. The whole piece lies behind it. */
export class Obstacle extends Plane {
  track: Track | undefined;
  piece = 0;
  /** The plane that gives the force: the same one, unless the surface is shaded. */
  readonly felt = new Plane();
  isShaded = false;
  /** Where friction holds the proxy's centre. */
  readonly anchor = new Vector3();
  /** Its normal force over the stiffness, m. */
  push = NaN;
  /** How far a squeeze has pressed it into the proxy, m. */
  overlap = NaN;
}

export class Obstacles {
  readonly tracks: Track[] = [];
  inPlane = false;
  /** The first `count` are known. The next is the newest hit, so there is one to spare. */
  readonly planes = Array.from({ length: MAX_OBSTACLES + 1 }, () => new Obstacle());
  count = 0;
  /** Of the last path, up to its hit. */
  share = NaN;
  /** A path ends where it would be in each shape's frame after this long, s. */
  foresight = 0;

  private readonly sweep = new Sweep();
  private readonly centre = new Vector3();

  constructor(readonly radius: number) {}

  /** The first piece on the way to `target` that has no plane yet. */
  findHit(target: Vector3): Obstacle | undefined {
    const { sweep, tracks } = this;
    let hit: Obstacle | undefined;
    sweep.share = 1;
    for (let index = 0; index < tracks.length && sweep.share > 0; index++) {
      const track = tracks[index];
      if (!track.isSolid) continue;
      const { share } = sweep;
      sweep.move.setTo(target).addScaled(track.velocity, by(-this.foresight));
      track.shape.pose.toOwn(sweep.move).subtract(track.from);
      this.listKnown(track);
      this.search(track);
      if (sweep.piece < 0) continue;
      if (this.isPressedFlat(track)) {
        track.isPassing = true;
        sweep.share = share;
      } else hit = this.describeHit(track);
    }
    this.share = sweep.share;
    return hit;
  }

  /** Whether the proxy, where it is, reaches into the shape. */
  overlaps(track: Track): boolean {
    const { sweep } = this;
    if (track.shape.leave?.(sweep.point.setTo(track.from), 0)) return true;
    sweep.move.set(0, 0, 0);
    sweep.share = sweep.knownCount = 0;
    this.search(track);
    return sweep.piece >= 0;
  }

  /** Whether the proxy, where it is, still touches a piece just as its plane says. */
  isExact(obstacle: Obstacle): boolean {
    const { sweep } = this;
    const { shape, from } = obstacle.track as Track;
    if (obstacle.isShaded) return false;
    sweep.point.setTo(from);
    shape.measure(obstacle.piece, sweep);
    shape.pose.turnToWorld(sweep.normal);
    return sweep.normal.dot(obstacle.normal).value > 1 - 1e-9;
  }

  private listKnown(track: Track): void {
    const { sweep, planes } = this;
    sweep.knownCount = 0;
    for (let index = 0; index < this.count; index++) {
      if (planes[index].track === track) sweep.known[sweep.knownCount++] = planes[index].piece;
    }
  }

  private search({ shape, from, lastPiece }: Track): void {
    const { sweep } = this;
    sweep.from.setTo(from);
    sweep.radius = this.radius / shape.pose.scale;
    sweep.piece = -1;
    sweep.hint = lastPiece;
    shape.search(sweep);
  }

  /** In a plane, a face that lies along that plane leaves the proxy no way out. */
  private isPressedFlat({ shape }: Track): boolean {
    if (!this.inPlane) return false;
    const { sweep } = this;
    const { x, y } = shape.pose.turnToWorld(this.centre.setTo(sweep.hitNormal));
    return x * x + y * y < LEAST_IN_PLANE ** 2 && sweep.startGap < -1.5 * SKIN * sweep.radius;
  }

  private describeHit(track: Track): Obstacle {
    const { sweep, centre } = this;
    const { shape } = track;
    const { pose } = shape;
    const hit = this.planes[this.count];
    const { normal, felt, anchor } = hit;
    hit.track = track;
    hit.piece = track.lastPiece = sweep.piece;
    hit.weight = felt.weight = track.hasMoved ? MOVING_WEIGHT : STILL_WEIGHT;
    hit.push = hit.overlap = 0;
    hit.isShaded = shape.shade !== undefined && shape.material.smooth === true;

    sweep.point.setTo(sweep.from).addScaled(sweep.move, by(sweep.share));
    pose.toWorld(centre.setTo(sweep.point));
    pose.turnToWorld(normal.setTo(sweep.hitNormal));
    let depth = -sweep.gap * pose.scale;
    if (this.inPlane) {
      normal.z = 0;
      depth /= Math.max(normal.norm().value, LEAST_IN_PLANE);
      normal.normalise();
    }
    hit.offset = centre.addScaled(normal, by(depth)).dot(normal).value;
    // A proxy that was touching has not really moved to the hit, which is a skin's depth further.
    const wasTouching = Math.abs(sweep.startGap) < 4 * SKIN * sweep.radius;
    anchor.setTo(wasTouching ? track.carried : centre);
    felt.normal.setTo(normal);
    felt.offset = hit.offset;
    if (hit.isShaded) this.shade(hit);
    return hit;
  }

  private shade({ track, piece, felt, anchor }: Obstacle): void {
    const { sweep } = this;
    const { shape } = track as Track;
    shape.measure(piece, sweep);
    shape.shade?.(piece, sweep);
    shape.pose.turnToWorld(sweep.normal);
    if (this.inPlane) sweep.normal.z = 0;
    if (sweep.normal.norm().value > LEAST_IN_PLANE) felt.normal.setTo(sweep.normal).normalise();
    felt.offset = felt.normal.dot(anchor).value;
  }
}
