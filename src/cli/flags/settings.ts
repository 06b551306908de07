/** Parameters from `--config`, `--set` and `--rig`. */
import { InputError, matchName, messageOf, quote } from '../../core/errors.ts';
import { readParam, type ParamOverrides } from '../../core/param-values.ts';
import type { Params, ParamValue } from '../../core/params.ts';
import { parseJson } from '../../io/json.ts';
import { readTextFile } from '../../io/node-files.ts';
import { warn } from '../terminal/output.ts';

/** A result with 10,000 spheres has 90,000 values, and takes 4 MB with an indent of four spaces. */
const MAX_CONFIG_BYTES = 16 * 2 ** 20;
const MAX_CONFIG_VALUES = 500_000;

/** Every result of a run has these. */
const RESULT_KEYS = ['scene', 'device', 'ticks'];

/** Reads repeated `name=value` flags. The last for a name wins. */
export function readAssignments(
  flag: string,
  assignments: readonly string[],
  params: Params,
  read = readParam,
): ParamOverrides {
  const entries = assignments.map((assignment) => {
    const equals = assignment.indexOf('=');
    if (equals < 1) throw new InputError(`${flag} is ${quote(assignment)}, but must be name=value`);
    return at(flag, () => read(params, assignment.slice(0, equals), assignment.slice(equals + 1)));
  });
  return Object.fromEntries(entries);
}

/** Reads a JSON object of parameters, or what `tactum run --json` printed. */
export function readConfig(file: string, params: Params, read = readParam): ParamOverrides {
  const text = readTextFile(file, MAX_CONFIG_BYTES);
  const example = `an object such as {"${Object.keys(params).at(0) ?? 'name'}": …}`;
  if (text.trim() === '') throw new InputError(`${file} is empty, but must hold ${example}`);
  const { value: root, where } = parseJson(text, file, { maxValues: MAX_CONFIG_VALUES });
  if (typeof root !== 'object' || root === null || Array.isArray(root)) {
    throw new InputError(`${where([])}: must be ${example}`);
  }
  const isResult = RESULT_KEYS.every((key) => key in root && !(key in params));
  const overrides: Record<string, ParamValue> = {};
  for (const [key, given] of isResult ? paramsOfResult(root, file, params) : Object.entries(root)) {
    const [name, value] = at(where([key]), () => read(params, key, given));
    if (Object.hasOwn(overrides, name)) {
      throw new InputError(`${where([key])}: ${name} is set twice; keep one`);
    }
    overrides[name] = value;
  }
  return overrides;
}

/** Leaves out what the run measured. That may be the count of a list, under the list's name. */
function paramsOfResult(result: object, file: string, params: Params): [string, unknown][] {
  const entries = Object.entries(result).filter(([key, value]) => {
    const name = matchName(key, Object.keys(params));
    return name !== undefined && (params[name].kind !== 'list' || Array.isArray(value));
  });
  if (entries.length === 0) {
    throw new InputError(`${file} is the result of a run, and holds no parameter of this scene`);
  }
  const names = entries.map(([key]) => key).join(', ');
  warn(`${file} is the result of a run; reading only ${names} from it`);
  return entries;
}

function at<Result>(place: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${messageOf(error)}`) : error;
  }
}

/** Commander's reducer for a flag that repeats. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
