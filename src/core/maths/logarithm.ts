/** ln x = k ln 2 + ln(1 + f), where 1 + f is within a factor of √2 of 1. */
import {
  exponentOf,
  FRACTION,
  highWord,
  leadingBits,
  LEAST_NORMAL,
  LN2_HEAD,
  LN2_TAIL,
  passed,
  SCALE_UP,
  scaleResult,
  TINY,
} from './doubles.ts';

/** ln(1 + f) = 2s + s R, where s = f / (2 + f). These are the terms of R, in powers of s². */
const TERMS = [
  0.6666666666666735, 0.3999999999940942, 0.2857142874366239, 0.22222198432149784,
  0.1818357216161805, 0.15313837699209373, 0.14798198605116586,
];

/** The fraction of about √2, in a high word. */
const ROOT_TWO = 0x6a09c;

/** Leaves a positive number from 1 up to 2, and gives the power of 2 that it took out. */
export function splitExponent(): number {
  const isTiny = passed[0] < LEAST_NORMAL;
  if (isTiny) passed[0] *= SCALE_UP.factor;
  const power = exponentOf(highWord(passed[0]));
  scaleResult(-power);
  return isTiny ? power - SCALE_UP.power : power;
}

/** Whether the logarithm is not finite. If so, it is the result. */
function isOutside(): boolean {
  const x = passed[0];
  if (x > 0 && x < Infinity) return false;
  passed[0] = x === 0 ? -Infinity : x < 0 ? NaN : x;
  return true;
}

export function logarithm(base: 'e' | 2): void {
  if (isOutside()) return;
  let k = splitExponent();
  const fraction = highWord(passed[0]) & FRACTION;
  const isHalved = fraction >= ROOT_TWO;
  if (isHalved) k++;
  const f = (isHalved ? passed[0] / 2 : passed[0]) - 1;
  const s = f / (2 + f);
  const z = s * s;
  const w = z * z;
  const series =
    z * (TERMS[0] + w * (TERMS[2] + w * (TERMS[4] + w * TERMS[6]))) +
    w * (TERMS[1] + w * (TERMS[3] + w * TERMS[5]));
  const halfSquare = 0.5 * f * f;
  const tail = k * LN2_TAIL;
  if (base === 2) {
    // 1 / ln 2 and ln(1 + f) are each split in two, so that the largest product is exact.
    const head = leadingBits(f - halfSquare);
    const rest = f - head - halfSquare + s * (halfSquare + series);
    const large = head * 1.4426950407214463;
    const small = (rest + head) * 1.6751713164886512e-10 + rest * 1.4426950407214463;
    passed[0] = small + (k - (k + large) + large) + (k + large);
  } else if (((fraction + 2) & FRACTION) < 3) {
    passed[0] = k * LN2_HEAD - (f * f * (0.5 - (1 / 3) * f) - tail - f);
  } else if (fraction >= 0x6147a && fraction <= 0x6b851) {
    passed[0] = k * LN2_HEAD - (halfSquare - (s * (halfSquare + series) + tail) - f);
  } else passed[0] = k * LN2_HEAD - (s * (f - series) - tail - f);
}

export function commonLogarithm(): void {
  if (isOutside()) return;
  let k = splitExponent();
  if (k < 0) {
    k++;
    passed[0] /= 2;
  }
  logarithm('e');
  passed[0] = k * 3.694239077158931e-13 + Math.LOG10E * passed[0] + k * 0.30102999566361177;
}

/** ln(1 + x), with every digit right when x is small. */
export function logarithmOfOnePlus(): void {
  const x = passed[0];
  const sum = 1 + x;
  if (Math.abs(x) < TINY / 2) {
    passed[0] = x - x * x * 0.5;
    return;
  }
  passed[0] = sum;
  if (isOutside()) return;
  let k = 0;
  let f = x;
  let lost = 0;
  if (highWord(Math.abs(x)) >= (x < 0 ? 0x3fd2bec5 : 0x3fda827a)) {
    k = splitExponent();
    // What the sum rounded away, as a share of it.
    lost = (k > 0 ? 1 - (sum - x) : x - (sum - 1)) / sum;
    const isHalved = (highWord(passed[0]) & FRACTION) >= ROOT_TWO + 2;
    if (isHalved) k++;
    f = (isHalved ? passed[0] / 2 : passed[0]) - 1;
  }
  const s = f / (2 + f);
  let series = 0;
  for (let at = 6; at >= 0; at--) series = s * s * (TERMS[at] + series);
  const halfSquare = 0.5 * f * f;
  const tail = k === 0 ? 0 : k * LN2_TAIL + lost;
  passed[0] = k * LN2_HEAD - (halfSquare - (s * (halfSquare + series) + tail) - f);
}
