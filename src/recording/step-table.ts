/**
 * The message of `/steps`. Each column is "=" and the number in every row, "@" and the place of a
 * column of `/signals` that it repeats, or "#" and a coded series. In format 1 it is base64.
 */
import { rowWidth, STEP, stepWidth, type Batch, type RunInfo } from './format.ts';
import { unpackColumn, type PackedTable } from './packed-table.ts';
import { exactText } from './row-encoder.ts';
import { decodeSeries, SeriesEncoder } from './series-code.ts';

export class StepPacker {
  private series = new SeriesEncoder(0);
  private column = new Float64Array();

  constructor(private readonly run: RunInfo) {}

  /** The ticks are counted from `origin`. */
  pack(batch: Batch, origin: number): PackedTable {
    const { steps } = batch;
    const width = stepWidth(this.run);
    const count = steps.length / width;
    if (count > this.series.capacity) this.series = new SeriesEncoder(count);
    if (count !== this.column.length) this.column = new Float64Array(count);
    const { column } = this;
    const columns: string[] = [];
    for (let index = 0; index < width; index++) {
      if (index !== STEP.tick && isConstant(steps, index, width)) {
        columns.push(`=${exactText(steps[index])}`);
        continue;
      }
      for (let row = 0; row < count; row++) column[row] = steps[row * width + index];
      if (index === STEP.tick) for (let row = 0; row < count; row++) column[row] -= origin;
      const twin = index < STEP.readings ? -1 : this.findTwin(batch);
      columns.push(twin < 0 ? `#${this.series.encode(column)}` : `@${twin}`);
    }
    return { count, columns };
  }

  /** A position is in both topics. `/signals` has only finite values. */
  private findTwin({ rows, ticks }: Batch): number {
    const { column, run } = this;
    const width = rowWidth(run);
    if (run.ownThread || ticks !== column.length) return -1;
    return run.columns.findIndex((_, index) => {
      for (let row = 0; row < ticks; row++) {
        const value = rows[row * width + index];
        if (!Object.is(value, column[row]) || !Number.isFinite(value)) return false;
      }
      return true;
    });
  }
}

function isConstant(table: Float64Array, index: number, width: number): boolean {
  const first = table[index];
  for (let at = index; at < table.length; at += width) {
    // The second test tells 0 from -0.
    if (table[at] !== first || (first === 0 && !Object.is(table[at], first))) return false;
  }
  return true;
}

/** `rows` starts at the tick of the message. Throws if the table does not fit the run. */
export function unpackSteps(run: RunInfo, table: PackedTable, rows: Float64Array): Float64Array {
  const { count, columns } = table;
  const width = rowWidth(run);
  const misfit = (): never => {
    throw new Error('its steps do not fit it');
  };
  const read = (text: string): ArrayLike<number> => {
    const rest = text.slice(1);
    if (text.startsWith('=')) return [Number(rest)];
    if (text.startsWith('#')) return decodeSeries(rest, count);
    if (!text.startsWith('@')) return unpackColumn(text, count);
    const twin = /^\d+$/.test(rest) ? Number(rest) : Infinity;
    if (twin >= run.columns.length || rows.length < count * width) misfit();
    return Array.from({ length: count }, (_, row) => rows[row * width + twin]);
  };
  if (columns.length !== stepWidth(run)) misfit();
  const steps = new Float64Array(count * columns.length);
  columns.map(read).forEach((column, index) => {
    for (let row = 0; row < count; row++) {
      steps[row * columns.length + index] = column[row % column.length];
    }
  });
  return steps;
}
