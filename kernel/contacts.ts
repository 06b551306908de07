// Contact forces, four pairs at a time. src/scenes/spheres/oracle.ts says the same in plain code.
//
// A chunk of batches goes through one short loop after another. Short loops keep their values in
// registers, and let the processor work on several batches while it waits for a root or for memory.
import { add, all, column0, column1, column2, column3, lanesBelow, mul, sub } from './lanes';
import { writeChosen } from './lanes';
import { Contact, CONTACT_BYTES, limitFriction, stretchSprings, tuneSprings } from './law';
import { measureSliding, measureSpheres, measureSpin, measureWalls } from './measure';
import { travel } from './neighbours';
import { PairList } from './pair-list';
import { law } from './state';

/** Few enough that their contacts stay in the nearest cache. */
const CHUNK_BATCHES = 16;
const CHUNK_BYTES = CHUNK_BATCHES * i32(CONTACT_BYTES);
const chunk = memory.data(CHUNK_BYTES, 64);

/** The clearances of so many batches are sifted at once, into a list of those that may touch. */
const SIFTED_BATCHES = 256;
const suspects = memory.data(4 * SIFTED_BATCHES, 16);

/** Adds the forces of some batches to their bodies. */
export function press(list: PairList, from: i32, to: i32, walls: bool): void {
  for (let batch = from; batch < to;) {
    let end = chunk;
    for (const stop = min(to, batch + CHUNK_BATCHES); batch < stop; batch++) {
      end = inline.always(take(list, batch, end));
    }
    pressChunk(end, walls, list.tuned);
  }
  if (to === list.batchCount) list.tuned = true;
}

/** The same for spheres that were apart. It passes over those that cannot have met yet. */
export function pressApart(list: PairList, from: i32, to: i32): void {
  // Far outside the box, rounding can close a gap by more than its leeway.
  const travelled = law.backstop ? f32(travel) : f32(Infinity);
  let end = chunk;
  for (let first = from; first < to; first += SIFTED_BATCHES) {
    const last = sift(list, first, min(to, first + SIFTED_BATCHES), travelled);
    for (let at = suspects; at < last; at += 4) {
      const batch = load<i32>(at);
      const clearance = list.clearances + 4 * batch;
      const gap = inline.always(list.gapOf(batch));
      if (gap >= 0) {
        if (load<f32>(clearance) < 0) list.springsOf(batch).kept = all(0);
        store<f32>(clearance, travelled + gap / 2);
        continue;
      }
      store<f32>(clearance, gap);
      end = take(list, batch, end);
      if (end < chunk + CHUNK_BYTES) continue;
      pressChunk(end, false, false);
      end = chunk;
    }
  }
  pressChunk(end, false, false);
}

/** Fills `suspects`, and returns where they end. */
function sift(list: PairList, from: i32, to: i32, travelled: f32): usize {
  const clearances = list.clearances;
  const limit = all(travelled);
  const four = i32x4.splat(4);
  let batches = i32x4.add(i32x4.splat(from), i32x4(0, 1, 2, 3));
  let end = suspects;
  for (let batch = from; batch < to; batch += 4) {
    const reached = f32x4.le(v128.load(clearances + 4 * batch), limit);
    const lanes = i32x4.bitmask(reached) & lanesBelow(to - batch);
    end = writeChosen(end, batches, lanes);
    batches = i32x4.add(batches, four);
  }
  return end;
}

/** Starts a contact at an address in the chunk, and returns the next. */
function take(list: PairList, batch: i32, at: usize): usize {
  v128.store(at, v128.load(list.firsts + 16 * batch), offsetof<Contact>('first0'));
  v128.store(at, v128.load(list.seconds + 16 * batch), offsetof<Contact>('second0'));
  changetype<Contact>(at).springs = list.springsOf(batch);
  return at + CONTACT_BYTES;
}

function pressChunk(end: usize, walls: bool, tuned: bool): void {
  if (!tuned) tuneSprings(chunk, end, walls ? law.wallStiffness : law.sphereStiffness);
  if (walls) measureWalls(chunk, end);
  else measureSpheres(chunk, end);
  measureSpin(chunk, end);
  measureSliding(chunk, end);
  stretchSprings(chunk, end);
  limitFriction(chunk, end);
  exert(end, walls);
}

function exert(end: usize, walls: bool): void {
  const zero = all(0);
  for (let at = chunk; at < end; at += CONTACT_BYTES) {
    const contact = changetype<Contact>(at);
    const nx = contact.nx;
    const ny = contact.ny;
    const nz = contact.nz;
    const gripX = contact.x;
    const gripY = contact.y;
    const gripZ = contact.z;
    const kept = contact.springs.kept;
    const normal = contact.normal;
    const x = add(mul(gripX, kept), mul(normal, nx));
    const y = add(mul(gripY, kept), mul(normal, ny));
    const z = add(mul(gripZ, kept), mul(normal, nz));
    const a = mul(sub(mul(gripY, nz), mul(gripZ, ny)), kept);
    const b = mul(sub(mul(gripZ, nx), mul(gripX, nz)), kept);
    const c = mul(sub(mul(gripX, ny), mul(gripY, nx)), kept);
    inline.always(exertPair(at, column0(x, y, z, zero), column0(a, b, c, normal), walls));
    inline.always(exertPair(at + 4, column1(x, y, z, zero), column1(a, b, c, normal), walls));
    inline.always(exertPair(at + 8, column2(x, y, z, zero), column2(a, b, c, normal), walls));
    inline.always(exertPair(at + 12, column3(x, y, z, zero), column3(a, b, c, normal), walls));
  }
}

function exertPair(lane: usize, force: v128, turn: v128, walls: bool): void {
  const pushed = changetype<Contact>(lane).first0;
  const pusher = changetype<Contact>(lane).second0;
  pushed.force = add(pushed.force, force);
  pushed.turn = add(pushed.turn, turn);
  if (walls) return;
  pusher.force = sub(pusher.force, force);
  pusher.turn = add(pusher.turn, turn);
}
