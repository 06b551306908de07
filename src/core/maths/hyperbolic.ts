/** The hyperbolic functions and their inverses, in forms that neither overflow nor cancel digits. */
import { passed, TINY } from './doubles.ts';
import { exponential, exponentialLessOne } from './exponential.ts';
import { logarithm, logarithmOfOnePlus } from './logarithm.ts';

/** Beyond this, e to the -x is lost beside e to the x. */
const ONE_SIDED = 22;

/** Beyond this, 1 is lost beside x². */
const LARGE = 1 / TINY;

export function hyperbolicTangent(): void {
  const x = passed[0];
  const size = Math.min(Math.abs(x), ONE_SIDED);
  if (size < TINY) return;
  passed[0] = size >= 1 ? 2 * size : -2 * size;
  exponentialLessOne();
  const grown = passed[0];
  passed[0] = Math.sign(x) * (size >= 1 ? 1 - 2 / (grown + 2) : -grown / (grown + 2));
}

export function hyperbolicSine(asCosine: boolean): void {
  const x = passed[0];
  const size = Math.abs(x);
  const sign = asCosine ? 1 : Math.sign(x);
  if (size > ONE_SIDED) {
    passed[0] = size / 2;
    exponential();
    passed[0] *= (sign * passed[0]) / 2;
    return;
  }
  passed[0] = size;
  exponentialLessOne();
  const grown = passed[0];
  const share = grown / (grown + 1);
  passed[0] = asCosine ? 1 + (grown * share) / 2 : (sign * (grown + share)) / 2;
}

/** ln(x + √(x² + 1)), or with x² - 1 for the cosine. */
export function inverseHyperbolicSine(asCosine: boolean): void {
  const x = passed[0];
  const size = asCosine ? x : Math.abs(x);
  const one = asCosine ? -1 : 1;
  if (asCosine && x < 1) passed[0] = NaN;
  else if (size > 2) {
    passed[0] = size >= LARGE ? size : 2 * size + one / (size + Math.sqrt(size * size + one));
    logarithm('e');
    if (size >= LARGE) passed[0] += Math.LN2;
  } else {
    const over = size - 1;
    passed[0] = asCosine
      ? over + Math.sqrt(2 * over + over * over)
      : size + (x * x) / (1 + Math.sqrt(1 + x * x));
    logarithmOfOnePlus();
  }
  passed[0] *= Math.sign(x);
}

export function inverseHyperbolicTangent(): void {
  const x = passed[0];
  const size = Math.abs(x);
  passed[0] = size > 1 ? NaN : (2 * size) / (1 - size);
  logarithmOfOnePlus();
  passed[0] *= Math.sign(x) / 2;
}
