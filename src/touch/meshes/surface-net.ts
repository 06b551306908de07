import type { Facets } from './facets.ts';

export type Field = (x: number, y: number, z: number) => number;

const SAMPLES = 25;
const STRIDES = [1, SAMPLES, SAMPLES ** 2];

/**
 * The surface at which a field is zero, within a cube about the origin. Each cell that it crosses
 * gets a point, at the mean of the crossings on its edges, and each crossed edge joins four of them.
 */
export function surfaceNet(field: Field, size: number): Facets {
  const gridOf = (at: number): number[] =>
    STRIDES.map((stride) => Math.floor(at / stride) % SAMPLES);
  const metres = (step: number): number => size * (step / (SAMPLES - 1) - 0.5);
  const values = Float64Array.from({ length: SAMPLES * SAMPLES * SAMPLES }, (_, at) => {
    const [x, y, z] = gridOf(at).map(metres);
    return field(x, y, z);
  });
  const cells = new Map<number, { index: number; crossings: number[][] }>();
  const triangles: number[] = [];
  values.forEach((value, at) => {
    for (let axis = 0; axis < 3; axis++) {
      const next = values[at + STRIDES[axis]];
      if (value < 0 === next < 0) continue;
      const place = gridOf(at);
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      if (Math.max(...place) === SAMPLES - 1 || place[u] * place[v] === 0) continue;
      place[axis] += value / (value - next);
      const round = [0, STRIDES[u], STRIDES[u] + STRIDES[v], STRIDES[v]].map((back) => {
        const cell = cells.get(at - back) ?? { index: cells.size, crossings: [] };
        cells.set(at - back, cell);
        cell.crossings.push(place);
        return cell.index;
      });
      const [a, b, c, d] = value < 0 ? round : round.reverse();
      triangles.push(a, b, c, a, c, d);
    }
  });
  const points = [...cells.values()].flatMap(({ crossings }) =>
    [0, 1, 2].map((axis) => {
      return metres(crossings.reduce((sum, place) => sum + place[axis], 0) / crossings.length);
    }),
  );
  return { points: Float32Array.from(points), triangles: Uint32Array.from(triangles) };
}
