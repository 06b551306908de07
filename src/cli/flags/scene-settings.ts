import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError, matchName, quote } from '../../core/errors.ts';
import { readParam, type ParamOverrides } from '../../core/param-values.ts';
import type { FileParam, Params, ParamValue } from '../../core/params.ts';
import { RIG_PARAMS } from '../../core/rig.ts';
import { readAssignments, readConfig } from './settings.ts';
import { readParamFiles } from '../files/user-files.ts';

interface Wanted {
  readonly param: FileParam;
  readonly words: readonly string[];
  readonly folder: string;
}

/**
 * A scene's parameters from `--config` and `--set`, with the users' files that they name read.
 * `opened` lists those files, which no output may overwrite.
 */
export async function readSceneSettings(
  { config, set = [] }: { readonly config?: string; readonly set?: readonly string[] },
  params: Params,
): Promise<{ overrides: ParamOverrides; opened: string[] }> {
  // Files wait until the end, so that one which a later setting replaces is never read.
  const wanted = new Map<string, Wanted>();
  const readerIn =
    (folder: string): typeof readParam =>
    (_, given, value) => {
      const name = matchName(given, Object.keys(params)) ?? '';
      const param = params[name] as Params[string] | undefined;
      const setting = param ? undefined : matchName(given, Object.keys(RIG_PARAMS));
      if (setting !== undefined) {
        throw new InputError(
          `${quote(given)} is a setting of the rig, and not of this scene: use --rig ${setting}=VALUE`,
        );
      }
      wanted.delete(name);
      const words = param?.kind === 'file' ? pathsIn(value, param, folder) : undefined;
      if (param?.kind !== 'file' || !words) return readParam(params, given, value);
      wanted.set(name, { param, words, folder });
      return [name, param.default];
    };
  const overrides: Record<string, ParamValue> = {
    ...(config === undefined ? {} : readConfig(config, params, readerIn(dirname(config)))),
    ...readAssignments('--set', set, params, readerIn('.')),
  };
  const opened: string[] = [];
  for (const [name, { param, words, folder }] of wanted) {
    const read = await readParamFiles(param, words, folder);
    overrides[name] = read.result;
    opened.push(...read.opened);
  }
  return { overrides, opened };
}

/** A bare word is a built-in name, or a slip for one, unless only a file has that name. */
function pathsIn(value: unknown, { options }: FileParam, folder: string): string[] | undefined {
  if (Array.isArray(value)) {
    return value.length > 0 && value.every((item) => typeof item === 'string') ? value : undefined;
  }
  if (typeof value !== 'string' || value.trim() === '') return undefined;
  if (/[./\\]/.test(value)) return [value];
  return !matchName(value, options) && existsSync(resolve(folder, value)) ? [value] : undefined;
}
