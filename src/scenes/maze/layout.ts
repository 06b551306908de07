/** The maze, seen from the side. Its drawings are in mm, and all that leaves this file is in m. */
import type { Vector } from '../../index.ts';

export const MM = 0.001;

export const at = (x: number, y: number): Vector => ({ x: x * MM, y: y * MM });

export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

function between([left, bottom, right, top]: readonly number[]): Rectangle {
  const size = { width: (right - left) * MM, height: (top - bottom) * MM };
  return { ...at((left + right) / 2, (bottom + top) / 2), ...size };
}

/** That of the simulated Haply. */
export const TRAVEL = 80 * MM;
export const BALL_RADIUS = 2.2 * MM;
export const INSIDE = between([-38, -38, 38, 38]);

interface Spot extends Vector {
  /** The middle of the ball is in the spot within this distance. */
  readonly radius: number;
}

const spot = (x: number, y: number, radius: number): Spot => ({
  x: x * MM,
  y: y * MM,
  radius: radius * MM,
});

export const START = spot(-32, 32, 3.5);
export const GOAL = spot(32.5, 1.7, 3.5);
export const STARS = [spot(34.5, 14, 3.7), spot(-2.5, -21.7, 3.7), spot(-33.5, -33.2, 3.7)];

/** Each is left, bottom, right and top. Walls overlap where they meet, so that no seam shows. */
export const WALLS = [
  // The frame.
  [-41, -41, -38, 41],
  [38, -41, 41, 41],
  [-41, 38, 41, 41],
  [-41, -41, 41, -38],
  // The top floor steps down a little on each side of the ice, so that the block cannot catch.
  [-39, 23.5, -12, 26],
  [23, 23.5, 39, 25.7],
  // The crate's ledge, the wall below it, and the seesaw's floor.
  [7, 7.5, 39, 10],
  [7, -28.5, 9.5, 9],
  [-39, -6.5, -25, -4],
  [-18, -6.5, 8, -4],
  // The cellar.
  [-30, -17.5, -1, -15],
  [-9.5, -27, -7, -16],
  [-39, -28.5, -17.5, -26],
  [-9.5, -28.5, 8, -26],
  // The climb to the goal.
  [8, -17.5, 29, -15],
  [18.5, -6.5, 39, -4],
].map(between);

export const ICE = between([-12, 23.5, 17, 25.9]);
export const MUD = between([-38, -38, 38, -27]);

/** It fills the top corridor, and is long enough to slide over the hole in its floor. */
export const BLOCK = between([-25, 26, -10.5, 35]);
export const CRATE = between([8.5, 10, 16, 17.5]);
export const FLOATS = [between([13, -30, 19, -24]), between([25, -30, 31, -24])];
export const PENDULUM = { ...at(29, 14.2), radius: 3 * MM };
export const PENDULUM_HOOK = at(29, 23.5);

/** Its long end lies over the way down, until a load in the tray at its short end lifts it. */
export const SEESAW = {
  pivot: at(-10.5, 3),
  /** To each side of level, rad. */
  swing: 0.29,
  plank: [
    [-20, -0.9],
    [16.5, -0.9],
    [16.5, 0.9],
    [4.5, 0.9],
    [4.5, 7.4],
    [3, 7.4],
    [3, 0.9],
    [-20, 0.9],
  ].map(([x, y]) => at(x, y)),
  stand: [at(-3.5, -7.5), at(3.5, -7.5), at(0, 0.5)],
};

export function isIn({ x, y, radius }: Spot, place: Readonly<Vector>): boolean {
  return (place.x - x) ** 2 + (place.y - y) ** 2 < radius ** 2;
}
