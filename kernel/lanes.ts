// Short names for the SIMD operations that the kernel uses. Every vector is four f32 lanes.

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function div(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

// The "pseudo" forms are one instruction each. The plain ones spend several on NaN and −0.
export function least(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

export function most(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}

export function all(value: f32): v128 {
  return f32x4.splat(value);
}

/** Four dot products at once. */
export function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return add(add(mul(ax, bx), mul(ay, by)), mul(az, bz));
}

/** The sum of the four lanes, in every lane. */
export function total(a: v128): v128 {
  const halves = add(a, v128.shuffle<f32>(a, a, 2, 3, 0, 1));
  return add(halves, v128.shuffle<f32>(halves, halves, 1, 0, 3, 2));
}

/** The largest of the four lanes. */
export function highest(a: v128): f32 {
  const halves = most(a, v128.shuffle<f32>(a, a, 2, 3, 0, 1));
  return f32x4.extract_lane(most(halves, v128.shuffle<f32>(halves, halves, 1, 0, 3, 2)), 0);
}

/** Of four vectors, without their last lanes. The sums round as those of `total` do. */
export function squaredLengths(a: v128, b: v128, c: v128, d: v128): v128 {
  const x = column0(a, b, c, d);
  const y = column1(a, b, c, d);
  const z = column2(a, b, c, d);
  return dot(x, z, y, x, z, y);
}

/** The dot product of two vectors. The last lane of one of them must be 0. */
export function inner(a: v128, b: v128): f32 {
  return f32x4.extract_lane(total(mul(a, b)), 0);
}

export function cross(a: v128, b: v128): v128 {
  return rolled(sub(mul(a, rolled(b)), mul(rolled(a), b)));
}

/** y, z, x and the last lane. */
function rolled(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 1, 2, 0, 3);
}

export function lastLane(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 3, 3, 3, 3);
}

/** A bit for each of the first so many lanes. */
export function lanesBelow(lanes: i32): i32 {
  return (1 << min(4, lanes)) - 1;
}

/** For each set of lanes, the bytes that `writeChosen` takes. */
const CHOICES = memory.data(16 * 16, 16);
for (let lanes = 0; lanes < 16; lanes++) {
  for (let left = lanes, at = CHOICES + 16 * lanes; left; left &= left - 1, at += 4) {
    store<i32>(at, 0x03020100 + 0x04040404 * ctz(left));
  }
}

/**
 * Writes some lanes, given as bits, one after another, and returns where they end. It overwrites a
 * whole vector, which spares a branch that no processor could guess.
 */
export function writeChosen(at: usize, a: v128, lanes: i32): usize {
  v128.store(at, v128.swizzle(a, v128.load(CHOICES + 16 * lanes)));
  return at + 4 * popcnt(lanes);
}

// The columns of a 4 × 4 matrix, given its rows. The compiler shares the inner shuffles.
export function column0(a: v128, b: v128, c: v128, d: v128): v128 {
  return v128.shuffle<f64>(zipLow(a, b), zipLow(c, d), 0, 2);
}

export function column1(a: v128, b: v128, c: v128, d: v128): v128 {
  return v128.shuffle<f64>(zipLow(a, b), zipLow(c, d), 1, 3);
}

export function column2(a: v128, b: v128, c: v128, d: v128): v128 {
  return v128.shuffle<f64>(zipHigh(a, b), zipHigh(c, d), 0, 2);
}

export function column3(a: v128, b: v128, c: v128, d: v128): v128 {
  return v128.shuffle<f64>(zipHigh(a, b), zipHigh(c, d), 1, 3);
}

function zipLow(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 4, 1, 5);
}

function zipHigh(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 6, 3, 7);
}
