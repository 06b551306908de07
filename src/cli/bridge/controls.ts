/** Controls as plain JSON. No compiler has checked a client's, so every field is checked here. */
import type { ControlSpec } from '../../core/controls.ts';
import { InputError, quote } from '../../core/errors.ts';
import { LARGEST_NUMBER, readObject } from '../../runtime/program/forces.ts';
import { readName, refuseUnknownFields, type Fields } from './protocol.ts';

type Reader = (where: string, given: unknown) => unknown;

const only =
  (right: string, isRight: (given: unknown) => boolean): Reader =>
  (where, given) => {
    if (isRight(given)) return given;
    throw new InputError(`${where} is ${quote(given)}, but must be ${right}`);
  };

const between = (least: number, most: number): Reader =>
  only(
    `a number from ${least} to ${most}`,
    (given) => typeof given === 'number' && given >= least && given <= most,
  );

const oneOf = (...options: unknown[]): Reader =>
  only(options.map(quote).join(' or '), (given) => options.includes(given));

/** Other languages write a missing value as null. */
const optional =
  (read: Reader): Reader =>
  (where, given) =>
    (given ?? null) === null ? undefined : read(where, given);

const record =
  (readers: Record<string, Reader>): Reader =>
  (where, given) => {
    const fields = readObject(where, given);
    refuseUnknownFields(where, fields, Object.keys(readers));
    return mapValues(readers, (name, read) => read(`${where}.${name}`, fields[name]));
  };

const byName =
  (read: Reader): Reader =>
  (where, given) =>
    mapValues(readObject(where, given), (name, value) => {
      if (name in Object.prototype) throw new InputError(`${where}: "${name}" is a reserved name`);
      return read(`${where}.${name}`, value);
    });

function mapValues<Value>(
  given: Record<string, Value>,
  map: (name: string, value: Value) => unknown,
): Fields {
  return Object.fromEntries(Object.entries(given).map(([name, value]) => [name, map(name, value)]));
}

const size = between(1 / LARGEST_NUMBER, LARGEST_NUMBER);
/** JSON has no infinity, so an endless knob spells it out. A number such as 1e999 is read as it too. */
const sizeOrEndless: Reader = (where, given) => {
  if (given === 'Infinity' || given === Infinity) return Infinity;
  if (typeof given === 'number') return size(where, given);
  throw new InputError(
    `${where} is ${quote(given)}, but must be a number, or "Infinity" for an endless knob`,
  );
};
const share = optional(between(0, 1));
const flag = optional(oneOf(true, false));
const term = record({ signal: optional(oneOf('force', 'damping')), floor: share, cap: share });
const motion = {
  travel: size,
  fullScale: optional(size),
  inputOnly: flag,
  terms: optional(byName(term)),
};

const KINDS: Record<ControlSpec['kind'], Record<string, Reader>> = {
  linear: { ...motion, unitless: flag },
  rotary: { ...motion, travel: sizeOrEndless },
  point: { ...motion, dimensions: oneOf(2, 3) },
  button: {},
  rumble: { floor: share },
};

const control: Reader = (where, given) => {
  const kind = readName(`${where}.kind`, readObject(where, given).kind, KINDS);
  return record({ kind: () => kind, ...KINDS[kind] })(where, given);
};

/** Returns a copy for a `ProgramScene`, which checks the names and how many there are. */
export const readControls = (given: unknown): unknown => byName(control)('controls', given);
