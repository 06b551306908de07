/**
 * The language lets each engine round `Math.sin` and its kin in its own way. These use only sums,
 * products, quotients and square roots, which IEEE 754 defines to the bit.
 *
 * The methods and the coefficients are those published in Sun's fdlibm, which Node 20 uses. Recordings
 * depend on the order of every operation here.
 */
import { sine, tangent } from './circular.ts';
import { passed } from './doubles.ts';
import { exponential, exponentialLessOne } from './exponential.ts';
import {
  hyperbolicSine,
  hyperbolicTangent,
  inverseHyperbolicSine,
  inverseHyperbolicTangent,
} from './hyperbolic.ts';
import { arcsine, arctangent, bearing } from './inverse-circular.ts';
import { commonLogarithm, logarithm, logarithmOfOnePlus } from './logarithm.ts';
import { cubeRoot, length, power } from './powers.ts';

/**
 * V8 always inlines a function this short, so nothing is allocated. An import would lengthen it.
 * `work` is rebound so that it stays a call: inlined too, it would leave no room for its own helpers.
 */
function ofOne(values: Float64Array, work: () => void): (x: number) => number {
  work = work.bind(undefined);
  return (x) => {
    values[0] = x;
    work();
    return values[0];
  };
}

function ofTwo(values: Float64Array, work: () => void): (x: number, y: number) => number {
  work = work.bind(undefined);
  return (x, y) => {
    values[0] = x;
    values[1] = y;
    work();
    return values[0];
  };
}

function hypot(x = 0, y = 0, z?: number, ...more: number[]): number {
  passed[0] = x;
  passed[1] = y;
  passed[2] = z ?? 0;
  length(z !== undefined);
  return more.length === 0 ? passed[0] : more.reduce((all, one) => hypot(all, one), passed[0]);
}

const PORTABLE: Partial<Math> = {
  sin: ofOne(passed, () => sine(0)),
  cos: ofOne(passed, () => sine(1)),
  tan: ofOne(passed, tangent),
  asin: ofOne(passed, () => arcsine(false)),
  acos: ofOne(passed, () => arcsine(true)),
  atan: ofOne(passed, arctangent),
  atan2: ofTwo(passed, bearing),
  sinh: ofOne(passed, () => hyperbolicSine(false)),
  cosh: ofOne(passed, () => hyperbolicSine(true)),
  tanh: ofOne(passed, hyperbolicTangent),
  asinh: ofOne(passed, () => inverseHyperbolicSine(false)),
  acosh: ofOne(passed, () => inverseHyperbolicSine(true)),
  atanh: ofOne(passed, inverseHyperbolicTangent),
  exp: ofOne(passed, exponential),
  expm1: ofOne(passed, exponentialLessOne),
  log: ofOne(passed, () => logarithm('e')),
  log2: ofOne(passed, () => logarithm(2)),
  log10: ofOne(passed, commonLogarithm),
  log1p: ofOne(passed, logarithmOfOnePlus),
  pow: ofTwo(passed, power),
  cbrt: ofOne(passed, cubeRoot),
  hypot,
};

// A wrapper that has only met one `work` has that inlined into it, and is then too long.
for (let call = 0; call < 100; call++) {
  const work = call % 2 === 0 ? arctangent : exponential;
  ofOne(passed, work)(0);
  ofTwo(passed, work)(0, 0);
}

/**
 * `Math`, with the same results in every browser and in Node, so that a recording replays exactly in
 * each. Use `maths.pow` for any power but a square, since engines round `**` differently too.
 */
export const maths: Math = Object.freeze(Object.setPrototypeOf(PORTABLE, Math) as Math);

/** Only for a thread that a scene has to itself. A scene that calls `Math.sin` then replays too. */
export function useAsMath(): void {
  Object.assign(Math, maths);
}
