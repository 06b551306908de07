import { NumberList } from './number-list.ts';

const point = new Float64Array(3);
const words = new Int32Array(point.buffer);

/** Gives equal points one number, so that triangles which meet share their corners. */
export class PointSet {
  /** x, y and z of each distinct point. */
  readonly coordinates = new NumberList(Float64Array);

  /** A hash table with linear probing. A slot holds a point's number plus 1, and then its hash. */
  private slots = new Int32Array(512);

  numberOf(x: number, y: number, z: number): number {
    // Adding 0 turns −0 into 0, whose bits differ.
    point[0] = x + 0;
    point[1] = y + 0;
    point[2] = z + 0;
    let hash = 0;
    for (let at = 0; at < words.length; at++) {
      hash = Math.imul(hash ^ words[at], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    const { slots, coordinates } = this;
    const { values } = coordinates;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot + 1] !== hash) continue;
      const at = 3 * (slots[slot] - 1);
      if (values[at] === x && values[at + 1] === y && values[at + 2] === z) return slots[slot] - 1;
    }
    for (let axis = 0; axis < 3; axis++) coordinates.push(point[axis]);
    const count = coordinates.length / 3;
    slots[slot] = count;
    slots[slot + 1] = hash;
    if (4 * count > slots.length) this.grow();
    return count - 1;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(2 * old.length));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      let slot = old[from + 1] & mask;
      while (slots[slot] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}
