/** V8 always inlines a function this short. Each `+` stops it making garbage of the result. */
export function clamp(value: number, low: number, high: number): number {
  if (value < low) return +low;
  if (value > high) return +high;
  return value;
}

/** 0 at `from`, 1 at `to`, and flat outside. A tick uses `clamp`, since this may make garbage. */
export function ramp(value: number, from: number, to: number): number {
  return clamp((value - from) / (to - from), 0, 1);
}

/** The same place on a loop of length `period`, between −period/2 and period/2. */
export function nearestOnLoop(value: number, period: number): number {
  return value - period * Math.round(value / period);
}

/** The same angle, between −π and π. */
export function nearestTurn(angle: number): number {
  return nearestOnLoop(angle, 2 * Math.PI);
}

/** The same index on a loop of `count` items, from 0 to count − 1. */
export function wrap(index: number, count: number): number {
  return index >= 0 && index < count ? index : ((index % count) + count) % count;
}
