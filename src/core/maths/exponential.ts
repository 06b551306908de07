/** e to the x is 2 to the k times e to the r, where x = k ln 2 + r, and r is within ±(ln 2) / 2. */
import { highWord, LN2_HEAD, LN2_TAIL, passed, scaleResult, TINY, twoTo } from './doubles.ts';

/** Beyond these, e to the x is not a double. */
const MOST = 709.782712893384;
const LEAST = -745.1332191019411;

/** The k of the argument. */
function doublings(): number {
  const x = passed[0];
  const word = highWord(Math.abs(x));
  const sign = x < 0 ? -1 : 1;
  return word <= 0x3fd62e42 ? 0 : word < 0x3ff0a2b2 ? sign : (Math.LOG2E * x + sign / 2) | 0;
}

/** Replaces r by c, where e to the r is 1 + r + r c / (2 - c). */
export function padeTerm(): void {
  const r = passed[0];
  const z = r * r;
  const series =
    0.00006613756321437934 + z * (-0.0000016533902205465252 + z * 4.1381367970572385e-8);
  passed[0] = r - z * (0.16666666666666602 + z * (-0.0027777777777015593 + z * series));
}

export function exponential(): void {
  const x = passed[0];
  if (x === 1) passed[0] = Math.E;
  else if (Math.abs(x) < TINY) passed[0] = 1 + x;
  else if (x >= LEAST && x <= MOST) ordinaryExponential();
  else passed[0] = x < 0 ? 0 : x * Infinity;
}

function ordinaryExponential(): void {
  const x = passed[0];
  const k = doublings();
  const head = x - k * LN2_HEAD;
  const tail = k * LN2_TAIL;
  const r = head - tail;
  passed[0] = r;
  padeTerm();
  const c = passed[0];
  passed[0] = 1 - (tail - (r * c) / (2 - c) - head);
  scaleResult(k);
}

/** e to the x, less 1, with every digit right when x is small. */
export function exponentialLessOne(): void {
  const x = passed[0];
  if (x === 0) return;
  if (!(x > -40 && x <= MOST)) {
    passed[0] = x < 0 ? -1 : x * Infinity;
    return;
  }
  const k = doublings();
  const head = x - k * LN2_HEAD;
  const tail = k * LN2_TAIL;
  const r = head - tail;
  const lost = head - r - tail;
  const z = r * (0.5 * r);
  let series = -0.0000793650757867488 + z * (0.000004008217827329362 + z * -2.0109921818362437e-7);
  series = 1 + z * (-0.03333333333333313 + z * (0.0015873015872548146 + z * series));
  const t = 3 - series * (0.5 * r);
  const term = z * ((series - t) / (6 - r * t));
  // e to the r is 1 + r - shortfall. The rest is an order of sums that cancels no digits.
  const shortfall = r * (term - lost) - lost - z;
  if (k === 0) passed[0] = r - shortfall;
  else if (k === -1) passed[0] = 0.5 * (r - shortfall) - 0.5;
  else if (k === 1) passed[0] = r < -0.25 ? -2 * (shortfall - (r + 0.5)) : 1 + 2 * (r - shortfall);
  else if (k < 0 || k > 56) {
    passed[0] = 1 - (shortfall - r);
    scaleResult(k);
    passed[0] -= 1;
  } else {
    const one = twoTo(-k);
    passed[0] = (k < 20 ? 1 - one - (shortfall - r) : r - (shortfall + one) + 1) / one;
  }
}
