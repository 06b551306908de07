import { maths } from '../../../index.ts';
import type { TrackData } from '../../../tracks/index.ts';
import { clamp, wrap } from '../maths.ts';
import { blur, curvaturesOf, evenPlaces, gapsOf, headingsOf } from './loop.ts';
import { smooth, sum, valueAt, type Loop } from './loop.ts';

/** However many points a track comes with, it runs on this many nodes. */
const FEWEST_NODES = 64;
const MOST_NODES = 20_000;

/** A bend has kerbs when its radius is under this many road widths. */
const KERB_RADIUS = 11;

/** Bits of `Track.kerbs`. */
export const KERB = { left: 1, right: 2 } as const;

/** A circuit as the game uses it: a smooth centre line through evenly spaced nodes. */
export class Track implements Loop {
  readonly count: number;
  /** Along the centre line, m. */
  readonly length: number;
  readonly spacing: number;
  /** The road's mean width, m. */
  readonly width: number;
  readonly kerbWidth: number;
  /** Differs between tracks that drive differently. */
  readonly id: string;

  readonly x: Float64Array;
  readonly y: Float64Array;
  /** From the centre line to each edge, m. */
  readonly left: Float64Array;
  readonly right: Float64Array;
  /** The direction of the race, as a unit vector. */
  readonly cos: Float64Array;
  readonly sin: Float64Array;
  /** 1/m, positive to the left. */
  readonly curvature: Float64Array;
  readonly kerbs: Uint8Array;

  constructor({ points }: TrackData) {
    const column = (name: keyof (typeof points)[number]): Float64Array =>
      Float64Array.from(points, (point) => point[name]);
    const given = { x: column('x'), y: column('y') };
    const gaps = gapsOf(given);
    const length = sum(gaps);
    this.width = sum(gaps.map((gap, at) => gap * (points[at].left + points[at].right))) / length;
    this.count = clamp(Math.round(length / Math.min(2, this.width / 6)), FEWEST_NODES, MOST_NODES);

    // Kinks are rounded over about the gap between the given points, and never off the road.
    const step = length / this.count;
    const usualGap = gaps.toSorted()[gaps.length >> 1];
    const sigma = clamp(Math.min(usualGap, 0.6 * this.width) / step, 1.2, this.count / 32);
    const rough = evenPlaces(given, this.count);
    const sampled = (values: Float64Array): Float64Array => rough.map((at) => valueAt(values, at));
    const rounded = { x: smooth(sampled(given.x), sigma), y: smooth(sampled(given.y), sigma) };
    const even = evenPlaces(rounded, this.count);
    const spaced = (values: Float64Array): Float64Array => even.map((at) => valueAt(values, at));
    this.x = smooth(spaced(rounded.x), 1);
    this.y = smooth(spaced(rounded.y), 1);
    this.left = spaced(blur(sampled(column('left')), 1));
    this.right = spaced(blur(sampled(column('right')), 1));

    this.length = sum(gapsOf(this));
    this.spacing = this.length / this.count;
    const headings = headingsOf(this);
    this.cos = headings.map(maths.cos);
    this.sin = headings.map(maths.sin);
    this.curvature = curvaturesOf(this);
    this.kerbWidth = Math.min(1.3, 0.11 * this.width);
    this.kerbs = this.layKerbs();
    this.id = this.fingerprint();
  }

  /** The point `offset` m to the left of the centre line, at a fractional node. */
  pointAt(place: number, offset = 0): { x: number; y: number; heading: number } {
    const [cos, sin] = [valueAt(this.cos, place), valueAt(this.sin, place)];
    return {
      x: valueAt(this.x, place) - offset * sin,
      y: valueAt(this.y, place) + offset * cos,
      heading: maths.atan2(sin, cos),
    };
  }

  /** Inside each bend, and outside it a little later, where a car runs wide. */
  private layKerbs(): Uint8Array {
    const kerbs = new Uint8Array(this.count);
    const nodesInAWidth = Math.ceil(this.width / this.spacing);
    blur(this.curvature, Math.min(nodesInAWidth, 20)).forEach((curvature, at) => {
      if (Math.abs(curvature) * KERB_RADIUS * this.width < 1) return;
      const [inside, outside] = curvature > 0 ? [KERB.left, KERB.right] : [KERB.right, KERB.left];
      for (let by = 0; by < Math.min(nodesInAWidth, 20); by++) {
        kerbs[wrap(at + by - (nodesInAWidth >> 1), this.count)] |= inside;
        kerbs[wrap(at + by + nodesInAWidth, this.count)] |= outside;
      }
    });
    return kerbs;
  }

  private fingerprint(): string {
    let hash = 0;
    for (const values of [this.x, this.y, this.left, this.right]) {
      for (const value of values) hash = (Math.imul(hash, 31) + Math.round(10 * value)) | 0;
    }
    return (hash >>> 0).toString(36);
  }
}
