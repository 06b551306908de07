import { rowColumns } from '../../core/columns.ts';
import { isMotion, type ControlSpec } from '../../core/controls.ts';
import { InputError, messageOf, quote } from '../../core/errors.ts';
import { readParam, resolveParams, type ParamOverrides } from '../../core/param-values.ts';
import type { Scene } from '../../core/scene.ts';
import { MAX_TERMS } from '../frames.ts';

const MAX_CONTROLS = 16;
const CONTROL_KINDS = ['linear', 'rotary', 'point', 'button', 'rumble'];
const PARAM_KINDS = ['number', 'choice', 'toggle', 'list', 'file'];

/** Names become CSV columns, so they stay plain: no separator, and no start of a formula. */
const PLAIN_NAME = /^[A-Za-z]\w*$/;

/** Checks a scene's declarations, which may come from a user's untyped file. */
export function checkScene(candidate: unknown): Scene {
  const scene = candidate as Partial<Scene> | null | undefined;
  if (typeof scene?.start !== 'function' || typeof scene.controls !== 'object' || !scene.controls) {
    throw new InputError('a scene must be made by defineScene({ controls, start })');
  }
  const controls = Object.entries(scene.controls);
  if (controls.length > MAX_CONTROLS) {
    throw new InputError(`the scene has ${controls.length} controls; the most is ${MAX_CONTROLS}`);
  }
  for (const [name, spec] of controls) checkControl(name, spec);
  for (const [name, param] of Object.entries(scene.params ?? {})) {
    if (!PARAM_KINDS.includes(param?.kind)) {
      const makers = 'number, choice, toggle, list or file';
      throw new InputError(`parameter ${quote(name)} must be made by ${makers}`);
    }
    try {
      readParam({ [name]: param }, name, param.default);
    } catch (error) {
      throw new InputError(`a default is out of its own range: ${messageOf(error)}`);
    }
  }
  const taken = new Set(['time_s']);
  for (const { name } of rowColumns(scene as Scene)) {
    if (!PLAIN_NAME.test(name)) {
      throw new InputError(`${quote(name)} must be a letter, then letters, digits or underscores`);
    }
    if (taken.has(name)) throw new InputError(`two signals are named "${name}"; rename one`);
    taken.add(name);
  }
  return scene as Scene;
}

function checkControl(name: string, spec: ControlSpec | undefined): void {
  if (!spec || !CONTROL_KINDS.includes(spec.kind)) {
    const makers = 'linearAxis, rotaryAxis, point, button or rumble';
    throw new InputError(`control ${quote(name)} must be made by ${makers}`);
  }
  const refuse = (field: string, value: unknown, right: string): never => {
    throw new InputError(`controls.${name}.${field} is ${quote(value)}, but must be ${right}`);
  };
  const checkShare = (field: string, share = 0): void => {
    if (!(share >= 0 && share <= 1)) refuse(field, share, 'a share from 0 to 1');
  };
  if (spec.kind === 'rumble') checkShare('floor', spec.floor);
  if (!isMotion(spec)) return;
  for (const [field, value] of Object.entries({
    travel: spec.travel,
    fullScale: spec.fullScale ?? 1,
  })) {
    if (!(Number.isFinite(value) && value > 0)) refuse(field, value, 'a number above 0');
  }
  if (spec.kind === 'point' && ![2, 3].includes(spec.dimensions)) {
    refuse('dimensions', spec.dimensions, '2 or 3');
  }
  const terms = Object.entries(spec.terms ?? {});
  if (terms.length > MAX_TERMS) refuse('terms', terms.length, `at most ${MAX_TERMS} terms`);
  for (const [term, { floor, cap }] of terms) {
    checkShare(`terms.${term}.floor`, floor);
    checkShare(`terms.${term}.cap`, cap);
    if (cap === 0) refuse(`terms.${term}.cap`, cap, 'above 0');
  }
}

/** Runs the scene's own check of values that are each in range. */
export function checkTogether(scene: Scene, overrides: ParamOverrides): void {
  const problem = scene.check?.(resolveParams(scene.params ?? {}, overrides));
  if (problem !== undefined) throw new InputError(problem);
}
