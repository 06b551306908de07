/** The parts of an IEEE 754 double, and the way that doubles pass between these functions. */

/** Arguments go in here, and the result comes back in the first. A passed double would be allocated. */
export const passed = new Float64Array(3);

/** One double, and its low and high words. Every engine that runs WebAssembly orders them so. */
const double = new Float64Array(1);
const words = new Int32Array(double.buffer);

/** The exponent and the first 20 bits of the fraction, after the sign. */
export function highWord(x: number): number {
  double[0] = x;
  return words[1];
}

/** Its low word stays zero. */
const coarse = new Float64Array(1);
const coarseWords = new Int32Array(coarse.buffer);

/** The number with this high word that is nearest to zero. */
export function fromHighWord(word: number): number {
  coarseWords[1] = word;
  return coarse[0];
}

/** The first 21 bits, so that a product of two of them is exact. */
export function leadingBits(x: number): number {
  return fromHighWord(highWord(x));
}

/** In a high word, the fraction's bits, and the place of the exponent. */
export const FRACTION = 0xfffff;
export const exponentOf = (word: number): number => (word >> 20) - 1023;

const POWERS_OF_TWO = Float64Array.from({ length: 2047 }, (_, at) => fromHighWord(at << 20));

/** For a power from -1022 to 1023. */
export const twoTo = (power: number): number => POWERS_OF_TWO[power + 1023];

/** Beside 1, the square of a smaller number is lost, so a series ends after a term or two. */
export const TINY = twoTo(-28);

/** Smaller numbers have fewer bits, and must be scaled up before their exponent is read. */
export const LEAST_NORMAL = twoTo(-1022);
export const SCALE_UP = { power: 54, factor: twoTo(54) };

/** Multiplies the result by 2 to a power of up to ±2000, in two steps that cannot overflow early. */
export function scaleResult(power: number): void {
  const half = power >> 1;
  passed[0] = passed[0] * POWERS_OF_TWO[half + 1023] * POWERS_OF_TWO[power - half + 1023];
}

/** ln 2, as a head whose product with any exponent is exact, and the rest. */
export const LN2_HEAD = 0.6931471803691238;
export const LN2_TAIL = 1.9082149292705877e-10;
