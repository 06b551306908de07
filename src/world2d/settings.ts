/** Checks what a scene gives a world. */
import { quote } from '../core/errors.ts';
import { describeUnknown, unknownKeys } from '../core/misspelling.ts';

const isNumber = (value: unknown): value is number => Number.isFinite(value);

function isVector(value: unknown): boolean {
  const { x, y } = Object(value) as Record<string, unknown>;
  return isNumber(x) && isNumber(y);
}

function isRange(value: unknown): boolean {
  if (!Array.isArray(value) || value.length !== 2 || !value.every(isNumber)) return false;
  return value[0] <= 0 && value[1] >= 0;
}

/** What each kind of member must be, in words and as a test. */
const KINDS = {
  number: ['a number', isNumber],
  positive: ['a number above 0', (value) => isNumber(value) && value > 0],
  size: ['a number that is 0 or more', (value) => isNumber(value) && value >= 0],
  share: ['a number from 0 to 1', (value) => isNumber(value) && value >= 0 && value <= 1],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  text: ['a text', (value) => typeof value === 'string'],
  vector: ['a vector such as { x, y }', isVector],
  vectors: [
    'a list of vectors such as { x, y }',
    (list) => Array.isArray(list) && list.every(isVector),
  ],
  range: ['[least, most], with 0 between them', isRange],
  object: ['a body', (value) => typeof value === 'object' && value !== null],
  any: ['', () => true],
} satisfies Record<string, [string, (value: unknown) => boolean]>;

/** A name that ends in `?` may be left out. */
export type Members = Readonly<Record<string, keyof typeof KINDS>>;

interface Rules {
  readonly known: readonly string[];
  readonly each: readonly { key: string; isOptional: boolean; kind: keyof typeof KINDS }[];
}

/** A body may be added in a tick, so each list of members is taken apart only once. */
const RULES = new WeakMap<Members, Rules>();

function rulesOf(members: Members): Rules {
  let rules = RULES.get(members);
  if (rules) return rules;
  const each = Object.entries(members).map(([name, kind]) => {
    return { key: name.replace('?', ''), isOptional: name.endsWith('?'), kind };
  });
  RULES.set(members, (rules = { each, known: each.map(({ key }) => key) }));
  return rules;
}

/** Throws at the first member that is wrong or missing. Other members are let be. */
export function checkMembers(where: string, given: unknown, members: Members): void {
  if (typeof given !== 'object' || given === null) {
    throw new TypeError(`in ${where}, the argument is ${quote(given)}, and not an object`);
  }
  for (const { key, isOptional, kind } of rulesOf(members).each) {
    const value: unknown = Reflect.get(given, key);
    if ((value === undefined && isOptional) || KINDS[kind][1](value)) continue;
    const shown = value === undefined ? 'missing' : quote(value);
    throw new TypeError(`in ${where}, ${key} is ${shown}, and not ${KINDS[kind][0]}`);
  }
}

/** Also refuses a member that is not known. */
export function checkSettings(where: string, given: unknown, members: Members): void {
  const { known } = rulesOf(members);
  const [unknown] = typeof given === 'object' ? unknownKeys(Object.keys(given ?? {}), known) : [];
  if (unknown?.meant !== undefined) throw new TypeError(describeUnknown(where, unknown));
  if (unknown) {
    const choices = `Choose from: ${known.join(', ')}`;
    throw new TypeError(`in ${where}, ${quote(unknown.key)} is not known. ${choices}`);
  }
  checkMembers(where, given, members);
}
