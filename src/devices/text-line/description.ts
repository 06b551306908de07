import type { z } from 'zod';
import { InputError, matchName, nearestName, quote, unknownName } from '../../core/errors.ts';
import { parseJson, pathName, type Path } from '../../io/json.ts';
import { findConflict } from './conflicts.ts';
import { MAX_DESCRIPTION_BYTES, PRESET_NAMES, PRESETS } from './presets.ts';
import { DESCRIPTION, KEYS, VERSION, type Description } from './schema.ts';

const EXAMPLE = '{"version": 1, "preset": "racing-pedal"}';

type Refuse = (path: Path, message: string) => InputError;

/** Reads and checks the text of a description file, as `decodeText` gives it. */
export function readDescription(text: string, file: string): Description {
  if (text.length > MAX_DESCRIPTION_BYTES) {
    throw new InputError(`${file} is larger than 1 MB, which is the most`);
  }
  if (text.trim() === '') throw new InputError(`${file} is empty; a short one is ${EXAMPLE}`);
  const { value, where } = parseJson(text, file, { keys: KEYS, tidy });
  return check(value, (path, message) => new InputError(`${where(path)}: ${message}`));
}

/** A kind, a law and an axis are words of the format, so their case does not matter. */
function tidy(key: string, text: string): string {
  return ['kind', 'law', 'axis'].includes(key) ? text.trim().toLowerCase() : text;
}

/** A preset as it stands. One that is incomplete is refused with what a file must add. */
export function presetDescription(preset: string): Description {
  return check({ version: 1, preset }, (_, message) => new InputError(message));
}

function check(given: unknown, refuse: Refuse): Description {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw refuse([], `it holds ${quote(given)}, but must hold an object such as ${EXAMPLE}`);
  }
  const { preset, ...own } = given as Record<string, unknown>;
  const version = typeof own.version === 'object' ? NaN : Number(own.version);
  if (version !== 1 && version !== VERSION) {
    const newer = version > VERSION ? ', or Tactum must be updated' : '';
    throw refuse(
      ['version'],
      `version is ${shown(own.version)}, but must be 1 or ${VERSION}${newer}`,
    );
  }
  const whole = preset === undefined ? own : withPreset(preset, own, refuse);
  const { data, error } = DESCRIPTION.safeParse(whole);
  if (error) {
    // A misspelt key also makes the right one missing, and is the better thing to name.
    const issue = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0];
    throw explain(issue, whole, refuse);
  }
  const conflict = findConflict(data);
  if (conflict) throw refuse(conflict.path, `${pathName(conflict.path)} ${conflict.message}`);
  return data;
}

/** What the file sets replaces the preset's. `input` and `output` are merged key by key. */
function withPreset(given: unknown, own: Record<string, unknown>, refuse: Refuse): object {
  const text = typeof given === 'string' ? given : quote(given);
  const name = matchName(text, PRESET_NAMES);
  if (name === undefined) throw refuse(['preset'], unknownName('preset', text, PRESET_NAMES));
  const preset = PRESETS[name];
  if (preset.baud === undefined && (own.baud === undefined || own.input === undefined)) {
    throw refuse(
      ['preset'],
      `the preset "${name}" needs a description file that adds "baud" and "input", since that ` +
        "rig's were never published; see docs/reference/text-line.md",
    );
  }
  const whole: Record<string, unknown> = { ...preset, ...own };
  for (const part of ['input', 'output'] as const) {
    const changes = own[part];
    if (changes?.constructor === Object) whole[part] = { ...preset[part], ...changes };
  }
  return whole;
}

function explain(issue: z.core.$ZodIssue, whole: object, refuse: Refuse): InputError {
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    const nearest = nearestName(key, KEYS);
    const hint = nearest === undefined || nearest === key ? '' : `: did you mean "${nearest}"?`;
    const owner = pathName(issue.path) || 'a description';
    return refuse([...issue.path, key], `${owner} cannot have the key ${quote(key)}${hint}`);
  }
  const value = issue.path.reduce<unknown>(
    (inside, step) => (inside as Record<PropertyKey, unknown> | undefined)?.[step],
    whole,
  );
  return refuse(
    issue.path,
    `${pathName(issue.path)} is ${shown(value)}, but must be ${issue.message}`,
  );
}

function shown(value: unknown): string {
  return value === undefined ? 'missing' : quote(value);
}
