/** Arithmetic on closed curves, each held as one array for each of its quantities. */
import { maths } from '../../../index.ts';
import { wrap } from '../maths.ts';

export interface Loop {
  readonly x: Float64Array;
  readonly y: Float64Array;
}

/** From each point to the next, m. */
export function gapsOf({ x, y }: Loop): Float64Array {
  return x.map((_, at) => {
    const next = wrap(at + 1, x.length);
    return maths.hypot(x[next] - x[at], y[next] - y[at]);
  });
}

export function sum(values: Float64Array): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Reads arrays at a fractional index. A tick uses this, since passing a number makes garbage. */
export class Cursor {
  place = NaN;
  value = NaN;

  read(values: Float64Array): this {
    const whole = Math.floor(this.place);
    const here = values[wrap(whole, values.length)];
    this.value = here + (this.place - whole) * (values[wrap(whole + 1, values.length)] - here);
    return this;
  }
}

const cursor = new Cursor();

/** The value at a fractional index. */
export function valueAt(values: Float64Array, place: number): number {
  cursor.place = place;
  return cursor.read(values).value;
}

/** The fractional indices of `count` places that are equally far apart along the loop. */
export function evenPlaces(loop: Loop, count: number): Float64Array {
  const gaps = gapsOf(loop);
  const spacing = sum(gaps) / count;
  let [at, passed] = [0, 0];
  return Float64Array.from({ length: count }, (_, index) => {
    while (at < gaps.length - 1 && passed + gaps[at] <= index * spacing) passed += gaps[at++];
    return at + (index * spacing - passed) / gaps[at];
  });
}

/** A Gaussian blur, `sigma` points wide. */
export function blur(values: Float64Array, sigma: number): Float64Array {
  const reach = Math.ceil(3 * sigma);
  const weights = Float64Array.from({ length: 2 * reach + 1 }, (_, at) =>
    maths.exp(-(((at - reach) / sigma) ** 2) / 2),
  );
  const total = sum(weights);
  return values.map((_, at) => {
    let mixed = 0;
    for (let by = -reach; by <= reach; by++) {
      mixed += weights[by + reach] * values[wrap(at + by, values.length)];
    }
    return mixed / total;
  });
}

/** A blur pulls a bend in by σ²/2R. Adding back the blur of what it took undoes that. */
export function smooth(values: Float64Array, sigma: number): Float64Array {
  const once = blur(values, sigma);
  const twice = blur(once, sigma);
  return once.map((value, at) => 2 * value - twice[at]);
}

/** Of the circle through three of the points, 1/m, and positive to the left. */
export function curvatureThrough(
  { x, y }: Loop,
  before: number,
  at: number,
  after: number,
): number {
  const inX = x[at] - x[before];
  const inY = y[at] - y[before];
  const outX = x[after] - x[at];
  const outY = y[after] - y[at];
  const chord = (inX + outX) ** 2 + (inY + outY) ** 2;
  const sides = Math.sqrt((inX * inX + inY * inY) * (outX * outX + outY * outY) * chord);
  return sides > 0 ? (2 * (inX * outY - inY * outX)) / sides : 0;
}

export function curvaturesOf(loop: Loop): Float64Array {
  const count = loop.x.length;
  return loop.x.map((_, at) =>
    curvatureThrough(loop, wrap(at - 1, count), at, wrap(at + 1, count)),
  );
}

/** The direction at each point, rad. */
export function headingsOf({ x, y }: Loop): Float64Array {
  return x.map((_, at) => {
    const [before, after] = [wrap(at - 1, x.length), wrap(at + 1, x.length)];
    return maths.atan2(y[after] - y[before], x[after] - x[before]);
  });
}
