/** Prepares an outline for Box2D, which takes only convex polygons of a few corners. */
import { maths } from '../core/maths/index.ts';
import type { Vector } from '../core/live-controls.ts';

export type Points = readonly Readonly<Vector>[];

export const MAX_CORNERS = 64;
const MAX_CONVEX_CORNERS = 8;

/** A corner whose turn has a smaller sine than this is no corner. */
const STRAIGHT = 1e-6;

/** Twice the area of a triangle, which is positive if it runs anticlockwise. */
function turn(a: Vector, b: Vector, c: Vector): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

const apart = (a: Vector, b: Vector): number => maths.hypot(a.x - b.x, a.y - b.y);

/** A corner, between the one before it and the one after. */
function around(points: Points, at: number): [Vector, Vector, Vector] {
  const { length } = points;
  return [points[(at + length - 1) % length], points[at], points[(at + 1) % length]];
}

export function areaOf(points: Points): number {
  return (
    points.reduce((sum, _, at) => sum + turn(points[0], around(points, at)[0], points[at]), 0) / 2
  );
}

/** A copy that runs anticlockwise, without repeated points or those on a straight edge. */
export function tidied(given: Points): Points {
  const points = given.map(({ x, y }) => ({ x, y }));
  const isStraight = (_: Vector, at: number): boolean => {
    const [a, b, c] = around(points, at);
    return Math.abs(turn(a, b, c)) <= STRAIGHT * apart(a, b) * apart(b, c);
  };
  for (let at; (at = points.findIndex(isStraight)) >= 0;) points.splice(at, 1);
  return areaOf(points) < 0 ? points.reverse() : points;
}

export function crossesItself(points: Points): boolean {
  return points.some((b, first) => {
    const [a] = around(points, first);
    return points.slice(0, first).some((d, second) => {
      const [c] = around(points, second);
      if (d === a || c === b) return false;
      return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
    });
  });
}

/** Moves each edge inward. A corner between the normals n and m goes along (n + m)/(1 + n·m). */
export function inset(points: Points, distance: number): Points {
  const inward = (a: Vector, b: Vector): Vector => ({
    x: (a.y - b.y) / apart(a, b),
    y: (b.x - a.x) / apart(a, b),
  });
  return points.map((_, at) => {
    const [a, b, c] = around(points, at);
    const [n, m] = [inward(a, b), inward(b, c)];
    const reach = distance / (1 + n.x * m.x + n.y * m.y);
    return { x: b.x + reach * (n.x + m.x), y: b.y + reach * (n.y + m.y) };
  });
}

/** Cuts off one ear after another, until what is left is convex and small enough. */
export function convexPieces(outline: Points): Points[] | undefined {
  const pieces: Points[] = [];
  let points = outline;
  const isConvex = (_: Vector, at: number): boolean => turn(...around(points, at)) > 0;
  while (points.length > MAX_CONVEX_CORNERS || !points.every(isConvex)) {
    const ears = points
      .map((_, at) => around(points, at))
      .filter((ear) => turn(...ear) > 0 && !points.some((point) => isInEar(point, ear)));
    if (ears.length === 0) return undefined;
    const ear = ears.reduce((best, each) => (plumpness(each) > plumpness(best) ? each : best));
    pieces.push(ear);
    points = tidied(points.filter((point) => point !== ear[1]));
  }
  return [...pieces, points];
}

function isInEar(point: Vector, ear: Points): boolean {
  const [a, b, c] = ear;
  const least = Math.min(turn(a, b, point), turn(b, c, point), turn(c, a, point));
  return !ear.includes(point) && least >= -STRAIGHT * turn(a, b, c);
}

/** Area over the square of the perimeter. It keeps slivers, which collide badly, for last. */
function plumpness([a, b, c]: Points): number {
  return turn(a, b, c) / (apart(a, b) + apart(b, c) + apart(c, a)) ** 2;
}
