/** A body's shape, in its own frame and at its true size. */
import { maths } from '../core/maths/index.ts';
import type { Vector } from '../core/live-controls.ts';
import {
  areaOf,
  convexPieces,
  crossesItself,
  inset,
  MAX_CORNERS,
  tidied,
  type Points,
} from './polygons.ts';

/**
 * Box2D pads each polygon with a skin of 0.01 of its own units. Polygons are shrunk by nearly that,
 * so that bodies touch at their stated size.
 */
export const SKIN = 0.0095;

/** Nothing may be thinner than this, in Box2D's units. */
const THINNEST = 0.05;

/** Box2D cannot find the centre of a piece with less area than this, in its own units. */
const LEAST_AREA = 1e-5;

const DISC_CORNERS = 48;

/** Every figure has the same members, so that the code of a tick meets only one kind of object. */
export interface Figure {
  readonly kind: 'box' | 'disc' | 'polygon';
  /** Anticlockwise, m. For a disc, it is a polygon of the same area. */
  readonly points: Points;
  /** Of a disc, and otherwise 0, m. */
  readonly radius: number;
  /** Of a box, and otherwise 0, m. */
  readonly width: number;
  readonly height: number;
  /** The middle of a box, m. */
  readonly offset: Readonly<Vector>;
  /** Of a polygon: convex, and without the skin, m. */
  readonly pieces: readonly Points[];
}

const BLANK: Figure = {
  kind: 'box',
  points: [],
  radius: 0,
  width: 0,
  height: 0,
  offset: { x: 0, y: 0 },
  pieces: [],
};

function needThickness(where: string, name: string, value: number, lengthScale: number): void {
  const least = Number((THINNEST * lengthScale).toPrecision(6));
  if (value >= least) return;
  throw new RangeError(`in ${where}, ${name} is ${value} m, but must be at least ${least} m`);
}

export function boxFigure(
  {
    width,
    height,
    offset: { x, y } = BLANK.offset,
  }: { width: number; height: number; offset?: Vector },
  lengthScale: number,
): Figure {
  needThickness('world.box', 'width', width, lengthScale);
  needThickness('world.box', 'height', height, lengthScale);
  const points = [0, 1, 2, 3].map((corner) => ({
    x: x + (corner % 3 === 0 ? -width : width) / 2,
    y: y + (corner < 2 ? -height : height) / 2,
  }));
  return { ...BLANK, points, width, height, offset: { x, y } };
}

export function discFigure(radius: number, lengthScale: number): Figure {
  needThickness('world.disc', 'radius', radius, lengthScale);
  const step = (2 * Math.PI) / DISC_CORNERS;
  const reach = radius * Math.sqrt(step / maths.sin(step));
  const points = Array.from({ length: DISC_CORNERS }, (_, at) => ({
    x: reach * maths.cos(at * step),
    y: reach * maths.sin(at * step),
  }));
  return { ...BLANK, kind: 'disc', points, radius };
}

export function polygonFigure(given: Points, lengthScale: number): Figure {
  const refuse = (why: string): never => {
    throw new RangeError(`in world.polygon, ${why}`);
  };
  if (given.length < 3 || given.length > MAX_CORNERS) {
    refuse(`there must be 3 to ${MAX_CORNERS} points, and not ${given.length}`);
  }
  const points = tidied(given);
  if (points.length < 3) refuse('the points lie on one line');
  if (crossesItself(points))
    refuse('the outline crosses itself; list the points in order round it');
  const core = inset(points, SKIN * lengthScale);
  const isSound = !crossesItself(core) && areaOf(core) > 0 && areaOf(core) < areaOf(points);
  const pieces = (isSound ? convexPieces(core) : undefined)?.filter(
    (piece) => areaOf(piece) > LEAST_AREA * lengthScale ** 2,
  );
  if (pieces?.length) return { ...BLANK, kind: 'polygon', points, pieces };
  return refuse(`a part of the outline is too thin; make it at least ${THINNEST * lengthScale} m`);
}
