/** The built-in models. Each is a surface over the square of u and v from 0 to 1, and about 2 across. */
import { maths } from '../../index.ts';

type Place = readonly [x: number, y: number, z: number];

interface Patch {
  readonly cells: readonly [u: number, v: number];
  readonly at: (u: number, v: number) => Place;
}

/** The longest side of a model, which a Haply's handle can go all round, m. */
export const MODEL_SIDE_M = 0.06;

const { cos, exp, hypot, PI, sin } = maths;

const spun = (u: number, radius: number, y: number): Place => [
  radius * sin(2 * PI * u),
  y,
  radius * cos(2 * PI * u),
];

/** An outline of radii and heights, from the bottom up, turned about y. */
function lathe(sides: number, outline: readonly (readonly [number, number])[]): Patch {
  const last = outline.length - 1;
  return { cells: [sides, last], at: (u, v) => spun(u, ...outline[Math.round(v * last)]) };
}

function arc(steps: number, at: (share: number) => [number, number]): [number, number][] {
  return Array.from({ length: steps + 1 }, (_, step) => at(step / steps));
}

function bumps(u: number, v: number): Place {
  const [x, y, z] = spun(u, sin(PI * v), -cos(PI * v));
  const radius = 0.9 + 0.035 * (cos(9 * x) + cos(9 * y) + cos(9 * z));
  return [radius * x, radius * y, radius * z];
}

/** A tube round a trefoil, which itself winds round a ring. */
function knot(u: number, v: number): Place {
  const [round, through] = [4 * PI * u, 6 * PI * u];
  const [ring, winding, tube] = [0.56, 0.28, 0.16];
  const radius = ring + winding * cos(through);
  // In the frame of outward, onward and z, the line runs along (−3w·sin, 2·radius, 3w·cos).
  const slant = maths.atan2(3 * winding, 2 * radius);
  const [out, aside] = [tube * cos(2 * PI * v), tube * sin(2 * PI * v)];
  const outward = radius + out * cos(through) + aside * cos(slant) * sin(through);
  const onward = aside * sin(slant);
  return [
    outward * sin(round) + onward * cos(round),
    outward * cos(round) - onward * sin(round),
    (winding + out) * sin(through) - aside * cos(slant) * cos(through),
  ];
}

/** Two hills, a crater and some ripples. */
function terrain(u: number, v: number): Place {
  const [x, z] = [2 * u - 1, 1 - 2 * v];
  const bell = (distance: number, width: number): number => exp(-((distance / width) ** 2));
  const hills =
    0.6 * bell(hypot(x + 0.45, z + 0.3), 0.4) + 0.3 * bell(hypot(x - 0.5, z + 0.6), 0.3);
  const fromCrater = hypot(x - 0.35, z - 0.2);
  const crater = 0.16 * bell(fromCrater - 0.33, 0.11) - 0.16 * bell(fromCrater, 0.25);
  return [x, hills + crater + 0.025 * sin(15 * x + 6 * z) * bell(hypot(x + 0.5, z - 0.6), 0.5), z];
}

const onBowl = (radius: number, angle: number): [number, number] => [
  radius * sin(angle),
  0.5 - radius * cos(angle),
];

const MODELS = {
  bumps: { cells: [96, 48], at: bumps },
  knot: { cells: [192, 24], at: knot },
  gem: lathe(8, [
    [0, -0.8],
    [1, 0.2],
    [1, 0.3],
    [0.55, 0.7],
    [0, 0.7],
  ]),
  bowl: lathe(64, [
    ...arc(16, (share) => onBowl(1, (share * PI) / 2)),
    ...arc(6, (share) => [0.94 + 0.06 * cos(PI * share), 0.5 + 0.06 * sin(PI * share)]).slice(
      1,
      -1,
    ),
    ...arc(16, (share) => onBowl(0.88, ((1 - share) * PI) / 2)),
  ]),
  terrain: { cells: [68, 68], at: terrain },
} satisfies Record<string, Patch>;

export type ModelName = keyof typeof MODELS;
export const MODEL_NAMES = Object.keys(MODELS) as ModelName[];

/** In metres, as `mesh` takes them. */
export function generate(name: ModelName): { points: number[]; triangles: number[] } {
  const { cells, at }: Patch = MODELS[name];
  const [columns, rows] = cells;
  const points: number[] = [];
  const triangles: number[] = [];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const place = at(column / columns, row / rows).map((value) => (value * MODEL_SIDE_M) / 2);
      const here = points.push(...place) / 3 - 1;
      const below = here - columns - 1;
      if (row > 0 && column > 0) triangles.push(below - 1, below, here, below - 1, here, here - 1);
    }
  }
  return { points, triangles };
}
