/** Worlds of spheres with no engine. They share one kernel, so only the newest can run. */
import { resolveParams } from '../../src/core/param-values.ts';
import { Random } from '../../src/core/random.ts';
import { PARAMS } from '../../src/scenes/spheres/declarations.ts';
import { loadKernel } from '../../src/scenes/spheres/kernel.ts';
import { startingSpheres } from '../../src/scenes/spheres/layout.ts';
import { World } from '../../src/scenes/spheres/world.ts';

export const kernel = await loadKernel();
export const ball = (own) => ({
  x: 0,
  y: 5,
  z: 0,
  radius: 0.5,
  mass: 1,
  vx: 0,
  vy: 0,
  vz: 0,
  ...own,
});

export function open(overrides, seed = 1) {
  const params = resolveParams(PARAMS, overrides);
  const random = new Random(seed);
  const spheres = startingSpheres(params, (min, max) => random.between(min, max));
  return new World(kernel, params, spheres, 0.001);
}

export function run(world, seconds) {
  for (let tick = 0; tick < Math.round(seconds * 1000); tick++) world.advance();
  return world.state();
}

export const sum = (spheres, part) => spheres.reduce((total, sphere) => total + part(sphere), 0);
