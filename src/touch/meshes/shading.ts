/**
 * Smooth normals for a mesh, worked out only for the triangle that is touched. Its neighbours are
 * found in the tree by their corners' places, so the mesh need not be welded or wound one way.
 */
import { maths } from '../../core/maths/index.ts';
import { by, Vector3 } from '../../effects/vector.ts';
import { blendNormal, CREASE } from '../shapes/shape.ts';
import { Sweep, type Probe, type Tester } from '../shapes/sweep.ts';
import type { BoxTree } from './box-tree.ts';
import type { SortedMesh } from './sort-mesh.ts';
import { Triangles } from './triangles.ts';

const [first, second, across, smooth] = Array.from({ length: 4 }, () => new Vector3());

/** Corners this near, as a share of the mesh's size, are the same but for rounding. */
const SAME_PLACE = 1e-6;

export class Shading implements Tester {
  /** About the corner whose neighbours are being looked for. */
  private readonly region = new Sweep();
  private readonly touched: Triangles;
  private readonly neighbour: Triangles;
  private readonly face = new Vector3();
  private readonly normals = [new Vector3(), new Vector3(), new Vector3()];
  private corner = 0;
  private piece = -1;

  constructor(
    mesh: SortedMesh,
    private readonly tree: BoxTree,
  ) {
    this.region.move.set(0, 0, 0);
    this.region.share = 0;
    this.region.radius = SAME_PLACE * Math.max(...mesh.size);
    this.touched = new Triangles(mesh);
    this.neighbour = new Triangles(mesh);
  }

  /** Weighs the corners' normals by the areas opposite them, as seen from the nearest point. */
  shade(piece: number, { point, normal, distance }: Probe): void {
    if (piece !== this.piece) this.findNormals(piece);
    const { corners } = this.touched;
    across.setTo(point).addScaled(normal, by(-distance));
    smooth.set(0, 0, 0);
    for (let index = 0; index < 3; index++) {
      first.setTo(corners[(index + 1) % 3]).subtract(across);
      second.setTo(corners[(index + 2) % 3]).subtract(across);
      smooth.addScaled(this.normals[index], by(first.cross(second).norm().value));
    }
    blendNormal(normal, smooth);
  }

  /** Adds a neighbour's normal, times its angle at the corner. */
  test(_: unknown, piece: number): void {
    this.neighbour.load(piece);
    const { corners } = this.neighbour;
    for (let index = 0; index < 3; index++) {
      if (first.setTo(corners[index]).subtract(this.region.from).norm().value > this.region.radius)
        continue;
      first.setTo(corners[(index + 1) % 3]).subtract(corners[index]);
      second.setTo(corners[(index + 2) % 3]).subtract(corners[index]);
      const angle = maths.atan2(
        across.setTo(first).cross(second).norm().value,
        first.dot(second).value,
      );
      const cosine = across.normalise().dot(this.face).value;
      if (Math.abs(cosine) > CREASE)
        this.normals[this.corner].addScaled(across, by(Math.sign(cosine) * angle));
    }
  }

  private findNormals(piece: number): void {
    this.piece = piece;
    this.touched.load(piece);
    const { corners } = this.touched;
    second.setTo(corners[2]).subtract(corners[0]);
    this.face.setTo(corners[1]).subtract(corners[0]).cross(second).normalise();
    for (this.corner = 0; this.corner < 3; this.corner++) {
      this.region.from.setTo(corners[this.corner]);
      this.normals[this.corner].set(0, 0, 0);
      this.tree.search(this.region, this, this.neighbour);
      this.normals[this.corner].normalise();
    }
  }
}
