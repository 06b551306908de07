import { InputError, matchName, unknownName } from '../core/errors.ts';
import type { Scene } from '../core/scene.ts';
import { isMeshName } from '../io/meshes/limits.ts';

type Loaders = Record<string, () => Promise<{ default: unknown }>>;

const LABS: Loaders = {
  spring: () => import('./labs/spring.ts'),
  wall: () => import('./labs/wall.ts'),
  damper: () => import('./labs/damper.ts'),
  friction: () => import('./labs/friction.ts'),
  hardSurface: () => import('./labs/hard-surface.ts'),
  bumpAndValley: () => import('./labs/bump-and-valley.ts'),
  texture: () => import('./labs/texture.ts'),
  massSpringDamper: () => import('./labs/mass-spring-damper.ts'),
  teleoperation: () => import('./labs/teleoperation.ts'),
  ball: () => import('./ball/scene.ts'),
  pointing: () => import('./pointing/scene.ts'),
  knob: () => import('./knob/scene.ts'),
};

/** The built-in scenes, in the picker's order. Each loads when it is first asked for. */
const SCENES: Loaders = {
  stack: () => import('./stack/scene.ts'),
  race: () => import('./race/scene.ts'),
  spheres: () => import('./spheres/scene.ts'),
  touch: () => import('./touch/scene.ts'),
  maze: () => import('./maze/scene.ts'),
  ...LABS,
};

export const SCENE_NAMES = Object.keys(SCENES);
export const LAB_NAMES = Object.keys(LABS);

/** The listed name that `given` spells. */
export function sceneName(given: string): string {
  const name = matchName(given, SCENE_NAMES);
  if (name !== undefined) return name;
  if (isMeshName(given)) {
    throw new InputError(`${given} is a mesh, and no scene. Use: touch --set model=${given}`);
  }
  throw new InputError(unknownName('scene', given, SCENE_NAMES));
}

export async function loadScene(name: string): Promise<Scene> {
  return (await SCENES[sceneName(name)]()).default as Scene;
}
