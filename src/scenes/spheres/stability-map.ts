/** The experiment behind the stability explorer: one ball, dropped in the classic model. */
import { maths } from '../../index.ts';
import type { SpheresParams } from './declarations.ts';
import type { Kernel } from './kernel.ts';
import { World } from './world.ts';

export type Outcome = 'settles' | 'bounces' | 'diverges';

export interface Cell {
  /** s, N/m and kg. */
  readonly dt: number;
  readonly stiffness: number;
  readonly mass: number;
}

/** The map's columns, s, and its rows, N/m. */
export const STEPS = Array.from({ length: 27 }, (_, column) => (2 + column) / 400);
export const STIFFNESSES = Array.from({ length: 41 }, (_, row) =>
  Number(maths.pow(10, row / 8).toPrecision(3)),
);

/** A ball has settled if it stays under this speed, m/s, from one time to the end of the run, s. */
const SETTLED_SPEED = 0.02;
const WATCHED_FROM_S = 34;
export const RUN_S = 40;

/** The stiffest spring that semi-implicit Euler can step, from dt = 2·√(m/k), N/m. */
export function stiffestStable(dt: number, mass: number): number {
  return (4 * mass) / dt ** 2;
}

/** The parameters that run a cell in the scene. */
export function paramsOf({ dt, stiffness, mass }: Cell): Partial<SpheresParams> {
  return {
    mode: 'sandbox',
    model: 'classic',
    dt,
    wallStiffness: stiffness,
    sphereStiffness: stiffness,
    gravity: 9.81,
    boxSize: 10,
    spheres: [{ x: 0, y: 2, z: 0, radius: 0.5, mass, vx: 0, vy: 0, vz: 0 }],
  };
}

/** Runs a cell on a kernel that nothing else is using. */
export function outcomeOf(cell: Cell, kernel: Kernel, others: SpheresParams): Outcome {
  const params = { ...others, ...paramsOf(cell) };
  const world = new World(kernel, params, params.spheres, cell.dt);
  let mostEnergy = 0;
  while (world.time < RUN_S) {
    world.advance();
    if (world.diverged) return 'diverges';
    if (world.time > WATCHED_FROM_S) mostEnergy = Math.max(mostEnergy, world.kineticEnergy);
  }
  return mostEnergy < (cell.mass * SETTLED_SPEED ** 2) / 2 ? 'settles' : 'bounces';
}
