import type { Column } from '../core/columns.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';

/** Nine digits keep a signal to a part in 10⁸, and drop the noise of binary fractions. */
const DIGITS = 9;

/** From here on they would leave a knob's angle fewer decimals than this. */
const FAR = 1000;
const FAR_DECIMALS = 6;

export type CsvColumn = Pick<Column, 'name' | 'isEndless'>;

export function csvHeading(columns: readonly CsvColumn[]): string {
  return `${['time_s', ...columns.map(({ name }) => name)].join(',')}\n`;
}

export function csvRow(tick: number, values: Float64Array, columns: readonly CsvColumn[]): string {
  let line = (tick / TICKS_PER_SECOND).toFixed(3);
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (Number.isInteger(value)) {
      line += `,${value}`;
      continue;
    }
    const isFar = columns[index].isEndless && Math.abs(value) >= FAR;
    line += `,${Number(isFar ? value.toFixed(FAR_DECIMALS) : value.toPrecision(DIGITS))}`;
  }
  return `${line}\n`;
}
