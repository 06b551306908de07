/** Cuts a face with more than three corners into triangles. */
import earcut, { deviation } from 'earcut';

/** A face crosses itself if its triangles' area differs from its own by more than this share. */
const MOST_DEVIATION = 1e-6;

/**
 * Writes the n − 2 triangles of a face with n corners into `triangles`, from `at` on. They face the
 * way that it does. Returns false if the face crosses itself, so that it has no clear inside.
 */
export function cutPolygon(
  points: Float64Array,
  corners: Uint32Array,
  triangles: Uint32Array,
  at: number,
): boolean {
  const flat = flatten(points, corners);
  const cuts = (corners.length === 4 && cutQuad(flat)) || undefined;
  const order = cuts ?? earcut(flat);
  const end = at + 3 * (corners.length - 2);
  for (let cut = 0; cut < order.length && at < end; cut += 3) {
    const isReversed = turn(flat, order[cut], order[cut + 1], order[cut + 2]) < 0;
    triangles[at++] = corners[order[cut]];
    triangles[at++] = corners[order[cut + (isReversed ? 2 : 1)]];
    triangles[at++] = corners[order[cut + (isReversed ? 1 : 2)]];
  }
  // Earcut skips corners that lie on a line. They count as triangles with no area, as in a fan.
  triangles.fill(corners[0], at, end);
  return cuts !== undefined || deviation(flat, null, 2, order) <= MOST_DEVIATION;
}

const DIAGONALS = [
  [0, 1, 2, 0, 2, 3],
  [1, 2, 3, 1, 3, 0],
];

/** Most faces are quads, for which a diagonal that lies inside is quickly found. */
function cutQuad(flat: readonly number[]): number[] | undefined {
  return DIAGONALS.find(
    (cuts) =>
      turn(flat, cuts[0], cuts[1], cuts[2]) >= 0 && turn(flat, cuts[3], cuts[4], cuts[5]) >= 0,
  );
}

/** Twice the area of a triangle, which is positive if it runs anticlockwise. */
function turn(flat: readonly number[], a: number, b: number, c: number): number {
  return (
    (flat[2 * b] - flat[2 * a]) * (flat[2 * c + 1] - flat[2 * a + 1]) -
    (flat[2 * b + 1] - flat[2 * a + 1]) * (flat[2 * c] - flat[2 * a])
  );
}

/** The corners as seen along the axis nearest the face's normal, running anticlockwise. */
function flatten(points: Float64Array, corners: Uint32Array): number[] {
  const origin = 3 * corners[0];
  let [across, up, largest] = [0, 1, 0];
  for (let first = 0; first < 3; first++) {
    const second = (first + 1) % 3;
    // The shoelace formula, about the first corner.
    let area = 0;
    for (let corner = 2; corner < corners.length; corner++) {
      const from = 3 * corners[corner - 1];
      const to = 3 * corners[corner];
      area +=
        (points[from + first] - points[origin + first]) *
          (points[to + second] - points[origin + second]) -
        (points[from + second] - points[origin + second]) *
          (points[to + first] - points[origin + first]);
    }
    if (Math.abs(area) <= largest) continue;
    largest = Math.abs(area);
    across = area > 0 ? first : second;
    up = area > 0 ? second : first;
  }
  const flat: number[] = [];
  for (const corner of corners) {
    flat.push(points[3 * corner + across] - points[origin + across]);
    flat.push(points[3 * corner + up] - points[origin + up]);
  }
  return flat;
}
