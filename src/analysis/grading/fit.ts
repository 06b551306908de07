/** Tests a guess at what an answer computes. A guess stands only if it gives every force that was seen. */
import type { State, Values } from './tasks.ts';

/** Forces that an answer gave, N, each with the handle's state. */
export type Evidence<Given = State> = readonly { readonly state: Given; readonly force: number }[];

export type Shape<Given = State> = (state: Given, values: Values) => number;

/** A guess may miss a force by this share of it, plus this share of the largest. */
const OWN_SHARE = 0.02;
const PEAK_SHARE = 0.001;

/** A search takes this many steps, and then looks closer round the best, this often. */
const SEARCH_STEPS = 600;
const ZOOM_STEPS = 20;
const ZOOMS = 4;

/** By least squares: the best factor on a shape, and how much of Σ force² it explains. */
function project<Given>(
  evidence: Evidence<Given>,
  shape: Shape<Given>,
  values: Values,
): [number, number] {
  let [product, square] = [0, 0];
  for (const { state, force } of evidence) {
    const guess = shape(state, values);
    product += guess * force;
    square += guess * guess;
  }
  return square > 0 ? [product / square, product ** 2 / square] : [0, 0];
}

/** The factor that turns a shape into the forces, if one does. It is never zero. */
export function factorOf<Given>(
  evidence: Evidence<Given>,
  shape: Shape<Given>,
  values: Values,
): number | undefined {
  const [factor] = project(evidence, shape, values);
  const peak = evidence.reduce((most, { force }) => Math.max(most, Math.abs(force)), 0);
  const fits = evidence.every(({ state, force }) => {
    const miss = Math.abs(force - factor * shape(state, values));
    return miss <= OWN_SHARE * Math.abs(force) + PEAK_SHARE * peak;
  });
  return fits && factor !== 0 ? factor : undefined;
}

/** Of the values that `along` gives from 0 to 1, those with which a shape comes nearest. */
export function nearestValues(
  evidence: Evidence,
  shape: Shape,
  along: (share: number) => Values,
): Values {
  let [best, most, reach, steps] = [0.5, 0, 0.5, SEARCH_STEPS];
  for (let zoom = 0; zoom <= ZOOMS; zoom++) {
    const [from, step] = [best - reach, (2 * reach) / steps];
    for (let at = 0; at <= steps; at++) {
      const [, explained] = project(evidence, shape, along(from + at * step));
      if (explained > most) [best, most] = [from + at * step, explained];
    }
    [reach, steps] = [step, ZOOM_STEPS];
  }
  return along(best);
}
