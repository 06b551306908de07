// A copy of the spheres' places at one moment, sorted by grid cell, and the search for pairs in it.
import { add, all, dot, lanesBelow, mul, sub, writeChosen } from './lanes';
import { Neighbours, PairList } from './pair-list';
import { Body, bodyAt, boxSize, count, MAX_BODIES, reserve } from './state';

/** More cells than this for each sphere cost more to clear than they save. */
const CELLS_A_SPHERE: f32 = 8;

/** Spheres within this many times their touching distance are listed as touching. */
const GRAZE: f32 = 1.001;

/** The copy has an array for each field, at these offsets. A search reads past their ends. */
const X = 0;
const Y = 4 * MAX_BODIES;
const Z = 2 * Y;
const RADIUS = 3 * Y;
const ADDRESS = 4 * Y;
const CELL = 5 * Y;

let copy: usize = 0;
/** By sphere, and not sorted. */
let cellOfSphere: usize = 0;
/** Where each cell's spheres start in the copy. A border of empty cells saves checking for edges. */
let starts: usize = 0;

let maxSide = 0;
let stride = 0;
let skin: f32 = 0;

export function reserveGrid(): void {
  copy = reserve(CELL + 4 * count);
  cellOfSphere = reserve(4 * count);
  for (maxSide = 1; f32(maxSide * maxSide * maxSide) < CELLS_A_SPHERE * f32(count);) maxSide++;
  starts = reserve(4 * ((maxSide + 2) * (maxSide + 2) * (maxSide + 2) + 1));
}

/** A counting sort. Later searches find the pairs whose surfaces are now within `gap`. */
export function sortIntoCells(maxRadius: f32, gap: f32): void {
  skin = gap;
  const side = max(1, i32(min(f32(maxSide), boxSize / (2 * maxRadius + gap))));
  stride = side + 2;
  const cellCount = stride * stride * stride;
  memory.fill(starts, 0, 4 * (cellCount + 1));
  const corner = f32x4(-boxSize / 2, 0, -boxSize / 2, 0);
  const perCell = all(f32(side) / boxSize);
  for (let sphere = 0; sphere < count; sphere++) {
    // A sphere outside the box counts as in the nearest cell.
    const scaled = i32x4.trunc_sat_f32x4_s(mul(sub(bodyAt(sphere).place, corner), perCell));
    const at = i32x4.min_s(i32x4.max_s(scaled, i32x4.splat(0)), i32x4.splat(side - 1));
    const row = (i32x4.extract_lane(at, 2) + 1) * stride + i32x4.extract_lane(at, 1) + 1;
    const cell = row * stride + i32x4.extract_lane(at, 0) + 1;
    store<i32>(cellOfSphere + 4 * sphere, cell);
    store<i32>(starts + 4 * cell, startOf(cell) + 1);
  }
  for (let cell = 0, end = 0; cell <= cellCount; cell++) {
    end += startOf(cell);
    store<i32>(starts + 4 * cell, end);
  }
  for (let sphere = count - 1; sphere >= 0; sphere--) {
    const cell = load<i32>(cellOfSphere + 4 * sphere);
    const slot = startOf(cell) - 1;
    store<i32>(starts + 4 * cell, slot);
    const body = bodyAt(sphere);
    const own = copy + 4 * slot;
    v128.store_lane<f32>(own, body.place, 0, X);
    v128.store_lane<f32>(own, body.place, 1, Y);
    v128.store_lane<f32>(own, body.place, 2, Z);
    v128.store_lane<f32>(own, body.place, 3, RADIUS);
    store<usize>(own, changetype<usize>(body), ADDRESS);
    store<i32>(own, cell, CELL);
  }
}

/** Lists one sphere's walls, and its neighbours later in the copy. Returns how many it tried. */
export function listNeighbours(slot: i32, next: Neighbours, before: Neighbours): i32 {
  const own = copy + 4 * slot;
  const sphere = load<usize>(own, ADDRESS);
  const touching = next.touching;
  const apart = next.apart;
  const touchingStart = touching.length;
  let touchingEnd = touching.end;
  let apartEnd = apart.end;
  const touchingLimit = touching.limit;
  const apartLimit = apart.limit;
  const cell = load<i32>(own, CELL);
  const ownX = v128.load32_splat(own, X);
  const ownY = v128.load32_splat(own, Y);
  const ownZ = v128.load32_splat(own, Z);
  const ownRadius = v128.load32_splat(own, RADIUS);
  const skins = all(skin);
  const grazes = all(GRAZE);
  let tried = 0;
  // Three cells of a row are one run of the copy, and half of the rows around find each pair once.
  for (let turn = 0; turn < 5; turn++) {
    const row = cell + stride * (turn < 2 ? turn : stride + turn - 3);
    const from = turn === 0 ? slot + 1 : startOf(row - 1);
    const to = startOf(row + 2);
    tried += to - from;
    for (let at = copy + 4 * from, left = to - from; left > 0; at += 16, left -= 4) {
      const x = sub(v128.load(at, X), ownX);
      const y = sub(v128.load(at, Y), ownY);
      const z = sub(v128.load(at, Z), ownZ);
      const squared = dot(x, y, z, x, y, z);
      const touch = add(v128.load(at, RADIUS), ownRadius);
      const reach = add(touch, skins);
      const graze = mul(touch, grazes);
      const near = i32x4.bitmask(f32x4.lt(squared, mul(reach, reach))) & lanesBelow(left);
      const grazing = i32x4.bitmask(f32x4.lt(squared, mul(graze, graze)));
      const others = v128.load(at, ADDRESS);
      touchingEnd = min(touchingLimit, writeChosen(touchingEnd, others, near & grazing));
      apartEnd = min(apartLimit, writeChosen(apartEnd, others, near & ~grazing));
    }
  }
  touching.closeRange(sphere, touchingEnd);
  touching.trace(touchingStart, before, false);
  apart.closeRange(sphere, apartEnd);
  listWalls(slot, next.walls, before);
  return tried;
}

function listWalls(slot: i32, walls: PairList, before: Neighbours): void {
  const start = walls.length;
  const own = copy + 4 * slot;
  const sphere = load<usize>(own, ADDRESS);
  const reach = all(load<f32>(own, RADIUS) + skin / 2);
  const x = load<f32>(own, X);
  const y = load<f32>(own, Y);
  const z = load<f32>(own, Z);
  const half = boxSize / 2;
  // In the order of the walls among the bodies.
  let near = i32x4.bitmask(f32x4.lt(f32x4(x + half, half - x, y, boxSize - y), reach));
  near |= i32x4.bitmask(f32x4.lt(f32x4(z + half, half - z, Infinity, Infinity), reach)) << 4;
  let end = walls.end;
  for (; near; near &= near - 1, end += 4) store<Body>(end, bodyAt(count + ctz(near)));
  walls.closeRange(sphere, end);
  walls.trace(start, before, true);
}

function startOf(cell: i32): i32 {
  return load<i32>(starts + 4 * cell);
}
