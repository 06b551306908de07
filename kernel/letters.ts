// Packs a vector of every sphere as text, for src/scenes/spheres/snapshot.ts.
import { add, all, least, most, mul } from './lanes';
import { bodies, BODY_BYTES, count, reserve } from './state';

const STEPS: f32 = 32767;

/** The two letters for each 12 bits. */
const LETTER_PAIRS = memory.data(2 * 4096);
for (let bits = 0; bits < 4096; bits++) {
  store<u16>(LETTER_PAIRS + 2 * bits, letterOf(bits >> 6) | (letterOf(bits & 63) << 8));
}

let letters: usize = 0;

export function reserveLetters(): void {
  letters = reserve(8 * count);
}

/**
 * Writes base64 of big-endian 16-bit numbers for −range to range, which is eight letters a sphere.
 * `word` is where the first body has the vector. Returns the address of the letters.
 */
export function pack(word: i32, range: f32): usize {
  const scale = all(STEPS / range);
  const middle = all(STEPS + 0.5);
  const top = all(2 * STEPS);
  const end = letters + 8 * count;
  for (let at = bodies + 4 * word, to = letters; to < end; at += BODY_BYTES, to += 8) {
    const scaled = add(mul(v128.load(at), scale), middle);
    const levels = i32x4.trunc_sat_f32x4_s(least(top, most(all(0), scaled)));
    const x = i32x4.extract_lane(levels, 0);
    const y = i32x4.extract_lane(levels, 1);
    const z = i32x4.extract_lane(levels, 2);
    store<u16>(to, pairOf(x >> 4));
    store<u16>(to, pairOf((x << 8) | (y >> 8)), 2);
    store<u16>(to, pairOf((y << 4) | (z >> 12)), 4);
    store<u16>(to, pairOf(z), 6);
  }
  return letters;
}

function pairOf(bits: i32): u16 {
  return load<u16>(LETTER_PAIRS + 2 * (bits & 4095));
}

/** In ASCII: A to Z, a to z, 0 to 9, + and /. */
function letterOf(digit: i32): i32 {
  if (digit < 52) return digit < 26 ? 65 + digit : 97 + digit - 26;
  return digit < 62 ? 48 + digit - 52 : digit === 62 ? 43 : 47;
}
