import type { Vector } from '../../index.ts';

/** A vector that changes in place, so that a tick allocates none. */
export class Vec {
  // Fields that begin as numbers hold their values in place. Parameter properties begin undefined.
  x = 0;
  y = 0;
  z = 0;

  constructor(x = 0, y = 0, z = 0) {
    this.set(x, y, z);
  }

  get length(): number {
    return Math.sqrt(this.dot(this));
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
  add(other: Vec, times = 1): this {
    return this.set(this.x + times * other.x, this.y + times * other.y, this.z + times * other.z);
  }

  sub(other: Vec): this {
    return this.add(other, -1);
  }

  scale(by: number): this {
    return this.set(by * this.x, by * this.y, by * this.z);
  }

  dot(other: Vec): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  cross({ x, y, z }: Vec): this {
    return this.set(this.y * z - this.z * y, this.z * x - this.x * z, this.x * y - this.y * x);
  }

  /** Removes the part along a unit vector. */
  flatten(normal: Vec): this {
    return this.add(normal, -this.dot(normal));
  }

  /** Shortens it if it is longer than this. */
  limit(most: number): this {
    const { length } = this;
    return length > most ? this.scale(most / length) : this;
  }

  /** A vector of no length becomes "up". */
  normalise(): this {
    const { length } = this;
    return length > 0 ? this.scale(1 / length) : this.set(0, 1, 0);
  }
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
