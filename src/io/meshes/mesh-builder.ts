/** Collects the points and faces of a file in any format, and makes triangles of them. */
import { counted, InputError } from '../../core/errors.ts';
import type { UserFiles } from '../../core/user-files.ts';
import { MAX_POINTS, MAX_TRIANGLES } from './limits.ts';
import { NumberList } from './number-list.ts';
import { PointSet } from './point-set.ts';
import { cutPolygon } from './polygons.ts';

export interface Triangles {
  /** x, y and z of each point. No two are equal, and each is a corner of some triangle. */
  readonly points: Float64Array;
  /** The numbers of each triangle's three points. */
  readonly triangles: Uint32Array;
}

/** A mesh is kept in single precision, where the square of a larger coordinate overflows. */
const MAX_COORDINATE = 1e18;

/** Cutting up a face can take a time that grows with the square of its corners, or faster. */
export const MAX_CORNERS = 20_000;

const POINTS_AND_FACES_A_REPORT = 2 ** 14;

/** Where a reader is in its file. */
export interface Place {
  /** For a message, such as `line 12`. */
  where(): string;
  /** From 0 to 1. */
  share(): number;
}

export class MeshBuilder {
  /** The reader sets it, so that a refusal from here can say where the fault is. */
  place: Place | undefined;

  private readonly distinct = new PointSet();
  /** For each of the file's points, its number among the distinct ones. */
  private readonly pointNumbers = new NumberList(Uint32Array);
  /** Each face's count of corners, and then its corners. A file may list its points later. */
  private readonly faces = new NumberList(Uint32Array);
  private readonly triangle = [0, 0, 0];
  private triangleCount = 0;
  private additions = 0;

  constructor(
    readonly file: string,
    private readonly files: Pick<UserFiles, 'warn' | 'progress'>,
  ) {}

  get pointCount(): number {
    return this.pointNumbers.length;
  }

  /** A refusal that names the file, and a place in it. */
  error(problem: string, where = this.place?.where()): InputError {
    return new InputError(`${this.file}${where ? `, ${where}` : ''}: ${problem}`);
  }

  warn(remark: string): void {
    this.files.warn(`${this.file}: ${remark}`);
  }

  /** A reader that knows its counts early calls this, so that it refuses without reading on. */
  checkCounts(triangles: number, points = 0): void {
    if (triangles <= MAX_TRIANGLES && points <= MAX_POINTS) return;
    const [most, what] =
      points > MAX_POINTS ? [MAX_POINTS, 'points'] : [MAX_TRIANGLES, 'triangles'];
    throw new InputError(
      `${this.file} has more than ${most / 1e6} million ${what}, which is the most; ` +
        "simplify it, as with Blender's Decimate",
    );
  }

  addPoint(x: number, y: number, z: number): void {
    if (!(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= MAX_COORDINATE)) {
      throw this.error(
        `a point is at ${x}, ${y}, ${z}, but each must be a number within ±1e18; export the model again`,
      );
    }
    this.pointNumbers.push(this.distinct.numberOf(x, y, z));
    this.countAddition();
  }

  /** The first `count` of `corners` are points, from 0. The reader checks that they exist. */
  addFace(corners: readonly number[], count: number): void {
    if (count > MAX_CORNERS) {
      throw this.error(`a face has more than ${MAX_CORNERS} corners; export it as triangles`);
    }
    this.faces.push(count);
    for (let at = 0; at < count; at++) this.faces.push(corners[at]);
    this.triangleCount += count - 2;
    this.countAddition();
  }

  /** Adds the triangle whose corners are the last three points. */
  closeTriangle(): void {
    for (let at = 0; at < 3; at++) this.triangle[at] = this.pointCount - 3 + at;
    this.addFace(this.triangle, 3);
  }

  finish(): Triangles {
    if (this.triangleCount === 0) {
      const has = this.pointCount > 0 ? `${counted(this.pointCount, 'point')} but no` : 'no';
      throw new InputError(
        `${this.file} has ${has} faces, so there is no surface to touch; export it with faces`,
      );
    }
    const points = this.distinct.coordinates.values;
    const [faces, numbers] = [this.faces.values, this.pointNumbers.values];
    const triangles = new Uint32Array(3 * this.triangleCount);
    let crossed = 0;
    for (let from = 0, to = 0; from < this.faces.length;) {
      const count = faces[from++];
      for (let at = from; at < from + count; at++) faces[at] = numbers[faces[at]];
      if (count === 3) for (let at = 0; at < 3; at++) triangles[to + at] = faces[from + at];
      else if (!cutPolygon(points, faces.subarray(from, from + count), triangles, to)) crossed++;
      from += count;
      to += 3 * (count - 2);
    }
    if (crossed > 0) {
      this.warn(
        `the edges cross in ${counted(crossed, 'face')}, so the surface there is a guess; ` +
          'export the model as triangles',
      );
    }
    return withoutUnusedPoints(points.subarray(0, this.distinct.coordinates.length), triangles);
  }

  private countAddition(): void {
    this.checkCounts(this.triangleCount, this.pointCount);
    if (++this.additions % POINTS_AND_FACES_A_REPORT !== 0) return;
    this.files.progress?.(this.place?.share() ?? 0);
  }
}

/** A stray point would widen the box to which a model is fitted. */
function withoutUnusedPoints(all: Float64Array, triangles: Uint32Array): Triangles {
  const numbers = new Int32Array(all.length / 3).fill(-1);
  const points = new Float64Array(all.length);
  let count = 0;
  for (let at = 0; at < triangles.length; at++) {
    const old = triangles[at];
    if (numbers[old] < 0) {
      for (let axis = 0; axis < 3; axis++) points[3 * count + axis] = all[3 * old + axis];
      numbers[old] = count++;
    }
    triangles[at] = numbers[old];
  }
  return { points: points.subarray(0, 3 * count), triangles };
}
