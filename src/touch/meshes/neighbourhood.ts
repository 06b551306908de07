/**
 * The triangles near the proxy, each with the flat disc that holds it. The list lasts for several
 * ticks, and its discs rule out most triangles far sooner than the tree could.
 */
import { by, Vector3 } from '../../effects/vector.ts';
import { SKIN, Sweep, type Tester } from '../shapes/sweep.ts';
import type { BoxTree } from './box-tree.ts';
import type { Triangles } from './triangles.ts';

const DISC = { x: 0, y: 1, z: 2, radius: 3, normal: 4, size: 7 } as const;
const MAX_DISCS = 4096;

export class Neighbourhood implements Tester {
  /** How far the ball's centre may stray before the list is made again. */
  margin = NaN;

  /** The ball that the list covers. */
  private readonly region = new Sweep();
  private readonly pieces = new Int32Array(MAX_DISCS);
  private readonly discs = new Float64Array(MAX_DISCS * DISC.size);
  /** Past `MAX_DISCS`, the list is of no use. */
  private count = 0;
  /** How far the ball's centre has gone since the list was made, and where it was last. */
  private travel = NaN;
  private readonly last = new Vector3();
  /** For each disc, the least travel at which the centre could meet it. */
  private readonly meetings = new Float64Array(MAX_DISCS);
  private readonly shortlist = new Int32Array(MAX_DISCS);

  constructor(
    private readonly tree: BoxTree,
    private readonly triangles: Triangles,
  ) {
    this.region.move.set(0, 0, 0);
    this.region.share = 0;
  }

  /** The sweep's hint must have been tested already. */
  search(sweep: Sweep): void {
    const { region } = this;
    if (!this.covers(sweep)) {
      if (sweep.share * sweep.move.norm().value > this.margin) {
        return this.tree.search(sweep, sweep, this.triangles);
      }
      // Its middle lies at the path's end, since the ball is likely to go on that way.
      region.from.setTo(sweep.from).addScaled(sweep.move, by(sweep.share));
      region.radius = sweep.radius + 1.001 * this.margin;
      this.count = this.travel = 0;
      this.last.setTo(sweep.from);
      this.tree.search(region, this, this.triangles);
    }
    if (this.count > MAX_DISCS) this.tree.search(sweep, sweep, this.triangles);
    else this.searchDiscs(sweep);
  }

  /** Lists a triangle that the tree has found. */
  test(_: unknown, piece: number): void {
    const { discs, region, triangles } = this;
    triangles.load(piece);
    const a = triangles.corners[0];
    const b = triangles.corners[1];
    const c = triangles.corners[2];
    const x = (a.x + b.x + c.x) / 3;
    const y = (a.y + b.y + c.y) / 3;
    const z = (a.z + b.z + c.z) / 3;
    const toA = (a.x - x) ** 2 + (a.y - y) ** 2 + (a.z - z) ** 2;
    const toB = (b.x - x) ** 2 + (b.y - y) ** 2 + (b.z - z) ** 2;
    const toC = (c.x - x) ** 2 + (c.y - y) ** 2 + (c.z - z) ** 2;
    const squared = toA > toB && toA > toC ? toA : toB > toC ? toB : toC;
    const radius = Math.sqrt(squared);
    const { from } = region;
    const apart = (from.x - x) ** 2 + (from.y - y) ** 2 + (from.z - z) ** 2;
    if (apart > (region.radius + radius) ** 2 || this.count++ >= MAX_DISCS) return;
    const nx = (b.y - a.y) * (c.z - a.z) - (b.z - a.z) * (c.y - a.y);
    const ny = (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
    const nz = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    const length = Math.sqrt(nx * nx + ny * ny + nz * nz);
    // With no normal to trust, the disc becomes a ball.
    const scale = length > 1e-6 * squared ? 1 / length : 0;
    const at = DISC.size * (this.count - 1);
    this.pieces[this.count - 1] = piece;
    this.meetings[this.count - 1] = 0;
    discs[at + DISC.x] = x;
    discs[at + DISC.y] = y;
    discs[at + DISC.z] = z;
    discs[at + DISC.radius] = radius;
    discs[at + DISC.normal] = nx * scale;
    discs[at + DISC.normal + 1] = ny * scale;
    discs[at + DISC.normal + 2] = nz * scale;
  }

  private covers({ from, move, share, radius }: Sweep): boolean {
    const x = from.x - this.region.from.x;
    const y = from.y - this.region.from.y;
    const z = from.z - this.region.from.z;
    const room = this.region.radius - radius;
    const atEnd = (x + share * move.x) ** 2 + (y + share * move.y) ** 2 + (z + share * move.z) ** 2;
    return room > 0 && x * x + y * y + z * z <= room * room && atEnd <= room * room;
  }

  /** The whole disc lies behind the plane at its nearest point, so a path in front of that is clear. */
  private searchDiscs(sweep: Sweep): void {
    const { discs, meetings, shortlist, count } = this;
    const { x: fromX, y: fromY, z: fromZ } = sweep.from;
    const { x: moveX, y: moveY, z: moveZ } = sweep.move;
    const least = (1 - SKIN) * sweep.radius;
    const travel = (this.travel += this.last.subtract(sweep.from).norm().value);
    const reach = travel + least + sweep.share * sweep.move.norm().value;
    this.last.setTo(sweep.from);
    // It counts in place of branching, since the processor cannot guess the results of these tests.
    let near = 0;
    for (let index = 0; index < count; index++) {
      shortlist[near] = index;
      near += +(meetings[index] <= reach);
    }
    let inTheWay = 0;
    for (let entry = 0; entry < near; entry++) {
      const index = shortlist[entry];
      const at = DISC.size * index;
      const x = fromX - discs[at + DISC.x];
      const y = fromY - discs[at + DISC.y];
      const z = fromZ - discs[at + DISC.z];
      const radius = discs[at + DISC.radius];
      const nx = discs[at + DISC.normal];
      const ny = discs[at + DISC.normal + 1];
      const nz = discs[at + DISC.normal + 2];
      const height = nx * x + ny * y + nz * z;
      const sideX = x - height * nx;
      const sideY = y - height * ny;
      const sideZ = z - height * nz;
      const side = Math.sqrt(sideX * sideX + sideY * sideY + sideZ * sideZ);
      // min(side, radius) / side
      const within = (side + radius - Math.abs(side - radius)) / (2 * side + Number.MIN_VALUE);
      const outX = x - within * sideX;
      const outY = y - within * sideY;
      const outZ = z - within * sideZ;
      const squared = outX * outX + outY * outY + outZ * outZ;
      const distance = Math.sqrt(squared);
      meetings[index] = travel + distance;
      const away = sweep.share * (outX * moveX + outY * moveY + outZ * moveZ);
      // The least distance from that plane along the path, times the distance at the start.
      const nearest = squared + (away - Math.abs(away)) / 2;
      shortlist[inTheWay] = this.pieces[index];
      inTheWay += +(nearest <= least * distance);
    }
    for (let entry = 0; entry < inTheWay; entry++) {
      if (shortlist[entry] !== sweep.hint) sweep.test(this.triangles, shortlist[entry]);
    }
  }
}
