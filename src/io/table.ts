/** Reads tables of numbers as people and spreadsheets save them. */
import Papa from 'papaparse';
import { InputError, quote } from '../core/errors.ts';
import { parseDecimal, type DecimalMark } from '../core/number-text.ts';

export interface Row {
  /** From 1. */
  readonly line: number;
  readonly cells: readonly string[];
}

export interface Table {
  readonly file: string;
  readonly separator: string;
  readonly header: Row;
  /** What was assumed about its shape, for the user. */
  readonly note?: string;
  /** Calls `visit` for each row below the header that is not empty or a comment. */
  forEachRow(visit: (row: Row) => void): void;
}

const SEPARATORS = [',', ';', '\t', '|', ' '];

/** A title or notes may take this many lines above the header. */
const MAX_HEADER_LINE = 100;
const LONGEST_HEADER = 20_000;

/** This many rows under the header are looked at to learn the table's shape. */
const SAMPLE_ROWS = 20;

/** NumPy and gnuplot write #, MATLAB writes %, and C programs write //. */
export const COMMENT_MARK = /^\s*(?:#+|%+|\/\/+) */;

/** A spreadsheet's errors, such as #N/A and #DIV/0!, and its ### for a narrow cell, are no comments. */
const SPREADSHEET_ERROR = /^#([\p{Lu}\d/¡¿]+[!?]|N\/?[ABDV])$/u;

/** Finds the header, and with it the separator: the first line that `isHeader` accepts. */
export function findTable(
  text: string,
  file: string,
  isHeader: (cells: readonly string[]) => boolean,
): Table | undefined {
  const lines = text.split('\n', MAX_HEADER_LINE + SAMPLE_ROWS);
  let offset = 0;
  for (const [index, line] of lines.slice(0, MAX_HEADER_LINE).entries()) {
    offset += line.length + 1;
    if (line.length > LONGEST_HEADER) continue;
    const bare = line.replace(COMMENT_MARK, '');
    const splits = SEPARATORS.map((separator) => {
      return { separator, cells: splitHeadings(bare, separator) };
    }).filter(({ cells }) => isHeader(cells));
    const found = splits.find(({ cells }) => cells.length > 1) ?? splits.at(0);
    // A line that another separator splits is a sentence or a note, and no header with spaces.
    if (!found || (found.separator === ' ' && /[,;\t|:]/.test(line))) continue;
    const sample = lines
      .slice(index + 1, index + 1 + SAMPLE_ROWS)
      .filter((row) => row.length <= LONGEST_HEADER && row.trim() && !COMMENT_MARK.test(row));
    const { cells } = found;
    const fitting = bare === line ? found.separator : separatorUnderComment(found, sample.at(0));
    if (fitting === undefined && found.separator === ' ') continue;
    const separator = fitting ?? found.separator;
    const isNamed = hasRowNames(sample, separator, countFilled(cells));
    const header = { line: index + 1, cells: isNamed ? ['', ...cells] : cells };
    const note = isNamed
      ? 'its first column has no heading, and is taken for row names'
      : undefined;
    const forEachRow = (visit: (row: Row) => void): void => {
      readRows(text.slice(offset), header.line + 1, { file, separator }, visit);
    };
    return { file, separator, header, note, forEachRow };
  }
  return undefined;
}

/** With either decimal mark. */
export function isNumber(cell: string): boolean {
  return !Number.isNaN(parseDecimal(cell, '.')) || !Number.isNaN(parseDecimal(cell, ','));
}

/** A program is given its comment as text, whatever it then puts between the numbers. */
function separatorUnderComment(
  { separator, cells }: { separator: string; cells: readonly string[] },
  firstRow = '',
): string | undefined {
  return [separator, ...SEPARATORS].find((other) => {
    const values = split(firstRow, other);
    return countFilled(values) === countFilled(cells) && values.some(isNumber);
  });
}

/** R and pandas start each row with its name or number, and put no heading over those. */
function hasRowNames(lines: readonly string[], separator: string, headings: number): boolean {
  const rows = lines.map((line) => split(line, separator));
  if (rows.length < 2 || rows.some((cells) => countFilled(cells) !== headings + 1)) return false;
  const isText = (at: number): boolean => /^\s*("|\[?\p{L}|\[\d)/u.test(lines[at]);
  const isQuotedThroughout = lines.every((line) => /^\s*"[^"]*"(."[^"]*")+\s*$/.test(line));
  if (!isQuotedThroughout && rows.every((_, at) => isText(at))) return true;
  // Without a decimal point, the value too many could be the half of one with a decimal comma.
  if (separator === ',' && !lines.some((line) => line.includes('.'))) return false;
  // Other whole numbers, such as times in ms, may be a column whose neighbour lacks a heading.
  const first = Number(rows[0][0]);
  return (first === 0 || first === 1) && rows.every(([name], at) => name === String(first + at));
}

/** The count of cells, without the empty ones at the end. */
export function countFilled(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell !== '') + 1;
}

function split(line: string, separator: string): string[] {
  const [cells = []] = Papa.parse<string[]>(line, { delimiter: separator, newline: '\n' }).data;
  return tidy(cells, separator);
}

/** Between spaces, the unit in `time (s)` stays with its heading. */
function splitHeadings(line: string, separator: string): string[] {
  return split(separator === ' ' ? line.replace(/(?<=\w) (?=[([])/g, '') : line, separator);
}

function tidy(cells: string[], separator: string): string[] {
  const trimmed = cells.map((cell) => {
    const text = cell.trim();
    return /^=?["']/.test(text) ? text.replace(/^=?(["'])(.*)\1$/s, '$2').trim() : text;
  });
  return separator === ' ' ? trimmed.filter((cell) => cell !== '') : trimmed;
}

function isComment([first, second = '']: readonly string[]): boolean {
  const lostNumber = SPREADSHEET_ERROR.test(first) || (/^#{3,}$/.test(first) && /\d$/.test(second));
  return COMMENT_MARK.test(first) && !lostNumber;
}

function readRows(
  body: string,
  firstLine: number,
  { file, separator }: Pick<Table, 'file' | 'separator'>,
  visit: (row: Row) => void,
): void {
  let line = firstLine;
  Papa.parse<string[]>(body, {
    delimiter: separator,
    newline: '\n',
    step: ({ data, errors }) => {
      if (errors.length > 0) {
        throw new InputError(`${file}, line ${line}: a quotation mark is not closed; remove it`);
      }
      const cells = tidy(data, separator);
      if (cells.some((cell) => cell !== '') && !isComment(cells)) visit({ line, cells });
      line++;
      for (const cell of data) if (cell.includes('\n')) line += cell.split('\n').length - 1;
    },
  });
}

/** A column as the file has it. */
export interface TextColumn {
  readonly heading: string;
  readonly cells: readonly string[];
}

/** Reads columns as numbers, with the one decimal mark that fits them all. Row n is on `lines[n]`. */
export function readNumbers(
  table: Table,
  text: readonly TextColumn[],
  lines: readonly number[],
): Float64Array[] {
  const readWith = (mark: DecimalMark): Float64Array[] =>
    text.map(({ cells }) => Float64Array.from(cells, (cell) => parseDecimal(cell, mark)));
  const failures = (columns: Float64Array[]): number =>
    columns.reduce((sum, values) => sum + values.filter(Number.isNaN).length, 0);
  const refuse = (row: number, column: number, right: string): never => {
    const { heading, cells } = text[column];
    const what = `${heading} is ${cells[row] === '' ? 'empty' : quote(cells[row])}`;
    throw new InputError(`${table.file}, line ${lines[row]}: ${what}, ${right}`);
  };
  const firstCell = (
    test: (row: number, column: number) => boolean,
  ): [number, number] | undefined => {
    for (let row = 0; row < lines.length; row++) {
      for (let column = 0; column < text.length; column++) {
        if (test(row, column)) return [row, column];
      }
    }
    return undefined;
  };

  let columns = readWith('.');
  let example = '0.25';
  const commaAt = firstCell((row, column) => text[column].cells[row].includes(','));
  if (commaAt) {
    const withComma = readWith(',');
    const [pointFailures, commaFailures] = [failures(columns), failures(withComma)];
    // Spreadsheets separate with semicolons where the decimal mark is a comma.
    if (pointFailures + commaFailures === 0 && table.separator !== ';') {
      refuse(...commaAt, 'whose comma could mark decimals or thousands; write 1.5 or 1500');
    }
    if (commaFailures <= pointFailures) [columns, example] = [withComma, '0,25'];
  }
  const badAt = firstCell((row, column) => Number.isNaN(columns[column][row]));
  if (badAt) refuse(...badAt, `but must be a number such as ${example}`);
  return columns;
}
