import { factors } from './factors';
import { add, all, column3, highest, mul, squaredLengths, sub, total } from './lanes';
import { Body, bodyAt, count, indexOf, reserve, WALLS } from './state';

/** What a batch of four pairs keeps from step to step, with one pair in each lane. */
@unmanaged
export class Springs {
  /** Times `kept`, how far the first surface has been dragged without slipping. */
  x: v128;
  y: v128;
  z: v128;
  /** The share of that shear, and of its force, that Coulomb's limit left. */
  kept: v128;
  /** Along the normal, N/m and N·s/m. */
  stiffness: v128;
  damping: v128;
}

/** The source of a pair that has no history. */
const NO_SHEAR = memory.data(offsetof<Springs>(), 16);

/** Pairs that may touch, grouped by their first body. Every four in a row are a batch. */
@unmanaged
export class PairList {
  length: i32;
  capacity: i32;
  /** For each pair, the addresses of its bodies. A wall is always second. */
  firsts: usize;
  seconds: usize;
  /** For each pair, the address of its shear in an earlier list, plus 1 if that must be reversed. */
  sources: usize;
  springs: usize;
  /** For each batch, how far the spheres can travel before it touches. Below 0, it has shear. */
  clearances: usize;
  /** For each sphere, where its own pairs start and end. */
  ranges: usize;
  /** Whether the stiffness and damping of its springs are those of its pairs and of the law. */
  tuned: bool;

  static create(capacity: i32): PairList {
    const list = changetype<PairList>(reserve(offsetof<PairList>()));
    // Pairs are read and written up to eight at a time, also at the very end.
    const batches = capacity / 4 + 3;
    list.length = 0;
    list.capacity = capacity;
    list.firsts = reserve(16 * batches);
    list.seconds = reserve(16 * batches);
    list.sources = reserve(16 * batches);
    list.springs = reserve(batches * offsetof<Springs>());
    list.clearances = reserve(4 * (batches + 3));
    list.ranges = reserve(8 * count);
    memory.fill(list.ranges, 0, 8 * count);
    return list;
  }

  get batchCount(): i32 {
    return (this.length + 3) >> 2;
  }

  get full(): bool {
    return this.length > 0 && this.length >= this.capacity;
  }

  /** The addresses in `seconds` of the next pair, and of the first that there is no room for. */
  get end(): usize {
    return this.seconds + 4 * this.length;
  }

  get limit(): usize {
    return this.seconds + 4 * this.capacity;
  }

  springsOf(batch: i32): Springs {
    return changetype<Springs>(this.springs + batch * offsetof<Springs>());
  }

  /** Pairs a sphere with the bodies that were written from the list's `end` up to a new one. */
  closeRange(sphere: usize, end: usize): void {
    const start = this.length;
    const length = (this.length = i32(end - this.seconds) >> 2);
    const range = this.ranges + 8 * indexOf(sphere);
    store<i32>(range, start);
    store<i32>(range, length, 4);
    let pair = start;
    do {
      v128.store(this.firsts + 4 * pair, i32x4.splat(i32(sphere)));
      v128.store(this.firsts + 4 * pair, i32x4.splat(i32(sphere)), 16);
      pair += 8;
    } while (pair < length);
  }

  /** The address of a pair's shear, or `NO_SHEAR`. */
  find(first: Body, second: Body): usize {
    const range = this.ranges + 8 * indexOf(changetype<usize>(first));
    const sought = i32x4.splat(changetype<i32>(second));
    for (let from = load<i32>(range), end = load<i32>(range, 4); from < end; from += 4) {
      const pair = from + ctz(i32x4.bitmask(i32x4.eq(v128.load(this.seconds + 4 * from), sought)));
      if (pair < min(end, from + 4)) return this.shearOf(pair);
    }
    return NO_SHEAR;
  }

  /** Fills the last batch with pairs that never touch. */
  pad(): void {
    const at = 4 * this.length;
    v128.store(this.firsts + at, i32x4.splat(changetype<i32>(bodyAt(count + WALLS))));
    v128.store(this.seconds + at, i32x4.splat(changetype<i32>(bodyAt(count + WALLS + 1))));
    v128.store(this.sources + at, i32x4.splat(i32(NO_SHEAR)));
  }

  /** Finds where the pairs from `start` on have their shear in the lists that this one replaces. */
  trace(start: i32, before: Neighbours, walls: bool): void {
    for (let pair = start; pair < this.length; pair++) {
      const first = this.firstOf(pair);
      const second = this.secondOf(pair);
      const source = walls ? before.walls.find(first, second) : before.sourceOf(first, second);
      store<usize>(this.sources + 4 * pair, source);
    }
  }

  /** Copies the shear of some batches from where `trace` found it. */
  inherit(from: i32, to: i32): void {
    this.tuned = false;
    for (let pair = 4 * from; pair < 4 * to; pair++) {
      this.copyShear(pair, load<usize>(this.sources + 4 * pair));
    }
  }

  /** The same for spheres that were apart when they were listed. Only those that touch have any. */
  inheritApart(from: i32, to: i32, before: Neighbours): void {
    for (let batch = from; batch < to; batch++) {
      const springs = this.springsOf(batch);
      springs.x = springs.y = springs.z = springs.kept = all(0);
      const gap = this.gapOf(batch);
      store<f32>(this.clearances + 4 * batch, gap / 2);
      for (let pair = 4 * batch; gap < 0 && pair < 4 * batch + 4; pair++) {
        const offset = offsetBetween(this.firstOf(pair), this.secondOf(pair));
        // x² + y² + z² − (r₁ + r₂)²
        const excess = total(mul(offset, v128.xor(offset, factors.lastSign)));
        if (f32x4.extract_lane(excess, 0) >= 0) continue;
        this.copyShear(pair, before.sourceOf(this.firstOf(pair), this.secondOf(pair)));
      }
    }
  }

  /** The narrowest gap in a batch of spheres, less all that rounding could take from it. */
  gapOf(batch: i32): f32 {
    const firsts = this.firsts + 16 * batch;
    const seconds = this.seconds + 16 * batch;
    const a = offsetBetween(load<Body>(firsts), load<Body>(seconds));
    const b = offsetBetween(load<Body>(firsts, 4), load<Body>(seconds, 4));
    const c = offsetBetween(load<Body>(firsts, 8), load<Body>(seconds, 8));
    const d = offsetBetween(load<Body>(firsts, 12), load<Body>(seconds, 12));
    const reach = add(column3(a, b, c, d), factors.leeway);
    return -highest(sub(reach, f32x4.sqrt(squaredLengths(a, b, c, d))));
  }

  private firstOf(pair: i32): Body {
    return load<Body>(this.firsts + 4 * pair);
  }

  private secondOf(pair: i32): Body {
    return load<Body>(this.seconds + 4 * pair);
  }

  private shearOf(pair: i32): usize {
    return changetype<usize>(this.springsOf(pair >> 2)) + 4 * (pair & 3);
  }

  private copyShear(pair: i32, source: usize): void {
    const old = source & ~1;
    const shear = this.shearOf(pair);
    store<u32>(shear, load<u32>(old));
    store<u32>(shear, load<u32>(old, 16), 16);
    store<u32>(shear, load<u32>(old, 32), 32);
    // The sign of `kept` reverses all three.
    store<u32>(shear, load<u32>(old, 48) ^ (u32(source) << 31), 48);
  }
}

/** From the second centre to the first, and then the sum of the radii. */
function offsetBetween(first: Body, second: Body): v128 {
  return sub(first.place, v128.xor(second.place, factors.lastSign));
}

/** Equal spheres need 6. The rest is room for unequal ones, and for a soft pile that is crushed. */
const PAIRS_A_SPHERE = 48;

export const LISTS = 3;

/**
 * Every pair that may touch. Spheres that were apart have a list of their own, so that nearly all
 * of its batches are done with after one test of distance.
 */
@unmanaged
export class Neighbours {
  touching: PairList;
  apart: PairList;
  walls: PairList;

  static create(): Neighbours {
    const neighbours = changetype<Neighbours>(reserve(offsetof<Neighbours>()));
    neighbours.touching = PairList.create(PAIRS_A_SPHERE * count);
    neighbours.apart = PairList.create(PAIRS_A_SPHERE * count);
    neighbours.walls = PairList.create(WALLS * count);
    return neighbours;
  }

  listAt(index: i32): PairList {
    return index === 0 ? this.touching : index === 1 ? this.apart : this.walls;
  }

  /** Where the shear of two spheres is kept, in the form of `PairList.sources`. */
  sourceOf(first: Body, second: Body): usize {
    for (let index = 0; index < 2; index++) {
      const same = this.listAt(index).find(first, second);
      if (same !== NO_SHEAR) return same;
      const reversed = this.listAt(index).find(second, first);
      if (reversed !== NO_SHEAR) return reversed + 1;
    }
    return NO_SHEAR;
  }
}
