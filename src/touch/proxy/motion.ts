/**
 * Moves the proxy as near its goal as the surfaces and their friction allow. It sweeps towards its
 * target, adds a plane for the first piece that it meets, and aims again, until the way is clear.
 * It moves only along a path that has been swept, so it never crosses a surface.
 */
import { by, Vector3 } from '../../effects/vector.ts';
import { nearestFreePoint, type HalfSpace } from '../nearest-free-point.ts';
import { SKIN } from '../shapes/sweep.ts';
import { MAX_OBSTACLES, type Obstacle, type Obstacles } from './obstacles.ts';
import type { Track } from './track.ts';

/** The planes are found afresh for each round, which takes the proxy round a curve or an edge. */
const MAX_ROUNDS = 6;

/** In radii: a further move that is not worth making, and the depth that only a squeeze brings. */
const SETTLED = 0.05;
const CRUSHED = 0.1;

/** A plane that pushes this many times harder than the hand is in a wedge of under 0.3°, or a vice. */
const MOST_WEDGING = 200;

/** A proxy that slid sticks again when its pull falls to this share, or after so many ticks at rest. */
const RESTICK_SHARE = 0.9;
const RESTICK_TICKS = 20;

class PlaneList {
  count = 0;

  constructor(
    readonly planes: readonly HalfSpace[],
    readonly from: Vector3,
  ) {}
}

export class Motion {
  readonly position = new Vector3();
  /** How far friction keeps the proxy behind. */
  readonly drag = new Vector3();
  /** The obstacle that pushes hardest. */
  pressed: Obstacle | undefined;
  isSliding = false;

  readonly goal = new Vector3();
  /** Where the felt planes would have it, and where it goes. They differ only with shading. */
  private readonly free = new Vector3();
  private readonly target = new Vector3();
  private readonly scratch = new Vector3();
  private readonly real: PlaneList;
  private readonly felt: PlaneList;
  private slips = false;
  private pullsHard = false;
  private ticksAtRest = 0;

  constructor(private readonly obstacles: Obstacles) {
    const felt = obstacles.planes.map((obstacle) => obstacle.felt);
    this.real = new PlaneList(obstacles.planes, this.position);
    this.felt = new PlaneList(felt, this.position);
  }

  /** Puts it at `position`, or just outside a solid that is there. */
  start(): void {
    const { position, scratch } = this;
    const { tracks, radius } = this.obstacles;
    for (let index = 0; index < tracks.length; index++) {
      const { shape, isReady } = tracks[index];
      const own = shape.pose.toOwn(scratch.setTo(position));
      if (isReady && shape.leave?.(own, radius)) shape.pose.toWorld(position.setTo(own));
    }
    for (let index = 0; index < tracks.length; index++) {
      tracks[index].settle(position);
      tracks[index].isPassing = !tracks[index].isReady;
    }
    this.isSliding = false;
  }

  step(): void {
    const { obstacles } = this;
    const { tracks } = obstacles;
    for (let index = 0; index < tracks.length; index++) tracks[index].follow();
    this.ticksAtRest++;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const moves = this.findTarget(round > 0);
      if (this.slips) this.ticksAtRest = 0;
      this.isSliding ||= this.slips;
      if (!moves || !this.advance() || this.isExact()) break;
    }
    this.isSliding &&= this.pullsHard && this.ticksAtRest < RESTICK_TICKS;
    this.ticksAtRest = Math.min(this.ticksAtRest, RESTICK_TICKS);
    for (let index = 0; index < tracks.length; index++) {
      const track = tracks[index];
      if (track.isPassing && track.isReady) track.isPassing = obstacles.overlaps(track);
    }
  }

  /** False means that the proxy is as good as there. */
  private findTarget(maySettle: boolean): boolean {
    const { obstacles, target, position, scratch } = this;
    obstacles.count = 0;
    this.aim();
    while (obstacles.findHit(target)) {
      if (obstacles.count === MAX_OBSTACLES) {
        target.subtract(position).scale(by(obstacles.share)).add(position);
        break;
      }
      obstacles.count++;
      this.aim();
      const left = scratch.setTo(target).subtract(position).norm().value;
      if (maySettle && left < SETTLED * obstacles.radius) return false;
    }
    return true;
  }

  private aim(): void {
    const { obstacles, free, target, drag, scratch } = this;
    this.real.count = this.felt.count = obstacles.count;
    drag.set(0, 0, 0);
    this.slips = this.pullsHard = false;
    this.press();
    if (this.pressed && (this.pressed.track as Track).staticFriction > 0) this.rub(this.pressed);
    target.setTo(free);
    let isShaded = false;
    for (let index = 0; index < obstacles.count; index++)
      isShaded ||= obstacles.planes[index].isShaded;
    if (!isShaded) return;
    if (this.pressed) {
      // The true surface may curve away below the felt plane, and the proxy must follow it down.
      const down =
        scratch.setTo(free).subtract(this.position).norm().value + 4 * SKIN * obstacles.radius;
      target.addScaled(this.pressed.normal, by(-Math.min(down, this.pressed.push)));
    }
    nearestFreePoint(this.real, target, target);
  }

  /** Finds `free`, and how hard each plane pushes there. */
  private press(): void {
    const { free } = this;
    const { planes, count } = this.obstacles;
    free.setTo(this.goal).subtract(this.drag);
    this.pressed = undefined;
    if (count > 0) nearestFreePoint(this.felt, free, free);
    for (let index = 0; index < count; index++) {
      const obstacle = planes[index];
      const { normal, offset, weight } = obstacle.felt;
      obstacle.push = weight * Math.max(0, offset - normal.dot(free).value);
      if (obstacle.push > (this.pressed ? this.pressed.push : 0)) this.pressed = obstacle;
    }
  }

  /** The proxy stays on its spot of the surface until the pull along that passes μ times the push. */
  private rub({ track, felt, anchor }: Obstacle): void {
    const { drag, free } = this;
    const { friction: sliding, staticFriction: sticking } = track as Track;
    const push = this.scratch.setTo(free).subtract(this.goal).norm().value;
    const pull = drag.setTo(free).subtract(anchor).flatten(felt.normal).norm().value;
    this.slips = pull > (this.isSliding ? sliding : sticking) * push;
    this.pullsHard = pull >= RESTICK_SHARE * sliding * push;
    drag.scale(by(this.slips ? (sliding * push) / pull : 1));
    this.press();
  }

  /** False means that it is squeezed. */
  private advance(): boolean {
    const { position, pressed } = this;
    const { tracks, radius } = this.obstacles;
    position.setTo(this.target);
    const stretch = this.scratch.setTo(position).subtract(this.goal).norm().value + SKIN * radius;
    const isSqueezed = pressed !== undefined && pressed.push > MOST_WEDGING * stretch;
    if (isSqueezed) this.giveWay();
    for (let index = 0; index < tracks.length; index++) {
      const track = tracks[index];
      if (!track.isSqueezing) track.settle(position);
      track.isSqueezing = false;
    }
    return !isSqueezed;
  }

  /**
   * The planes leave no room, so the hand feels them as if they all passed through the proxy. Shapes
   * that move sink into it. If it sinks into one that stands still, something must let it through.
   */
  private giveWay(): void {
    const { position } = this;
    const { planes, count, radius } = this.obstacles;
    let isCrushed = false;
    let anyMoves = false;
    for (let index = 0; index < count; index++) {
      const obstacle = planes[index];
      const { hasMoved } = obstacle.track as Track;
      obstacle.overlap = Math.max(0, obstacle.offset - obstacle.normal.dot(position).value);
      obstacle.felt.offset = Math.min(
        obstacle.felt.offset,
        obstacle.felt.normal.dot(position).value,
      );
      anyMoves ||= hasMoved;
      isCrushed ||= !hasMoved && obstacle.overlap > CRUSHED * radius;
    }
    for (let index = 0; index < count; index++) {
      const track = planes[index].track as Track;
      if (planes[index].overlap <= CRUSHED * radius || track.hasMoved !== anyMoves) continue;
      if (isCrushed) track.isPassing = true;
      else track.isSqueezing = true;
    }
    this.press();
  }

  private isExact(): boolean {
    const { obstacles } = this;
    for (let index = 0; index < obstacles.count; index++) {
      const obstacle = obstacles.planes[index];
      if (obstacle.push > 0 && !obstacles.isExact(obstacle)) return false;
    }
    return obstacles.count < MAX_OBSTACLES;
  }
}
