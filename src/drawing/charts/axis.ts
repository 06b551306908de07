/** One axis of a plot. */
import { significant } from '../../core/significant.ts';

export interface Axis {
  readonly ticks: readonly number[];
  /** Where a value lies, from 0 at the start to 1 at the end. */
  share(value: number): number;
}

/** The next of 1, 2, 5, 10, … at or above a size. */
export function roundUp(size: number): number {
  if (!(size > 0)) return 0;
  const decade = 10 ** Math.floor(Math.log10(size));
  return decade * ([1, 2, 5].find((step) => step * decade >= size) ?? 10);
}

/** It covers the range, with about five ticks a step of 1, 2 or 5 apart. */
export function linearAxisOver(least: number, most: number): Axis {
  const step = roundUp((most - least || Math.abs(most) || 1) / 6);
  const first = Math.floor(least / step + 1e-9);
  const count = Math.max(1, Math.ceil(most / step - 1e-9) - first);
  return {
    ticks: Array.from({ length: count + 1 }, (_, at) => significant((first + at) * step, 9)),
    share: (value) => (value / step - first) / count,
  };
}

/** 1, 2 and 5 times the powers of ten, in a range above zero. */
export function logTicksOver(least: number, most: number): number[] {
  const ticks: number[] = [];
  for (let tick = roundUp(least); tick <= most; tick = roundUp(1.5 * tick)) ticks.push(tick);
  return ticks;
}

/** All of a tick's digits, with a true minus sign. */
export function tickText(value: number): string {
  return String(significant(value, 9)).replace(/^-/, '−');
}
