/** Finds the wanted columns of a table by their headings, with their units, and reads them. */
import { InputError, looseName, quote } from '../core/errors.ts';
import { countFilled, readNumbers, type Row, type Table } from './table.ts';

/** The size of each unit that a heading may name. Under '' is what one without a unit means. */
export type Units = Readonly<Record<string, number>>;

/** By the SI unit that they are converted to. */
export const UNITS: Readonly<Record<string, Units>> = {
  s: { s: 1, sec: 1, seconds: 1, ms: 1e-3 },
  m: { m: 1, mm: 1e-3, cm: 1e-2 },
  rad: { rad: 1, radians: 1, deg: Math.PI / 180, degrees: Math.PI / 180 },
  '': { '': 1 },
};

export interface WantedColumn {
  readonly name: string;
  /** Its headings, without their unit. */
  readonly stems: readonly string[];
  readonly units: Units;
}

/** A column of the file that holds a wanted one. */
export interface Source {
  readonly name: string;
  readonly index: number;
  readonly heading: string;
  /** Multiplies the file's values into the wanted unit. */
  readonly scale: number;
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
  private readonly meanings = new Map<string, { column: WantedColumn; unit: string }>();

  constructor(columns: readonly WantedColumn[]) {
    for (const column of columns) {
      for (const unit of ['', ...Object.keys(column.units)]) {
        for (const stem of column.stems) this.meanings.set(stem + unit, { column, unit });
      }
    }
    // A column's own name could also spell another in some unit, as `arc_m` does `ar_cm`.
    for (const column of columns) {
      const own = looseName(column.name);
      const unit = own.slice(column.stems[0].length);
      if (own.startsWith(column.stems[0])) this.meanings.set(own, { column, unit });
    }
  }

  /** The column that `heading` names, with or without its unit, which may be in a row below. */
  nameOf(heading: string): string | undefined {
    return this.meanings.get(looseHeading(heading))?.column.name;
  }

  /** The values as the file has them, before `scale`, and the line of each row. */
  read(
    table: Table,
    { choose, maxRows, tooMany, warn }: ColumnOptions,
  ): { columns: (Source & { values: Float64Array })[]; lines: number[] } {
    const { file, header } = table;
    const width = countFilled(header.cells);
    const joined = ({ cells }: Row): string => cells.join().replace(/^#\s*/, '');
    const headerText = joined(header);
    const lines: number[] = [];
    let sources: (Source & { cells: string[] })[] | undefined;
    let totals: Row | undefined;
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
        const isUnits = this.isUnitsRow(header, row);
        sources = match(isUnits ? row : undefined);
        if (isUnits) return;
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
    sources ??= match();
    const names = sources.map(({ heading }) => heading);
    const numbers = readNumbers(table, { names, cells: sources.map(({ cells }) => cells), lines });
    return { columns: sources.map((source, at) => ({ ...source, values: numbers[at] })), lines };
  }

  private isUnitsRow(header: Row, { cells }: Row): boolean {
    return header.cells.some((heading, index) => {
      const unit = looseHeading(cells[index] ?? '');
      const units = this.meanings.get(looseHeading(heading))?.column.units ?? {};
      return unit !== '' && Object.hasOwn(units, unit);
    });
  }

  private findSources({ file, header }: Table, unitsRow?: Row): [Source[], string[]] {
    const found: Source[] = [];
    const unknown: string[] = [];
    const misfits: { name: string; problem: string }[] = [];
    for (const [index, cell] of header.cells.entries()) {
      const heading = cell.replace(/^#\s*/, '');
      const { column, unit = '' } = this.meanings.get(looseHeading(heading)) ?? {};
      const sizes = new Map(Object.entries(column?.units ?? {}));
      // A plain number has no unit to convert, whatever stands below its heading.
      const below = (sizes.size > 1 && unitsRow?.cells[index]) || '';
      const scale = sizes.get(looseHeading(below) || unit);
      const isMisfit =
        looseHeading(below) !== '' && (!scale || (unit !== '' && sizes.get(unit) !== scale));
      if (column && isMisfit) {
        misfits.push({ name: column.name, problem: `${heading} cannot be in ${quote(below)}` });
      }
      if (!column || !scale || isMisfit) {
        if (heading !== '') unknown.push(heading);
        continue;
      }
      const earlier = found.find(({ name }) => name === column.name);
      if (earlier) {
        throw new InputError(
          `${file}, line ${header.line}: ${column.name} appears twice, ` +
            `as ${quote(earlier.heading)} and ${quote(heading)}; keep one`,
        );
      }
      found.push({ name: column.name, index, heading, scale });
    }
    // Beside "Handle" in mm, "Handle" in N is just another column.
    const misfit = misfits.find(({ name }) => found.every((source) => source.name !== name));
    if (misfit) {
      throw new InputError(`${file}, line ${unitsRow?.line}: ${misfit.problem}; keep one unit`);
    }
    return [found, unknown];
  }
}
