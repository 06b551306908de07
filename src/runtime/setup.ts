/** Checks what a user or a program has chosen for a run. Each mistake is an InputError. */
import { readNumber, readParams, type ParamOverrides } from '../core/param-values.ts';
import { SEED_RANGE } from '../core/random.ts';
import { RIG_PARAMS } from '../core/rig.ts';
import type { Scene } from '../core/scene.ts';
import { checkTogether } from '../engine/scene/check-scene.ts';

/** A run's length, on the command line and in `simulate`. */
export const SECONDS_RANGE = { min: 0.001, max: 86_400, unit: 's' };
export const DEFAULT_SECONDS = 30;

export function readSceneParams(scene: Scene, given: object): ParamOverrides {
  const overrides = readParams(scene.params ?? {}, given);
  checkTogether(scene, overrides);
  return overrides;
}

export const readRig = (given: object): ParamOverrides => readParams(RIG_PARAMS, given);

export const readSeed = (given: unknown): number => readNumber('seed', SEED_RANGE, given);
