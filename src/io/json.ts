/** Reads JSON as people write it, with comments and trailing commas, and keeps its line numbers. */
import { printParseErrorCode, visit } from 'jsonc-parser';
import { InputError, matchName, quote } from '../core/errors.ts';
import { labelOf } from '../core/params.ts';

export type Path = readonly PropertyKey[];

/** The usual limits on a JSON or YAML file. The parsers and the readers recurse. */
export const MAX_DEPTH = 20;
export const MAX_VALUES = 50_000;

export interface JsonOptions {
  readonly maxDepth?: number;
  readonly maxValues?: number;
  /** What to do about too many values. */
  readonly advice?: string;
  /** The known keys, which may be written in any case and spacing. */
  readonly keys?: readonly string[];
  /** Tidies the text under a key. */
  readonly tidy?: (key: string, text: string) => string;
  /** Says that an object has a key twice. */
  readonly twice?: (key: string, owner: string) => string;
}

export interface Json {
  readonly value: unknown;
  /** The file and the line of `path`, or of the nearest thing round it that the file has. */
  readonly where: (path: Path) => string;
}

interface Node {
  /** From 0. A member of an object is on the line of its key. */
  readonly line: number;
  readonly value?: unknown;
  readonly members?: Map<PropertyKey, Node>;
  readonly isList?: boolean;
}

export function parseJson(text: string, file: string, options: JsonOptions = {}): Json {
  const { maxDepth = MAX_DEPTH, maxValues = MAX_VALUES, advice = 'keep fewer' } = options;
  const { keys, tidy, twice = setTwice } = options;
  const place = (line: number): string => `${file}, line ${line + 1}`;
  const top = new Map<PropertyKey, Node>();
  const open = [top];
  let key: { name: string; line: number } | undefined;
  let values = 0;
  const add = (node: Node): void => {
    if (++values > maxValues) {
      throw new InputError(`${file} has more than ${maxValues} values; ${advice}`);
    }
    const parent = open[open.length - 1];
    parent.set(key?.name ?? parent.size, key ? { ...node, line: key.line } : node);
    key = undefined;
    if (node.members && open.push(node.members) > maxDepth + 1) {
      throw new InputError(`${file} nests more than ${maxDepth} deep, which is the most`);
    }
  };
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => add({ line, members: new Map() }),
      onArrayBegin: (_offset, _length, line) => add({ line, members: new Map(), isList: true }),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onLiteralValue: (value: unknown, _offset, _length, line) => {
        const isTidied = tidy && typeof value === 'string';
        add({ line, value: isTidied ? tidy(key?.name ?? '', value) : value });
      },
      onObjectProperty: (given, _offset, _length, line, _column, pathOf) => {
        key = { name: (keys && matchName(given, keys)) ?? given, line };
        if (!open[open.length - 1].has(key.name)) return;
        throw new InputError(`${place(line)}: ${twice(key.name, pathName(pathOf()))}; keep one`);
      },
      onError: (error, offset, _length, line) => {
        const problem = labelOf(printParseErrorCode(error)).toLowerCase();
        const [near] = text.slice(offset, offset + 100).split('\n', 1);
        const at = near ? quote(near) : 'the end';
        throw new InputError(`${place(line)}: not JSON: ${problem} at ${at}`);
      },
    },
    { allowTrailingComma: true },
  );
  const [root] = top.values();
  return { value: valueOf(root), where: (path) => place(lineOf(root, path)) };
}

function setTwice(key: string, owner: string): string {
  return owner ? `${quote(key)} is set twice in ${owner}` : `${key} is set twice`;
}

function valueOf({ value, members, isList }: Node): unknown {
  if (!members) return value;
  if (isList) return Array.from(members.values(), valueOf);
  return Object.fromEntries(Array.from(members, ([key, node]) => [key, valueOf(node)]));
}

function lineOf(node: Node, [step, ...rest]: Path): number {
  const inner = node.members?.get(step);
  return inner ? lineOf(inner, rest) : node.line;
}

/** For example: `output.fields[0].scale`. */
export function pathName(path: Path): string {
  return path
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`))
    .join('')
    .replace(/^\./, '');
}
