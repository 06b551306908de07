/** Reads a centre line from a table: x and y, or longitude and latitude, and perhaps widths. */
import { InputError, quote } from '../../../core/errors.ts';
import { parseDecimal } from '../../../core/number-text.ts';
import { findTable, readNumbers, type Row, type Table } from '../../../io/table.ts';
import { stemOf } from '../../../core/user-files.ts';
import type { Place } from '../track-shape.ts';
import { findSources, isHeader, withUnitsRow } from './csv-header.ts';
import type { Role, Source } from './csv-header.ts';
import { flatten, isOnGlobe } from './globe.ts';
import { MAX_POINTS, type Line } from './line.ts';

const HEADINGS = ['x_m', 'y_m', 'w_tr_right_m', 'w_tr_left_m'];
const HEADER_ADVICE = `the header should be x_m,y_m or ${HEADINGS.join(',')}`;

type Warn = (message: string) => void;

export function readCsv(text: string, file: string, warn: Warn): Line {
  const table = findTable(text, file, isHeader) ?? withoutHeader(text, file, warn);
  const { headings, rows } = collectRows(table, warn);
  const sources = findSources(headings, `${file}, line ${table.header.line}`);
  const used = Object.entries(sources) as [Role, Source][];
  const numbers = readNumbers(table, {
    names: used.map(([, { heading }]) => heading),
    cells: used.map(([, { index }]) => rows.map(({ cells }) => cells[index] ?? '')),
    lines: rows.map(({ line }) => line),
  });
  const valueOf = (role: Role, row: number): number => {
    const column = used.findIndex(([other]) => other === role);
    if (column < 0) return 0;
    const { heading, scale } = used[column][1];
    const value = numbers[column][row];
    if (value >= 0 || !['left', 'right', 'width'].includes(role)) return value * scale;
    const where = `${file}, line ${rows[row].line}`;
    throw new InputError(`${where}: ${heading} is ${value}, but a width must be 0 or more`);
  };

  const [across, up] = sources.x ? (['x', 'y'] as const) : (['lon', 'lat'] as const);
  const given = rows.map((_, row) => ({ x: valueOf(across, row), y: valueOf(up, row) }));
  const places = sources.x ? given : fromDegrees(given, rows, file);
  const points = places.map(({ x, y }, row) => {
    const half = valueOf('width', row) / 2;
    return { x, y, left: half + valueOf('left', row), right: half + valueOf('right', row) };
  });
  const hasWidths = points.some(({ left, right }) => left + right > 0);
  const pinched = hasWidths ? points.findIndex(({ left, right }) => left + right === 0) : -1;
  if (pinched >= 0) {
    const where = `${file}, line ${rows[pinched].line}`;
    throw new InputError(`${where}: the road's width is 0, but must be more`);
  }
  return { format: 'csv', file, name: stemOf(file), points, hasWidths };
}

function fromDegrees(degrees: readonly Place[], rows: readonly Row[], file: string): Place[] {
  const wrong = degrees.findIndex((place) => !isOnGlobe(place));
  if (wrong < 0) return flatten(degrees);
  const { x, y } = degrees[wrong];
  throw new InputError(
    `${file}, line ${rows[wrong].line}: longitude ${x}, latitude ${y} is not on Earth; ` +
      'give degrees, or name the columns x_m and y_m',
  );
}

function isNumber(cell: string): boolean {
  return !Number.isNaN(parseDecimal(cell, '.')) || !Number.isNaN(parseDecimal(cell, ','));
}

function countFilled(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell !== '') + 1;
}

/** Bare numbers are taken in the usual order, unless headings that mean nothing here lie above. */
function withoutHeader(text: string, file: string, warn: Warn): Table {
  const lines = text.split('\n', 100);
  const table = findTable(text.replace(/^[ \t]*#.*$/gm, ''), file, (cells) => {
    return countFilled(cells) >= 2 && cells.slice(0, countFilled(cells)).every(isNumber);
  });
  if (!table) {
    const first = lines.findIndex((line) => line.trim() !== '');
    if (first < 0) throw new InputError(`${file} is empty; ${HEADER_ADVICE}, with a row per point`);
    throw noColumns(file, lines, first);
  }
  const { header: firstRow, separator } = table;
  const count = countFilled(firstRow.cells);
  const above = lines.slice(0, firstRow.line - 1).findLastIndex((line) => /\p{L}/u.test(line));
  const isHeadings = above >= 0 && countFilled(lines[above].trim().split(separator)) === count;
  if (isHeadings) throw noColumns(file, lines, above);
  if (count !== 2 && count !== 4) {
    throw new InputError(
      `${file}, line ${firstRow.line}: ${count} numbers with no header could mean several things; ` +
        `add one that names each column, such as ${HEADINGS.join(', ')}`,
    );
  }
  const cells = HEADINGS.slice(0, count);
  if (count === 4) warn(`${file} has no header, so its columns are read as ${cells.join(', ')}`);
  const forEachRow: Table['forEachRow'] = (visit) => {
    visit(firstRow);
    table.forEachRow(visit);
  };
  return { ...table, header: { line: firstRow.line, cells }, forEachRow };
}

function noColumns(file: string, lines: readonly string[], at: number): InputError {
  return new InputError(
    `${file}, line ${at + 1}: ${quote(lines[at])} has no x and y columns; ${HEADER_ADVICE}`,
  );
}

function collectRows(table: Table, warn: Warn): { headings: readonly string[]; rows: Row[] } {
  const { file, header } = table;
  const width = countFilled(header.cells);
  const rows: Row[] = [];
  let withUnits: string[] | undefined;
  table.forEachRow((row) => {
    const where = `${file}, line ${row.line}`;
    if (rows.length === 0 && !withUnits) {
      withUnits = withUnitsRow(header.cells, row.cells, where);
      if (withUnits) return;
    }
    if (!isNumber(row.cells[0]) && isHeader(row.cells)) {
      // A printed table repeats its header on each page.
      if (row.cells.join().replace(/^#\s*/, '') === header.cells.join().replace(/^#\s*/, ''))
        return;
    }
    if (countFilled(row.cells) > width) {
      throw new InputError(
        `${where}: ${countFilled(row.cells)} values under ${width} headings; ` +
          'with decimal commas, separate the values with semicolons',
      );
    }
    if (rows.push(row) > MAX_POINTS) {
      throw new InputError(`${file} has more than ${MAX_POINTS} points; keep fewer, for one lap`);
    }
  });
  const last = rows.at(-1);
  if (last && /^(totals?|sum)\b/i.test(last.cells.find((cell) => cell !== '') ?? '')) {
    warn(`${file}, line ${last.line}: ignoring the row of totals`);
    rows.pop();
  }
  return { headings: withUnits ?? header.cells, rows };
}
