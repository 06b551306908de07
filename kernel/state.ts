// The kernel's records, and the memory that holds them. Units are SI.

/** From one body to the next. */
export const BODY_BYTES = 16;

/** Room for 10,000 spheres and 8 more bodies, padded so that the fields share no set of a cache. */
export const MAX_BODIES = 10_028;
const FIELD = MAX_BODIES * BODY_BYTES;
const FIELDS = 6;

/**
 * A sphere or a wall. Each field has an array of its own, so that a loop brings into the cache only
 * what it uses. src/scenes/spheres/kernel.ts has the same layout.
 */
@unmanaged
export class Body {
  /** x, y, z and the radius. For a wall: its inward normal n, and n·x on its surface. */
  place: v128;

  /** The last lane is 0. */
  get velocity(): v128 {
    return v128.load(changetype<usize>(this), FIELD);
  }
  set velocity(value: v128) {
    v128.store(changetype<usize>(this), value, FIELD);
  }

  /** The radius times the angular velocity, then 1/mass. */
  get spin(): v128 {
    return v128.load(changetype<usize>(this), 2 * FIELD);
  }
  set spin(value: v128) {
    v128.store(changetype<usize>(this), value, 2 * FIELD);
  }

  /** The sum so far in this step. The last lane is 0. */
  get force(): v128 {
    return v128.load(changetype<usize>(this), 3 * FIELD);
  }
  set force(value: v128) {
    v128.store(changetype<usize>(this), value, 3 * FIELD);
  }

  /** The torque over the radius, then the sum of the normal forces. */
  get turn(): v128 {
    return v128.load(changetype<usize>(this), 4 * FIELD);
  }
  set turn(value: v128) {
    v128.store(changetype<usize>(this), value, 4 * FIELD);
  }

  /** What rounding has dropped from `place`. Without it, a slow sphere would not move at all. */
  get carry(): v128 {
    return v128.load(changetype<usize>(this), 5 * FIELD);
  }
  set carry(value: v128) {
    v128.store(changetype<usize>(this), value, 5 * FIELD);
  }
}

/** A force from outside, held until it is changed. The lanes are those of a `Body`. */
@unmanaged
export class Push {
  force: v128;
  turn: v128;
  sphere: i32;
}

/** The law of the world. src/scenes/spheres/contact-law.ts says what each number means. */
@unmanaged
export class Law {
  step: f32;
  gravity: f32;
  sphereStiffness: f32;
  wallStiffness: f32;
  maxRateSquared: f32;
  dampingRatio: f32;
  friction: f32;
  rollingFriction: f32;
  drag: f32;
  backstop: f32;
  restitution: f32;
  rigidHits: f32;
  rigidRestitution: f32;
}

/** The numbers that the scene gives and takes in every tick. */
@unmanaged
export class Slots {
  /** A point for `findNear`, and then its reach. */
  search: v128;
  /** Of motion and spin, after the last step that was due, J. */
  kineticEnergy: f32;
}

export const WALLS = 6;
export const MAX_PUSHES = 32;
const PUSH_BYTES = 48;

export const law = changetype<Law>(memory.data(offsetof<Law>(), 16));
export const slots = changetype<Slots>(memory.data(offsetof<Slots>(), 16));
export const pushes = memory.data(MAX_PUSHES * PUSH_BYTES, 16);

export let count = 0;
export let boxSize: f32 = 0;
/** The spheres, then the walls, then two bodies far apart that fill the spare lanes of a batch. */
export let bodies: usize = 0;

let free: usize = 0;

export function bodyAt(index: i32): Body {
  return changetype<Body>(bodies + index * BODY_BYTES);
}

export function indexOf(body: usize): i32 {
  return i32((body - bodies) / BODY_BYTES);
}

export function pushAt(index: i32): Push {
  return changetype<Push>(pushes + index * PUSH_BYTES);
}

/** Memory that lasts until the next `resetBodies`. It starts on a cache line, and is not cleared. */
export function reserve(bytes: usize): usize {
  const start = (free + 63) & ~63;
  free = start + bytes;
  const missingPages = i32(free >> 16) + 1 - memory.size();
  if (missingPages > 0 && memory.grow(missingPages) < 0) unreachable();
  return start;
}

export function resetBodies(spheres: i32, side: f32): void {
  count = spheres;
  boxSize = side;
  free = __heap_base;
  if (count + WALLS + 2 > MAX_BODIES) unreachable();
  bodies = reserve(FIELDS * FIELD);
  for (let field = 0; field < FIELDS; field++) {
    memory.fill(bodies + field * FIELD, 0, (count + WALLS + 2) * BODY_BYTES);
  }
  const half = side / 2;
  bodyAt(count).place = f32x4(1, 0, 0, -half);
  bodyAt(count + 1).place = f32x4(-1, 0, 0, -half);
  bodyAt(count + 2).place = f32x4(0, 1, 0, 0);
  bodyAt(count + 3).place = f32x4(0, -1, 0, -side);
  bodyAt(count + 4).place = f32x4(0, 0, 1, -half);
  bodyAt(count + 5).place = f32x4(0, 0, -1, -half);
  // As spheres they are 1 m apart, and with the second as a wall the first is 1 m clear of it.
  bodyAt(count + WALLS).place = f32x4(2, 0, 0, 0);
  bodyAt(count + WALLS).spin = f32x4(0, 0, 0, 1);
  bodyAt(count + WALLS + 1).place = f32x4(1, 0, 0, 0);
}
