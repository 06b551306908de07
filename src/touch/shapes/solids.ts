/** The shapes that are one convex piece. A point in a plane feels their cut at z = 0. */
import { maths } from '../../core/maths/index.ts';
import type { Ends, Pen, Place } from '../../core/pen.ts';
import { by, Vector3 } from '../../effects/vector.ts';
import { Geometry, shapeSettings, type Shape, type ShapeSettings } from './shape.ts';
import type { Probe } from './sweep.ts';

export interface PlaneSettings extends ShapeSettings {
  /** A point of the surface. The default is zero. */
  readonly at?: Place;
  /** It points to the free side. Any length will do. */
  readonly normal: Place;
}

export interface SphereSettings extends ShapeSettings {
  readonly radius: number;
}

export interface BoxSettings extends ShapeSettings {
  readonly width: number;
  readonly height: number;
  /** Along z. Without it, the box has no end that way. */
  readonly depth?: number;
}

export interface CapsuleSettings extends ShapeSettings, Ends {
  readonly radius: number;
}

/** Everything behind a plane. */
export function plane(settings: PlaneSettings): Shape {
  return new Plane(settings);
}

/** A solid ball, which is a disc in a plane. */
export function sphere(settings: SphereSettings): Shape {
  const radius = shapeSettings('sphere', settings, ['radius']).positive('radius');
  const centre = new Vector3().set(0, 0, 0);
  return new Capsule(settings, centre, centre, radius);
}

/** A solid box, centred on its place. */
export function box(settings: BoxSettings): Shape {
  return new Box(settings);
}

/** A solid rod with round ends. */
export function capsule(given: CapsuleSettings): Shape {
  const settings = shapeSettings('capsule', given, ['from', 'to', 'radius']);
  const [from, to] = [settings.vector('from', given.from), settings.vector('to', given.to)];
  return new Capsule(given, from, to, settings.positive('radius'));
}

class Plane extends Geometry {
  private readonly at: Vector3;
  private readonly normal: Vector3;

  constructor(given: PlaneSettings) {
    const settings = shapeSettings('plane', given, ['normal', 'at']);
    super(given);
    this.at = settings.vector('at', given.at ?? {});
    this.normal = settings.vector('normal', given.normal);
    if (this.normal.norm().value === 0) settings.refuse('normal', given.normal, 'longer than 0');
    this.normal.normalise();
  }

  measure(_: number, probe: Probe): void {
    probe.distance = probe.normal.setTo(probe.point).subtract(this.at).dot(this.normal).value;
    probe.normal.setTo(this.normal);
  }

  draw(pen: Pen, inPlane: boolean, size: number): void {
    const { x, y, z } = this.pose.turnToWorld(new Vector3().setTo(this.normal));
    const normal = new Vector3().set(x, y, z);
    const at = this.pose.toWorld(new Vector3().setTo(this.at));
    const offset = at.dot(normal).value;
    if (inPlane) {
      const length = maths.hypot(x, y);
      if (length === 0) return;
      const middle = normal.scale(by((offset / length - 5 * size) / length));
      const sides = { width: 10 * size, height: 10 * size };
      pen.box({ x: middle.x, y: middle.y, ...sides, angle: maths.atan2(y, x), ...this.look });
      return;
    }
    const height = size / 50;
    // Half-way between "up" and the normal is the quaternion that turns the one into the other.
    const rotation = y > -0.999999 ? { x: z, y: 0, z: -x, w: 1 + y } : {};
    const middle = normal.scale(by(offset - height / 2));
    pen.cuboid({ ...middle, width: size, height, depth: size, rotation, ...this.look });
  }
}

/** Measures from the probe's point to a line between two others. */
export function measureSegment(from: Vector3, to: Vector3, probe: Probe): void {
  const { point, normal } = probe;
  const x = to.x - from.x;
  const y = to.y - from.y;
  const z = to.z - from.z;
  let outX = point.x - from.x;
  let outY = point.y - from.y;
  let outZ = point.z - from.z;
  const along = outX * x + outY * y + outZ * z;
  if (along > 0) {
    const squared = x * x + y * y + z * z;
    const share = along < squared ? along / squared : 1;
    outX -= share * x;
    outY -= share * y;
    outZ -= share * z;
  }
  const distance = (probe.distance = Math.sqrt(outX * outX + outY * outY + outZ * outZ));
  if (distance > 0) {
    normal.x = outX / distance;
    normal.y = outY / distance;
    normal.z = outZ / distance;
  } else if (x === 0 && y === 0) normal.set(0, 1, 0);
  else normal.set(-y, x, 0).normalise();
}

class Capsule extends Geometry {
  constructor(
    given: ShapeSettings,
    private readonly from: Vector3,
    private readonly to: Vector3,
    private readonly radius: number,
  ) {
    super(given);
  }

  measure(_: number, probe: Probe): void {
    measureSegment(this.from, this.to, probe);
    probe.distance -= this.radius;
  }

  draw(pen: Pen, inPlane: boolean): void {
    const { radius, look } = this;
    const ends = [...new Set([this.from, this.to])].map((end) => ({
      ...this.pose.toWorld(new Vector3().setTo(end)),
    }));
    if (ends.length > 1) pen.line({ from: ends[0], to: ends[1], lineWidth: 2 * radius, ...look });
    for (const end of ends) {
      const cut = Math.sqrt(Math.max(0, radius ** 2 - end.z ** 2));
      if (inPlane) pen.circle({ ...end, radius: cut, ...look });
      else pen.sphere({ ...end, radius, ...look });
    }
  }
}

class Box extends Geometry {
  private readonly half: Vector3;

  constructor(given: BoxSettings) {
    const settings = shapeSettings('box', given, ['width', 'height', 'depth']);
    super(given);
    const [width, height] = [settings.positive('width'), settings.positive('height')];
    this.half = new Vector3()
      .set(width, height, settings.positive('depth', Infinity))
      .scale(by(0.5));
  }

  measure(_: number, probe: Probe): void {
    const { point, normal } = probe;
    const x = Math.abs(point.x) - this.half.x;
    const y = Math.abs(point.y) - this.half.y;
    const z = Math.abs(point.z) - this.half.z;
    const most = Math.max(x, y, z);
    normal.x = most > 0 ? Math.max(x, 0) : Number(x === most && y < most);
    normal.y = most > 0 ? Math.max(y, 0) : Number(y === most);
    normal.z = most > 0 ? Math.max(z, 0) : Number(x < most && y < most);
    probe.distance = most > 0 ? normal.norm().value : most;
    if (point.x < 0) normal.x *= -1;
    if (point.y < 0) normal.y *= -1;
    if (point.z < 0) normal.z *= -1;
    normal.normalise();
  }

  draw(pen: Pen, inPlane: boolean, size: number): void {
    const { position, axis, w } = this.pose;
    const { x, y, z } = this.half;
    const sides = { ...position, width: 2 * x, height: 2 * y, ...this.look };
    if (inPlane) pen.box({ ...sides, angle: 2 * maths.atan2(axis.z, w) });
    else pen.cuboid({ ...sides, depth: z < Infinity ? 2 * z : size, rotation: { ...axis, w } });
  }
}
