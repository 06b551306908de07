import { positionColumns } from '../../core/columns.ts';
import { isMotion, type ControlSpecs } from '../../core/controls.ts';
import { InputError, quote } from '../../core/errors.ts';
import { findTable, readNumbers, type Row, type Table } from '../../io/table.ts';
import { findSources, namesColumn, TIME_COLUMN, withUnitsRow } from './motion-header.ts';
import type { InputColumn, Source } from './motion-header.ts';
import type { Motion } from './motion-track.ts';

export const MAX_MOTION_BYTES = 64 * 2 ** 20;
export const MAX_MOTION_ROWS = 1_000_000;

/** A value this many times a control's reach is a mistake, such as a wrong unit or column. */
const ABSURD_REACHES = 100;

type Warn = (message: string) => void;

/** Reads a hand-motion file: `time_s`, and a column for any of the controls. */
export function parseMotion(
  text: string,
  file: string,
  controls: ControlSpecs,
  warn: Warn,
): Motion {
  const positions = positionColumns(controls);
  const columns = [TIME_COLUMN, ...positions];
  const table = findHeader(text, file, columns);
  const { sources, lines, cells } = collectCells(table, columns, warn);
  const present = columns.flatMap((column, index) => {
    const source = sources[index];
    return source ? [{ ...column, ...source, cells: cells[index] }] : [];
  });
  const numbers = readNumbers(table, {
    names: present.map(({ name }) => name),
    cells: present.map((column) => column.cells),
    lines,
  }).map((values, index) => values.map((value) => value * present[index].scale));

  const where = (row: number): string => `${file}, line ${lines[row]}`;
  checkTimes(numbers, where);
  const motion = positions.map(({ name, unit, control = '' }) => {
    const index = present.findIndex((column) => column.name === name);
    if (index < 0) return undefined;
    const values = numbers[index];
    const spec = controls[control];
    const reach = isMotion(spec) ? spec.travel / 2 : 1;
    const range = `±${Number(reach.toPrecision(4))} ${unit}`.trim();
    const absurd = values.findIndex((value) => Math.abs(value) > ABSURD_REACHES * reach);
    if (absurd >= 0) {
      throw new InputError(`${where(absurd)}: ${name} is ${values[absurd]}, but reaches ${range}`);
    }
    const beyond = values.findIndex((value) => Math.abs(value) > reach * 1.001);
    if (beyond >= 0)
      warn(`${where(beyond)}: ${name} is ${values[beyond]}, past its travel of ${range}`);
    return values;
  });
  return { times: numbers[0], columns: motion };
}

function findHeader(text: string, file: string, columns: readonly InputColumn[]): Table {
  const namesIn = (cells: readonly string[]): number =>
    columns.filter((column) => cells.some((cell) => namesColumn(cell, column))).length;
  const hasTime = (cells: readonly string[]): boolean =>
    cells.some((cell) => namesColumn(cell, TIME_COLUMN));
  // A note such as "Time,14:05" may come first, so a line that also names a control is preferred.
  const table =
    findTable(text, file, (cells) => hasTime(cells) && namesIn(cells) > 1) ??
    findTable(text, file, hasTime);
  if (table) return table;
  const header = columns.map(({ name }) => name).join(',');
  const lines = text.split('\n', 100);
  const first = lines.findIndex((line) => line.trim() !== '');
  if (first < 0) throw new InputError(`${file} is empty; it should start with ${header}`);
  throw new InputError(
    `${file}, line ${first + 1}: ${quote(lines[first])} has no time_s column; ` +
      `the header should be like ${header}`,
  );
}

function collectCells(
  table: Table,
  columns: readonly InputColumn[],
  warn: Warn,
): { sources: (Source | undefined)[]; lines: number[]; cells: string[][] } {
  const { file, header } = table;
  const lines: number[] = [];
  const cells = columns.map((): string[] => []);
  let sources: (Source | undefined)[] | undefined;
  let totals: Row | undefined;
  const useHeadings = (headings: readonly string[]): (Source | undefined)[] => {
    const found = findSources(headings, columns, `${file}, line ${header.line}`);
    const ignored = found.ignored.slice(0, 12).map(quote).join(', ');
    if (ignored) warn(`${file}: ignoring the columns ${ignored}`);
    return found.sources;
  };
  const take = (row: Row, from: (Source | undefined)[]): void => {
    if (lines.push(row.line) > MAX_MOTION_ROWS) {
      throw new InputError(`${file} has more than ${MAX_MOTION_ROWS} rows, which is the most`);
    }
    from.forEach((source, index) => source && cells[index].push(row.cells[source.index] ?? ''));
  };

  const width = header.cells.findLastIndex((cell) => cell !== '') + 1;
  table.forEachRow((row) => {
    if (!sources) {
      const joined = withUnitsRow(header.cells, row.cells, columns);
      sources = useHeadings(joined ?? header.cells);
      if (joined) return;
    }
    if (row.cells.join() === header.cells.join()) return;
    const used = row.cells.findLastIndex((cell) => cell !== '') + 1;
    if (used > width) {
      throw new InputError(
        `${file}, line ${row.line}: ${used} values under ${width} headings; ` +
          'with decimal commas, separate the values with semicolons',
      );
    }
    // Only the last row may be a spreadsheet's totals: anywhere else it is refused as a number.
    if (totals) take(totals, sources);
    totals = /^(totals?|sum)\b/i.test(row.cells.find((cell) => cell !== '') ?? '')
      ? row
      : undefined;
    if (!totals) take(row, sources);
  });
  if (totals) warn(`${file}, line ${totals.line}: ignoring the row of totals`);
  if (!sources || lines.length === 0) {
    throw new InputError(`${file}, line ${header.line}: there are no rows below the header`);
  }
  return { sources, lines, cells };
}

function checkTimes(columns: readonly Float64Array[], where: (row: number) => string): void {
  const [times] = columns;
  if (times[0] < 0)
    throw new InputError(`${where(0)}: time_s is ${times[0]}, but must be 0 or more`);
  for (let row = 1; row < times.length; row++) {
    // A row that is there twice says nothing new, and does no harm.
    if (times[row] > times[row - 1] || columns.every((c) => c[row] === c[row - 1])) continue;
    throw new InputError(
      `${where(row)}: time_s is ${times[row]}, but must be later than the ${times[row - 1]} above it`,
    );
  }
}
