/** The page's settings as they stand in its URL: `?scene=stack&gravity=3&rig.gain=1.5&seed=7`. */
import { matchName, messageOf, unknownName } from '../../core/errors.ts';
import {
  formatParam,
  readNumber,
  readParam,
  type ParamOverrides,
} from '../../core/param-values.ts';
import type { Params, ParamValue } from '../../core/params.ts';
import { SEED_RANGE } from '../../core/random.ts';
import { RIG_PARAMS } from '../../core/rig.ts';
import type { Scene } from '../../core/scene.ts';
import { checkTogether } from '../../engine/scene/check-scene.ts';
import { loadScene, SCENE_NAMES, sceneName } from '../../scenes/index.ts';
import { findFile } from '../storage/file-library.ts';
import { TOOL_NAMES, toolEntry, type ToolName } from './tool-list.ts';

export interface Address {
  readonly scene: string;
  readonly overrides: ParamOverrides;
  readonly rig: ParamOverrides;
  /** Without one, each game is different. */
  readonly seed?: number;
  /** A tool, and its own settings as the user typed them: `tool.NAME=…`. */
  readonly tool?: ToolName;
  readonly toolOptions?: Readonly<Record<string, string>>;
}

const RIG_PREFIX = 'rig.';
const TOOL_PREFIX = 'tool.';

/** Mail and chat programs add these to a link. */
const TRACKING = /^(utm_|fbclid$|gclid$)/;

/** A setting that is wrong is left at its default and named in `problems`. The rest still hold. */
export async function readAddress(
  search: string,
): Promise<{ address: Address; scene: Scene; problems: string[] }> {
  const query = new URLSearchParams(search);
  const problems: string[] = [];
  const attempt = <Result>(read: () => Result): Result | undefined => {
    try {
      return read();
    } catch (thrown) {
      problems.push(messageOf(thrown));
      return undefined;
    }
  };
  const tool = readTool(query, problems);
  const usual = toolEntry(tool.tool)?.usualLab ?? SCENE_NAMES[0];
  const name = attempt(() => sceneName(query.get('scene') || usual)) ?? usual;
  const scene = await loadScene(name);
  let overrides: Record<string, ParamValue> = {};
  const rig: Record<string, ParamValue> = {};
  let seed: number | undefined;
  for (const [key, text] of query) {
    if (/^(scene$|tool$|tool\.)/.test(key) || TRACKING.test(key)) continue;
    let value: unknown;
    try {
      value = (await keptFile(name, scene.params ?? {}, key, text)) ?? text;
    } catch (thrown) {
      problems.push(messageOf(thrown));
      continue;
    }
    attempt(() => {
      if (key === 'seed') seed = readNumber('seed', SEED_RANGE, value);
      else if (key.startsWith(RIG_PREFIX)) {
        const [setting, read] = readParam(RIG_PARAMS, key.slice(RIG_PREFIX.length), value);
        rig[setting] = read;
      } else {
        const [param, read] = readParam(scene.params ?? {}, key, value);
        overrides[param] = read;
      }
    });
  }
  const before = problems.length;
  attempt(() => checkTogether(scene, overrides));
  if (problems.length > before) overrides = {};
  const address = { scene: name, overrides, rig, seed, ...tool };
  return { address, scene, problems };
}

function readTool(query: URLSearchParams, problems: string[]): Partial<Address> {
  const given = query.get('tool');
  if (given === null) return {};
  const tool = matchName(given, TOOL_NAMES) as ToolName | undefined;
  if (tool === undefined) problems.push(unknownName('tool', given, TOOL_NAMES));
  const options = [...query]
    .filter(([key]) => key.startsWith(TOOL_PREFIX))
    .map(([key, value]) => [key.slice(TOOL_PREFIX.length), value] as const);
  return { tool, toolOptions: Object.fromEntries(options) };
}

/** A user's file is only named in an address. Its data is in this browser, or nowhere. */
async function keptFile(
  scene: string,
  params: Params,
  key: string,
  text: string,
): Promise<unknown> {
  const name = matchName(key, Object.keys(params));
  if (name === undefined) return undefined;
  const param = params[name];
  const isBuiltIn = param.kind !== 'file' || matchName(text, param.options) !== undefined;
  return isBuiltIn ? undefined : findFile({ scene, param: name }, text);
}

/** The seed of a new game. */
export function seedFor({ seed }: Address): number {
  return seed ?? Math.floor(Math.random() * 2 ** 31);
}

/** Sorted, so that the same settings always give the same text. */
export function formatAddress(address: Address): string {
  const { scene, overrides, rig, seed, tool, toolOptions = {} } = address;
  const query = new URLSearchParams(tool === undefined ? { scene } : { tool, scene });
  // A user's scene declares its parameters only once it runs, so an address cannot hold them.
  const ownScene = toolEntry(tool)?.ownScene;
  if (ownScene) query.delete('scene');
  const add = (prefix: string, values: ParamOverrides): void => {
    for (const name of Object.keys(values).sort()) {
      query.set(prefix + name, formatParam(values[name]));
    }
  };
  if (!ownScene) add('', overrides);
  add(RIG_PREFIX, rig);
  add(TOOL_PREFIX, toolOptions);
  if (seed !== undefined) query.set('seed', String(seed));
  return `?${query.toString()}`;
}
