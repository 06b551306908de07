/** Checks a program's arguments, which may come from untyped code. */
import { InputError, matchName, quote, unknownName } from '../../core/errors.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import type { FileParam, FileValue } from '../../core/params.ts';
import { RIG_PARAMS } from '../../core/rig.ts';
import type { Scene } from '../../core/scene.ts';
import { SCRIPT_ENDING } from '../../core/user-files.ts';
import { checkScene } from '../../engine/scene/check-scene.ts';
import {
  besideAmong,
  checkFileCount,
  checkFileSize,
  chooseBy,
  contentsOf,
  readUserFiles,
} from '../../io/file-reading.ts';
import { loadScene, sceneName } from '../../scenes/index.ts';
import { readObject } from '../program/forces.ts';
import { readRig, readSceneParams, readSeed } from '../setup.ts';
import type { DeviceOptions, SceneOptions } from './types.ts';
import { DEVICE_NAMES, findVirtualRig } from '../../devices/index.ts';

/** What a recording calls a scene that has no name. */
const OWN_SCENE = 'my-scene';

export interface DeviceSetup {
  /** Empty for the default. */
  readonly devices: readonly string[];
  readonly rig: ParamOverrides;
  readonly seed: number;
}

export interface SceneSetup extends DeviceSetup {
  readonly scene: Scene;
  readonly name: string;
  readonly isBuiltIn: boolean;
  readonly overrides: ParamOverrides;
}

/** @param more The names of the caller's own options. */
export function readDeviceOptions(options: DeviceOptions, more: string[] = []): DeviceSetup {
  const known = ['device', 'rig', 'seed', ...more];
  const unknown = Object.keys(readObject('options', options)).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new InputError(unknownName('option', unknown, known));
  const { device = [], rig = {}, seed = 1 } = options;
  const devices = [device].flat();
  if (devices.some((each) => typeof each !== 'string')) {
    throw new InputError(`device is ${quote(device)}, but must be a name or a list of names`);
  }
  return { devices, rig: readRig(readObject('rig', rig)), seed: readSeed(seed) };
}

export async function readSceneOptions(
  given: unknown,
  options: SceneOptions,
  more: string[] = [],
): Promise<SceneSetup> {
  const setup = readDeviceOptions(options, ['params', ...more]);
  const isBuiltIn = typeof given === 'string';
  if (isBuiltIn && SCRIPT_ENDING.test(given)) {
    throw new InputError(`${quote(given)} names a file; import it, and pass its default export`);
  }
  const scene = isBuiltIn ? await loadScene(given) : checkScene(given);
  const params = { ...readObject('params', options.params ?? {}) };
  for (const [name, value] of Object.entries(params)) {
    const param = scene.params?.[matchName(name, Object.keys(scene.params)) ?? ''];
    const files = [value].flat();
    if (param?.kind !== 'file' || files.length === 0) continue;
    if (files.every((file) => file instanceof File)) params[name] = await readFiles(param, files);
  }
  const name = isBuiltIn ? sceneName(given) : OWN_SCENE;
  return { ...setup, scene, name, isBuiltIn, overrides: readSceneParams(scene, params) };
}

/** The one simulated device that was named. `ifReal` says how to get a real one here. */
export function readSimulatedDevice(devices: readonly string[], ifReal: string): string {
  const [device = 'sim'] = devices;
  if (devices.length <= 1 && findVirtualRig(device)) return device;
  const unknown = unknownName('simulated device', devices.join(', '), DEVICE_NAMES);
  throw new InputError(`${unknown}. ${ifReal}`);
}

/** All that is set once these changes are made. */
export function changeParams(scene: Scene, now: ParamOverrides, changes: unknown): ParamOverrides {
  const names = Object.keys(scene.params ?? {});
  const named = Object.entries(readObject('params', changes)).map(
    ([name, value]) => [matchName(name, names) ?? name, value] as const,
  );
  return readSceneParams(scene, { ...now, ...Object.fromEntries(named) });
}

export function changeRig(now: ParamOverrides, changes: unknown): ParamOverrides {
  const read = readRig(readObject('rig', changes));
  for (const name of Object.keys(read) as (keyof typeof RIG_PARAMS)[]) {
    if (!RIG_PARAMS[name].live)
      throw new InputError(`${name} cannot change during a run; set it at the start`);
  }
  return { ...now, ...read };
}

async function readFiles(param: FileParam, files: readonly File[]): Promise<FileValue> {
  checkFileCount(files.length);
  for (const { name, size } of files) checkFileSize(name, size, param.maxBytes);
  const given = await contentsOf(files);
  return readUserFiles(param, {
    given,
    beside: besideAmong(given),
    choose: chooseBy([]),
    warn: (message) => console.warn(message),
  });
}
