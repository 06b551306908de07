/** A mesh's triangles as pieces. Each has two sides, and one with no area is a line or a point. */
import { Vector3 } from '../../effects/vector.ts';
import { measureSegment } from '../shapes/solids.ts';
import { Probe, type Pieces } from '../shapes/sweep.ts';
import type { SortedMesh } from './sort-mesh.ts';

/** A triangle whose first angle has a squared sine below this has no normal that can be trusted. */
const SLIVER = 1e-18;

const edge = new Probe();

export class Triangles implements Pieces {
  /** Of the triangle that was last loaded. */
  readonly corners = [new Vector3(), new Vector3(), new Vector3()];

  private readonly points: Float32Array;
  private readonly indices: Uint32Array;

  constructor(mesh: SortedMesh) {
    ({ points: this.points, triangles: this.indices } = mesh);
  }

  load(piece: number): void {
    const { points, indices, corners } = this;
    for (let index = 0; index < 3; index++) {
      const at = 3 * indices[3 * piece + index];
      const corner = corners[index];
      corner.x = points[at];
      corner.y = points[at + 1];
      corner.z = points[at + 2];
    }
  }

  measure(piece: number, probe: Probe): void {
    this.load(piece);
    const { corners } = this;
    const { point, normal } = probe;
    const a = corners[0];
    const ux = corners[1].x - a.x;
    const uy = corners[1].y - a.y;
    const uz = corners[1].z - a.z;
    const vx = corners[2].x - a.x;
    const vy = corners[2].y - a.y;
    const vz = corners[2].z - a.z;
    const px = point.x - a.x;
    const py = point.y - a.y;
    const pz = point.z - a.z;
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const squared = nx * nx + ny * ny + nz * nz;
    // A bit for each edge that could hold the nearest point: those that the point lies beyond.
    let beyond = 7;
    if (squared > SLIVER * (ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz)) {
      // The weights of the second and third corners are v · (n × p) and −u · (n × p), over n².
      const wx = ny * pz - nz * py;
      const wy = nz * px - nx * pz;
      const wz = nx * py - ny * px;
      const second = vx * wx + vy * wy + vz * wz;
      const third = -(ux * wx + uy * wy + uz * wz);
      beyond = (third < 0 ? 1 : 0) | (second + third > squared ? 2 : 0) | (second < 0 ? 4 : 0);
    }
    if (beyond === 0) {
      const height = nx * px + ny * py + nz * pz;
      const scale = (height < 0 ? -1 : 1) / Math.sqrt(squared);
      probe.distance = height * scale;
      normal.x = nx * scale;
      normal.y = ny * scale;
      normal.z = nz * scale;
      return;
    }
    probe.distance = Infinity;
    edge.point.setTo(point);
    for (let index = 0; index < 3; index++) {
      if ((beyond & (1 << index)) === 0) continue;
      measureSegment(corners[index], corners[index === 2 ? 0 : index + 1], edge);
      if (edge.distance >= probe.distance) continue;
      probe.distance = edge.distance;
      normal.setTo(edge.normal);
    }
  }
}
