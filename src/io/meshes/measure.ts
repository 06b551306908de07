import type { Triangles } from './mesh-builder.ts';

export interface Measures {
  readonly triangles: number;
  readonly points: number;
  readonly area: number;
  /** The corners of the box round it, as x, y and z. */
  readonly min: number[];
  readonly max: number[];
}

export function measure({ points, triangles }: Triangles): Measures {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  points.forEach((value, at) => {
    min[at % 3] = Math.min(min[at % 3], value);
    max[at % 3] = Math.max(max[at % 3], value);
  });
  const side = (triangle: number, corner: number, axis: number): number =>
    points[3 * triangles[triangle + corner] + (axis % 3)] -
    points[3 * triangles[triangle] + (axis % 3)];
  let area = 0;
  for (let at = 0; at < triangles.length; at += 3) {
    // Half the length of the cross product of two sides.
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      squared +=
        (side(at, 1, axis) * side(at, 2, axis + 1) - side(at, 1, axis + 1) * side(at, 2, axis)) **
        2;
    }
    area += Math.sqrt(squared) / 2;
  }
  return { triangles: triangles.length / 3, points: points.length / 3, area, min, max };
}
