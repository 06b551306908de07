import { clamp, wrap } from '../maths.ts';
import type { NodeGrid } from './node-grid.ts';
import { KERB, type Track } from './track.ts';

/** Off the road, it looks for another stretch once in this many moves. */
const SEARCH_EVERY = 25;

/**
 * Follows a moving point along a track. It walks on from the last node, so its cost does not grow
 * with the track, and where the road crosses itself it stays on its own branch.
 */
export class Locator {
  /** The nearest node. */
  node = 0;
  /** The same with a fraction, from −0.5 to the count of nodes. */
  place = 0;
  /** To the left of the centre line, m. */
  offset = 0;
  /** How far the point is past the nearer edge, m. On the road it is negative. */
  outside = 0;
  /** The width of the kerb at that edge, m, or 0 where there is none. */
  kerb = NaN;

  private movesOffRoad = 0;

  constructor(
    private readonly track: Track,
    private readonly grid: NodeGrid,
  ) {}

  follow(point: { readonly x: number; readonly y: number }): void {
    this.walk(point);
    if (this.outside <= this.track.kerbWidth || ++this.movesOffRoad % SEARCH_EVERY !== 0) return;
    const own = this.node;
    const candidates = this.grid.near(point.x, point.y);
    for (let index = 0; index < candidates.length; index++) {
      this.node = candidates[index];
      this.walk(point);
      if (this.outside <= 0) return;
    }
    this.node = own;
    this.walk(point);
  }

  private walk(point: { readonly x: number; readonly y: number }): void {
    const { track } = this;
    const { x, y, count } = track;
    let { node } = this;
    let nearest = (point.x - x[node]) ** 2 + (point.y - y[node]) ** 2;
    for (let way = 1; way >= -1; way -= 2) {
      for (;;) {
        const next = wrap(node + way, count);
        const squared = (point.x - x[next]) ** 2 + (point.y - y[next]) ** 2;
        if (!(squared < nearest)) break;
        nearest = squared;
        node = next;
      }
    }
    const along = (point.x - x[node]) * track.cos[node] + (point.y - y[node]) * track.sin[node];
    const across = (point.y - y[node]) * track.cos[node] - (point.x - x[node]) * track.sin[node];
    // Inside a bend, a metre of the point's path passes 1/(1 − κ·offset) m of the centre line.
    const curvature = track.curvature[node];
    const passed = along / Math.max(0.2, 1 - curvature * across);
    this.node = node;
    this.place = node + clamp(passed / track.spacing, -0.5, 0.5);
    this.offset = across - (curvature * along * along) / 2;
    this.outside = Math.max(this.offset - track.left[node], -this.offset - track.right[node]);
    const onLeft = this.offset > (track.left[node] - track.right[node]) / 2;
    this.kerb = track.kerbs[node] & (onLeft ? KERB.left : KERB.right) ? track.kerbWidth : 0;
  }
}
