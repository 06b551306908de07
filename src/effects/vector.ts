import type { Vector } from '../core/live-controls.ts';
import { scalar, type Scalar } from '../core/scalar.ts';

/** A factor for `scale` or `addScaled`. */
export { scalar as by };

/** A vector that is changed in place, so that the tick allocates none. */
export class Vector3 {
  x: number = NaN;
  y: number = NaN;
  z: number = NaN;

  /** Anything that is not a vector gives NaN. In a plane, `z` is dropped. */
  copy(from: Readonly<Vector>, dimensions = 3): this {
    // V8 would box the result of `from?.x`.
    if (!(from as unknown)) return this.copy(NO_VECTOR);
    this.x = +from.x;
    this.y = +from.y;
    this.z = dimensions > 2 ? +(from.z ?? 0) : 0;
    return this;
  }

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  /** Quicker than `copy`, which meets users' objects of every form. */
  setTo(other: Vector3): this {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    return this;
  }

  addScaled(other: Vector3, { value: factor }: Scalar): this {
    this.x += factor * other.x;
    this.y += factor * other.y;
    this.z += factor * other.z;
    return this;
  }

  cross(other: Vector3): this {
    const { x, y, z } = this;
    this.x = y * other.z - z * other.y;
    this.y = z * other.x - x * other.z;
    this.z = x * other.y - y * other.x;
    return this;
  }

  /** Removes the part along a unit vector. */
  flatten(normal: Vector3): this {
    const along = this.x * normal.x + this.y * normal.y + this.z * normal.z;
    this.x -= along * normal.x;
    this.y -= along * normal.y;
    this.z -= along * normal.z;
    return this;
  }

  add(other: Readonly<Required<Vector>>): this {
    this.x += other.x;
    this.y += other.y;
    this.z += other.z;
    return this;
  }

  addTo(target: Required<Vector>): void {
    target.x += this.x;
    target.y += this.y;
    target.z += this.z;
  }

  subtract(other: Readonly<Required<Vector>>): this {
    this.x -= other.x;
    this.y -= other.y;
    this.z -= other.z;
    return this;
  }

  scale({ value: factor }: Scalar): this {
    this.x *= factor;
    this.y *= factor;
    this.z *= factor;
    return this;
  }

  dot(other: Readonly<Required<Vector>>): Scalar {
    return scalar(this.x * other.x + this.y * other.y + this.z * other.z);
  }

  norm(): Scalar {
    return scalar(Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z));
  }

  normalise(): this {
    const { x, y, z } = this;
    const length = Math.sqrt(x * x + y * y + z * z);
    this.x = x / length;
    this.y = y / length;
    this.z = z / length;
    return this;
  }
}

const NO_VECTOR: Readonly<Vector> = new Vector3();
export const ORIGIN: Readonly<Vector> = new Vector3().copy({ x: 0, y: 0, z: 0 });
