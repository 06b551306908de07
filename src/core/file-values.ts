/** The values of `file` parameters: how they are named and checked. */
import { InputError, matchName, quote, unknownName } from './errors.ts';
import type { FileParam, FileValue, ParamValue } from './params.ts';

/** The most JSON that a reader may make. It must fit in one message, and in a recording's record. */
export const MAX_DATA_LENGTH = 192 * 2 ** 20;

/** Copying more data than this holds up a thread for tens of milliseconds. */
export const LARGE_DATA_LENGTH = 16 * 2 ** 20;

type Values = Readonly<Record<string, ParamValue>>;

const ID_DIGITS = 12;
export const FILE_ID = new RegExp(`^[0-9a-f]{${ID_DIGITS}}$`);
const FORMATTED = new RegExp(`^(.*)~([0-9a-f]{${ID_DIGITS}})$`, 's');

/** The last few values that each declaration has read on this thread, by id and oldest first. */
const remembered = new WeakMap<FileParam, Map<string, FileValue>>();
const REMEMBERED_VALUES = 4;

export function isFileValue(value: unknown): value is FileValue {
  const { name, id } = (value ?? {}) as Partial<FileValue>;
  return typeof name === 'string' && typeof id === 'string';
}

/** For example: `Monza~3fa9c1d207be`. */
export function formatFileValue({ name, id }: Omit<FileValue, 'data'>): string {
  return `${name}~${id}`;
}

export function parseFileValue(text: string): Omit<FileValue, 'data'> | undefined {
  const found = FORMATTED.exec(text);
  return found ? { name: found[1], id: found[2] } : undefined;
}

/** The data goes through JSON, so that a run now is the same as its replay later. */
export function toFileValue(name: string, data: unknown): FileValue {
  const json = JSON.stringify(data ?? null);
  // Two multiplicative hashes, of which the well-mixed high halves are kept.
  let [first, second] = [0x811c9dc5, json.length];
  for (let at = 0; at < json.length; at++) {
    first = Math.imul(first ^ json.charCodeAt(at), 0x01000193);
    second = Math.imul(second ^ (second >>> 15) ^ first, 0x2c1b3c6d);
  }
  const digits = (hash: number): string => (hash >>> 8).toString(16).padStart(ID_DIGITS / 2, '0');
  return { name, id: digits(first) + digits(second), data: JSON.parse(json) };
}

/** About how long `data` is as JSON, without the time that it takes to write that. */
export function lengthOfData(data: unknown): number {
  if (typeof data === 'string') return data.length;
  if (typeof data !== 'object' || data === null) return 8;
  return Object.values(data).reduce((sum: number, item) => sum + lengthOfData(item), 0);
}

export function hasLargeFile(values: Values): boolean {
  return Object.values(values).some(
    (value) => isFileValue(value) && lengthOfData(value.data) > LARGE_DATA_LENGTH,
  );
}

/**
 * Leaves out the data of each file that its parameter has in `known`, which are the values that
 * another thread got last. There, `withKnownFiles` puts it back.
 */
export function withoutKnownFiles(values: Values, known: Values): Values {
  return mapKnownFiles(values, known, () => undefined);
}

export function withKnownFiles(values: Values, known: Values): Values {
  return mapKnownFiles(values, known, ({ data }) => data);
}

function mapKnownFiles(
  values: Values,
  known: Values,
  dataOf: (file: FileValue) => unknown,
): Values {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => {
      const before = known[name];
      const isKnown = isFileValue(value) && isFileValue(before) && value.id === before.id;
      return [name, isKnown ? { ...value, data: dataOf(before) } : value];
    }),
  );
}

/** Checks a built-in name or a file's data. A value without data means one that was read before. */
export function readFileValue(name: string, param: FileParam, given: unknown): ParamValue {
  if (!isFileValue(given)) {
    const text = typeof given === 'string' ? given : quote(given);
    const option = matchName(text, param.options);
    if (option !== undefined) return option;
    throw new InputError(`${unknownName(name, text, param.options)}, or give a file`);
  }
  const known = remembered.get(param) ?? new Map<string, FileValue>();
  const earlier = known.get(given.id)?.data;
  const data = given.data === undefined ? earlier : given.data;
  if (data === undefined || (data !== earlier && param.holds?.(data) === false)) {
    throw new InputError(`${name} ${quote(given.name)} is damaged or gone; import its file again`);
  }
  const value = { name: given.name, id: given.id, data };
  known.delete(value.id);
  known.set(value.id, value);
  if (known.size > REMEMBERED_VALUES) known.delete([...known.keys()][0]);
  remembered.set(param, known);
  return value;
}
