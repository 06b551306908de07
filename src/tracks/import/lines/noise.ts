/** Measures the scatter of logged positions, and takes it out. Lengths are in m. */
import { maths } from '../../../core/maths/index.ts';
import { distance, median, type Place } from '../../track-shape.ts';
import { stepsOf, straightness } from '../line.ts';

/** A line with fewer points was drawn, whatever its shape. */
const FEWEST_POINTS = 60;

/** Noise turns a line one way and then the other, at more than this share of its points. */
const ZIGZAG_SHARE = 0.25;
/** A turn counts if its sine is above this. Less lengthens the line by under 0.1%. */
const LEAST_TURN = 0.05;

/** A receiver at rest turns back on itself at least this often, in steps shorter than this. */
const AT_REST = { reversals: 3, step: 5 };

/** No receiver scatters more than this. A drawn zigzag may. */
const MOST_NOISE = 10;

/** Fixes within this many standard deviations of each other say nothing new about the road. */
const MERGED_DEVIATIONS = 4;

/** How far `at` lies to the right of the chord between its neighbours. */
function offsetOf(from: Place, at: Place, to: Place): number {
  const cross = (at.x - from.x) * (to.y - at.y) - (at.y - from.y) * (to.x - at.x);
  return cross / distance(from, to) || 0;
}

/** The standard deviation of the noise, if the line has any that matters. */
export function noiseOf(points: readonly Place[], isTimed: boolean): number | undefined {
  if (points.length < FEWEST_POINTS) return undefined;
  const steps = stepsOf(points);
  const corners = points.slice(2).map((to, at) => {
    const [from, via] = [points[at], points[at + 1]];
    const cosine = straightness(from, via, to);
    const isReversal = cosine < 0 && Math.max(steps[at], steps[at + 1]) < AT_REST.step;
    return {
      offset: offsetOf(from, via, to),
      isTurn: cosine < 0 || 1 - cosine ** 2 > LEAST_TURN ** 2,
      isReversal,
    };
  });
  const pairs = corners.slice(1).map((corner, at) => [corners[at], corner]);
  const zigzags = pairs.filter(
    ([a, b]) => a.isReversal || (a.isTurn && b.isTurn && a.offset * b.offset < 0),
  );
  const rests =
    isTimed && corners.filter(({ isReversal }) => isReversal).length >= AT_REST.reversals;
  if (!rests && zigzags.length < ZIGZAG_SHARE * pairs.length) return undefined;
  // A bend cancels in the difference of two offsets. White noise leaves √5 σ, whose median is 1.51 σ.
  const noise = median(pairs.map(([a, b]) => Math.abs(a.offset - b.offset))) / 1.51;
  if (noise > MOST_NOISE) return undefined;
  // A receiver at rest also drifts, by a metre or so, which one step to the next does not show.
  return rests ? Math.max(noise, Math.min(1, spanOf(points) / 200)) : noise;
}

/** The diagonal of the box round the points. */
export function spanOf(points: readonly Place[]): number {
  const span = (axis: 'x' | 'y'): number => {
    const values = Float64Array.from(points, (point) => point[axis]).sort();
    return values[values.length - 1] - values[0];
  };
  return maths.hypot(span('x'), span('y'));
}

export function withoutNoise(points: readonly Place[], noise: number): Place[] {
  const radius = MERGED_DEVIATIONS * noise;
  const merged = withoutKinks(mergeWithin(points, radius), 4 * radius);
  const stations = [0];
  for (const step of stepsOf(merged)) stations.push(stations[stations.length - 1] + step);
  // Wide enough to average several fixes, and narrow beside a hairpin.
  const width = 8 * Math.min(noise, Math.sqrt(noise));
  const smooth = (axis: 'x' | 'y'): number[] => {
    const values = merged.map((point) => point[axis]);
    const once = localLines(values, stations, width);
    // Smoothing cuts corners. Adding the smoothed remainder gives them back (Tukey's twicing).
    const rest = localLines(
      values.map((value, at) => value - once[at]),
      stations,
      width,
    );
    return once.map((value, at) => value + rest[at]);
  };
  const ys = smooth('y');
  return smooth('x').map((x, at) => ({ x, y: ys[at] }));
}

/** Each run of fixes that stay near their own mean becomes that mean, so a stop becomes a point. */
function mergeWithin(points: readonly Place[], radius: number): Place[] {
  const means: { x: number; y: number; count: number }[] = [];
  for (const point of points) {
    const mean = means.at(-1);
    if (!mean || distance(mean, point) > radius) means.push({ x: point.x, y: point.y, count: 1 });
    else {
      mean.count++;
      mean.x += (point.x - mean.x) / mean.count;
      mean.y += (point.y - mean.y) / mean.count;
    }
  }
  return means;
}

/**
 * Drops the corners, sharper than a right angle, that the drift of a stop leaves. A turn back along
 * the road stays, since dropping one such corner makes the next.
 */
function withoutKinks(points: readonly Place[], reach: number): Place[] {
  const kept: Place[] = [];
  /** The first corner to be dropped of this kink. */
  let tip: Place | undefined;
  for (const point of points) {
    const count = kept.length;
    while (kept.length >= 2) {
      const [from, via] = kept.slice(-2);
      const isShort = Math.min(distance(from, via), distance(via, point)) < reach;
      if (!isShort || straightness(from, via, point) >= 0) break;
      if (distance((tip ??= via), via) > 2 * reach) break;
      kept.pop();
    }
    if (kept.length === count) tip = undefined;
    kept.push(point);
  }
  return kept;
}

/** Fits a line round each value, with Gaussian weights. Unlike a mean, it keeps the ends in place. */
function localLines(
  values: readonly number[],
  stations: readonly number[],
  width: number,
): number[] {
  let first = 0;
  return values.map((value, centre) => {
    while (stations[first] < stations[centre] - 3 * width) first++;
    let [w, ws, wss, wv, wsv] = [0, 0, 0, 0, 0];
    for (let at = first; stations[at] <= stations[centre] + 3 * width; at++) {
      const s = (stations[at] - stations[centre]) / width;
      const weight = maths.exp(-0.5 * s * s);
      w += weight;
      ws += weight * s;
      wss += weight * s * s;
      wv += weight * (values[at] - value);
      wsv += weight * s * (values[at] - value);
    }
    const determinant = w * wss - ws * ws;
    return determinant > 1e-9 ? value + (wss * wv - ws * wsv) / determinant : value;
  });
}
