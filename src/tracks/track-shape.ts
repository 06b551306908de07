/** Measures of a centre line, and the changes that a user may make to a whole track. */
import { maths } from '../core/maths/index.ts';
import { isPicture, scaledPicture, type TrackData, type TrackPoint } from './track-data.ts';

export interface Place {
  readonly x: number;
  readonly y: number;
}

/** A track from a user's files. */
export interface UserTrack extends TrackData {
  /** When the file had none, the widths are only a guess, which does not grow with the scale. */
  readonly guessedWidths?: boolean;
}

interface SizeSettings {
  /** 0 leaves a track as it is, unless a car would not fit it. */
  readonly trackScale: number;
  /** Makes the road this wide everywhere, m. 0 keeps the track's own widths. */
  readonly trackWidth: number;
}

export interface TrackSettings extends SizeSettings {
  /** How far round the lap the start line is moved, from 0 to 1. */
  readonly startLine: number;
  readonly reverse: boolean;
}

/** The width of a road of which nothing else is known, m. */
export const USUAL_WIDTH_M = 12;

/** What a car can be driven on, m. */
export const DRIVABLE = { minWidth: 3, maxWidth: 100, minLength: 50, maxLength: 100_000 };

/** A lap is at least this many road widths long. At π, a round track has no infield left. */
const LEAST_WIDTHS_PER_LAP = 4;

export function distance(from: Place, to: Place): number {
  return maths.hypot(to.x - from.x, to.y - from.y);
}

export function lengthOf(points: readonly Place[], closed = true): number {
  let length = 0;
  for (let at = 1; at < points.length; at++) length += distance(points[at - 1], points[at]);
  return closed && points.length > 0
    ? length + distance(points[points.length - 1], points[0])
    : length;
}

export function median(values: readonly number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1];
}

export function medianWidth(points: readonly TrackPoint[]): number {
  return median(points.map(({ left, right }) => left + right));
}

/** Whole turns to the left in one lap: 1 is anticlockwise, -1 clockwise and 0 a figure of eight. */
export function turnsOf(points: readonly Place[]): number {
  let angle = 0;
  points.forEach((from, at) => {
    const [via, to] = [points[(at + 1) % points.length], points[(at + 2) % points.length]];
    const [ax, ay, bx, by] = [via.x - from.x, via.y - from.y, to.x - via.x, to.y - via.y];
    angle += maths.atan2(ax * by - ay * bx, ax * bx + ay * by);
  });
  return Math.round(angle / (2 * Math.PI));
}

/** For a message: whole when it is large, and to three figures when it is small. */
export function roundFigure(value: number): number {
  return value >= 100 && value < 1e9 ? Math.round(value) : Number(value.toPrecision(3));
}

/** The usual width, or less on a lap so short that the road would cover its own infield. */
export function guessWidth(length: number): number {
  return Math.min(USUAL_WIDTH_M, length / 25);
}

export function withWidth(points: readonly TrackPoint[], width: number): TrackPoint[] {
  return points.map(({ x, y }) => ({ x, y, left: width / 2, right: width / 2 }));
}

/** The scale that makes a model-sized track one for cars. For any other it is 1. */
export function fittedScale({ points }: TrackData): number {
  const [width, length] = [medianWidth(points), lengthOf(points)];
  if (width >= DRIVABLE.minWidth && length >= DRIVABLE.minLength) return 1;
  return roundFigure(Math.max(USUAL_WIDTH_M / width, (2 * DRIVABLE.minLength) / length));
}

function scaleOf(track: TrackData, { trackScale }: SizeSettings): number {
  return trackScale === 0 ? fittedScale(track) : trackScale;
}

/** The width that the road has everywhere, if it does not keep its own. */
function evenWidthOf(track: UserTrack, settings: SizeSettings): number | undefined {
  if (settings.trackWidth > 0) return settings.trackWidth;
  if (!track.guessedWidths) return undefined;
  return guessWidth(lengthOf(track.points) * scaleOf(track, settings));
}

/** Why no car could be driven on the track with these settings. */
export function sizeProblem(track: UserTrack, settings: SizeSettings): string | undefined {
  const scale = scaleOf(track, settings);
  const length = lengthOf(track.points) * scale;
  const width = evenWidthOf(track, settings) ?? medianWidth(track.points) * scale;
  const { minWidth, maxWidth, minLength, maxLength } = DRIVABLE;
  const lap = `at a scale of ${scale}, ${track.name} is ${roundFigure(length)} m long`;
  if (length < minLength) {
    return `${lap}, too small for a car, which needs ${minLength} m; raise trackScale, or set it to 0`;
  }
  if (length > maxLength) return `${lap}, but the most is ${maxLength} m; lower trackScale`;
  const road = `${lap} and its road is ${roundFigure(width)} m wide`;
  if (width < minWidth) {
    const cure = settings.trackWidth > 0 ? 'trackWidth' : 'trackScale or trackWidth';
    return `${road}, too narrow for a car, which needs ${minWidth} m; raise ${cure}`;
  }
  const widest = Math.min(maxWidth, Math.floor(length / LEAST_WIDTHS_PER_LAP));
  if (width > widest) return `${road}, which is too wide; set trackWidth to ${widest} or less`;
  return undefined;
}

/** The track at the settings' scale and width, from their start line, and their way round. */
export function reshape(track: UserTrack, settings: TrackSettings): TrackData {
  const scale = scaleOf(track, settings);
  const width = evenWidthOf(track, settings);
  let points = track.points.map(({ x, y, left, right }) => {
    return { x: x * scale, y: y * scale, left: left * scale, right: right * scale };
  });
  if (width !== undefined) points = withWidth(points, width);
  points = startingAt(points, settings.startLine * lengthOf(points));
  if (settings.reverse) points = reversed(points);
  const { name, picture } = track;
  return { name, points, ...(picture && { picture: scaledPicture(picture, scale) }) };
}

/** The other way round, from the same first point. */
export function reversed(points: readonly TrackPoint[]): TrackPoint[] {
  return points.map((_, at) => {
    const { x, y, left, right } = points[(points.length - at) % points.length];
    return { x, y, left: right, right: left };
  });
}

/** A start line within this distance of a point, m, is put on it. */
const SNAP_M = 0.5;

function startingAt(points: readonly TrackPoint[], station: number): TrackPoint[] {
  const from = (at: number): TrackPoint[] => [...points.slice(at), ...points.slice(0, at)];
  let remaining = station;
  for (const [at, point] of points.entries()) {
    if (remaining < SNAP_M) return from(at);
    const next = points[(at + 1) % points.length];
    const step = distance(point, next);
    if (remaining < step - SNAP_M) {
      const mix = (key: keyof TrackPoint): number =>
        point[key] + ((next[key] - point[key]) * remaining) / step;
      return [
        { x: mix('x'), y: mix('y'), left: mix('left'), right: mix('right') },
        ...from(at + 1),
      ];
    }
    remaining -= step;
  }
  return from(0);
}

/** Checks data that comes back from storage or from a recording. */
export function isUserTrack(data: unknown): data is UserTrack {
  const { name, points, picture } = (data ?? {}) as Partial<UserTrack>;
  if (typeof name !== 'string' || !Array.isArray(points) || points.length < 3) return false;
  const isPoint = (point: TrackPoint | null): boolean =>
    !!point && [point.x, point.y, point.left, point.right].every(Number.isFinite);
  const line: readonly TrackPoint[] = points;
  if (!line.every(isPoint) || line.some(({ left, right }) => left < 0 || right < 0)) return false;
  if (line.some((point, at) => distance(point, line[(at + 1) % line.length]) === 0)) return false;
  return picture === undefined || isPicture(picture);
}
