/**
 * Where the check touches a solid. The shares of its size are odd numbers, so that the handle never
 * rests equally near to two faces, where either would be right.
 */
import { AXES, lengthOf, plus, scaled, type Face, type Triple } from './laws.ts';

/** The places at which the handle rests in turn, from the centre, m. The first and last are free. */
export type Stroke = readonly Triple[];

/** The handle rests this far outside a surface, m. */
const CLEAR = 0.0015;

/** A push through a box ends this far beyond it, m. */
const BEYOND = 0.008;

/** Near an edge, the handle keeps within about this distance of it, m. */
const NEAR_EDGE = 0.005;

const SIDES = [1, -1];

/** A press from each of 26 directions, and one that passes near the centre and out again. */
export function sphereStrokes([radius]: Triple): Stroke[] {
  const steps = [0, ...SIDES];
  const directions = steps
    .flatMap((y) => steps.flatMap((x) => steps.map((z) => [x, y, z])))
    .slice(1)
    .map((direction) => plus(direction, [0.071, 0.053, 0.037]));
  const at = (direction: Triple, distance: number): Triple =>
    scaled(direction, distance / lengthOf(direction));
  const presses = directions.map((direction, index) => {
    const inside = index % 2 === 0 ? [0.89] : [0.89, 0.41];
    const distances = [radius + CLEAR, ...inside.map((share) => share * radius), radius + CLEAR];
    return distances.map((distance) => at(direction, distance));
  });
  const across = [
    [0.3, 1.1, 0.2],
    [0.03, 0.05, -0.02],
    [-0.7, -0.3, 0.4],
    [0.2, -0.8, -0.3],
    [0.4, -1.1, -0.3],
  ];
  return [...presses, across.map((place) => scaled(place, radius))];
}

export function boxStrokes(half: Triple): Stroke[] {
  const faces = [1, 0, 2].flatMap((axis) => SIDES.map((side) => ({ axis, side })));
  return [slide, pushThrough, overEdges].flatMap((strokes) =>
    faces.flatMap((face) => strokes(placesOn(face, half))),
  );
}

interface FacePlaces {
  /** Half the box's size behind the face, and along the face's two axes, m. */
  readonly halves: Triple;
  /** The place at a depth behind the face, m, and at shares of the way from its middle to its edges. */
  readonly at: (depth: number, along: number, across: number) => Triple;
}

function placesOn({ axis, side }: Face, half: Triple): FacePlaces {
  const halves = AXES.map((turn) => half[(axis + turn) % 3]);
  const at: FacePlaces['at'] = (depth, along, across) => {
    const own = [side * (halves[0] - depth), along * halves[1], across * halves[2]];
    return AXES.map((each) => own[(each - axis + 3) % 3]);
  };
  return { halves, at };
}

/** A light press, and a slide over the face. */
function slide({ halves, at }: FacePlaces): Stroke[] {
  const depth = 0.293 * Math.min(...halves);
  const pressed = [at(depth, 0.13, 0.21), at(depth, 0.57, -0.11), at(depth, -0.23, -0.47)];
  return [[at(-CLEAR, 0.13, 0.21), ...pressed, at(-CLEAR, -0.23, -0.47)]];
}

/** Off each edge and into the next face, and off two corners. The six faces thus cover all eight. */
function overEdges({ halves, at }: FacePlaces): Stroke[] {
  const depth = 0.831 * Math.min(halves[0], NEAR_EDGE);
  const [along, across] = halves.slice(1).map((half) => ({
    within: 1 - 0.613 * Math.min(1, NEAR_EDGE / half),
    past: 1 + CLEAR / half,
  }));
  const pressAndLeave = (from: [number, number], to: [number, number]): Stroke => [
    at(-CLEAR, ...from),
    at(depth, ...from),
    at(depth, ...to),
  ];
  const round = (from: [number, number], to: [number, number]): Stroke => [
    ...pressAndLeave(from, to),
    at(depth, ...from),
    at(depth, ...to),
  ];
  return SIDES.flatMap((side) => [
    round([side * along.within, 0.19], [side * along.past, 0.19]),
    round([-0.17, side * across.within], [-0.17, side * across.past]),
    pressAndLeave(
      [side * along.within, side * 0.97 * across.within],
      [side * along.past, side * across.past],
    ),
  ]);
}

/** Past the middle and out of the far face, back again, and once more to leave by the side. */
function pushThrough({ halves, at }: FacePlaces): Stroke[] {
  const [half] = halves;
  const through = 2 * half + BEYOND;
  const depths = [-CLEAR, 0.63 * half, 1.37 * half, through];
  return [
    [
      ...depths.map((depth) => at(depth, -0.31, 0.17)),
      at(through, 0.23, -0.29),
      at(-CLEAR, 0.23, -0.29),
      at(through, 0.23, -0.29),
      at(through, 1 + CLEAR / halves[1], -0.29),
    ],
  ];
}
