/** Matches the headings of a hand-motion file to a scene's input columns. */
import type { Column } from '../../core/columns.ts';
import { InputError, looseName, nearestName, quote } from '../../core/errors.ts';

export type InputColumn = Pick<Column, 'name' | 'unit'>;

export const TIME_COLUMN: InputColumn = { name: 'time_s', unit: 's' };

/** The units that a heading may name instead of the SI one, and their sizes in it. */
const UNITS: Record<string, Record<string, number>> = {
  s: { s: 1, sec: 1, seconds: 1, ms: 1e-3 },
  m: { m: 1, cm: 1e-2, mm: 1e-3 },
  rad: { rad: 1, radians: 1, deg: Math.PI / 180, degrees: Math.PI / 180 },
  '': { '': 1 },
};

/** A column of the file that holds one of the scene's. */
export interface Source {
  readonly index: number;
  /** Multiplies the file's values into SI. */
  readonly scale: number;
}

function stemOf({ name, unit }: InputColumn): string {
  return looseName(name.slice(0, name.length - unit.length));
}

function looseHeading(heading: string): string {
  return looseName(heading.replace('°', 'deg'));
}

/** The scale when `heading` is the column with some unit, as `tilt_rad` and "Tilt (deg)" are. */
function scaleOf(heading: string, column: InputColumn): number | undefined {
  const loose = looseHeading(heading);
  const stem = stemOf(column);
  return Object.entries(UNITS[column.unit]).find(([unit]) => loose === stem + unit)?.[1];
}

/** With or without its unit, which may be in a row of its own. */
export function namesColumn(heading: string, column: InputColumn): boolean {
  return looseHeading(heading) === stemOf(column) || scaleOf(heading, column) !== undefined;
}

/** Adds the units in a row below the header to it. Returns nothing if it is another kind of row. */
export function withUnitsRow(
  headings: readonly string[],
  cells: readonly string[],
  columns: readonly InputColumn[],
): string[] | undefined {
  const timeUnit = cells[headings.findIndex((heading) => namesColumn(heading, TIME_COLUMN))] ?? '';
  if (!Object.hasOwn(UNITS.s, looseName(timeUnit))) return undefined;
  return headings.map((heading, index) => {
    const column = columns.find((candidate) => namesColumn(heading, candidate));
    const unit = cells[index] ?? '';
    if (!column || unit === '' || column.unit === '') return heading;
    const joined = `${stemOf(column)}_${unit}`;
    const own = scaleOf(heading, column);
    // Two units that disagree match no column, and are refused with the rest.
    return own === undefined || own === scaleOf(joined, column) ? joined : `${heading}_${unit}`;
  });
}

/**
 * For each column, its source in the file, if it has one. A heading that is a slip for a missing
 * column is refused, because reading that column as zero would hide the slip.
 */
export function findSources(
  headings: readonly string[],
  columns: readonly InputColumn[],
  where: string,
): { sources: (Source | undefined)[]; ignored: string[] } {
  const sources = columns.map((column): Source | undefined => {
    const found = headings.flatMap((heading, index) => {
      const scale = scaleOf(heading, column);
      return scale === undefined ? [] : [{ index, scale }];
    });
    if (found.length > 1) throw new InputError(`${where}: ${column.name} appears twice; keep one`);
    return found.at(0);
  });
  const ignored = headings.filter(
    (heading, index) => heading !== '' && !sources.some((source) => source?.index === index),
  );
  const missing = columns.filter((_, index) => !sources[index]);
  for (const heading of ignored) {
    const loose = looseHeading(heading);
    const meant = missing.find(
      (column) => loose.startsWith(stemOf(column)) || nearestName(heading, [column.name]),
    );
    if (meant) {
      throw new InputError(
        `${where}: unknown column ${quote(heading)}: did you mean "${meant.name}"?`,
      );
    }
  }
  if (ignored.length > 0 && missing.length === columns.length - 1 && missing.length > 0) {
    const names = missing.map(({ name }) => name).join(', ');
    throw new InputError(
      `${where}: unknown column ${quote(ignored[0])}. This scene reads ${names}`,
    );
  }
  return { sources, ignored };
}
