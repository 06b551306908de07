/** A mesh as a picture needs it. */
import type { Coloured, Pen } from '../../core/pen.ts';
import { Vector3 } from '../../effects/vector.ts';
import type { Pose } from '../shapes/pose.ts';

/** Flat lists: x, y and z of each point, and three indices of points for each triangle. */
export interface Facets {
  readonly points: Float32Array;
  readonly triangles: Uint32Array;
}

/** A pen draws at most 10,000 triangles and 1,000 shapes, and these leave room for others. */
export const PEN_TRIANGLES = 2400;
const PEN_LINES = 300;

/** The finest grid that a simplification tries, in cells a side. */
const MAX_CELLS = 400;

/** Merges the points in each cell of a grid, which is made coarser until few enough triangles are left. */
export function simplify(facets: Facets, size: number, most: number): Facets {
  if (facets.triangles.length <= 3 * most) return facets;
  // A sphere that spans n cells comes to about 8n² triangles.
  for (let cells = Math.min(MAX_CELLS, Math.sqrt(most / 6)); ;) {
    const merged = merge(facets, size, Math.max(cells, 1));
    const count = merged.triangles.length / 3;
    if (count <= most || cells <= 1) return merged;
    cells *= 0.95 * Math.sqrt(most / count);
  }
}

function merge({ points, triangles }: Facets, size: number, cells: number): Facets {
  const indexOfCell = new Map<number, number>();
  const newIndex = new Int32Array(points.length / 3).fill(-1);
  const sums: number[] = [];
  const cellOf = (value: number): number => Math.round((value / size + 0.5) * cells);
  const indexOf = (old: number): number => {
    if (newIndex[old] >= 0) return newIndex[old];
    const [x, y, z] = [points[3 * old], points[3 * old + 1], points[3 * old + 2]];
    const cell = cellOf(x) + 512 * (cellOf(y) + 512 * cellOf(z));
    let index = indexOfCell.get(cell);
    if (index === undefined) indexOfCell.set(cell, (index = sums.push(0, 0, 0, 0) / 4 - 1));
    sums[4 * index] += x;
    sums[4 * index + 1] += y;
    sums[4 * index + 2] += z;
    sums[4 * index + 3]++;
    return (newIndex[old] = index);
  };
  const kept: number[] = [];
  for (let at = 0; at < triangles.length; at += 3) {
    const [a, b, c] = [
      indexOf(triangles[at]),
      indexOf(triangles[at + 1]),
      indexOf(triangles[at + 2]),
    ];
    if (a !== b && b !== c && c !== a) kept.push(a, b, c);
  }
  const means = Float32Array.from({ length: 0.75 * sums.length }, (_, at) => {
    const index = Math.floor(at / 3);
    return sums[at + index] / sums[4 * index + 3];
  });
  return { points: means, triangles: Uint32Array.from(kept) };
}

/** In a plane it draws the cut at z = 0. */
export function drawFacets(
  pen: Pen,
  facets: Facets,
  pose: Pose,
  inPlane: boolean,
  look: Coloured & { smooth?: boolean },
): void {
  const triples = <Item>(all: ArrayLike<number>, make: (...triple: number[]) => Item): Item[] =>
    Array.from({ length: all.length / 3 }, (_, at) =>
      make(all[3 * at], all[3 * at + 1], all[3 * at + 2]),
    );
  const points = triples(facets.points, (x, y, z) => pose.toWorld(new Vector3().set(x, y, z)));
  const triangles = triples(facets.triangles, (...triple) => triple);
  if (!inPlane) return pen.mesh({ points, triangles, ...look });
  const cuts = triangles.map((corners) =>
    corners.flatMap((index, corner) => {
      const [a, b] = [points[index], points[corners[(corner + 1) % 3]]];
      const share = a.z / (a.z - b.z);
      return a.z > 0 === b.z > 0
        ? []
        : { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) };
    }),
  );
  for (const [from, to] of cuts.filter((ends) => ends.length > 0).slice(0, PEN_LINES)) {
    pen.line({ from, to, ...look });
  }
}
