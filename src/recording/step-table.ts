/** The message of `/steps`. docs/reference/recordings.md gives the forms that a column may have. */
import { rowWidth, STEP, stepWidth, type Batch, type RunInfo } from './format.ts';
import { unpackColumn, type PackedTable } from './packed-table.ts';
import { exactText } from './row-encoder.ts';
import { decodeSeries, SeriesEncoder } from './series-code.ts';

/** A column is in proportion to another if rounding has moved it by no more units than this. */
const MOST_ROUNDING = 256;

export class StepPacker {
  private series = new SeriesEncoder(0);
  private column = new Float64Array();
  private rounding = new Float64Array();

  constructor(private readonly run: RunInfo) {}

  /** The ticks are counted from `origin`. */
  pack(batch: Batch, origin: number): PackedTable {
    const { steps } = batch;
    const width = stepWidth(this.run);
    const count = steps.length / width;
    if (count !== this.column.length) {
      this.series = new SeriesEncoder(count);
      [this.column, this.rounding] = [new Float64Array(count), new Float64Array(count)];
    }
    const { column } = this;
    const columns: string[] = [];
    /** The last column that has a series of its own. */
    let leader = -1;
    for (let index = 0; index < width; index++) {
      if (index !== STEP.tick && isConstant(steps, index, width)) {
        columns.push(`=${exactText(steps[index])}`);
        continue;
      }
      for (let row = 0; row < count; row++) column[row] = steps[row * width + index];
      if (index === STEP.tick) for (let row = 0; row < count; row++) column[row] -= origin;
      const short =
        leader < STEP.checksum
          ? undefined
          : (this.asSignal(batch) ?? this.inProportion(steps, leader));
      columns.push(short ?? `#${this.series.encode(column)}`);
      if (short === undefined) leader = index;
    }
    return { count, columns };
  }

  /** A position is in both topics. `/signals` has only finite values. */
  private asSignal({ rows, ticks }: Batch): string | undefined {
    const { column, run } = this;
    const width = rowWidth(run);
    if (run.ownThread || ticks !== column.length) return undefined;
    const twin = run.columns.findIndex((_, index) => {
      for (let row = 0; row < ticks; row++) {
        const value = rows[row * width + index];
        if (!Object.is(value, column[row]) || !Number.isFinite(value)) return false;
      }
      return true;
    });
    return twin < 0 ? undefined : `@${twin}`;
  }

  /** When a scene keeps fitting a control's travel, all of the control's limits follow that. */
  private inProportion(steps: Float64Array, leader: number): string | undefined {
    const { column, rounding } = this;
    const width = steps.length / column.length;
    const [first] = column;
    const unit = lastPlace(first) / 2;
    const fits = (form: string): boolean =>
      column.every((value, row) => {
        const expected = scaled(form, first, steps[leader], steps[row * width + leader]);
        rounding[row] = Math.round((value - expected) / unit);
        const restored = expected + rounding[row] * unit;
        return Math.abs(rounding[row]) <= MOST_ROUNDING && Object.is(restored, value);
      });
    const form = ['*', '/'].find(fits);
    return form && `${form}${leader} ${exactText(first)} ${this.series.encode(rounding)}`;
  }
}

/** What was `first` when its leader was `from`, now that the leader is `to`. */
function scaled(form: string, first: number, from: number, to: number): number {
  return first * (form === '*' ? to / from : from / to);
}

const double = new DataView(new ArrayBuffer(8));

/** The worth of a double's lowest bit. */
function lastPlace(value: number): number {
  double.setFloat64(0, value);
  double.setUint32(0, double.getUint32(0) & 0x7ff00000);
  double.setUint32(4, 0);
  return double.getFloat64(0) * Number.EPSILON;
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
  const width = columns.length;
  if (width !== stepWidth(run)) misfit();
  const steps = new Float64Array(count * width);

  const read = (text: string, index: number): ArrayLike<number> => {
    const [form, rest] = [text[0], text.slice(1)];
    if (form === '=') return [Number(rest)];
    if (form === '#') return decodeSeries(rest, count);
    if (form === '@') {
      const [twin, stride] = [placeBelow(run.columns.length, rest), rowWidth(run)];
      if (rows.length < count * stride) misfit();
      return Array.from({ length: count }, (_, row) => rows[row * stride + twin]);
    }
    // Format 1 has only base64, which may start with a slash but has no spaces.
    if (!text.includes(' ')) return unpackColumn(text, count);
    const [place, start, digits = ''] = rest.split(' ');
    const [leader, first] = [placeBelow(index, place), Number(start)];
    const unit = lastPlace(first) / 2;
    return decodeSeries(digits, count).map(
      (units, row) =>
        scaled(form, first, steps[leader], steps[row * width + leader]) + units * unit,
    );
  };
  columns.forEach((text, index) => {
    const column = read(text, index);
    for (let row = 0; row < count; row++) steps[row * width + index] = column[row % column.length];
  });
  return steps;
}

function placeBelow(limit: number, text: string): number {
  return /^\d+$/.test(text) && Number(text) < limit ? Number(text) : misfit();
}

function misfit(): never {
  throw new Error('its steps do not fit it');
}
