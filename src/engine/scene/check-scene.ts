/** The one check of what a scene declares: in a user's file, from a sandbox, or in a recording. */
import { rowColumns } from '../../core/columns.ts';
import { isMotion, type ControlSpec } from '../../core/controls.ts';
import { InputError, messageOf, quote } from '../../core/errors.ts';
import { checkKeys } from '../../core/keys.ts';
import { describeUnknown, unknownKeys, warnOnce } from '../../core/misspelling.ts';
import { readParam, resolveParams, type ParamOverrides } from '../../core/param-values.ts';
import { declaredResults } from '../../core/results.ts';
import type { Scene, SceneRun } from '../../core/scene.ts';
import { MAX_DECLARED_FILE_BYTES } from '../../core/user-files.ts';
import { MAX_TERMS } from '../frames.ts';
import { checkAssets } from './check-assets.ts';
import { byKind, copy, fields, listOf, named, numberThat, optional } from './shapes.ts';
import type { Shape, Stray } from './shapes.ts';

/** All of a scene that is plain data. */
export type Declarations = Pick<
  Scene,
  'title' | 'summary' | 'controls' | 'params' | 'signals' | 'results'
>;

/** The most characters in any text from a sandbox. */
export const MAX_USER_TEXT = 500;
const MAX_CONTROLS = 16;
const MAX_RESULTS = 8;

/** Names become CSV columns, so they stay plain: no separator, and no start of a formula. */
export const PLAIN_NAME = /^[A-Za-z]\w*$/;

const text = optional((given) => typeof given === 'string' && given.length <= MAX_USER_TEXT);
const word: Shape = (given) => typeof given === 'string' && given.length <= 100;
const truth: Shape = (given) => typeof given === 'boolean';
const number: Shape = (given) => Number.isFinite(given);
const positive = numberThat('a number above 0', (value) => Number.isFinite(value) && value > 0);
const bounded: Shape = (given, path) => {
  if (given !== Infinity && given !== Number.MAX_VALUE) return positive;
  throw new InputError(`${path.join('.')} is Infinity, but only a rotaryAxis can be endless`);
};
const boundedOrEndless: Shape = (given) => given === Infinity || positive;
const share = numberThat('a share from 0 to 1', (value) => value >= 0 && value <= 1);
const wholeUpTo = (most: number): Shape =>
  numberThat(`a whole number from 0 to ${most}`, (value) => {
    return Number.isInteger(value) && value >= 0 && value <= most;
  });

const term = fields({
  signal: optional((given) => given === 'force' || given === 'damping'),
  floor: optional(share),
  cap: optional([share, numberThat('above 0', (value) => value !== 0)]),
});
const coordinate = optional(number);
const axis = { start: coordinate, keys: optional(listOf(word, 2, 2)) };
const motion = {
  label: text,
  travel: bounded,
  fullScale: optional(positive),
  inputOnly: optional(truth),
  terms: optional(named(term, MAX_TERMS)),
};
const control = byKind('control', 'linearAxis, rotaryAxis, point, button or rumble', {
  linear: { ...motion, ...axis, unitless: optional(truth) },
  rotary: { ...motion, ...axis, travel: boundedOrEndless },
  point: {
    ...motion,
    dimensions: numberThat('2 or 3', (value) => value === 2 || value === 3),
    orPlane: optional(truth),
    // A literal { x, y, z } that holds no numbers would make V8 box those of every vector.
    start: optional(fields(Object.fromEntries(['x', 'y', 'z'].map((name) => [name, coordinate])))),
  },
  button: { label: text, key: optional(word), gamepad: optional(wholeUpTo(16)) },
  rumble: { label: text, floor: optional(share) },
});

const about = { label: text, help: text, group: text, live: optional(truth) };
const range = { min: number, max: number, unit: text };
const presets = optional(named(named((given) => (typeof given === 'boolean' ? true : number))));
const choice = { default: word, options: listOf(word), presets, ...about };
const slider = optional(listOf(number, 2, 2));
const ending: Shape = (given, path) => {
  if (typeof given === 'string' && /^(\.\w{1,20}){1,2}$/.test(given)) return true;
  throw new InputError(
    `${path.join('.')} is ${quote(given)}, but must be an ending such as ".obj"`,
  );
};
const fileSize = wholeUpTo(MAX_DECLARED_FILE_BYTES);
const param = byKind('parameter', 'number, choice, toggle, list or file', {
  number: { default: number, integer: optional(truth), slider, ...range, ...about },
  choice,
  file: { ...choice, endings: optional(listOf(ending)), maxBytes: optional(fileSize) },
  toggle: { default: truth, ...about },
  list: {
    default: listOf(named(number), 0, Infinity),
    fields: named(fields({ ...range, default: optional(number) })),
    maxItems: number,
    ...about,
  },
});

const result = fields({
  label: text,
  unit: text,
  digits: optional(wholeUpTo(10)),
  best: optional((given, path) => {
    if (given === 'highest' || given === 'lowest') return true;
    throw new InputError(`${path.join('.')} is ${quote(given)}, but must be "highest" or "lowest"`);
  }),
});

const SCENE_DATA = {
  title: text,
  summary: text,
  controls: named(control, MAX_CONTROLS),
  params: optional(named(param)),
  signals: optional(named(fields({ label: text, unit: text, plot: optional(truth) }))),
  results: optional(named(result, MAX_RESULTS)),
};

/** The members of a scene, a parameter and a run that are not plain data. */
const SCENE_CODE = ['start', 'load', 'check', 'view', 'assets'];
const PARAM_CODE = ['read', 'sets', 'holds', 'tower'];
const RUN_METHODS = ['step', 'slice', 'autopilot', 'draw', 'snapshot', 'results', 'dispose'];

/** Checks a scene's declarations, which may come from a user's untyped file. */
export function checkScene(candidate: unknown): Scene {
  const scene = candidate as Scene | undefined;
  // A scene may carry members of its own, so only a likely slip among them is pointed out.
  const known = [...Object.keys(SCENE_DATA), ...SCENE_CODE];
  const strays: Stray[] = unknownKeys(Object.keys(scene ?? {}), known).flatMap(({ key, meant }) => {
    const isNeeded = meant === 'controls' || meant === 'start';
    return meant === undefined ? [] : { key, meant, path: [], isNeeded };
  });
  const describe = (stray: Stray): string =>
    describeUnknown(stray.path.join('.') || 'the scene', stray);
  try {
    checkDeclarations(scene, strays);
  } catch (error) {
    const slip = strays.find(({ isNeeded }) => isNeeded);
    throw slip ? new InputError(describe(slip)) : error;
  }
  for (const stray of strays) if (!PARAM_CODE.includes(stray.key)) warnOnce(describe(stray));
  return scene;
}

/** Checks what a scene's `start` returned. */
export function checkRun(candidate: unknown): SceneRun {
  const run = Object(candidate) as SceneRun;
  for (const slip of unknownKeys(methodsOf(run), RUN_METHODS)) {
    if (slip.meant === undefined) continue;
    const message = describeUnknown('what start returns', slip);
    if (slip.meant === 'step') throw new TypeError(message);
    warnOnce(message);
  }
  if (typeof run.step !== 'function') throw new TypeError('start must return { step }');
  // What an async step threw would never be seen by the runner, and its force would stay on.
  if (run.step.constructor.name === 'AsyncFunction') throw new TypeError('step cannot be async');
  return run;
}

/** With those of its class. No getter is run. */
function methodsOf(holder: object | null): string[] {
  if (holder === null || holder === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(holder))
    .filter(([, { value }]) => typeof value === 'function')
    .map(([name]) => name);
  return [...own, ...methodsOf(Object.getPrototypeOf(holder) as object | null)];
}

function checkDeclarations(scene: Scene | undefined, strays: Stray[]): asserts scene {
  if (typeof scene?.start !== 'function' || typeof scene.controls !== 'object' || !scene.controls) {
    throw new InputError('a scene must be made by defineScene({ controls, start })');
  }
  for (const [key, shape] of Object.entries(SCENE_DATA)) {
    const given: unknown = key === 'results' ? declaredResults(scene) : Reflect.get(scene, key);
    copy(shape, given, true, [key], strays);
  }
  if (Reflect.get(scene, 'load') instanceof Promise) {
    throw new InputError("a scene's load must be a function: name it without calling it");
  }
  checkAssets(scene);
  checkKeys(scene.controls);
  for (const [name, spec] of Object.entries(scene.controls)) checkStart(name, spec);
  for (const [name, declared] of Object.entries(scene.params ?? {})) {
    try {
      readParam({ [name]: declared }, name, declared.default);
    } catch (error) {
      throw new InputError(`a default is out of its own range: ${messageOf(error)}`);
    }
  }
  const taken = new Set(['time_s']);
  for (const { name } of rowColumns(scene)) {
    if (!PLAIN_NAME.test(name)) {
      throw new InputError(`${quote(name)} must be a letter, then letters, digits or underscores`);
    }
    if (taken.has(name)) throw new InputError(`two signals are named "${name}"; rename one`);
    taken.add(name);
  }
}

function checkStart(name: string, spec: ControlSpec): void {
  if (!isMotion(spec) || spec.start === undefined) return;
  const refuse = (key: string, value: unknown, right: string): never => {
    throw new InputError(`controls.${name}.${key} is ${quote(value)}, but must be ${right}`);
  };
  const checkWithin = (key: string, value: unknown, reach: number): void => {
    if (Number.isFinite(value) && Math.abs(value as number) <= reach) return;
    refuse(
      key,
      value,
      reach > 0 ? `within the travel, from ${-reach} to ${reach}` : '0 in a plane',
    );
  };
  if (spec.kind !== 'point') return checkWithin('start', spec.start, spec.travel / 2);
  const start: unknown = spec.start;
  if (typeof start !== 'object' || !start || Array.isArray(start)) {
    refuse('start', start, 'a vector such as { x, y }');
  }
  (['x', 'y', 'z'] as const).forEach((key, axis) => {
    checkWithin(
      `start.${key}`,
      spec.start?.[key] ?? 0,
      axis < spec.dimensions ? spec.travel / 2 : 0,
    );
  });
}

/** For a control whose scene is not at hand, as in a recording. */
export function isControl(given: unknown): boolean {
  try {
    return copy(control, given, true, []) !== undefined;
  } catch {
    return false;
  }
}

/** Copies what a sandbox declares field by field, with each one's type and size checked. */
export function readDeclarations(given: unknown): Declarations {
  const declarations = copy(fields(SCENE_DATA), given, false, []) as Declarations;
  checkScene({ ...declarations, start() {} });
  return declarations;
}

/** JSON has no infinity, which a declared range may end in. */
export function finiteJson(data: unknown): string {
  return JSON.stringify(data, (_, value: unknown) => {
    const isInfinite = value === Infinity || value === -Infinity;
    return isInfinite ? Math.sign(value) * Number.MAX_VALUE : value;
  });
}

/** Runs the scene's own check of values that are each in range. */
export function checkTogether(scene: Scene, overrides: ParamOverrides): void {
  const problem = scene.check?.(resolveParams(scene.params ?? {}, overrides));
  if (problem !== undefined) throw new InputError(problem);
}
