/** Powers, cube roots and lengths. */
import {
  exponentOf,
  FRACTION,
  fromHighWord,
  highWord,
  leadingBits,
  passed,
  scaleResult,
  twoTo,
} from './doubles.ts';
import { padeTerm } from './exponential.ts';
import { splitExponent } from './logarithm.ts';

/** x to the y is 2 to the (y log₂ x), with the logarithm and the product kept to about 70 bits. */
export function power(): void {
  const x = passed[0];
  const y = passed[1];
  const size = Math.abs(x);
  if (y === 2 || y === 1 || y === -1) passed[0] = y === 2 ? x * x : y === 1 ? x : 1 / x;
  else if (y === 0.5 && x > 0) passed[0] = Math.sqrt(x);
  else if (y === 0 || !(size > 0 && size < Infinity && Math.abs(y) < Infinity)) {
    // The language says exactly what each of these cases gives.
    passed[0] = x ** y;
  } else if (x < 0 && !Number.isInteger(y)) passed[0] = NaN;
  else {
    passed[0] = size;
    longLogarithm();
    const yHead = leadingBits(y);
    passed[1] = (y - yHead) * passed[0] + y * passed[1];
    passed[0] *= yHead;
    longPowerOfTwo();
    if (x < 0 && y % 2 !== 0) passed[0] = -passed[0];
  }
}

/** log₂ x, as a head of 21 bits and a tail. It is a series in s = (x - c) / (x + c), for c = 1 or 3/2. */
function longLogarithm(): void {
  let k = splitExponent();
  const fraction = highWord(passed[0]) & FRACTION;
  const isHalved = fraction >= 0xbb67a;
  const isMiddling = !isHalved && fraction > 0x3988e;
  if (isHalved) k++;
  const x = isHalved ? passed[0] / 2 : passed[0];
  const centre = isMiddling ? 1.5 : 1;
  const inverse = 1 / (x + centre);
  const s = (x - centre) * inverse;
  const sHead = leadingBits(s);
  const sumHead = fromHighWord(
    ((highWord(x) >> 1) | 0x20000000) + (isMiddling ? 0xc0000 : 0x80000),
  );
  const sTail = inverse * (x - centre - sHead * sumHead - sHead * (x - (sumHead - centre)));

  // ln(x / c) = (2/3) s (3 + s² + series)
  const z = s * s;
  let series = 0.272728123808534 + z * (0.23066074577556175 + z * 0.20697501780033842);
  series = 0.5999999999999946 + z * (0.4285714285785502 + z * (0.33333332981837743 + z * series));
  series = z * z * series + sTail * (sHead + s);
  const factorHead = leadingBits(3 + sHead * sHead + series);
  const factorTail = series - (factorHead - 3 - sHead * sHead);
  const large = sHead * factorHead;
  const small = sTail * factorHead + factorTail * s;
  const head = leadingBits(large + small);
  const tail = small - (head - large);

  // Times 2 / (3 ln 2), plus log₂ c.
  const centreHead = isMiddling ? 0.5849624872207642 : 0;
  const centreTail = isMiddling ? 1.350039202129749e-8 : 0;
  const logHead = 0.9617967009544373 * head;
  const logTail = -7.028461650952758e-9 * head + tail * 0.9617966939259756 + centreTail;
  passed[0] = leadingBits(logHead + logTail + centreHead + k);
  passed[1] = logTail - (passed[0] - k - centreHead - logHead);
}

/** 2 to the sum of a head and a tail. */
function longPowerOfTwo(): void {
  const tail = passed[1];
  const sum = passed[0] + tail;
  if (!(Math.abs(sum) < 1100)) {
    passed[0] = passed[0] > 0 ? Infinity : 0;
    return;
  }
  const size = Math.abs(sum);
  const k = highWord(size) > 0x3fe00000 ? (Math.sign(sum) * Math.floor(size + 0.5)) | 0 : 0;
  const head = passed[0] - k;
  const left = leadingBits(head + tail);
  const large = left * 0.6931471824645996;
  const small = (tail - (left - head)) * Math.LN2 + left * -1.904654299957768e-9;
  const r = large + small;
  const lost = small - (r - large);
  passed[0] = r;
  padeTerm();
  const c = passed[0];
  // fdlibm subtracts `lost` from the quotient. Node 20 has it in the divisor, and recordings follow.
  passed[0] = 1 - ((r * c) / (c - 2 - (lost + r * lost)) - r);
  scaleResult(k);
}

/** A third of the exponent is right to 5 bits, a polynomial to 23, and a step of Halley's method to 53. */
export function cubeRoot(): void {
  const given = passed[0];
  if (given === 0 || !Number.isFinite(given)) return;
  passed[0] = Math.abs(given);
  const k = splitExponent();
  const thirds = Math.floor(k / 3);
  const x = passed[0] * twoTo(k - 3 * thirds);
  let root = fromHighWord(Math.floor(highWord(x) / 3) + 715094163);
  const r = root * root * (root / x);
  root *=
    1.87595182427177 +
    r * (-1.8849797954337717 + r * 1.6214297201053545) +
    r * r * r * (-0.758397934778766 + r * 0.14599619288661245);
  // To 23 bits, and upwards, so that its square is exact.
  for (let step = 0; step < 2; step++) {
    const unit = twoTo(exponentOf(highWord(root)) - 22);
    root = (Math.floor(root / unit) + 1) * unit;
  }
  const quotient = x / (root * root);
  passed[0] = Math.sign(given) * (root + root * ((quotient - root) / (root + root + quotient)));
  scaleResult(thirds);
}

/** Of the three passed. They are scaled so that no square overflows, and added by Kahan's method. */
export function length(hasThird: boolean): void {
  const x = Math.abs(passed[0]);
  const y = Math.abs(passed[1]);
  const z = Math.abs(passed[2]);
  const most = Math.max(x, y, z);
  if (x === Infinity || y === Infinity || z === Infinity) passed[0] = Infinity;
  else if (most === 0) passed[0] = 0;
  else {
    const first = (x / most) ** 2;
    const second = (y / most) ** 2;
    const sum = first + second;
    const third = hasThird ? (z / most) ** 2 - (sum - first - second) : 0;
    passed[0] = Math.sqrt(sum + third) * most;
  }
}
