import type { Pen, Place } from '../../core/pen.ts';
import { by, Vector3 } from '../../effects/vector.ts';
import { blendNormal, CREASE, Geometry, shapeSettings } from './shape.ts';
import type { Shape, ShapeSettings } from './shape.ts';
import { measureSegment } from './solids.ts';
import { Probe, type Sweep } from './sweep.ts';

export interface PolygonSettings extends ShapeSettings {
  /** Its corners in order, either way round, measured from `x` and `y`. It may be concave. */
  readonly points: readonly Place[];
  /** Only its outline is solid, so the proxy may be inside it. */
  readonly hollow?: boolean;
  /** The last point is not joined to the first, which leaves a thin wall. */
  readonly open?: boolean;
}

/** A solid with straight sides in the plane of x and y. It has no end along z. */
export function polygon(settings: PolygonSettings): Shape {
  return new Polygon(settings);
}

const [smooth, side, other] = [new Vector3(), new Vector3(), new Vector3()];

/** Each side is a piece. */
class Polygon extends Geometry {
  /** A closed one ends with its first point again. */
  private readonly points: Vector3[];
  private readonly isOpen: boolean;
  private readonly isSolid: boolean;
  private readonly probe = new Probe();

  constructor(given: PolygonSettings) {
    const settings = shapeSettings('polygon', given, ['points', 'hollow', 'open']);
    super(given);
    this.isOpen = given.open === true;
    this.isSolid = !this.isOpen && given.hollow !== true;
    const listed: unknown[] = Array.isArray(given.points) ? given.points : [];
    const least = this.isOpen ? 2 : 3;
    if (listed.length < least) {
      settings.refuse('points', given.points, `a list of at least ${least} points`);
    }
    this.points = listed.map((point, at) => settings.vector(`points[${at}]`, point));
    for (const point of this.points) point.z = 0;
    if (!this.isOpen) this.points.push(this.points[0]);
  }

  measure(piece: number, probe: Probe): void {
    const { z } = probe.point;
    probe.point.z = 0;
    measureSegment(this.points[piece], this.points[piece + 1], probe);
    probe.point.z = z;
  }

  override search(sweep: Sweep): void {
    for (let piece = 0; piece < this.points.length - 1; piece++) sweep.test(this, piece);
  }

  override leave(point: Vector3, radius: number): boolean {
    if (!this.isSolid || !this.contains(point)) return false;
    const { probe } = this;
    probe.point.setTo(point);
    let least = Infinity;
    for (let piece = 0; piece < this.points.length - 1; piece++) {
      this.measure(piece, probe);
      if (probe.distance >= least) continue;
      least = probe.distance;
      point.setTo(probe.point).addScaled(probe.normal, by(-least - radius));
    }
    return true;
  }

  override shade(piece: number, { point, normal }: Probe): void {
    const from = this.points[piece];
    side.setTo(this.points[piece + 1]).subtract(from);
    const along = other.setTo(point).subtract(from).dot(side).value / side.dot(side).value;
    const share = Math.min(Math.max(along, 0), 1);
    side.normalise();
    smooth.set(0, 0, 0);
    smooth
      .addScaled(this.meanWith(piece - 1), by(1 - share))
      .addScaled(this.meanWith(piece + 1), by(share));
    blendNormal(normal, smooth.set(-smooth.y, smooth.x, 0));
  }

  draw(pen: Pen, inPlane: boolean): void {
    const points = this.points.map((point) => ({
      ...this.pose.toWorld(new Vector3().setTo(point)),
    }));
    if (inPlane && this.isSolid) pen.polygon({ points, ...this.look });
    else pen.path({ points, ...this.look });
  }

  /** The direction of the outline at the corner between `side` and a neighbour. */
  private meanWith(piece: number): Vector3 {
    const count = this.points.length - 1;
    const wrapped = (piece + count) % count;
    other.setTo(this.points[wrapped + 1]).subtract(this.points[wrapped]);
    const isCurve =
      other.normalise().dot(side).value > CREASE && (wrapped === piece || !this.isOpen);
    return isCurve ? other.add(side).normalise() : other.setTo(side);
  }

  /** A ray to the right crosses the outline an odd number of times. */
  private contains({ x, y }: Vector3): boolean {
    let inside = false;
    for (let piece = 0; piece < this.points.length - 1; piece++) {
      const a = this.points[piece];
      const b = this.points[piece + 1];
      if (a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y))
        inside = !inside;
    }
    return inside;
  }
}
