/** A table of numbers as JSON data, with every bit kept: JSON's own numbers have no NaN or infinity. */
import { fromBase64, toBase64 } from '../io/base64.ts';

/** Each column is base64 of little-endian doubles: one for each row, or one for all if they agree. */
export interface PackedTable {
  readonly count: number;
  readonly columns: readonly string[];
}

export function packTable(table: Float64Array, width: number): PackedTable {
  const count = table.length / width;
  const column = new Float64Array(count);
  const bytes = new Uint8Array(column.buffer);
  const columns: string[] = [];
  for (let index = 0; index < width; index++) {
    let constant = true;
    for (let row = 0; row < count; row++) {
      column[row] = table[row * width + index];
      constant &&= Object.is(column[row], column[0]);
    }
    columns.push(toBase64(constant ? bytes.subarray(0, Float64Array.BYTES_PER_ELEMENT) : bytes));
  }
  return { count, columns };
}

/** Throws if a column has the wrong length. */
export function unpackTable({ count, columns }: PackedTable): Float64Array {
  const table = new Float64Array(count * columns.length);
  columns.forEach((text, index) => {
    const column = unpackColumn(text, count);
    for (let row = 0; row < count; row++) {
      table[row * columns.length + index] = column[row % column.length];
    }
  });
  return table;
}

export function unpackColumn(text: string, count: number): Float64Array {
  const column = new Float64Array(fromBase64(text).buffer);
  if (column.length !== 1 && column.length !== count) throw new RangeError('a column is cut');
  return column;
}
