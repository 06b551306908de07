import type { Vector } from '../../index.ts';

/**
 * V8 makes garbage of each fraction that goes into or out of a call which it has not inlined. So the
 * tick passes its numbers in this one object, whose value must be read at once.
 */
export class Scalar {
  value = NaN;
}

const scalar = new Scalar();

/** A number as a `Scalar`. It is small enough to be inlined always. */
export function by(value: number): Scalar {
  scalar.value = value;
  return scalar;
}

const ONCE: Readonly<Scalar> = Object.assign(new Scalar(), { value: 1 });

/** A vector that changes in place, so that a tick allocates none. */
export class Vec {
  // Fields that begin as numbers hold their values in place. Parameter properties begin undefined.
  x = 0;
  y = 0;
  z = 0;

  constructor(x = 0, y = 0, z = 0) {
    this.set(x, y, z);
  }

  norm(): Scalar {
    scalar.value = Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
    return scalar;
  }

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(other: Readonly<Vector>): this {
    return this.set(other.x, other.y, other.z ?? 0);
  }

  read(values: Float32Array, at: number): this {
    return this.set(values[at], values[at + 1], values[at + 2]);
  }

  write(values: Float32Array, at: number): void {
    values[at] = this.x;
    values[at + 1] = this.y;
    values[at + 2] = this.z;
  }

  /** Adds `other` so many times. */
  add(other: Vec, { value: times }: Scalar = ONCE): this {
    return this.set(this.x + times * other.x, this.y + times * other.y, this.z + times * other.z);
  }

  sub(other: Vec): this {
    return this.set(this.x - other.x, this.y - other.y, this.z - other.z);
  }

  scale({ value }: Scalar): this {
    return this.set(value * this.x, value * this.y, value * this.z);
  }

  dot(other: Vec): Scalar {
    scalar.value = this.x * other.x + this.y * other.y + this.z * other.z;
    return scalar;
  }

  cross({ x, y, z }: Vec): this {
    return this.set(this.y * z - this.z * y, this.z * x - this.x * z, this.x * y - this.y * x);
  }

  /** Removes the part along a unit vector. */
  flatten(normal: Vec): this {
    return this.add(normal, by(-this.dot(normal).value));
  }

  /** Shortens it if it is longer than this. */
  limit({ value: most }: Scalar): this {
    const length = this.norm().value;
    return length > most ? this.scale(by(most / length)) : this;
  }

  /** A vector of no length becomes "up". */
  normalise(): this {
    const length = this.norm().value;
    return length > 0 ? this.scale(by(1 / length)) : this.set(0, 1, 0);
  }

  /** Moves it into the box between two corners. */
  confine(low: Vec, high: Vec): this {
    this.x = Math.min(Math.max(this.x, low.x), high.x);
    this.y = Math.min(Math.max(this.y, low.y), high.y);
    this.z = Math.min(Math.max(this.z, low.z), high.z);
    return this;
  }
}
