/**
 * A complete binary tree of boxes round a sorted mesh's triangles. Node 1 is the root, the children
 * of node n are 2n and 2n + 1, and each leaf holds an equal run of the triangles.
 */
import type { Pieces, Sweep, Tester } from '../shapes/sweep.ts';
import { leafCountOf, type SortedMesh } from './sort-mesh.ts';

/** Fitting this many takes about a tenth of a millisecond. */
const NODES_A_STEP = 1024;

const DAMAGED = 'the mesh is damaged; import its file again';

/** The nodes that wait their turn: one for each level. */
const waiting = new Int32Array(32);

export class BoxTree {
  /** The boxes are empty until each of these has run, in order. */
  readonly steps: (() => void)[] = [];

  private readonly leaves: number;
  private readonly triangleCount: number;
  /** For each node, the least x, y and z, and then the greatest. */
  private readonly boxes: Float32Array;

  constructor(private readonly mesh: SortedMesh) {
    this.triangleCount = mesh.triangles.length / 3;
    this.leaves = leafCountOf(this.triangleCount);
    this.boxes = new Float32Array(12 * this.leaves);
    for (let end = 2 * this.leaves; end > 1;) {
      const areLeaves = end > this.leaves;
      const start = Math.max(areLeaves ? this.leaves : 1, end - NODES_A_STEP);
      this.steps.push(
        areLeaves ? this.fitLeaves.bind(this, start, end) : this.fitParents.bind(this, start, end),
      );
      end = start;
    }
  }

  /** Hands over each triangle whose leaf the ball could reach. A hit shortens the path. */
  search(path: Sweep, tester: Tester, pieces: Pieces): void {
    const { boxes, leaves } = this;
    const { x: fromX, y: fromY, z: fromZ } = path.from;
    const { x: moveX, y: moveY, z: moveZ } = path.move;
    const { radius } = path;
    const length = Math.sqrt(moveX * moveX + moveY * moveY + moveZ * moveZ);
    for (let node = 1, depth = 0; ; node = waiting[--depth]) {
      for (;;) {
        // The whole path lies in a ball about its middle.
        const at = 6 * node;
        const half = path.share / 2;
        const x = fromX + half * moveX;
        const y = fromY + half * moveY;
        const z = fromZ + half * moveZ;
        const outX = x < boxes[at] ? boxes[at] - x : x > boxes[at + 3] ? x - boxes[at + 3] : 0;
        const outY =
          y < boxes[at + 1] ? boxes[at + 1] - y : y > boxes[at + 4] ? y - boxes[at + 4] : 0;
        const outZ =
          z < boxes[at + 2] ? boxes[at + 2] - z : z > boxes[at + 5] ? z - boxes[at + 5] : 0;
        const reach = radius + half * length;
        if (outX * outX + outY * outY + outZ * outZ > reach * reach) break;
        if (half * length > radius / 8 && !this.crosses(node, path)) break;
        if (node >= leaves) {
          const end = this.startOf(node + 1);
          for (let piece = this.startOf(node); piece < end; piece++) tester.test(pieces, piece);
          break;
        }
        node *= 2;
        const ahead =
          moveX * (boxes[2 * at] - boxes[2 * at + 6]) +
          moveY * (boxes[2 * at + 1] - boxes[2 * at + 7]) +
          moveZ * (boxes[2 * at + 2] - boxes[2 * at + 8]);
        // The child that the path meets first may spare it the other.
        waiting[depth++] = ahead > 0 ? node++ : node + 1;
      }
      if (depth === 0) return;
    }
  }

  /** Whether the path enters the node's box, grown by the radius. */
  private crosses(node: number, { from, move, share, radius }: Sweep): boolean {
    let enters = 0;
    let leaves = share;
    for (let axis = 0; axis < 3; axis++) {
      const start = axis === 0 ? from.x : axis === 1 ? from.y : from.z;
      const step = axis === 0 ? move.x : axis === 1 ? move.y : move.z;
      const low = (this.boxes[6 * node + axis] - radius - start) / step;
      const high = (this.boxes[6 * node + axis + 3] + radius - start) / step;
      const first = low < high ? low : high;
      const last = low < high ? high : low;
      if (first > enters) enters = first;
      if (last < leaves) leaves = last;
    }
    return enters <= leaves;
  }

  private startOf(leaf: number): number {
    return Math.floor(((leaf - this.leaves) / this.leaves) * this.triangleCount) | 0;
  }

  private fitParents(start: number, end: number): void {
    const { boxes } = this;
    for (let at = 6 * end - 1; at >= 6 * start; at--) {
      const part = at % 6;
      const left = boxes[2 * at - part];
      const right = boxes[2 * at - part + 6];
      boxes[at] = left < right === part < 3 ? left : right;
    }
  }

  private fitLeaves(start: number, end: number): void {
    const { boxes } = this;
    const { points, triangles } = this.mesh;
    for (let node = start; node < end; node++) {
      const first = 3 * this.startOf(node);
      const last = 3 * this.startOf(node + 1);
      for (let axis = 0; axis < 3; axis++) {
        let min = Infinity;
        let max = -Infinity;
        for (let at = first; at < last; at++) {
          const value = points[3 * triangles[at] + axis];
          if (!Number.isFinite(value)) throw new RangeError(DAMAGED);
          if (value < min) min = value;
          if (value > max) max = value;
        }
        boxes[6 * node + axis] = min;
        boxes[6 * node + 3 + axis] = max;
      }
    }
  }
}
