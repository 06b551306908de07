/** What every reader gives, and the checks that every centre line passes. */
import { maths } from '../../core/maths/index.ts';
import { InputError } from '../../core/errors.ts';
import { distance, lengthOf, median, roundFigure, type Place } from '../track-shape.ts';
import type { TrackData, TrackPoint } from '../track-data.ts';

export const MAX_POINTS = 100_000;
const MIN_POINTS = 4;

/** Outside these lengths, m, the numbers are in another unit than the file says. */
const SHORTEST_M = 1;
const LONGEST_M = 100_000;

/** Points nearer to each other than this, m, are one point. */
const SAME_POINT_M = 0.001;

/** A line this far from its origin, m, such as one on a national grid, is moved to it. */
const FAR_AWAY_M = 100_000;

/** The cosine of a turn of 150°, at which a line counts as doubling back. */
const DOUBLING_BACK = -0.866;

/** A centre line as a file has it, in m. */
export interface Line extends TrackData {
  readonly format: 'csv' | 'geojson' | 'gpx' | 'kml' | 'map' | 'mask';
  /** The file, for messages. */
  readonly file: string;
  /** Without them, `left` and `right` are 0. */
  readonly hasWidths: boolean;
}

export interface CheckedLine extends Line {
  readonly closed: boolean;
  /** From the last point to the first, m. */
  readonly gap: number;
  /** With the gap if the line is closed, m. */
  readonly length: number;
}

export function stepsOf(points: readonly Place[]): number[] {
  return points.slice(1).map((point, at) => distance(points[at], point));
}

/**
 * Whether the gap between a line's ends is only one more step. A table or a path leaves its last
 * step out, however long. GeoJSON repeats its first point, so there only a usual step is forgiven.
 */
export function closes(points: readonly Place[], format: Line['format']): boolean {
  const steps = stepsOf(points);
  const length = steps.reduce((sum, step) => sum + step, 0);
  const step = format === 'geojson' ? median(steps) : steps.reduce((a, b) => Math.max(a, b), 0);
  const gap = distance(points[0], points[points.length - 1]);
  return gap <= Math.max(1.5 * step, 0.01 * length) && gap < 0.45 * length;
}

/** Drops repeated points, and refuses what cannot be a track. An open line passes, and says so. */
export function checkLine(line: Line, warn: (message: string) => void): CheckedLine {
  const { file, format } = line;
  const points = withoutRepeats(line.points);
  const closed = points.length > 1 && closes(points, format);
  if (closed) dropOverlap(points);
  const length = lengthOf(points, closed);
  const plausible = length >= SHORTEST_M && length <= LONGEST_M;
  if (!plausible && length > 0 && line.points.length >= MIN_POINTS) {
    const size = length < SHORTEST_M ? 'too small' : `too large (the most is ${LONGEST_M} m)`;
    throw new InputError(
      `${file}: the line is ${roundFigure(length)} m long, which is ${size}; ` +
        UNIT_ADVICE[format],
    );
  }
  if (points.length < MIN_POINTS) {
    const count = `${points.length} different ${points.length === 1 ? 'point' : 'points'}`;
    throw new InputError(
      `${file} has too few points: ${count}, but a circuit needs at least ${MIN_POINTS}; ` +
        'add points along the whole lap',
    );
  }
  checkOneLap(points, file);
  if (closed) checkOrder(points, file, warn);
  const gap = distance(points[0], points[points.length - 1]);
  const repeatsFirst = distance(line.points[0], line.points[line.points.length - 1]) < SAME_POINT_M;
  if (closed && !repeatsFirst && gap > 5 * median(stepsOf(points))) {
    warn(`${file}: its ends are ${roundFigure(gap)} m apart, and are joined by a straight`);
  }
  return { ...line, points: nearOrigin(line, points), closed, gap, length };
}

const UNIT_ADVICE: Record<Line['format'], string> = {
  csv: 'look for a mistyped number, or name the unit in the header, as in x_mm, x_km or lon, lat',
  geojson: 'its coordinates must be [longitude, latitude] in degrees',
  gpx: 'its lat and lon must be in degrees, and it must hold only the circuit',
  kml: 'its coordinates must be longitude,latitude in degrees',
  map: 'its resolution must be in metres per pixel',
  mask: 'draw a wider road',
};

export function openLineProblem({ file, gap, length }: CheckedLine): string {
  return (
    `${file} is an open line, not a closed circuit: after ${roundFigure(length)} m it ends ` +
    `${roundFigure(gap)} m from its start; add the rest of the lap, or repeat the first point ` +
    'at the end to join the ends by a straight'
  );
}

export function withoutRepeats<Point extends Place>(points: readonly Point[]): Point[] {
  const kept: Point[] = [];
  for (const point of points) {
    const last = kept.at(-1);
    if (!last || distance(last, point) >= SAME_POINT_M) kept.push(point);
  }
  return kept;
}

/** The cosine of the turn at `at`. */
export function straightness(from: Place, at: Place, to: Place): number {
  const dot = (at.x - from.x) * (to.x - at.x) + (at.y - from.y) * (to.y - at.y);
  return dot / (distance(from, at) * distance(at, to));
}

/** Where a step passes nearest to `point`, as a share of its length, and how near that is. */
export function nearestOnStep(
  point: Place,
  from: Place,
  to: Place,
): { share: number; gap: number } {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy);
  const share = Math.min(1, Math.max(0, along));
  return { share, gap: distance(point, { x: from.x + share * dx, y: from.y + share * dy }) };
}

/** A lap may end on its first point, or, if it was logged, a little past it. */
function dropOverlap(points: TrackPoint[]): void {
  const [first, second] = points;
  const near = 0.02 * lengthOf(points, false);
  while (points.length > 2) {
    const [before, last] = points.slice(-2);
    const isPast = straightness(before, last, first) < 0 && straightness(last, first, second) < 0;
    if (distance(last, first) >= (isPast ? near : SAME_POINT_M)) return;
    points.pop();
  }
}

/** A road may cross its start, but only a second lap or circuit runs along it. */
function checkOneLap(points: readonly Place[], file: string): void {
  const [first, second] = points;
  const length = lengthOf(points, false);
  let station = 0;
  stepsOf(points).forEach((step, at) => {
    const [from, to] = [points[at], points[at + 1]];
    const along = (a: Place, b: Place): number =>
      ((b.x - a.x) * (to.x - from.x) + (b.y - a.y) * (to.y - from.y)) / step;
    const { share, gap } = nearestOnStep(first, from, to);
    const lap = station + share * step;
    station += step;
    if (lap < 0.02 * length || lap > 0.99 * length) return;
    const sameWay = along(first, second) > 0.9 * distance(first, second);
    if (sameWay && gap < 0.001 * lap) {
      throw new InputError(
        `${file} holds more than one lap or circuit: it is back at its start after ` +
          `${roundFigure(lap)} m of ${roundFigure(length)} m; keep only the first ${at + 1} points`,
      );
    }
  });
}

function checkOrder(points: readonly Place[], file: string, warn: (message: string) => void): void {
  const count = points.length;
  const reversals = points.filter((point, at) => {
    const [before, after] = [points[(at + count - 1) % count], points[(at + 1) % count]];
    return straightness(before, point, after) < DOUBLING_BACK;
  });
  if (reversals.length === 0) return;
  const [{ x, y }] = reversals;
  const where = `${file}: the line doubles back at x = ${x.toFixed(1)} m, y = ${y.toFixed(1)} m`;
  if (reversals.length < Math.max(2, 0.05 * count)) warn(`${where}; check the points there`);
  else throw new InputError(`${where}; list the points of one lap in driving order`);
}

function nearOrigin({ format }: Line, points: readonly TrackPoint[]): readonly TrackPoint[] {
  const [first] = points;
  if (format === 'mask' || maths.hypot(first.x, first.y) < FAR_AWAY_M) return points;
  return points.map((point) => ({ ...point, x: point.x - first.x, y: point.y - first.y }));
}
