import type { Pen, Place } from '../../core/pen.ts';
import { isMeshData, unpackMesh, type MeshData } from '../mesh-data.ts';
import { BoxTree } from '../meshes/box-tree.ts';
import { drawFacets, PEN_TRIANGLES, simplify, type Facets } from '../meshes/facets.ts';
import { Neighbourhood } from '../meshes/neighbourhood.ts';
import { Shading } from '../meshes/shading.ts';
import { sortMesh, type SortedMesh } from '../meshes/sort-mesh.ts';
import { Triangles } from '../meshes/triangles.ts';
import type { Settings } from '../settings.ts';
import { Geometry, shapeSettings, type Shape, type ShapeSettings } from './shape.ts';
import type { Probe, Sweep } from './sweep.ts';

export interface MeshSettings extends ShapeSettings {
  /** From `readMesh`, or the `data` of a `meshFile` parameter. Without it, give the next two. */
  readonly data?: MeshData;
  /** As the pen takes them, or as a flat list of x, y and z. */
  readonly points?: readonly Place[] | ArrayLike<number>;
  /** Three indices of `points` for each triangle, as the pen takes them or in a flat list. */
  readonly triangles?: readonly (readonly number[])[] | ArrayLike<number>;
  /** Centres it, and scales its longest side to this, m. Without it, its coordinates are metres. */
  readonly size?: number;
}

export interface MeshShape extends Shape {
  readonly triangleCount: number;
  /** A copy to draw, in metres from its place. With `most`, it is simplified to so many triangles. */
  facets(most?: number): Facets;
}

/** Triangles that can be touched from both sides. The mesh may have holes, and need have no inside. */
export function mesh(given: MeshSettings): MeshShape {
  const settings = shapeSettings('mesh', given, ['points', 'triangles', 'data', 'size']);
  if (isMeshData(given)) throw new TypeError('mesh takes its data as mesh({ data })');
  const { data } = given;
  const size = given.size === undefined ? undefined : settings.positive('size');
  if (data === undefined) return new Mesh(given, build(sortGiven(settings)), size);
  if (!isMeshData(data))
    settings.refuse('data', data, 'what readMesh gives, or the data of a meshFile');
  if (!unpacked.has(data)) {
    const { mesh: sorted, steps } = unpackMesh(data);
    unpacked.set(data, build(sorted, steps));
  }
  return new Mesh(given, unpacked.get(data) as Built, size);
}

/** A mesh and its tree. They are ready when every step is done. */
interface Built {
  readonly sorted: SortedMesh;
  readonly tree: BoxTree;
  readonly steps: readonly (() => void)[];
  done: number;
}

/** So that a restart does not build a large mesh again. */
const unpacked = new WeakMap<MeshData, Built>();

export function build(sorted: SortedMesh, steps: readonly (() => void)[] = []): Built {
  const tree = new BoxTree(sorted);
  return { sorted, tree, steps: [...steps, ...tree.steps], done: 0 };
}

function sortGiven(settings: Settings<MeshSettings>): SortedMesh {
  const flat = (key: 'points' | 'triangles', numbersOf: (item: never) => unknown): number[] => {
    const list = settings.given[key] as ArrayLike<unknown> | undefined;
    if (typeof list !== 'object' || !(list?.length > 0)) settings.refuse(key, list, 'a list');
    const all = typeof list[0] === 'number' ? list : Array.from(list as never[]).flatMap(numbersOf);
    if (all.length % 3 !== 0) settings.refuse(key, `${all.length} numbers`, 'in threes');
    return all as number[];
  };
  const points = flat('points', (point) => {
    const { x, y, z } = settings.vector('a point', point);
    return [x, y, z];
  });
  const triangles = flat('triangles', (triangle) => triangle);
  const count = points.length / 3;
  for (let at = 0; at < points.length; at++) {
    if (!Number.isFinite(points[at])) settings.refuse(`points[${at}]`, points[at], 'a number');
  }
  for (let at = 0; at < triangles.length; at++) {
    if (Number.isInteger(triangles[at]) && triangles[at] >= 0 && triangles[at] < count) continue;
    const corner = `a corner of triangle ${Math.floor(at / 3)}`;
    settings.refuse(corner, triangles[at], `from 0 to ${count - 1}`);
  }
  return sortMesh(points, triangles);
}

/** At a usual speed, the list of triangles within this of the proxy lasts for ten ticks, m. */
const MARGIN_M = 0.001;

export class Mesh extends Geometry implements MeshShape {
  readonly triangleCount: number;

  private readonly triangles: Triangles;
  private readonly nearby: Neighbourhood;
  private readonly shading: Shading;
  /** It counts every step, even one that an earlier run has done, so that a replay takes as many. */
  private stepsTaken = 0;
  private drawn: Facets | undefined;

  constructor(
    given: ShapeSettings,
    private readonly built: Built,
    size?: number,
  ) {
    super(given);
    const { sorted, tree } = built;
    this.triangleCount = sorted.triangles.length / 3;
    this.triangles = new Triangles(sorted);
    this.nearby = new Neighbourhood(tree, this.triangles);
    this.shading = new Shading(sorted, tree);
    if (size === undefined) this.pose.shift.set(...sorted.centre);
    else this.pose.scale = size / (Math.max(...sorted.size) || size);
  }

  override prepare(): boolean {
    const { built } = this;
    if (this.stepsTaken === built.steps.length) return false;
    if (this.stepsTaken === built.done) {
      built.steps[built.done]();
      built.done++;
    }
    this.stepsTaken++;
    return true;
  }

  measure(piece: number, probe: Probe): void {
    this.triangles.measure(piece, probe);
  }

  override search(sweep: Sweep): void {
    sweep.test(this.triangles, sweep.hint);
    this.nearby.margin = Math.max(MARGIN_M / this.pose.scale, sweep.radius / 5);
    this.nearby.search(sweep);
  }

  override shade(piece: number, probe: Probe): void {
    this.shading.shade(piece, probe);
  }

  facets(most = Infinity): Facets {
    const { points, triangles } = this.simplified(most);
    const { scale, shift } = this.pose;
    const offset = [shift.x, shift.y, shift.z];
    const moved = points.map((value, at) => scale * (value + offset[at % 3]));
    return { points: moved, triangles: triangles.slice() };
  }

  draw(pen: Pen, inPlane: boolean): void {
    this.drawn ??= this.simplified(PEN_TRIANGLES);
    const smooth = this.material.smooth || this.triangleCount > PEN_TRIANGLES;
    drawFacets(pen, this.drawn, this.pose, inPlane, { ...this.look, smooth });
  }

  private simplified(most: number): Facets {
    const { built } = this;
    for (; built.done < built.steps.length; built.done++) built.steps[built.done]();
    return simplify(built.sorted, Math.max(...built.sorted.size), most);
  }
}
