/** The exports of `tactum/world2d`: rigid bodies in a plane, and a handle that moves them. */
export type { Body, Handle } from './types.ts';
export { loadPhysics, World } from './world.ts';
