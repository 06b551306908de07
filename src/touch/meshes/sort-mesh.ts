/** Puts triangles in the order of a box tree's leaves, which is the slow part of building one. */

export type Triple = readonly [x: number, y: number, z: number];

export interface SortedMesh {
  /** The middle of its box. `points` are measured from here, so that 32 bits are enough far from zero. */
  readonly centre: Triple;
  /** The sides of its box. */
  readonly size: Triple;
  readonly points: Float32Array;
  readonly triangles: Uint32Array;
}

const MOST_IN_A_LEAF = 8;

/** So many triangles are enough to tell which way a group of them is longest. */
const SAMPLES = 32;

/** A power of two, so that the tree is complete and needs no links. */
export function leafCountOf(triangleCount: number): number {
  let leaves = 1;
  while (leaves * MOST_IN_A_LEAF < triangleCount) leaves *= 2;
  return leaves;
}

/** Halves the triangles again and again, each time across the longest side of their centres' box. */
export function sortMesh(
  given: ArrayLike<number>,
  corners: ArrayLike<number>,
  progress?: (share: number) => void,
): SortedMesh {
  const count = corners.length / 3;
  const { centre, size } = boxOf(given, corners);
  const points = new Float32Array(given.length);
  for (let at = 0; at < points.length; at++) points[at] = given[at] - centre[at % 3];

  const items = itemsOf(points, corners, Math.max(...size));
  const leaves = leafCountOf(count);
  const startOf = (leaf: number): number => Math.floor((leaf * count) / leaves);
  const split = (first: number, width: number): void => {
    if (width === 1) return;
    if (width === leaves / 32) progress?.(first / leaves);
    const start = startOf(first);
    const end = startOf(first + width);
    select(items, start, end, startOf(first + width / 2), longestAxis(items, start, end));
    split(first, width / 2);
    split(first + width / 2, width / 2);
  };
  split(0, leaves);

  const triangles = new Uint32Array(corners.length);
  for (let at = 0; at < triangles.length; at += 3) {
    const from = 3 * items[(4 * at) / 3 + 3];
    for (let corner = 0; corner < 3; corner++) triangles[at + corner] = corners[from + corner];
  }
  return { centre, size, points, triangles };
}

/** Points that no triangle uses are left out of it. */
function boxOf(
  points: ArrayLike<number>,
  corners: ArrayLike<number>,
): Pick<SortedMesh, 'centre' | 'size'> {
  const min = new Float64Array(3).fill(Infinity);
  const max = new Float64Array(3).fill(-Infinity);
  for (let at = 0; at < corners.length; at++) {
    for (let axis = 0; axis < 3; axis++) {
      const value = points[3 * corners[at] + axis];
      if (value < min[axis]) min[axis] = value;
      if (value > max[axis]) max[axis] = value;
    }
  }
  return {
    centre: [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2],
    size: [max[0] - min[0], max[1] - min[1], max[2] - min[2]],
  };
}

/** Four whole numbers for each triangle: the sum of its corners in 2⁻²⁷ of `side`, and its index. */
function itemsOf(points: Float32Array, corners: ArrayLike<number>, side: number): Int32Array {
  const count = corners.length / 3;
  if (count > 2 ** 24) throw new RangeError(`a mesh has at most ${2 ** 24} triangles`);
  const items = new Int32Array(4 * count);
  const scale = 2 ** 27 / side;
  for (let index = 0; index < count; index++) {
    const a = 3 * corners[3 * index];
    const b = 3 * corners[3 * index + 1];
    const c = 3 * corners[3 * index + 2];
    for (let axis = 0; axis < 3; axis++) {
      items[4 * index + axis] = scale * (points[a + axis] + points[b + axis] + points[c + axis]);
    }
    items[4 * index + 3] = index;
  }
  return items;
}

function longestAxis(items: Int32Array, start: number, end: number): number {
  let longest = 0;
  let most = -1;
  const stride = 4 * Math.ceil((end - start) / SAMPLES);
  for (let axis = 0; axis < 3; axis++) {
    let min = items[4 * start + axis];
    let max = min;
    for (let at = 4 * start + axis; at < 4 * end; at += stride) {
      min = Math.min(min, items[at]);
      max = Math.max(max, items[at]);
    }
    if (max - min <= most) continue;
    most = max - min;
    longest = axis;
  }
  return longest;
}

/** Moves the items whose key is below `bound` to the front, and returns where the others start. */
function partition(
  items: Int32Array,
  low: number,
  end: number,
  axis: number,
  bound: number,
): number {
  let count = low;
  // It swaps every item, since a branch that depends on the key would be guessed wrongly half the time.
  for (let at = 4 * low; at < 4 * end; at += 4) {
    const front = 4 * count;
    const isBelow = (items[at + axis] - bound) >>> 31;
    const x = items[at];
    const y = items[at + 1];
    const z = items[at + 2];
    const index = items[at + 3];
    items[at] = items[front];
    items[at + 1] = items[front + 1];
    items[at + 2] = items[front + 2];
    items[at + 3] = items[front + 3];
    items[front] = x;
    items[front + 1] = y;
    items[front + 2] = z;
    items[front + 3] = index;
    count += isBelow;
  }
  return count;
}

/** Quickselect: afterwards no item before `middle` is further along `axis` than any from there on. */
function select(items: Int32Array, low: number, end: number, middle: number, axis: number): void {
  for (let salt = 1; low < middle && middle < end;) {
    // A pivot from a fixed place would take quadratic time on some regular grids.
    salt = (Math.imul(salt, 1103515245) + 12345) & 0x3fffffff;
    const a = items[4 * low + axis];
    const b = items[4 * (low + (salt % (end - low))) + axis];
    const c = items[4 * (end - 1) + axis];
    const pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
    const above = partition(items, low, end, axis, pivot);
    if (above > middle) end = above;
    else if (above > low) low = above;
    // The pivot is the least, so this takes those that equal it.
    else low = partition(items, low, end, axis, pivot + 1);
  }
}
