/** Reads a centre line from a table: x and y, or longitude and latitude, and perhaps widths. */
import { InputError, looseName, nearestName, quote } from '../../../core/errors.ts';
import { parseDecimal } from '../../../core/number-text.ts';
import { Headings, UNITS, type Source } from '../../../io/headings.ts';
import { countFilled, findTable, type Table } from '../../../io/table.ts';
import { stemOf } from '../../../core/user-files.ts';
import type { Place } from '../track-shape.ts';
import { flatten, isOnGlobe } from './globe.ts';
import { MAX_POINTS, type Line } from './line.ts';

const HEADINGS = ['x_m', 'y_m', 'w_tr_right_m', 'w_tr_left_m'];
const HEADER_ADVICE = `the header should be x_m,y_m or ${HEADINGS.join(',')}`;

const METRES = { '': 1, meter: 1, meters: 1, metre: 1, metres: 1 };
const LENGTHS = { ...UNITS.m, ...METRES, km: 1000, ft: 0.3048, feet: 0.3048 };
const DEGREES = { deg: 1, degrees: 1, '': 1 };

const COLUMNS = new Headings([
  { name: 'x', stems: ['x', 'xref', 'posx', 'xpos', 'east', 'easting'], units: LENGTHS },
  { name: 'y', stems: ['y', 'yref', 'posy', 'ypos', 'north', 'northing'], units: LENGTHS },
  { name: 'lon', stems: ['lon', 'lng', 'long', 'longitude'], units: DEGREES },
  { name: 'lat', stems: ['lat', 'latitude'], units: DEGREES },
  { name: 'width', stems: ['width', 'w', 'wtr', 'trackwidth', 'roadwidth'], units: LENGTHS },
  ...['right', 'left'].map((name) => {
    const stems = [name, `wtr${name}`, `w${name}`, `width${name}`, `${name}width`];
    return { name, stems, units: LENGTHS };
  }),
]);

type Warn = (message: string) => void;

export function readCsv(text: string, file: string, warn: Warn): Line {
  const table = findTable(text, file, isHeader) ?? withoutHeader(text, file, warn);
  const tooMany = 'points; keep fewer, for one lap';
  const { columns, lines } = COLUMNS.read(table, { choose, maxRows: MAX_POINTS, tooMany, warn });
  const valueOf = (name: string, row: number): number => {
    const column = columns.find((other) => other.name === name);
    if (!column) return 0;
    const value = column.values[row];
    if (value >= 0 || !['left', 'right', 'width'].includes(name)) return value * column.scale;
    const where = `${file}, line ${lines[row]}`;
    throw new InputError(`${where}: ${column.heading} is ${value}, but a width must be 0 or more`);
  };

  const isFlat = columns.some(({ name }) => name === 'x');
  const [across, up] = isFlat ? ['x', 'y'] : ['lon', 'lat'];
  const given = lines.map((_, row) => ({ x: valueOf(across, row), y: valueOf(up, row) }));
  const places = isFlat ? given : fromDegrees(given, lines, file);
  const points = places.map(({ x, y }, row) => {
    const half = valueOf('width', row) / 2;
    return { x, y, left: half + valueOf('left', row), right: half + valueOf('right', row) };
  });
  const hasWidths = points.some(({ left, right }) => left + right > 0);
  const pinched = hasWidths ? points.findIndex(({ left, right }) => left + right === 0) : -1;
  if (pinched >= 0) {
    const where = `${file}, line ${lines[pinched]}`;
    throw new InputError(`${where}: the road's width is 0, but must be more`);
  }
  return { format: 'csv', file, name: stemOf(file), points, hasWidths };
}

function isHeader(cells: readonly string[]): boolean {
  const names = cells.map((cell) => COLUMNS.nameOf(cell));
  const has = (...pair: string[]): boolean => pair.every((name) => names.includes(name));
  return has('x', 'y') || has('lon', 'lat');
}

/** A slip in the heading of a width is refused, because a road without widths would hide it. */
function choose(found: Source[], unknown: string[], where: string): Source[] {
  const has = (name: string): boolean => found.some((source) => source.name === name);
  const missing = ['right', 'left'].filter((side) => !has(side)).map((side) => `w_tr_${side}_m`);
  for (const heading of has('width') ? [] : unknown) {
    const meant = looseName(heading).length > 5 ? nearestName(heading, missing) : undefined;
    if (meant) {
      throw new InputError(`${where}: unknown column ${quote(heading)}: did you mean "${meant}"?`);
    }
  }
  if (missing.length === 1 && !has('width')) {
    throw new InputError(`${where}: only one side of the road has a width; add ${missing[0]}`);
  }
  const place = has('x') && has('y') ? ['x', 'y'] : ['lon', 'lat'];
  const widths = missing.length === 0 ? ['right', 'left'] : ['width'];
  return found.filter(({ name }) => place.includes(name) || widths.includes(name));
}

function fromDegrees(degrees: readonly Place[], lines: readonly number[], file: string): Place[] {
  const wrong = degrees.findIndex((place) => !isOnGlobe(place));
  if (wrong < 0) return flatten(degrees);
  const { x, y } = degrees[wrong];
  throw new InputError(
    `${file}, line ${lines[wrong]}: longitude ${x}, latitude ${y} is not on Earth; ` +
      'give degrees, or name the columns x_m and y_m',
  );
}

function isNumber(cell: string): boolean {
  return !Number.isNaN(parseDecimal(cell, '.')) || !Number.isNaN(parseDecimal(cell, ','));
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
