/** Parameters from `--config`, `--set` and `--rig`. */
import {
  parseTree,
  printParseErrorCode,
  getNodeValue,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { InputError, messageOf, quote } from '../../core/errors.ts';
import { readParam, type ParamOverrides } from '../../core/param-values.ts';
import { labelOf, type Params, type ParamValue } from '../../core/params.ts';
import { readTextFile } from '../../io/node-files.ts';

const MAX_CONFIG_BYTES = 2 ** 20;
const MAX_CONFIG_DEPTH = 20;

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

/** Reads a JSON object of parameters. Comments and trailing commas are allowed. */
export function readConfig(file: string, params: Params, read = readParam): ParamOverrides {
  const text = readTextFile(file, MAX_CONFIG_BYTES);
  const where = (offset: number): string =>
    `${file}, line ${text.slice(0, offset).split('\n').length}`;
  const example = `an object such as {"${Object.keys(params).at(0) ?? 'name'}": …}`;
  if (text.trim() === '') throw new InputError(`${file} is empty, but must hold ${example}`);
  if (nestingOf(text) > MAX_CONFIG_DEPTH) {
    throw new InputError(
      `${file} nests more than ${MAX_CONFIG_DEPTH} deep, but must hold ${example}`,
    );
  }
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) {
    const [{ error, offset }] = errors;
    const problem = labelOf(printParseErrorCode(error)).toLowerCase();
    const near = text.slice(offset).split('\n', 1)[0];
    throw new InputError(
      `${where(offset)}: not JSON: ${problem} at ${near ? quote(near) : 'the end'}`,
    );
  }
  if (root?.type !== 'object')
    throw new InputError(`${where(root?.offset ?? 0)}: must be ${example}`);

  const overrides: Record<string, ParamValue> = {};
  for (const { children: [key, node] = [], offset } of root.children ?? []) {
    const given = key.value as string;
    const twice = repeatedKey(node);
    if (twice) {
      throw new InputError(`${where(twice.offset)}: ${quote(twice.value)} is set twice; keep one`);
    }
    const [name, value] = at(where(offset), () => read(params, given, getNodeValue(node)));
    if (Object.hasOwn(overrides, name)) {
      throw new InputError(`${where(offset)}: ${name} is set twice; keep one`);
    }
    overrides[name] = value;
  }
  return overrides;
}

/** A key that its object already has. Reading the object would silently keep one of the two. */
function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of children) {
    const key = type === 'object' ? child.children?.at(0) : undefined;
    if (key && seen.has(key.value)) return key;
    seen.add(key?.value);
    const inner = repeatedKey(child);
    if (inner) return inner;
  }
  return undefined;
}

/** The parser recurses, so a deep file must be refused before it. */
function nestingOf(text: string): number {
  let depth = 0;
  let deepest = 0;
  for (const character of text) {
    if (character === '[' || character === '{') deepest = Math.max(deepest, ++depth);
    else if (character === ']' || character === '}') depth = Math.max(0, depth - 1);
  }
  return deepest;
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
