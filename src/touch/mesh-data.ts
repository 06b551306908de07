/** A mesh as it is stored, sent and recorded. Each version has a fixture in test/fixtures/. */
import { fromBase64, toBase64 } from '../io/base64.ts';
import { sortMesh, type SortedMesh } from './meshes/sort-mesh.ts';

/** A mesh that was read from a file, as plain JSON data. Give it to `mesh`. */
export interface MeshData {
  readonly version: 1;
  /** The middle of its box, in the file's units. */
  readonly centre: readonly [x: number, y: number, z: number];
  /** The sides of its box. */
  readonly size: readonly [x: number, y: number, z: number];
  /** Base64 of little-endian 32-bit floats: x, y and z of each point, from `centre`. */
  readonly points: string;
  /** Base64 of little-endian 32-bit indices, three for each triangle. */
  readonly triangles: string;
}

/** The three numbers of a point or a triangle take 12 bytes, and so 16 letters. */
const LETTERS_EACH = 16;

/** Decoding this many takes about a tenth of a millisecond. */
const LETTERS_A_STEP = 2 ** 15;

/** The order of the triangles makes the box tree quick. Any other order would still be right. */
export function packMesh(
  points: ArrayLike<number>,
  triangles: ArrayLike<number>,
  progress?: (share: number) => void,
): MeshData {
  const { centre, size, ...sorted } = sortMesh(points, triangles, progress);
  return {
    version: 1,
    centre,
    size,
    points: toBase64(new Uint8Array(sorted.points.buffer)),
    triangles: toBase64(new Uint8Array(sorted.triangles.buffer)),
  };
}

export function isMeshData(data: unknown): data is MeshData {
  const { version, centre, size, points, triangles } = Object(data) as Record<string, unknown>;
  const isTriple = (given: unknown): boolean =>
    Array.isArray(given) && given.length === 3 && given.every(Number.isFinite);
  const isPacked = (given: unknown): boolean =>
    typeof given === 'string' && given.length > 0 && given.length % LETTERS_EACH === 0;
  return version === 1 && [centre, size].every(isTriple) && [points, triangles].every(isPacked);
}

/** The mesh's arrays are empty until each of the `steps` has run. */
export function unpackMesh(data: MeshData): { mesh: SortedMesh; steps: (() => void)[] } {
  const steps: (() => void)[] = [];
  const bufferFor = (text: string): ArrayBuffer => {
    const bytes = new Uint8Array(0.75 * text.length);
    for (let at = 0; at < text.length; at += LETTERS_A_STEP) {
      steps.push(() => bytes.set(fromBase64(text.slice(at, at + LETTERS_A_STEP)), 0.75 * at));
    }
    return bytes.buffer;
  };
  const points = new Float32Array(bufferFor(data.points));
  const triangles = new Uint32Array(bufferFor(data.triangles));
  return { mesh: { centre: data.centre, size: data.size, points, triangles }, steps };
}
