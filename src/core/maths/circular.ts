/** Sine, cosine and tangent: take out the quarter turns, and use a polynomial on what is left. */
import { exponentOf, fromHighWord, highWord, leadingBits, passed, TINY, twoTo } from './doubles.ts';

/** π/2 in three pieces of 33 bits, and what is still missing after each. */
const PIECES = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487111665e-21];
const MISSING = [6.077100506506192e-11, 2.0222662487959506e-21, 8.4784276603689e-32];

/** A piece times fewer quarter turns than this is exact. */
const EXACT_TURNS = twoTo(20);

/** Angles this large are 0.0002 rad apart, and a rounded 2π is within that. */
const HUGE_ANGLE = twoTo(40);

/** The high words of π/4 and π/2. */
const EIGHTH_TURN = 0x3fe921fb;
const QUARTER_TURN = 0x3ff921fb;

/** Leaves the angle within ±π/4, as a head and a tail, and gives the quarter turns modulo 4. */
function reduce(): number {
  const angle = Math.abs(passed[0]) < HUGE_ANGLE ? passed[0] : passed[0] % (2 * Math.PI);
  const size = Math.abs(angle);
  const word = highWord(size);
  passed[1] = 0;
  passed[0] = angle;
  if (word <= EIGHTH_TURN) return 0;

  const turns = Math.floor(size * (2 / Math.PI) + 0.5);
  const many = turns > EXACT_TURNS ? turns - (turns % EXACT_TURNS) : 0;
  let left = size - many * PIECES[0] - (turns - many) * PIECES[0];
  let missing = turns * MISSING[0];
  if (many > 0) {
    left -= many * PIECES[1];
    missing = (turns - many) * PIECES[1] + turns * MISSING[1];
  } else {
    // Near a multiple of π/2 the leading bits cancel, and another piece has to make them up.
    for (let piece = 1; piece < 3; piece++) {
      const lost = exponentOf(word) - exponentOf(highWord(Math.abs(left - missing)));
      if (lost <= 33 * piece - 17) break;
      if (turns === 1 ? piece > 1 || word !== QUARTER_TURN : isPlain(word, turns)) break;
      const before = left;
      const taken = turns * PIECES[piece];
      left = before - taken;
      missing = turns * MISSING[piece] - (before - left - taken);
    }
  }
  const sign = angle < 0 ? -1 : 1;
  const head = left - missing;
  passed[0] = sign * head;
  passed[1] = sign * (left - head - missing);
  return (sign * turns) & 3;
}

/** Within eight turns, one piece is enough unless the whole high word cancels. */
function isPlain(word: number, turns: number): boolean {
  return turns < 32 && word !== highWord(turns * (Math.PI / 2));
}

/** cos x = sin(x + π/2), so the cosine is one quarter turn ahead. */
export function sine(quartersAhead: number): void {
  const isReduced = highWord(Math.abs(passed[0])) > EIGHTH_TURN;
  passed[1] = 0;
  const quarter = (isReduced ? reduce() : 0) + quartersAhead;
  if (quarter & 1) cosineNearZero();
  else sineNearZero(isReduced);
  if (quarter & 2) passed[0] = -passed[0];
}

function cosineNearZero(): void {
  const x = passed[0];
  const z = x * x;
  let series = 2.087572321298175e-9 + z * -1.1359647557788195e-11;
  series = 0.00002480158728947673 + z * (-2.7557314351390663e-7 + z * series);
  series = z * (0.0416666666666666 + z * (-0.001388888888887411 + z * series));
  // About z/2 is moved from one side of the subtraction to the other, where that is exact.
  const word = highWord(Math.abs(x));
  const coarse = fromHighWord(word);
  const moved = word < 0x3fd33333 ? 0 : word > 0x3fe90000 ? 0.28125 : coarse / 4;
  passed[0] = 1 - moved - (0.5 * z - moved - (z * series - x * passed[1]));
}

function sineNearZero(hasTail: boolean): void {
  const x = passed[0];
  if (!(Math.abs(x) >= 2 * TINY)) return;
  const tail = passed[1];
  const z = x * x;
  const first = -0.16666666666666632;
  const cube = z * x;
  let series = 0.0000027557313707070068 + z * (-2.5050760253406863e-8 + z * 1.58969099521155e-10);
  series = 0.00833333333332249 + z * (-0.0001984126982985795 + z * series);
  passed[0] = hasTail
    ? x - (z * (0.5 * tail - cube * series) - tail - cube * first)
    : x + cube * (first + z * series);
}

export function tangent(): void {
  if (passed[0] === 0) return;
  // After an odd number of quarter turns, the result is -1 / tan x.
  const turn = reduce() & 1 ? -1 : 1;
  const sign = passed[0] < 0 ? -1 : 1;
  // The series is slow above 0.6744, so there it works on π/4 - |x|.
  const isMirrored = highWord(Math.abs(passed[0])) >= 0x3fe59428;
  const x = isMirrored
    ? Math.PI / 4 - sign * passed[0] + (3.061616997868383e-17 - sign * passed[1])
    : passed[0];
  const tail = isMirrored ? 0 : passed[1];
  const z = x * x;
  const w = z * z;
  let odd = 0.0005880412408202641 + w * (0.00007817944429395571 + w * -0.000018558637485527546);
  odd = 0.13333333333320124 + w * (0.021869488294859542 + w * (0.0035920791075913124 + w * odd));
  let even = 0.0002464631348184699 + w * (0.00007140724913826082 + w * 0.00002590730518636337);
  even = 0.05396825397622605 + w * (0.0088632398235993 + w * (0.0014562094543252903 + w * even));
  const cube = z * x;
  const isTiny = !isMirrored && Math.abs(x) < TINY;
  const rest = isTiny
    ? tail
    : tail + z * (cube * (odd + z * even) + tail) + 0.3333333333333341 * cube;
  const tan = x + rest;
  if (isMirrored) passed[0] = sign * (turn - 2 * (x - ((tan * tan) / (tan + turn) - rest)));
  else if (turn === 1) passed[0] = tan;
  else {
    // One step of Newton's method on the quotient keeps the last bit.
    const quotient = -1 / tan;
    const head = leadingBits(tan);
    const guess = leadingBits(quotient);
    passed[0] = guess + quotient * (1 + guess * head + guess * (rest - (head - x)));
  }
}
