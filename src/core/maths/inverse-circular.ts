/** The inverses of the sine, the cosine and the tangent. */
import { fromHighWord, leadingBits, passed } from './doubles.ts';

/** What the double nearest to π/2 lacks. */
const QUARTER_TAIL = 6.123233995736766e-17;
const QUARTER = Math.PI / 2;

/** About 0.975. */
const NEARLY_ONE = fromHighWord(0x3fef3333);

/** atan x = atan c + atan((x - c) / (1 + c x)), for c = 1/2, 1, 3/2 and ∞. */
const ANCHOR_HEADS = [0.4636476090008061, Math.PI / 4, 0.982793723247329, QUARTER];
const ANCHOR_TAILS = [
  2.2698777452961687e-17,
  QUARTER_TAIL / 2,
  1.3903311031230998e-17,
  QUARTER_TAIL,
];

export function arctangent(): void {
  const given = passed[0];
  const size = Math.abs(given);
  const anchor = size < 0.6875 ? 0 : size < 1.1875 ? 1 : size < 2.4375 ? 2 : 3;
  const near = (anchor + 1) / 2;
  const isSmall = size < 0.4375;
  const x = isSmall ? size : anchor === 3 ? -1 / size : (size - near) / (1 + near * size);
  const z = x * x;
  const w = z * z;
  let odd = 0.06661073137387531 + w * (0.049768779946159324 + w * 0.016285820115365782);
  odd = z * (0.3333333333333293 + w * (0.14285714272503466 + w * (0.09090887133436507 + w * odd)));
  let even = -0.0769187620504483 + w * (-0.058335701337905735 + w * -0.036531572744216916);
  even = w * (-0.19999999999876483 + w * (-0.11111110405462356 + w * even));
  const shortfall = x * (odd + even);
  const angle = isSmall
    ? x - shortfall
    : ANCHOR_HEADS[anchor] - (shortfall - ANCHOR_TAILS[anchor] - x);
  if (given !== 0) passed[0] = given < 0 ? -angle : angle;
}

/** Of the point whose y is passed first, and whose x second. */
export function bearing(): void {
  const y = passed[0];
  const x = passed[1];
  // The sign of a zero counts, and shows in its inverse.
  const isLeft = x < 0 || 1 / x < 0;
  const isBelow = y < 0 || 1 / y < 0;
  // 0/0 and ∞/∞ are not numbers, but they have angles.
  passed[0] = Math.abs(y) === Math.abs(x) ? Math.abs(Math.sign(y)) : Math.abs(y / x);
  const isUpright = passed[0] > 1e18;
  arctangent();
  const angle = isLeft && !isUpright ? Math.PI - (passed[0] - 2 * QUARTER_TAIL) : passed[0];
  passed[0] = isBelow ? -angle : angle;
}

/** asin x = x + x R(x²) below 1/2, and π/2 - 2 asin √((1 - x) / 2) above. acos x = π/2 - asin x. */
export function arcsine(asCosine: boolean): void {
  const x = passed[0];
  const size = Math.abs(x);
  const z = size < 0.5 ? x * x : (1 - size) * 0.5;
  let above = -0.04005553450067941 + z * (0.0007915349942898145 + z * 0.00003479331075960212);
  above =
    z * (0.16666666666666666 + z * (-0.3255658186224009 + z * (0.20121253213486293 + z * above)));
  let below = -0.6882839716054533 + z * 0.07703815055590194;
  below = 1 + z * (-2.403394911734414 + z * (2.0209457602335057 + z * below));
  const ratio = above / below;
  // Before the branch: V8 does not inline a call that was rare when it compiled.
  const root = Math.sqrt(z);
  const head = leadingBits(root);
  if (size < 0.5) {
    passed[0] = asCosine ? QUARTER - (x - (QUARTER_TAIL - x * ratio)) : x + x * ratio;
    return;
  }
  const tail = z === 0 ? 0 : (z - head * head) / (root + head);
  if (asCosine) {
    passed[0] =
      x < 0
        ? Math.PI - 2 * (root + (ratio * root - QUARTER_TAIL))
        : 2 * (head + (ratio * root + tail));
  } else if (size >= NEARLY_ONE) {
    passed[0] = Math.sign(x) * (QUARTER - (2 * (root + root * ratio) - QUARTER_TAIL));
  } else {
    const rest = 2 * root * ratio - (QUARTER_TAIL - 2 * tail);
    passed[0] = Math.sign(x) * (QUARTER / 2 - (rest - (QUARTER / 2 - 2 * head)));
  }
}
