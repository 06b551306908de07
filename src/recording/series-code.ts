/**
 * A series of numbers in few bits, with every bit kept. Each magnitude is taken as a 64-bit integer,
 * and the series is differenced for as long as that shortens it, which suits a smooth one.
 *
 * The bits are: whether the magnitudes are whole numbers (1) or doubles, how often they were
 * differenced (3), whether the signs vary (1), and every sign or the only one. Each difference then
 * gives the change in its length, in Elias's gamma code, and its bits below the highest.
 */
import { DigitReader, DigitWriter } from './digit-stream.ts';

const ORDER_BITS = 3;
const MAX_ORDER = 2 ** ORDER_BITS - 1;
const MAX_LENGTH = 64;

/** A sign, a change of length, and 63 bits. This also leaves room for the first five. */
const MOST_BITS_A_VALUE = 88;

const MAGNITUDE = 0x7fffffff;
const WORD = 2 ** 32;

/** Series of up to `capacity` numbers. In its arrays, an integer is a low word and then a high one. */
export class SeriesEncoder {
  private readonly digits: DigitWriter;
  private integers: Int32Array;
  private spare: Int32Array;

  constructor(capacity: number) {
    this.digits = new DigitWriter(capacity * MOST_BITS_A_VALUE);
    this.integers = new Int32Array(2 * capacity);
    this.spare = new Int32Array(2 * capacity);
  }

  encode(series: Float64Array): string {
    const { digits, integers } = this;
    const end = 2 * series.length;
    const words = new Int32Array(series.buffer, series.byteOffset, end);
    let [isWhole, signsVary] = [true, false];
    for (let at = 0; at < end; at += 2) {
      const magnitude = Math.abs(series[at >> 1]);
      isWhole &&= magnitude < WORD && Math.floor(magnitude) === magnitude;
      signsVary ||= (words[at + 1] ^ words[1]) < 0;
    }
    for (let at = 0; at < end; at += 2) {
      integers[at] = isWhole ? Math.abs(series[at >> 1]) : words[at];
      integers[at + 1] = isWhole ? 0 : words[at + 1] & MAGNITUDE;
    }
    digits.write(Number(isWhole), 1);
    digits.write(this.difference(end), ORDER_BITS);
    digits.write(Number(signsVary), 1);
    for (let at = 1; at < (signsVary ? end : 2); at += 2) digits.write(words[at] >>> 31, 1);
    this.writeIntegers(end);
    return digits.take();
  }

  /** Returns how often. Each round leaves one more integer at the start as it is. */
  private difference(end: number): number {
    let best = totalLength(this.integers, end);
    for (let order = 0; order < MAX_ORDER; order++) {
      const { integers, spare } = this;
      const start = Math.min(2 * (order + 1), end);
      for (let at = 0; at < start; at++) spare[at] = integers[at];
      for (let at = start; at < end; at += 2) {
        const borrow = Number(integers[at] >>> 0 < integers[at - 2] >>> 0);
        spare[at] = integers[at] - integers[at - 2];
        spare[at + 1] = integers[at + 1] - integers[at - 1] - borrow;
      }
      const length = totalLength(spare, end);
      if (length >= best) return order;
      [best, this.integers, this.spare] = [length, spare, integers];
    }
    return MAX_ORDER;
  }

  /** Signed integers are folded to 0, -1, 1, -2 and so on, so that small ones are short. */
  private writeIntegers(end: number): void {
    const { digits, integers } = this;
    let lastLength = 0;
    for (let at = 0; at < end; at += 2) {
      const sign = integers[at + 1] >> 31;
      const low = (integers[at] << 1) ^ sign;
      const high = ((integers[at + 1] << 1) | (integers[at] >>> 31)) ^ sign;
      const length = bitLength(low, high);
      const change = length - lastLength;
      const code = ((change << 1) ^ (change >> 31)) + 1;
      const zeros = 31 - Math.clz32(code);
      digits.write(((code << 1) | 1) << zeros, 2 * zeros + 1);
      digits.write(low, Math.min(length - 1, 32));
      digits.write(high, length - 33);
      lastLength = length;
    }
  }
}

function bitLength(low: number, high: number): number {
  return high === 0 ? 32 - Math.clz32(low) : 64 - Math.clz32(high);
}

function totalLength(integers: Int32Array, end: number): number {
  let total = 0;
  for (let at = 0; at < end; at += 2) {
    const sign = integers[at + 1] >> 31;
    total += bitLength(integers[at] ^ sign, integers[at + 1] ^ sign);
  }
  return total;
}

/** Throws if the text is not `count` numbers. */
export function decodeSeries(text: string, count: number): Float64Array {
  const digits = new DigitReader(text);
  const [isWhole, order, signsVary] = [digits.read(1), digits.read(ORDER_BITS), digits.read(1)];
  const signs = Array.from({ length: signsVary ? count : 1 }, () => digits.read(1));
  const words = readIntegers(digits, count);
  for (let round = order; round > 0; round--) {
    for (let at = 2 * round; at < words.length; at += 2) {
      words[at] += words[at - 2];
      words[at + 1] += words[at - 1] + Number(words[at] >>> 0 < words[at - 2] >>> 0);
    }
  }
  const series = new Float64Array(words.buffer);
  for (let index = 0; index < count; index++) {
    if (isWhole) series[index] = words[2 * index] >>> 0;
    words[2 * index + 1] |= signs[index % signs.length] << 31;
  }
  return series;
}

function readIntegers(digits: DigitReader, count: number): Int32Array {
  const words = new Int32Array(2 * count);
  for (let at = 0, length = 0; at < words.length; at += 2) {
    let zeros = 0;
    while (zeros < 8 && digits.read(1) === 0) zeros++;
    const code = ((1 << zeros) | digits.read(zeros)) - 1;
    length += (code >> 1) ^ -(code & 1);
    if (length < 0 || length > MAX_LENGTH) throw new RangeError('a column has a wrong number');
    if (length === 0) continue;
    // A shift counts modulo 32.
    const highest = 1 << (length - 1);
    const low = length > 32 ? digits.read(32) : digits.read(length - 1) | highest;
    const high = length > 32 ? digits.read(length - 33) | highest : 0;
    const sign = -(low & 1);
    words[at] = ((low >>> 1) | (high << 31)) ^ sign;
    words[at + 1] = (high >>> 1) ^ sign;
  }
  return words;
}
