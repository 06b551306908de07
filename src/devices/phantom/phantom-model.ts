import type { HandleModel } from '../plant/mechanics.ts';

/**
 * The Phantom that is simulated, the size of an Omni or Touch. Mass, resolution and forces are
 * the figures usually quoted for one. Damping and friction are estimates: nobody has
 * measured a device for this project.
 */
export const PHANTOM = {
  /** Each of the three axes, at the tip. */
  axis: { mass: 0.045, damping: 0.25, friction: 0.1, travel: 0.12 } satisfies HandleModel,
  /** m */
  resolution: 55e-6,
  /** N */
  maxForce: 3.3,
  /** What the motors can give for ever, N. */
  continuousForce: 0.88,
  /** N/m. A wall this stiff is stable with no damping and no hand on the stylus. */
  maxStiffness: 500,
  /** N·s/m */
  maxDamping: 4,
} as const;
