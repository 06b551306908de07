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
  /** Calls `visit` for each row below the header that is not empty or a comment. */
  forEachRow(visit: (row: Row) => void): void;
}

const SEPARATORS = [',', ';', '\t', '|', ' '];

/** A title or notes may take this many lines above the header. */
const MAX_HEADER_LINE = 100;
const LONGEST_HEADER = 20_000;

/** A spreadsheet's errors, such as #N/A and #DIV/0!, and its ### for a narrow cell, are no comments. */
const SPREADSHEET_ERROR = /^#([\p{Lu}\d/¡¿]+[!?]|N\/?[ABDV])$/u;

/** Finds the header, and with it the separator: the first line that `isHeader` accepts. */
export function findTable(
  text: string,
  file: string,
  isHeader: (cells: readonly string[]) => boolean,
): Table | undefined {
  const lines = text.split('\n', MAX_HEADER_LINE);
  let offset = 0;
  for (const [index, line] of lines.entries()) {
    offset += line.length + 1;
    if (line.length > LONGEST_HEADER) continue;
    const bare = line.replace(/^\s*#/, '');
    const splits = SEPARATORS.map((separator) => {
      return { separator, cells: tidy(parseLine(bare, separator), separator) };
    }).filter(({ cells }) => isHeader(cells));
    const found = splits.find(({ cells }) => cells.length > 1) ?? splits.at(0);
    // A line that another separator splits is a sentence or a note, and no header with spaces.
    if (!found || (found.separator === ' ' && /[,;\t|:]|^\s*#/.test(line))) continue;
    const header = { line: index + 1, cells: found.cells };
    const { separator } = found;
    const forEachRow = (visit: (row: Row) => void): void => {
      readRows(text.slice(offset), header.line + 1, { file, separator }, visit);
    };
    return { file, separator, header, forEachRow };
  }
  return undefined;
}

/** The count of cells, without the empty ones at the end. */
export function countFilled(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell !== '') + 1;
}

function parseLine(line: string, delimiter: string): string[] {
  return Papa.parse<string[]>(line, { delimiter, newline: '\n' }).data.at(0) ?? [];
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
  return first.startsWith('#') && !lostNumber;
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

/** Columns of text with the line of each row. */
export interface TextColumns {
  readonly names: readonly string[];
  readonly cells: readonly (readonly string[])[];
  readonly lines: readonly number[];
}

/** Reads columns as numbers, with the one decimal mark that fits the whole table. */
export function readNumbers(table: Table, text: TextColumns): Float64Array[] {
  const readWith = (mark: DecimalMark): Float64Array[] =>
    text.cells.map((cells) => Float64Array.from(cells, (cell) => parseDecimal(cell, mark)));
  const failures = (columns: Float64Array[]): number =>
    columns.reduce((sum, values) => sum + values.filter(Number.isNaN).length, 0);
  const refuse = (row: number, column: number, right: string): never => {
    const cell = text.cells[column][row];
    const what = `${text.names[column]} is ${cell === '' ? 'empty' : quote(cell)}`;
    throw new InputError(`${table.file}, line ${text.lines[row]}: ${what}, ${right}`);
  };

  let columns = readWith('.');
  let example = '0.25';
  const commaAt = firstCell(text, (row, column) => text.cells[column][row].includes(','));
  if (commaAt) {
    const withComma = readWith(',');
    const [pointFailures, commaFailures] = [failures(columns), failures(withComma)];
    // Spreadsheets separate with semicolons where the decimal mark is a comma.
    if (pointFailures + commaFailures === 0 && table.separator !== ';') {
      refuse(...commaAt, 'whose comma could mark decimals or thousands; write 1.5 or 1500');
    }
    if (commaFailures <= pointFailures) [columns, example] = [withComma, '0,25'];
  }
  const badAt = firstCell(text, (row, column) => Number.isNaN(columns[column][row]));
  if (badAt) refuse(...badAt, `but must be a number such as ${example}`);
  return columns;
}

function firstCell(
  { cells, lines }: TextColumns,
  test: (row: number, column: number) => boolean,
): [number, number] | undefined {
  for (let row = 0; row < lines.length; row++) {
    for (let column = 0; column < cells.length; column++) {
      if (test(row, column)) return [row, column];
    }
  }
  return undefined;
}
