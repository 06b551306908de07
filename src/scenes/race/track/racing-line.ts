import { maths } from '../../../index.ts';
import { clamp, wrap } from '../maths.ts';
import { blur, curvaturesOf, curvatureThrough, gapsOf, headingsOf, type Loop } from './loop.ts';
import type { Track } from './track.ts';

/** The line is shaped first through every 32nd node, and then through ever more of them. */
const STRIDES = [32, 16, 8, 4, 2, 1];
const SWEEPS = 60;

/** A smooth way round that uses the road's width. It has a point beside each of the track's nodes. */
export class RacingLine implements Loop {
  /** To the left of the centre line, m. */
  readonly offset: Float64Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** 1/m, positive to the left. */
  readonly curvature: Float64Array;
  /** The line's direction, as a unit vector. */
  readonly cos: Float64Array;
  readonly sin: Float64Array;
  /** From each point to the next, m. */
  readonly gaps: Float64Array;

  /** @param margin How far it keeps from the edges where the road is wide enough, m. */
  constructor(
    private readonly track: Track,
    private readonly margin: number,
  ) {
    this.offset = new Float64Array(track.count);
    this.x = track.x.slice();
    this.y = track.y.slice();
    for (const stride of STRIDES.filter((stride) => track.count >= 16 * stride)) {
      const count = Math.round(track.count / stride);
      const nodes = Int32Array.from({ length: count }, (_, at) => (at * track.count) / count);
      for (let sweep = 0; sweep < SWEEPS; sweep++) this.relax(nodes);
      this.fillBetween(nodes);
    }
    this.curvature = blur(curvaturesOf(this), 1);
    const headings = headingsOf(this);
    this.cos = headings.map(maths.cos);
    this.sin = headings.map(maths.sin);
    this.gaps = gapsOf(this);
  }

  /** Rémi Coulom's method: each point takes the mean of its neighbours' curvatures. */
  private relax(nodes: Int32Array): void {
    const count = nodes.length;
    for (let at = 0; at < count; at++) {
      const before = nodes[wrap(at - 1, count)];
      const after = nodes[wrap(at + 1, count)];
      const behind = curvatureThrough(this, nodes[wrap(at - 2, count)], before, nodes[at]);
      const ahead = curvatureThrough(this, nodes[at], after, nodes[wrap(at + 2, count)]);
      this.bend(before, nodes[at], after, (behind + ahead) / 2);
    }
  }

  private fillBetween(nodes: Int32Array): void {
    const count = nodes.length;
    nodes.forEach((from, at) => {
      const to = nodes[wrap(at + 1, count)];
      const first = curvatureThrough(this, nodes[wrap(at - 1, count)], from, to);
      const last = curvatureThrough(this, from, to, nodes[wrap(at + 2, count)]);
      const span = wrap(to - from, this.track.count);
      for (let by = 1; by < span; by++) {
        this.bend(from, from + by, to, first + ((last - first) * by) / span);
      }
    });
  }

  /** Slides a point across the road until the arc through it has a curvature. */
  private bend(before: number, node: number, after: number, curvature: number): void {
    const { track, x, y } = this;
    const chordX = x[after] - x[before];
    const chordY = y[after] - y[before];
    const chord = Math.sqrt(chordX * chordX + chordY * chordY);
    const facing = (chordX * track.cos[node] + chordY * track.sin[node]) / chord;
    if (!(facing > 0.2)) return;
    const along = ((x[node] - x[before]) * chordX + (y[node] - y[before]) * chordY) / chord;
    const aside = ((y[node] - y[before]) * chordX - (x[node] - x[before]) * chordY) / chord;
    // An arc of curvature κ lies κ·s·(c − s)/2 to the right of its chord.
    const wanted =
      this.offset[node] + ((-curvature * along * (chord - along)) / 2 - aside) / facing;

    const margin = Math.min(this.margin, (track.left[node] + track.right[node]) / 2);
    // Past the centre of a tight bend, the points of the line would cross each other.
    const fold = 0.6 / track.curvature[node];
    const most = Math.min(track.left[node] - margin, fold > 0 ? fold : Infinity);
    const least = Math.max(margin - track.right[node], fold < 0 ? fold : -Infinity);
    const offset = (this.offset[node] = clamp(wanted, least, most));
    x[node] = track.x[node] - offset * track.sin[node];
    y[node] = track.y[node] + offset * track.cos[node];
  }
}
