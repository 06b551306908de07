import { InputError, matchName, quote, unknownName } from './errors.ts';
import { formatFileValue, isFileValue, readFileValue } from './file-values.ts';
import { parseTypedNumber } from './number-text.ts';
import type { ListField, ListParam, Param, Params, ParamValue, ParamValues } from './params.ts';

/** Checked values that a user set, by their declared names. */
export type ParamOverrides = Readonly<Record<string, ParamValue>>;

const TRUE_WORDS = ['true', 'on', 'yes', '1'];
const FALSE_WORDS = ['false', 'off', 'no', '0'];

/** Checks one setting. The value may be typed, as from JSON, or text, as from a URL. */
export function readParam(params: Params, given: string, value: unknown): [string, ParamValue] {
  const names = Object.keys(params);
  const name = matchName(given, names);
  if (name === undefined) throw new InputError(unknownName('parameter', given, names));
  return [name, readValue(name, params[name], value)];
}

/** Checks every setting of a record. */
export function readParams(params: Params, given: object): ParamOverrides {
  const overrides: Record<string, ParamValue> = {};
  for (const [givenName, givenValue] of Object.entries(given)) {
    const [name, value] = readParam(params, givenName, givenValue);
    if (Object.hasOwn(overrides, name)) throw new InputError(`${name} is set twice; keep one`);
    overrides[name] = value;
  }
  return overrides;
}

/** Declared defaults, then the presets of the chosen options, then what the user set. */
export function resolveParams<P extends Params>(
  params: P,
  overrides: ParamOverrides,
): ParamValues<P> {
  const values: Record<string, ParamValue> = {};
  for (const [name, param] of Object.entries(params)) values[name] = param.default;
  for (const [name, param] of Object.entries(params)) {
    if (param.kind !== 'choice') continue;
    Object.assign(values, param.presets?.[(overrides[name] ?? param.default) as string]);
  }
  return Object.assign(values, overrides) as ParamValues<P>;
}

/** Whether a parameter that is not live differs between two sets of values. */
export function needsRestart(params: Params, before: ParamValues, after: ParamValues): boolean {
  return Object.keys(params).some(
    (name) => !params[name].live && formatParam(after[name]) !== formatParam(before[name]),
  );
}

/** A value in the form that `readParam` reads back. A file's is only its name and its id. */
export function formatParam(value: ParamValue): string {
  if (isFileValue(value)) return formatFileValue(value);
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** For example: "a number from 0 to 30 m/s²". */
export function describeRange(range: ListField & { readonly integer?: boolean }): string {
  const unit = range.unit ? ` ${range.unit}` : '';
  return `a ${range.integer ? 'whole ' : ''}number from ${range.min} to ${range.max}${unit}`;
}

/** Checks a number, typed or as text, against its range. */
export function readNumber(
  name: string,
  range: ListField & { readonly integer?: boolean },
  given: unknown,
): number {
  const value = typeof given === 'string' ? parseTypedNumber(given) : given;
  const inRange = typeof value === 'number' && value >= range.min && value <= range.max;
  if (inRange && (!range.integer || Number.isInteger(value))) return value;
  const shown = typeof value === 'number' && !Number.isNaN(value) ? value : given;
  const unclearComma = typeof shown === 'string' && /^\s*-?\d+,\d{3}\s*$/.test(shown);
  const hint = unclearComma ? ', written without a comma' : '';
  const found = shown === undefined ? 'missing' : quote(shown);
  throw new InputError(`${name} is ${found}, but must be ${describeRange(range)}${hint}`);
}

function readValue(name: string, param: Param, given: unknown): ParamValue {
  switch (param.kind) {
    case 'number':
      return readNumber(name, param, given);
    case 'choice': {
      const text = typeof given === 'string' ? given : quote(given);
      const option = matchName(text, param.options);
      if (option === undefined) throw new InputError(unknownName(name, text, param.options));
      return option;
    }
    case 'toggle': {
      const word = (typeof given === 'string' ? given : quote(given)).trim().toLowerCase();
      if (TRUE_WORDS.includes(word)) return true;
      if (FALSE_WORDS.includes(word)) return false;
      throw new InputError(`${name} is ${quote(given)}, but must be true or false`);
    }
    case 'list':
      return readList(name, param, given);
    case 'file':
      return readFileValue(name, param, given);
  }
}

function readList(name: string, param: ListParam, given: unknown): ParamValue {
  const fields = Object.keys(param.fields);
  const example = `{${fields.map((field) => `"${field}": 0`).join(', ')}}`;
  const items = typeof given === 'string' ? parseJsonOrNothing(given) : given;
  if (!Array.isArray(items)) {
    throw new InputError(`${name} is ${quote(given)}, but must be a list such as [${example}]`);
  }
  if (items.length > param.maxItems) {
    throw new InputError(`${name} has ${items.length} items, but the most is ${param.maxItems}`);
  }
  return items.map((item: unknown, index) => {
    const where = `${name}[${index}]`;
    if (typeof item !== 'object' || item === null || Array.isArray(item)) {
      throw new InputError(`${where} is ${quote(item)}, but must look like ${example}`);
    }
    return readItem(where, param, item);
  });
}

function readItem(where: string, param: ListParam, item: object): Record<string, number> {
  const fields = Object.keys(param.fields);
  const given = new Map<string, unknown>();
  for (const [key, value] of Object.entries(item)) {
    const field = matchName(key, fields);
    if (field === undefined) throw new InputError(`${where}: ${unknownName('field', key, fields)}`);
    if (given.has(field)) throw new InputError(`${where}.${field} is set twice; keep one`);
    given.set(field, value);
  }
  const record: Record<string, number> = {};
  for (const [field, range] of Object.entries(param.fields)) {
    record[field] = readNumber(`${where}.${field}`, range, given.get(field) ?? range.default);
  }
  return record;
}

function parseJsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
