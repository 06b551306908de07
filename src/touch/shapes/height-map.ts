import type { Vector3 } from '../../effects/vector.ts';
import { sortMesh } from '../meshes/sort-mesh.ts';
import type { Settings } from '../settings.ts';
import { build, Mesh, type MeshShape } from './mesh.ts';
import { shapeSettings, type ShapeSettings } from './shape.ts';

export interface HeightMapSettings extends ShapeSettings {
  /** Along x, m. */
  readonly width: number;
  /** Along z, m. */
  readonly depth: number;
  /** The y of each point, m: rows from back to front, each from left to right, or a function of x and z. */
  readonly heights: readonly ArrayLike<number>[] | ((x: number, z: number) => number);
  /** For a function: how many points it is sampled at along each side. The default is 65. */
  readonly samples?: number;
}

const MAX_SAMPLES = 1001;

/** Ground that is centred on its place. A proxy that starts under it comes out on top. */
export function heightMap(given: HeightMapSettings): MeshShape {
  const settings = shapeSettings('heightMap', given, ['width', 'depth', 'heights', 'samples']);
  const [width, depth] = [settings.positive('width'), settings.positive('depth')];
  return new HeightMap(given, rowsOf(settings), width, depth);
}

function rowsOf(settings: Settings<HeightMapSettings>): readonly ArrayLike<number>[] {
  const { heights, width, depth, samples = 65 } = settings.given;
  if (!(Number.isInteger(samples) && samples >= 2 && samples <= MAX_SAMPLES)) {
    settings.refuse('samples', samples, `a whole number from 2 to ${MAX_SAMPLES}`);
  }
  const shares = Array.from({ length: samples }, (_, at) => at / (samples - 1) - 0.5);
  const rows =
    typeof heights === 'function'
      ? shares.map((z) => shares.map((x) => heights(x * width, z * depth)))
      : heights;
  const columns = rows?.[0]?.length;
  if (!(rows?.length >= 2 && columns >= 2) || rows.some((row) => row?.length !== columns)) {
    settings.refuse('heights', heights, 'a function, or at least 2 rows of the same length');
  }
  rows.forEach((row, at) => {
    const bad = Array.from(row).findIndex((height) => !Number.isFinite(height));
    if (bad >= 0) settings.refuse(`heights[${at}][${bad}]`, row[bad], 'a number');
  });
  return rows;
}

class HeightMap extends Mesh {
  constructor(
    given: ShapeSettings,
    private readonly rows: readonly ArrayLike<number>[],
    private readonly width: number,
    private readonly depth: number,
  ) {
    const columns = rows[0].length;
    const points: number[] = [];
    const triangles: number[] = [];
    rows.forEach((heights, row) => {
      for (let column = 0; column < columns; column++) {
        const [x, z] = [column / (columns - 1) - 0.5, row / (rows.length - 1) - 0.5];
        const at = points.push(x * width, heights[column], z * depth) / 3 - 1;
        const behind = at - columns;
        if (row > 0 && column > 0) triangles.push(behind - 1, at - 1, behind, behind, at - 1, at);
      }
    });
    super(given, build(sortMesh(points, triangles)));
  }

  override leave(point: Vector3, radius: number): boolean {
    const { rows } = this;
    const { shift } = this.pose;
    const across = (point.x / this.width + 0.5) * (rows[0].length - 1);
    const along = (point.z / this.depth + 0.5) * (rows.length - 1);
    const column = Math.floor(across);
    const row = Math.floor(along);
    if (column < 0 || row < 0 || column >= rows[0].length - 1 || row >= rows.length - 1)
      return false;
    const right = across - column;
    const front = along - row;
    // Each cell is cut from its back right corner to its front left one.
    const past = right + front - 1;
    const height =
      (past > 0 ? past * rows[row + 1][column + 1] : -past * rows[row][column]) +
      Math.min(right, 1 - front) * rows[row][column + 1] +
      Math.min(front, 1 - right) * rows[row + 1][column];
    if (point.y + shift.y >= height) return false;
    point.y = height - shift.y + radius;
    return true;
  }
}
