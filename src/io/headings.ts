/** Finds the wanted columns of a table by their headings, with their units. */
import { InputError, looseName, quote } from '../core/errors.ts';
import { COMMENT_MARK, countFilled, isNumber, type Row, type Table } from './table.ts';
import type { Units } from './units.ts';

export interface WantedColumn {
  readonly name: string;
  /** Its headings, without their unit. */
  readonly stems: readonly string[];
  readonly units: Units;
  /** Headings and units that count only where the table has none of those above. Best first. */
  readonly otherStems?: readonly string[];
  readonly otherUnits?: Units;
}

/** A column of the file that holds a wanted one. */
export interface Source {
  readonly name: string;
  readonly index: number;
  readonly heading: string;
  /** Multiplies the file's values into the wanted unit. */
  readonly scale: number;
  /** As its heading or the row below names it, if at all. */
  readonly unit: string;
  /** 0 for a usual heading and unit, and more for the others. */
  readonly rank: number;
}

export interface Column extends Source {
  readonly cells: readonly string[];
}

interface Meaning {
  readonly column: WantedColumn;
  readonly stem: string;
  readonly unit: string;
}

/** A heading and the unit below it that do not go together. */
interface Misfit {
  readonly name: string;
  readonly problem: string;
}

export interface ColumnOptions {
  /** Takes the sources to read, or refuses them. `unknown` lists the other headings. */
  readonly choose: (found: Source[], unknown: string[], where: string) => Source[];
  readonly maxRows: number;
  /** Follows "has more than 1000". */
  readonly tooMany: string;
  readonly warn: (message: string) => void;
}

export function looseHeading(heading: string): string {
  return looseName(heading.replace('°', 'deg'));
}

export class Headings {
  private readonly meanings = new Map<string, Meaning>();

  constructor(columns: readonly WantedColumn[]) {
    const add = (column: WantedColumn, stems: readonly string[], units: Units): void => {
      for (const unit of ['', ...Object.keys(units)]) {
        for (const stem of stems) this.meanings.set(stem + unit, { column, stem, unit });
      }
    };
    for (const column of columns) add(column, stemsOf(column), unitsOf(column));
    for (const column of columns) add(column, column.stems, column.units);
    this.meanings.delete('');
    // A column's own name could also spell another in some unit, as `arc_m` does `ar_cm`.
    for (const column of columns) {
      const [own, [stem]] = [looseName(column.name), stemsOf(column)];
      const unit = own.slice(stem.length);
      if (own.startsWith(stem)) this.meanings.set(own, { column, stem, unit });
    }
  }

  /** The column that `heading` names, with or without its unit, which may be in a row below. */
  nameOf(heading: string): string | undefined {
    return this.meanings.get(looseHeading(heading))?.column.name;
  }

  /** The cells of the chosen columns, and the line of each row. */
  read(
    table: Table,
    { choose, maxRows, tooMany, warn }: ColumnOptions,
  ): { columns: Column[]; lines: number[] } {
    const { file, header } = table;
    const width = countFilled(header.cells);
    const joined = ({ cells }: Row): string => cells.filter(Boolean).join();
    const headerText = joined(header);
    const lines: number[] = [];
    let sources: (Source & { cells: string[] })[] | undefined;
    let totals: Row | undefined;
    let isUnderUnits = false;
    if (table.note) warn(`${file}: ${table.note}`);
    const match = (units?: Row): NonNullable<typeof sources> => {
      const chosen = choose(...this.findSources(table, units), `${file}, line ${header.line}`);
      return chosen.map((source) => ({ ...source, cells: [] }));
    };
    const take = (row: Row): void => {
      if (lines.push(row.line) > maxRows) {
        throw new InputError(`${file} has more than ${maxRows} ${tooMany}`);
      }
      for (const { cells, index } of sources ?? []) cells.push(row.cells[index] ?? '');
    };

    table.forEachRow((row) => {
      if (!sources) {
        isUnderUnits = this.isUnitsRow(header, row);
        sources = match(isUnderUnits ? row : undefined);
        if (isUnderUnits) return;
      } else if (isUnderUnits) {
        isUnderUnits = false;
        // A logger may go on to name the sensor of each column.
        if (row.cells[0] === '' && !row.cells.some(isNumber)) return;
      }
      // A printed table repeats its header on each page.
      if (joined(row) === headerText) return;
      if (countFilled(row.cells) > width) {
        throw new InputError(
          `${file}, line ${row.line}: ${countFilled(row.cells)} values under ${width} headings; ` +
            'with decimal commas, separate the values with semicolons',
        );
      }
      // Only the last row may be a spreadsheet's totals: anywhere else it is refused as a number.
      if (totals) take(totals);
      const first = row.cells.find((cell) => cell !== '') ?? '';
      totals = /^(totals?|sum)\b/i.test(first) ? row : undefined;
      if (!totals) take(row);
    });
    if (totals) warn(`${file}, line ${totals.line}: ignoring the row of totals`);
    return { columns: sources ?? match(), lines };
  }

  private isUnitsRow(header: Row, { cells }: Row): boolean {
    return header.cells.some((heading, index) => {
      const unit = looseHeading(cells[index] ?? '');
      const column = this.meanings.get(looseHeading(heading))?.column;
      return column && unit !== '' && Object.hasOwn(unitsOf(column), unit);
    });
  }

  private findSources({ file, header }: Table, unitsRow?: Row): [Source[], string[]] {
    const found: Source[] = [];
    const unknown: string[] = [];
    const misfits: Misfit[] = [];
    for (const [index, cell] of header.cells.entries()) {
      const heading = cell.replace(COMMENT_MARK, '');
      const meaning = this.meanings.get(looseHeading(heading));
      const source = meaning && toSource(meaning, { index, heading }, unitsRow?.cells[index]);
      if (source && 'problem' in source) misfits.push(source);
      if (!source || 'problem' in source) {
        if (heading !== '') unknown.push(heading);
        continue;
      }
      const earlier = found.find(({ name }) => name === source.name);
      if (earlier?.rank === 0 && source.rank === 0) {
        throw new InputError(
          `${file}, line ${header.line}: ${source.name} appears twice, ` +
            `as ${quote(earlier.heading)} and ${quote(heading)}; keep one`,
        );
      }
      if (!earlier) found.push(source);
      else if (earlier.rank <= source.rank) unknown.push(heading);
      else unknown.push(found.splice(found.indexOf(earlier), 1, source)[0].heading);
    }
    // Beside "Handle" in mm, "Handle" in N is just another column.
    const misfit = misfits.find(({ name }) => found.every((source) => source.name !== name));
    if (misfit) {
      throw new InputError(`${file}, line ${unitsRow?.line}: ${misfit.problem}; keep one unit`);
    }
    return [found, unknown];
  }
}

function stemsOf({ stems, otherStems = [] }: WantedColumn): string[] {
  return [...stems, ...otherStems];
}

function unitsOf({ units, otherUnits }: WantedColumn): Units {
  return { ...otherUnits, ...units };
}

/** Gives nothing for a column that has no known unit. `under` is its cell in a row of units. */
function toSource(
  { column, stem, unit: named }: Meaning,
  { index, heading }: Pick<Source, 'index' | 'heading'>,
  under = '',
): Source | Misfit | undefined {
  const { name } = column;
  const sizes = new Map(Object.entries(unitsOf(column)));
  // A plain number has no unit to convert, whatever stands below its heading.
  const below = sizes.size > 1 ? looseHeading(under) : '';
  const unit = below || named;
  const scale = sizes.get(unit);
  const isUsual = column.stems.includes(stem);
  if (below !== '' && (!scale || (named !== '' && sizes.get(named) !== scale))) {
    return isUsual ? { name, problem: `${heading} cannot be in ${quote(under)}` } : undefined;
  }
  if (!scale) return undefined;
  const stems = stemsOf(column);
  const place = 1 + stems.indexOf(stem) + (unit === '' ? stems.length : 0);
  const rank = isUsual && Object.hasOwn(column.units, unit) ? 0 : place;
  return { name, index, heading, scale, unit, rank };
}
