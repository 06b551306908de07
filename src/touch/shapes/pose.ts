import { quote } from '../../core/errors.ts';
import { maths } from '../../core/maths/index.ts';
import type { Place } from '../../core/pen.ts';
import { by, Vector3 } from '../../effects/vector.ts';

/** Where a shape is, in the pen's terms. Whatever is left out is 0. */
export interface Placing extends Place {
  /** In rad about z, anticlockwise. */
  readonly angle?: number;
  /** In place of `angle`: rad about x, then y, then z. With `w`, it is a quaternion. */
  readonly rotation?: Place & { readonly w?: number };
}

export const PLACING_KEYS = ['x', 'y', 'z', 'angle', 'rotation'];

/** world = position + rotation · scale · (own + shift). */
export class Pose {
  readonly position = new Vector3().set(0, 0, 0);
  /** The quaternion's vector part, and its scalar. */
  readonly axis = new Vector3().set(0, 0, 0);
  w = 1;
  scale = 1;
  readonly shift = new Vector3().set(0, 0, 0);

  /** The shape's own axes, as the world sees them. */
  private readonly right = new Vector3().set(1, 0, 0);
  private readonly up = new Vector3().set(0, 1, 0);
  private readonly front = new Vector3().set(0, 0, 1);

  set(placing: Placing): void {
    const { position, axis } = this;
    const { rotation } = placing;
    position.set(placing.x ?? 0, placing.y ?? 0, placing.z ?? 0);
    if (rotation === undefined) {
      const half = (placing.angle ?? 0) / 2;
      axis.set(0, 0, maths.sin(half));
      this.w = maths.cos(half);
    } else {
      axis.set(rotation.x ?? 0, rotation.y ?? 0, rotation.z ?? 0);
      if (rotation.w === undefined) this.turnByAngles();
      else this.w = rotation.w;
    }
    this.findAxes();
    if (!Number.isFinite(position.x + position.y + position.z - this.up.y)) {
      throw new RangeError(`a shape cannot be placed at ${describe(placing)}`);
    }
  }

  /** Each of these four changes its argument. */
  toWorld(point: Vector3): Vector3 {
    return this.turnToWorld(point.add(this.shift).scale(by(this.scale))).add(this.position);
  }

  toOwn(point: Vector3): Vector3 {
    return this.turnToOwn(point.subtract(this.position))
      .scale(by(1 / this.scale))
      .subtract(this.shift);
  }

  turnToWorld(direction: Vector3): Vector3 {
    const { right, up, front } = this;
    const { x, y, z } = direction;
    direction.x = x * right.x + y * up.x + z * front.x;
    direction.y = x * right.y + y * up.y + z * front.y;
    direction.z = x * right.z + y * up.z + z * front.z;
    return direction;
  }

  turnToOwn(direction: Vector3): Vector3 {
    const { right, up, front } = this;
    const { x, y, z } = direction;
    direction.x = x * right.x + y * right.y + z * right.z;
    direction.y = x * up.x + y * up.y + z * up.z;
    direction.z = x * front.x + y * front.y + z * front.z;
    return direction;
  }

  /** `axis` holds the three angles. */
  private turnByAngles(): void {
    const { axis } = this;
    const sx = maths.sin(axis.x / 2);
    const sy = maths.sin(axis.y / 2);
    const sz = maths.sin(axis.z / 2);
    const cx = maths.cos(axis.x / 2);
    const cy = maths.cos(axis.y / 2);
    const cz = maths.cos(axis.z / 2);
    axis.x = sx * cy * cz - cx * sy * sz;
    axis.y = cx * sy * cz + sx * cy * sz;
    axis.z = cx * cy * sz - sx * sy * cz;
    this.w = cx * cy * cz + sx * sy * sz;
  }

  private findAxes(): void {
    const { w, right, up, front } = this;
    const { x, y, z } = this.axis;
    const twice = 2 / (x * x + y * y + z * z + w * w);
    right.x = 1 - twice * (y * y + z * z);
    right.y = twice * (x * y + z * w);
    right.z = twice * (x * z - y * w);
    up.x = twice * (x * y - z * w);
    up.y = 1 - twice * (x * x + z * z);
    up.z = twice * (y * z + x * w);
    front.setTo(right).cross(up);
  }
}

function describe({ x, y, z, angle, rotation }: Placing): string {
  const given = Object.entries({ x, y, z, angle, rotation }).filter(([, it]) => it !== undefined);
  return given.map(([key, value]) => `${key}: ${quote(value)}`).join(', ');
}
