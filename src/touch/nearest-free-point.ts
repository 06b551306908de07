import type { Vector } from '../core/live-controls.ts';
import { by, Vector3 } from '../effects/vector.ts';

/** The free side of a plane, where normal · x ≥ offset. */
export interface HalfSpace {
  /** Of length 1. */
  readonly normal: Readonly<Required<Vector>>;
  readonly offset: number;
  /** How many times stiffer the plane is than the spring to the goal. At 0 it is left out. */
  readonly weight: number;
}

export interface PointSearch {
  /** The first `count` of these, at most 256. */
  readonly planes: readonly HalfSpace[];
  readonly count: number;
  /** A free point to start from. */
  readonly from: Readonly<Required<Vector>>;
}

/** The set of planes that push nearly always stops changing after two or three rounds. */
const MAX_ROUNDS = 16;
const HALVINGS = 26;
const MAX_PLANES = 256;

const [target, point, move] = [new Vector3(), new Vector3(), new Vector3()];

/** For each plane: its clearance at `point`, and that one's change along `move`. */
const clearances = new Float64Array(MAX_PLANES);
const slopes = new Float64Array(MAX_PLANES);

/**
 * The heart of a proxy, for a scene that finds its own planes. It writes to `into` the x that
 * minimises |x − goal|² + Σ weight · depth², where depth is how far x lies behind a plane.
 */
export function nearestFreePoint(
  search: PointSearch,
  goal: Readonly<Required<Vector>>,
  into: Required<Vector>,
): void {
  const { planes, count, from } = search;
  if (count > MAX_PLANES) throw new RangeError(`it takes at most ${MAX_PLANES} planes`);
  target.set(goal.x, goal.y, goal.z);
  point.set(from.x, from.y, from.z);
  // Newton's method. Every round lowers the sum, so even the last of too few is safe.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    findMove(planes, count);
    const exact = keepsItsPlanes(planes, count);
    if (!exact) shortenMove(planes, count);
    point.add(move);
    if (exact) break;
  }
  into.x = point.x;
  into.y = point.y;
  into.z = point.z;
}

/** To the minimum, if the planes that push at `point` were the only ones. */
function findMove(planes: readonly HalfSpace[], count: number): void {
  let xx = 1;
  let yy = 1;
  let zz = 1;
  let xy = 0;
  let xz = 0;
  let yz = 0;
  let { x, y, z } = move.setTo(target).subtract(point);
  for (let index = 0; index < count; index++) {
    const { normal: n, offset, weight } = planes[index];
    const clear = (clearances[index] = n.x * point.x + n.y * point.y + n.z * point.z - offset);
    if (clear >= 0) continue;
    xx += weight * n.x * n.x;
    yy += weight * n.y * n.y;
    zz += weight * n.z * n.z;
    xy += weight * n.x * n.y;
    xz += weight * n.x * n.z;
    yz += weight * n.y * n.z;
    x -= weight * clear * n.x;
    y -= weight * clear * n.y;
    z -= weight * clear * n.z;
  }
  // Gaussian elimination, on (I + Σ weight·n·nᵀ) · move = (x, y, z).
  yy -= (xy * xy) / xx;
  yz -= (xy * xz) / xx;
  zz -= (xz * xz) / xx + (yz * yz) / yy;
  y -= (xy * x) / xx;
  z -= (xz * x) / xx + (yz * y) / yy;
  move.z = z / zz;
  move.y = (y - yz * move.z) / yy;
  move.x = (x - xy * move.y - xz * move.z) / xx;
}

/** Whether the same planes push at the end of the move. */
function keepsItsPlanes(planes: readonly HalfSpace[], count: number): boolean {
  let same = true;
  for (let index = 0; index < count; index++) {
    const { normal: n, weight } = planes[index];
    const clear = clearances[index];
    slopes[index] = n.x * move.x + n.y * move.y + n.z * move.z;
    if (weight > 0 && clear < 0 !== clear + slopes[index] < 0) same = false;
  }
  return same;
}

/** Ends the move just past the point at which the sum stops falling. */
function shortenMove(planes: readonly HalfSpace[], count: number): void {
  const atStart =
    (point.x - target.x) * move.x + (point.y - target.y) * move.y + (point.z - target.z) * move.z;
  const squared = move.dot(move).value;
  let low = 0;
  let high = 1;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const share = (low + high) / 2;
    let rise = atStart + share * squared;
    for (let index = 0; index < count; index++) {
      const depth = clearances[index] + share * slopes[index];
      if (depth < 0) rise += planes[index].weight * slopes[index] * depth;
    }
    if (rise > 0) high = share;
    else low = share;
  }
  move.scale(by(high));
}
