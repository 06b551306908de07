import { BLOCK_SIZE, MAX_BLOCKS } from './declarations.ts';
import type { Pile } from './pile.ts';

/** A block rests on another whose top is this close to its bottom, m. */
const SEATED_M = 0.15;

/** Every block that can be in play, and the one that is tried out. */
const SLOTS = MAX_BLOCKS + 1;

/**
 * The autopilot's picture of the stack: upright squares, placed from the pivot. It says where a
 * block would come to rest, and how hard the stack could then be slid.
 */
export class Skyline {
  /** Where the block to try is over the platform before it slides, and where it lands, m. */
  start = NaN;
  along = NaN;

  /** After `tryBlock`: the top of the highest block that it passes over on the way, m. */
  highest = NaN;
  /** The height at which it rests, m, or −Infinity if it falls past. */
  floor = 0;
  /** How far it clears whatever stands higher than that, m. */
  clearance = 0;
  /** How far its centre is inside the edge of its support, m. */
  footing = 0;
  /** After `survey` or `tryBlock`: the acceleration, in g, at which some part of the stack tips. */
  tipping = Infinity;

  /** Slot 0 is the block that is tried out. The others follow from the top down. */
  private readonly x = new Float64Array(SLOTS);
  private readonly y = new Float64Array(SLOTS);
  /** What each block bears, itself included: Σ 1, Σ x and Σ y. */
  private readonly load = new Float64Array(SLOTS);
  private readonly sumX = new Float64Array(SLOTS);
  private readonly sumY = new Float64Array(SLOTS);
  private end = 1;
  private halfWidth = 0;

  survey({ world: { bodies }, platform }: Pile, platformWidth: number): void {
    const { x, y } = this;
    this.halfWidth = platformWidth / 2;
    this.end = 1;
    for (let index = 1; index < bodies.length; index++) {
      const block = bodies[index];
      const across = block.x - platform.x;
      const up = block.y * platform.cos - across * platform.sin;
      if (!block.data.landed || up < 0) continue;
      let slot = this.end++;
      for (; slot > 1 && y[slot - 1] < up; slot--) {
        x[slot] = x[slot - 1];
        y[slot] = y[slot - 1];
      }
      x[slot] = across * platform.cos + block.y * platform.sin;
      y[slot] = up;
    }
    this.findTipping(1);
  }

  tryBlock(): void {
    const { x, y, start, along } = this;
    const reach = Math.abs(start - along) / 2 + BLOCK_SIZE;
    let passed = 1;
    while (passed < this.end && Math.abs(x[passed] - (start + along) / 2) >= reach) passed++;
    this.highest = passed < this.end ? y[passed] + BLOCK_SIZE / 2 : 0;

    const pastEdge = Math.abs(along) - this.halfWidth - BLOCK_SIZE / 2;
    let floor = pastEdge > 0 ? -Infinity : 0;
    let clearance = pastEdge > 0 ? pastEdge : Infinity;
    for (let slot = 1; slot < this.end; slot++) {
      if (Math.abs(x[slot] - along) < BLOCK_SIZE) floor = Math.max(floor, y[slot] + BLOCK_SIZE / 2);
    }
    for (let slot = 1; slot < this.end; slot++) {
      if (y[slot] < floor) break;
      clearance = Math.min(clearance, Math.abs(x[slot] - along) - BLOCK_SIZE);
    }
    this.floor = floor;
    this.clearance = clearance;
    x[0] = along;
    y[0] = floor + BLOCK_SIZE / 2;
    this.findTipping(floor === -Infinity ? 1 : 0);
  }

  /** Hands each block's load down. A load tips when a/g passes its margin over its height. */
  private findTipping(first: number): void {
    const { x, y, load, sumX, sumY, end } = this;
    load.fill(1, first, end);
    for (let slot = first; slot < end; slot++) {
      sumX[slot] = x[slot];
      sumY[slot] = y[slot];
    }
    this.tipping = this.footing = Infinity;
    for (let slot = first; slot < end; slot++) {
      const bottom = y[slot] - BLOCK_SIZE / 2;
      let left = 0;
      let right = 0;
      for (let below = slot + 1; below < end; below++) {
        if (Math.abs(y[below] + BLOCK_SIZE / 2 - bottom) > SEATED_M) continue;
        if (Math.abs(x[below] - x[slot]) >= BLOCK_SIZE) continue;
        if (left === 0 || x[below] < x[left]) left = below;
        if (right === 0 || x[below] > x[right]) right = below;
      }
      // A block that lies askew on others has no support that this picture can show.
      if (left === 0 && bottom > SEATED_M) continue;
      const reach = left === 0 ? this.halfWidth : BLOCK_SIZE / 2;
      const from = Math.max(x[slot] - BLOCK_SIZE / 2, (left === 0 ? 0 : x[left]) - reach);
      const to = Math.min(x[slot] + BLOCK_SIZE / 2, (left === 0 ? 0 : x[right]) + reach);
      const centre = sumX[slot] / load[slot];
      const margin = Math.min(centre - from, to - centre);
      if (slot === 0) this.footing = margin;
      this.tipping = Math.min(this.tipping, margin / (sumY[slot] / load[slot] - bottom));
      if (left !== 0) this.handDown(slot, left, right);
    }
  }

  /** One support takes the whole load. Two share it by the lever rule, each mid-overlap. */
  private handDown(slot: number, left: number, right: number): void {
    const { x, y, load, sumX, sumY } = this;
    if (left === right) {
      load[left] += load[slot];
      sumX[left] += sumX[slot];
      sumY[left] += sumY[slot];
      return;
    }
    const leftAt = (x[slot] + x[left]) / 2;
    const rightAt = (x[slot] + x[right]) / 2;
    const share = (sumX[slot] / load[slot] - leftAt) / (rightAt - leftAt);
    const onRight = load[slot] * Math.min(Math.max(share, 0), 1);
    const onLeft = load[slot] - onRight;
    const bottom = y[slot] - BLOCK_SIZE / 2;
    load[left] += onLeft;
    sumX[left] += onLeft * leftAt;
    sumY[left] += onLeft * bottom;
    load[right] += onRight;
    sumX[right] += onRight * rightAt;
    sumY[right] += onRight * bottom;
  }
}
