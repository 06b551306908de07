/** Finds the centre line of a ring of road: the places as far from the infield as from the outside. */
import { distance, lengthOf, reversed, turnsOf, type Place } from '../../track-shape.ts';
import type { TrackPoint } from '../../track/track-data.ts';
import { bitmapOf, crop, diagonalOf, distancesTo, findRegions, grown } from '../../track/bitmap.ts';
import type { Size } from '../../track/bitmap.ts';
import { halfWidthOf, touchesEdge, type Bitmap, type Region } from '../../track/bitmap.ts';

/** A larger image is traced at this many pixels. */
const WORKING_PIXELS = 2048 * 2048;

/** A hole is paint or a cone, and no island, if it is thinner than this share of the road. */
const PAINT_SHARE = 0.6;

/** An infield spans at least this share of its ring. */
const LEAST_INFIELD = 0.25;

export interface Ring {
  /** Clockwise, in pixels from the image's top left corner, with y up and so below 0. */
  readonly points: readonly TrackPoint[];
  /** Whether the road also runs round something other than the infield. */
  readonly forks: boolean;
}

/** The same shape, within the number of pixels that is traced. */
export function workingSize({ width, height }: Size, pixels = width * height): Size {
  const scale = Math.sqrt(Math.min(pixels, WORKING_PIXELS) / (width * height));
  return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
}

/**
 * The ring that one region of `labels` makes, if it makes one. A map's infield may be a bare wall;
 * in a mask, something so thin is a painted line.
 */
export function traceRing(
  size: Size,
  labels: Int32Array,
  region: Region,
  infieldMayBeThin: boolean,
): Ring | undefined {
  const box = grown(region, 2);
  const road = crop(size, box, (pixel) => labels[pixel] === region.label);
  const ground = findRegions(road, 0);
  const holes = ground.regions.filter((hole) => !touchesEdge(hole, road));
  const infield = holes.at(0);
  if (!infield || diagonalOf(infield) < LEAST_INFIELD * diagonalOf(region)) return undefined;

  const halfWidth = halfWidthOf(road);
  const depths = distancesTo(road, 1);
  const isThick = new Uint8Array(ground.regions.length + 1);
  for (let pixel = 0; pixel < depths.length; pixel++) {
    if (depths[pixel] > PAINT_SHARE * halfWidth) isThick[ground.labels[pixel]] = 1;
  }
  if (!isThick[infield.label] && !infieldMayBeThin) return undefined;
  const forks = holes.some((hole) => hole !== infield && isThick[hole.label] === 1);
  isThick[ground.labels[0]] = 1;
  isThick[infield.label] = 0;

  const inside = bitmapOf(road, (pixel) => ground.labels[pixel] === infield.label);
  const outside = bitmapOf(road, (pixel) => isThick[ground.labels[pixel]] === 1);
  const [toInside, toOutside] = [distancesTo(inside, 1), distancesTo(outside, 1)];
  const contour = zeroContour(inside, (pixel) => toInside[pixel] - toOutside[pixel]);
  // Pixels make a staircase, which would lengthen the lap and shake the wheel.
  const spacing = Math.max(1.5, halfWidth / 3);
  const line = smooth(smooth(resample(smooth(smooth(contour)), spacing)));
  // A distance runs to the middle of the first pixel off the road, half a pixel past the edge.
  const reaches = (field: Float32Array): number[] =>
    average(line.map((place) => Math.max(0.5, sample(field, road.width, place) - 0.5)));
  const [lefts, rights] = [reaches(toInside), reaches(toOutside)];
  const points = line.map((place, at) => ({
    x: place.x + box.left + 0.5,
    y: -(place.y + box.top + 0.5),
    left: lefts[at],
    right: rights[at],
  }));
  // The contour keeps the infield on its left, so it runs anticlockwise.
  return turnsOf(points) === 1 ? { points: reversed(points), forks } : undefined;
}

/**
 * Walks round the pixels at which `field` is below 0, starting above `inside`. It steps from one
 * such pixel and its outer neighbour to the next pair, and notes where the field is 0 between them.
 */
function zeroContour(inside: Bitmap, field: (pixel: number) => number): Place[] {
  const { width } = inside;
  const isIn = (pixel: number): boolean => field(pixel) < 0;
  const steps = [-width, -1, width, 1];
  let first = inside.cells.indexOf(1);
  while (isIn(first - width)) first -= width;
  const contour: Place[] = [];
  let [pixel, side] = [first, 0];
  do {
    const [out, ahead] = [steps[side], steps[(side + 1) % 4]];
    const share = field(pixel) / (field(pixel) - field(pixel + out));
    contour.push({
      x: (pixel % width) + (side % 2 === 1 ? share * out : 0),
      y: Math.floor(pixel / width) + (side % 2 === 0 ? (share * out) / width : 0),
    });
    if (isIn(pixel + ahead + out)) [pixel, side] = [pixel + ahead + out, (side + 3) % 4];
    else if (isIn(pixel + ahead)) pixel += ahead;
    else side = (side + 1) % 4;
  } while (pixel !== first || side !== 0);
  return contour;
}

/** Evenly spaced, about `spacing` apart. */
function resample(loop: readonly Place[], spacing: number): Place[] {
  const length = lengthOf(loop);
  const count = Math.max(16, Math.round(length / spacing));
  const places: Place[] = [];
  let passed = 0;
  loop.forEach((from, at) => {
    const to = loop[(at + 1) % loop.length];
    const step = distance(from, to);
    while (places.length < count && (places.length * length) / count < passed + step) {
      const share = ((places.length * length) / count - passed) / step;
      places.push({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
    }
    passed += step;
  });
  return places;
}

/** The filter (-1, 4, 10, 4, -1) / 16, which takes out a zigzag and does not shrink a bend. */
function smooth(loop: readonly Place[]): Place[] {
  return loop.map((_, at) => {
    const mix = (key: keyof Place): number => {
      const near = (offset: number): number => loop[(at + offset + loop.length) % loop.length][key];
      return (10 * near(0) + 4 * (near(-1) + near(1)) - near(-2) - near(2)) / 16;
    };
    return { x: mix('x'), y: mix('y') };
  });
}

/** Over 13 points, which span two widths of the road, so that its edges do not wobble. */
function average(loop: readonly number[]): number[] {
  return loop.map((_, at) => {
    let sum = 0;
    for (let by = -6; by <= 6; by++) sum += loop[(at + by + loop.length) % loop.length];
    return sum / 13;
  });
}

function sample(field: Float32Array, width: number, { x, y }: Place): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const along = (pixel: number): number =>
    field[pixel] + (x - column) * (field[pixel + 1] - field[pixel]);
  const [upper, lower] = [along(row * width + column), along((row + 1) * width + column)];
  return upper + (y - row) * (lower - upper);
}

/** The same loop, from the point with the lowest cost. */
export function startAtLeast(
  points: readonly TrackPoint[],
  cost: (point: TrackPoint, at: number) => number,
): TrackPoint[] {
  const costs = points.map(cost);
  const start = costs.reduce((best, value, at) => (value < costs[best] ? at : best), 0);
  return [...points.slice(start), ...points.slice(0, start)];
}
