import type { Column } from '../core/columns.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';

/** Nine digits keep a signal to a part in 10⁸, and drop the noise of binary fractions. */
const DIGITS = 9;

export type CsvColumn = Pick<Column, 'name' | 'isEndless'>;

export function csvHeading(columns: readonly CsvColumn[]): string {
  return `${['time_s', ...columns.map(({ name }) => name)].join(',')}\n`;
}

export function csvRow(tick: number, values: Float64Array, columns: readonly CsvColumn[]): string {
  let line = (tick / TICKS_PER_SECOND).toFixed(3);
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (Number.isInteger(value)) line += `,${value}`;
    else
      line += `,${Number(columns[index].isEndless ? value.toFixed(DIGITS) : value.toPrecision(DIGITS))}`;
  }
  return `${line}\n`;
}
