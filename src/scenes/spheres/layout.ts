/** Where the spheres start, and whether they can. */
import { maths } from '../../index.ts';
import { MAX_SPHERES, type Sphere, type SpheresParams } from './declarations.ts';

export type Random = (min: number, max: number) => number;

/** Spheres start one to a cell of a cubic grid, which has this many cells for each if it can. */
const CELLS_A_SPHERE = 3;

function mostAcross({ boxSize, radius }: SpheresParams): number {
  return Math.floor(boxSize / (2 * radius) + 1e-9);
}

/** How many can start: the game has one layer, on the near half of the floor. */
function mostSpheres(params: SpheresParams): number {
  const across = mostAcross(params);
  return params.mode === 'goals' ? across * Math.floor(across / 2) : across * across * across;
}

export function startingSpheres(params: SpheresParams, random: Random): readonly Sphere[] {
  if (params.spheres.length > 0) return params.spheres;
  const { count, radius, boxSize } = params;
  const onFloor = params.mode === 'goals';
  const roomy = Math.ceil(maths.pow(CELLS_A_SPHERE * count, onFloor ? 1 / 2 : 1 / 3));
  // The classic start is one cell, the whole box, so that balls may overlap and fly apart.
  const loose = params.model === 'classic' && !onFloor;
  const across = loose ? 1 : Math.min(roomy, mostAcross(params));
  const [high, deep] = onFloor ? [1, Math.floor(across / 2)] : [across, across];
  // In the game they start clear of the walls, where there is room to get behind them.
  const side = Math.max(((onFloor ? 0.7 : 1) * boxSize) / across, 2 * radius);
  const half = (across * side) / 2;
  const within = (cell: number): number => cell * side + random(radius, side - radius);
  const spheres: Sphere[] = [];
  // Column by column, so that spheres that fall together also lie together in memory.
  for (let cell = 0; spheres.length < count; cell++) {
    const share = (count - spheres.length) / Math.max(1, across * high * deep - cell);
    if (random(0, 1) >= share) continue;
    const column = Math.floor(cell / high);
    spheres.push({
      x: within(column % across) - half,
      y: onFloor ? radius : within(cell % high),
      z: within(across - deep + (Math.floor(column / across) % deep)) - half,
      radius,
      mass: random(params.minMass, params.maxMass),
      vx: 0,
      vy: 0,
      vz: 0,
    });
  }
  return spheres;
}

/** Visits each overlap, m: of two spheres by their indices, or of one with a wall. */
export function forEachOverlap(
  spheres: readonly Sphere[],
  boxSize: number,
  visit: (overlap: number, first: number, second?: number) => boolean | void,
): void {
  const left = (index: number): number => spheres[index].x - spheres[index].radius;
  const order = spheres.map((_, index) => index).sort((a, b) => left(a) - left(b));
  for (const [at, first] of order.entries()) {
    const { x, y, z, radius } = spheres[first];
    for (const across of [x, y - boxSize / 2, z]) {
      const overlap = Math.abs(across) + radius - boxSize / 2;
      if (overlap > 0 && visit(overlap, first)) return;
    }
    for (let next = at + 1; next < order.length && left(order[next]) < x + radius; next++) {
      const other = spheres[order[next]];
      const distance = Math.sqrt((other.x - x) ** 2 + (other.y - y) ** 2 + (other.z - z) ** 2);
      const overlap = radius + other.radius - distance;
      if (overlap > 0 && visit(overlap, first, order[next])) return;
    }
  }
}

export function deepestOverlap(spheres: readonly Sphere[], boxSize: number): number {
  let deepest = 0;
  forEachOverlap(spheres, boxSize, (overlap) => {
    deepest = Math.max(deepest, overlap);
  });
  return deepest;
}

export function isOutside({ x, y, z }: Sphere, boxSize: number): boolean {
  return Math.max(Math.abs(x), Math.abs(y - boxSize / 2), Math.abs(z)) > boxSize * (0.5 + 1e-7);
}

/** Says why the spheres cannot start. */
export function findMisfit(params: SpheresParams): string | undefined {
  const { count, radius, boxSize, minMass, maxMass } = params;
  if (params.spheres.length > 0) return findListedMisfit(params);
  if (minMass > maxMass) return `minMass is ${minMass}, but must be at most maxMass, ${maxMass} kg`;
  const room = mostSpheres(params);
  if (count <= Math.min(room, MAX_SPHERES)) return undefined;
  if (room >= MAX_SPHERES) return `count is ${count}, but the most is ${MAX_SPHERES}`;
  return (
    `count is ${count}, but at most ${room} would fit, with a radius of ${radius} m in a box of ` +
    `${boxSize} m; lower count or radius, or raise boxSize`
  );
}

function findListedMisfit({ spheres, boxSize }: SpheresParams): string | undefined {
  for (const [index, sphere] of spheres.entries()) {
    const { x, y, z, radius } = sphere;
    if (2 * radius > boxSize) {
      return `spheres[${index}].radius is ${radius}, but at most ${boxSize / 2} m fits in the box`;
    }
    if (isOutside(sphere, boxSize)) {
      return (
        `spheres[${index}] is at (${x}, ${y}, ${z}), outside the box: x and z must be within ` +
        `±${boxSize / 2} m, and y from 0 to ${boxSize} m`
      );
    }
  }
  let problem: string | undefined;
  forEachOverlap(spheres, boxSize, (overlap, first, second) => {
    if (second === undefined) return false;
    if (overlap <= Math.min(spheres[first].radius, spheres[second].radius)) return false;
    const [a, b] = [Math.min(first, second), Math.max(first, second)];
    problem = `spheres[${a}] and spheres[${b}] overlap by more than a radius; move them apart`;
    return true;
  });
  return problem;
}
