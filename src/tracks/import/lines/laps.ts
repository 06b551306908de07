/** Finds one lap in a line that goes round several times, and may lead to and from the pits. */
import { maths } from '../../../core/maths/index.ts';
import { distance, lengthOf, median, type Place } from '../../track-shape.ts';
import { closes, stepsOf, withoutRepeats } from '../line.ts';
import { spanOf } from './noise.ts';

/** This many places along the line are tried as a lap's start. */
const STARTS = 200;

/** Two passes are on the same road within this distance, m, or this share of a small circuit. */
const SAME_ROAD = { metres: 15, share: 0.04 };
/** The cosine of the widest angle between them. */
const SAME_WAY = 0.8;

/** Where this share of the line is driven again, it is no spiral or flyover but another lap. */
const REPEATED_SHARE = 0.3;

/** The gap between a lap's ends is spread over this many times its own length. */
const BLEND_GAPS = 20;

interface Lap {
  readonly first: number;
  /** The last point before the line is back beside the first. */
  readonly last: number;
  readonly end: Place;
  readonly length: number;
  readonly gap: number;
}

/** Gives nothing for a line that is one lap already, or none. */
export function oneLap(line: readonly Place[]): Place[] | undefined {
  const points = withoutRepeats(line);
  if (points.length < 8) return undefined;
  const steps = stepsOf(points);
  const total = lengthOf(points, false);
  const reach = Math.min(SAME_ROAD.metres, SAME_ROAD.share * spanOf(points));
  const starts: number[] = [];
  for (let at = 0, station = 0, next = 0; at < steps.length; station += steps[at++]) {
    if (station < next) continue;
    starts.push(at);
    next = station + total / STARTS;
  }
  const laps = starts.flatMap((first) => lapFrom(first, points, steps, reach) ?? []);
  if (laps.length === 0) return undefined;
  const usual = median(laps.map(({ length }) => length));
  if (laps.length < REPEATED_SHARE * starts.length) {
    if (closes(points, 'geojson') && usual > 0.98 * total) return undefined;
    if (distance(points[0], points[points.length - 1]) === 0 || usual < total / 2) return undefined;
  }
  // A lap from the pits, or through them, has another length or a wider gap than most.
  const alike = laps.filter(({ length }) => Math.abs(length / usual - 1) < 0.01);
  const widest = Math.max(median(alike.map(({ gap }) => gap)), reach / 10);
  const [lap] = alike.filter(({ gap }) => gap <= widest);
  return closeUp(points.slice(lap.first, lap.last + 1), lap);
}

function lapFrom(
  first: number,
  points: readonly Place[],
  steps: readonly number[],
  reach: number,
): Lap | undefined {
  const start = points[first];
  const heading = {
    x: (points[first + 1].x - start.x) / steps[first],
    y: (points[first + 1].y - start.y) / steps[first],
  };
  let best: Lap | undefined;
  let hasLeft = false;
  for (let last = first, length = 0; last < steps.length; length += steps[last++]) {
    const [from, to] = [points[last], points[last + 1]];
    const [dx, dy] = [(to.x - from.x) / steps[last], (to.y - from.y) / steps[last]];
    const ahead = (start.x - from.x) * dx + (start.y - from.y) * dy;
    const along = Math.min(steps[last], Math.max(0, ahead));
    const end = { x: from.x + along * dx, y: from.y + along * dy };
    const gap = Math.sqrt((end.x - start.x) ** 2 + (end.y - start.y) ** 2);
    if (gap > reach && best) break;
    hasLeft ||= gap > 4 * reach;
    const isBack = hasLeft && gap <= reach && dx * heading.x + dy * heading.y > SAME_WAY;
    // A line that only ends near the start has not passed it.
    const isPast = last < steps.length - 1 || ahead <= steps[last];
    if (isBack && !isPast) return undefined;
    if (isBack && gap < (best?.gap ?? Infinity))
      best = { first, last, end, length: length + along, gap };
  }
  return best;
}

/** Eases the lap's last stretch sideways, so that it meets the first without a step. */
function closeUp(points: Place[], { end, gap, length }: Lap): Place[] {
  const [start] = points;
  const blend = Math.min(BLEND_GAPS * gap, length / 4);
  const closed = [...points];
  let toEnd = distance(points[points.length - 1], end);
  const isCrowded = toEnd < distance(start, points[1]) / 4;
  for (let at = points.length - 1; toEnd < blend; toEnd += distance(points[at], points[--at])) {
    const share = (1 + maths.cos((Math.PI * toEnd) / blend)) / 2;
    const { x, y } = points[at];
    closed[at] = { x: x + share * (start.x - end.x), y: y + share * (start.y - end.y) };
  }
  if (isCrowded) closed.pop();
  return [...closed, start];
}
