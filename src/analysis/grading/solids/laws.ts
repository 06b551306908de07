/** The forces that a sphere or a box gives to a handle that follows a path. */

/** Along x, y and z. */
export type Triple = readonly number[];

export const AXES = [0, 1, 2];
export const ZERO: Triple = [0, 0, 0];

export const lengthOf = (a: Triple): number => Math.sqrt(a[0] ** 2 + a[1] ** 2 + a[2] ** 2);
export const scaled = (a: Triple, by: number): Triple => [by * a[0], by * a[1], by * a[2]];
export const plus = (a: Triple, b: Triple, times = 1): Triple => [
  a[0] + times * b[0],
  a[1] + times * b[1],
  a[2] + times * b[2],
];
export const minus = (a: Triple, b: Triple): Triple => plus(a, b, -1);

export interface Solid {
  /** m */
  readonly centre: Triple;
  /** From the centre to the surface along each axis, m. */
  readonly half: Triple;
  /** N/m */
  readonly stiffness: number;
}

/** The force, N, in each of these ticks. `places` has the handle's position in every tick, m. */
export type Law = (solid: Solid, places: readonly Triple[], ticks: readonly number[]) => Triple[];

/** A law that needs only the handle's offset from the centre. It gives the force ÷ stiffness, m. */
export function penalty(stretch: (offset: Triple, half: Triple) => Triple): Law {
  return ({ centre, half, stiffness }, places, ticks) =>
    ticks.map((tick) => scaled(stretch(minus(places[tick], centre), half), stiffness));
}

/** A penalty along a sphere's radius. `size` gets R and s, the distance from the centre. */
export function radial(size: (radius: number, distance: number) => number): Law {
  return penalty((offset, [radius]) => {
    const distance = lengthOf(offset);
    return distance > 0 ? scaled(offset, size(radius, distance) / distance) : ZERO;
  });
}

export const SPHERE = radial((radius, distance) => Math.max(0, radius - distance));

export interface Face {
  readonly axis: number;
  /** Which way it looks along that axis: 1 or −1. */
  readonly side: number;
}

/** How far the handle lies behind the nearer face of each axis, m. */
export function depthsOf(offset: Triple, half: Triple): Triple {
  return AXES.map((axis) => half[axis] - Math.abs(offset[axis]));
}

export function isInBox(offset: Triple, half: Triple, ignoredAxis = -1): boolean {
  return AXES.every((axis) => axis === ignoredAxis || Math.abs(offset[axis]) < half[axis]);
}

function nearestFace(offset: Triple, half: Triple): Face {
  const depths = depthsOf(offset, half);
  const axis = depths.indexOf(Math.min(...depths));
  return { axis, side: offset[axis] < 0 ? -1 : 1 };
}

/** From the handle to the plane of a face. */
function towards({ axis, side }: Face, offset: Triple, half: Triple): Triple {
  return AXES.map((each) => (each === axis ? side * half[axis] - offset[axis] : 0));
}

export const NEAREST_FACE = penalty((offset, half) =>
  isInBox(offset, half) ? towards(nearestFace(offset, half), offset, half) : ZERO,
);

/** Pushes back through the face of entry for as long as it `holds`. */
function remembering(holds: (offset: Triple, half: Triple, face: Face) => boolean): Law {
  return ({ centre, half, stiffness }, places, ticks) => {
    let face: Face | undefined;
    const faces = places.map((place) => {
      const offset = minus(place, centre);
      if (face && !holds(offset, half, face)) face = undefined;
      // The handle moves so little in a tick that it is still nearest to the face that it crossed.
      if (!face && isInBox(offset, half)) face = nearestFace(offset, half);
      return face;
    });
    return ticks.map((tick) => {
      const held = faces[tick];
      return held ? scaled(towards(held, minus(places[tick], centre), half), stiffness) : ZERO;
    });
  };
}

export const FACE_OF_ENTRY = remembering((offset, half) => isInBox(offset, half));

/** Once a proxy has slid off a face, no other face of a box lies between it and the handle. */
export const PROXY = remembering(
  (offset, half, { axis, side }) => side * offset[axis] < half[axis] && isInBox(offset, half, axis),
);
