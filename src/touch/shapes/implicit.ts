import type { Pen } from '../../core/pen.ts';
import { by, Vector3 } from '../../effects/vector.ts';
import { drawFacets, PEN_TRIANGLES, simplify, type Facets } from '../meshes/facets.ts';
import { surfaceNet, type Field } from '../meshes/surface-net.ts';
import { Geometry, shapeSettings, type Shape, type ShapeSettings } from './shape.ts';
import { SKIN, type Probe, type Sweep } from './sweep.ts';

export interface ImplicitSettings extends ShapeSettings {
  /** It is below 0 inside and above 0 outside, and smooth near the surface. It need not be a distance. */
  readonly field: (x: number, y: number, z: number) => number;
}

/** The solid in which a function of x, y and z is below 0. It is drawn as it was at first. */
export function implicit(settings: ImplicitSettings): Shape {
  return new Implicit(settings);
}

/** Between the samples of a gradient, m. */
const NUDGE = 1e-7;

/** A path is sampled at least every radius near the surface, and every so many m far from it. */
const LONGEST_STEP = 0.001;
const MAX_SAMPLES = 2000;

const REFINEMENTS = 3;

class Implicit extends Geometry {
  private readonly field: Field;
  private readonly foot = new Vector3();
  private drawn: Facets | undefined;

  constructor(given: ImplicitSettings) {
    const settings = shapeSettings('implicit', given, ['field']);
    super(given);
    if (typeof given.field !== 'function') {
      settings.refuse('field', given.field, 'a function of x, y and z');
    }
    this.field = given.field;
  }

  /** The distance is to the zero that lies along the gradient, by the secant method. */
  measure(_: number, probe: Probe): void {
    const { field, foot } = this;
    const { point, normal } = probe;
    const { x, y, z } = point;
    let value = field(x, y, z);
    normal.x = field(x + NUDGE, y, z) - field(x - NUDGE, y, z);
    normal.y = field(x, y + NUDGE, z) - field(x, y - NUDGE, z);
    normal.z = field(x, y, z + NUDGE) - field(x, y, z - NUDGE);
    const slope = normal.norm().value / (2 * NUDGE);
    if (!Number.isFinite(value + slope)) {
      throw new RangeError(`an implicit surface's field is not a number at (${x}, ${y}, ${z})`);
    }
    if (slope === 0) {
      normal.set(0, 1, 0);
      probe.distance = value > 0 ? Infinity : 0;
      return;
    }
    normal.normalise();
    const estimate = value / slope;
    let distance = estimate;
    for (let round = 0, before = 0; round < REFINEMENTS; round++) {
      foot.setTo(point).addScaled(normal, by(-distance));
      const there = field(foot.x, foot.y, foot.z);
      const next = distance + (there * (distance - before)) / (value - there);
      // Where the line misses the surface, the first estimate must do.
      if (!(next / estimate > 0 && next / estimate < 4)) break;
      before = distance;
      distance = next;
      value = there;
    }
    probe.distance = distance;
  }

  /** It may be concave, so the whole path is sampled, even past a plane that is known. */
  override search(sweep: Sweep): void {
    const { from, move, point, normal, radius } = sweep;
    const length = move.norm().value;
    const skin = SKIN * radius;
    const isKnown = sweep.isKnown(0);
    const end = sweep.share;
    let startGap = 0;
    for (let sample = 0, share = 0; ; sample++) {
      point.setTo(from).addScaled(move, by(share));
      this.measure(0, sweep);
      const gap = sweep.distance - radius;
      if (sample === 0) startGap = gap;
      const closing = -normal.dot(move).value;
      const isHit = isKnown
        ? sample > 0 && gap < -2 * skin
        : gap < (closing > 0 ? -skin / 2 : -2 * skin);
      if (isHit || sample === MAX_SAMPLES) {
        sweep.share = share;
        sweep.startGap = startGap;
        return sweep.noteHit(0);
      }
      if (share === end || length === 0) return;
      let step = Math.max(radius / 2, Math.min(gap / 2, LONGEST_STEP)) / length;
      if (!isKnown && closing > 0) step = Math.min(step, (gap + skin) / closing);
      share = Math.min(share + step, end);
    }
  }

  draw(pen: Pen, inPlane: boolean, size: number): void {
    this.drawn ??= simplify(surfaceNet(this.field, size), size, PEN_TRIANGLES);
    drawFacets(pen, this.drawn, this.pose, inPlane, { ...this.look, smooth: true });
  }
}
