import { TICKS_PER_SECOND } from '../core/time.ts';

/** Nine digits keep a signal to a part in 10⁸, and drop the noise of binary fractions. */
const DIGITS = 9;

export function csvHeading(names: readonly string[]): string {
  return `${['time_s', ...names].join(',')}\n`;
}

export function csvRow(tick: number, values: Float64Array): string {
  let line = (tick / TICKS_PER_SECOND).toFixed(3);
  for (const value of values) {
    line += `,${Number.isInteger(value) ? value : Number(value.toPrecision(DIGITS))}`;
  }
  return `${line}\n`;
}
