/** Finds the road between the walls of an occupancy map, whose pixels mean what ROS takes them to. */
import { InputError } from '../../../core/errors.ts';
import { lengthOf } from '../../track-shape.ts';
import {
  bitmapOf,
  crop,
  distancesTo,
  findRegions,
  grown,
  resize,
  touchesEdge,
} from '../../bitmap.ts';
import type { Bitmap, Size } from '../../bitmap.ts';
import type { Image } from '../../../io/images/pixels.ts';
import { areaOf, isNoise, moved, repairsOf, traceRing, workingSize, type Ring } from './ring.ts';

/**
 * ROS saves unknown space as this grey, which is 0.196 occupied. ROS 2 writes a free_thresh of 0.25
 * beside it, by which the grey is free.
 */
const UNKNOWN_GREY = 205;

/** Only the largest enclosed regions are tried as the road. */
const MAX_CANDIDATES = 6;

/** Gaps in the walls up to these widths are closed in turn, in pixels. */
const GAPS = [4, 8, 16, 32];

/** A ring that holds less than this share of its region has leaked through a wall. */
const LEAST_COVER = 0.75;

export interface Occupancy {
  /** Whether black is free, and not white. */
  readonly negate: boolean;
  /** Whether a pixel's value is its occupancy in per cent, as in ROS's raw mode. */
  readonly raw: boolean;
  /** A pixel is free if it is less occupied than this. */
  readonly freeBelow: number;
}

interface Found {
  readonly ring: Ring;
  readonly cover: number;
  readonly repairs: readonly string[];
}

/** The road is the largest free region that walls enclose, and that runs round an infield. */
export function findRoad(
  image: Image,
  { negate, raw, freeBelow }: Occupancy,
  file: string,
  warn: (message: string) => void,
): { ring: Ring; size: Size } {
  const { brightness, alpha } = image;
  const isFree = (value: number): boolean =>
    raw ? value < 100 * freeBelow : (negate ? value : 255 - value) < 255 * freeBelow;
  const freeWithout = (unknown?: number): Bitmap => {
    const free = bitmapOf(image, (pixel) => {
      const value = brightness[pixel];
      return isFree(value) && value !== unknown && (!alpha || alpha[pixel] > 127);
    });
    // Any wall in a block of pixels makes the block a wall, so that thin walls stay whole.
    return resize(free, workingSize(image), 1);
  };
  const free = freeWithout();
  const hasGrey = isFree(UNKNOWN_GREY) && brightness.includes(UNKNOWN_GREY);
  const known = hasGrey ? freeWithout(UNKNOWN_GREY) : free;
  if (!known.cells.includes(0) || !free.cells.includes(1)) {
    throw new InputError(
      `${file} is blank: it has ${free.cells[0] ? 'no walls' : 'no free space'}; ` +
        'draw black walls on white, and check negate and free_thresh',
    );
  }
  if (isNoise(free) || isNoise(known)) {
    throw new InputError(`${file} is too speckled to trace; clean it up, or crop it to the track`);
  }
  const scale = image.width / free.width;
  let best: Found | undefined;
  for (const found of candidates(free, known, scale)) {
    // A loop in a side room is no repair of a long lap.
    if (best && lengthOf(found.ring.points) < lengthOf(best.ring.points) / 2) continue;
    const isWhole = found.cover >= LEAST_COVER;
    if (!best || isWhole) best = found;
    if (isWhole) break;
  }
  if (!best) {
    throw new InputError(
      `${file} has no closed loop of road between two walls; ` +
        'close any gap in the walls, leave a margin round them, and check negate',
    );
  }
  const repairs = [...best.repairs, ...repairsOf(best.ring, scale)];
  if (best.cover < LEAST_COVER) {
    repairs.push(
      `${Math.round(100 * (1 - best.cover))}% of the space between the walls is not on the lap`,
    );
  }
  if (repairs.length > 0) warn(`${file}: ${repairs.join('; ')}`);
  return { ring: best.ring, size: free };
}

/** The rings that more and more repair gives. `known` is the free space without unknown grey. */
function* candidates(free: Bitmap, known: Bitmap, scale: number): Generator<Found> {
  yield* ringIn(free, []);
  const repairs =
    known === free ? [] : ['unknown grey was taken as wall, whatever free_thresh says'];
  if (known !== free) yield* ringIn(known, repairs);
  const toWall = distancesTo(known, 0);
  for (const gap of GAPS) {
    // Thicker walls close the gaps. What they then enclose grows back to the real ones.
    const { labels, regions } = findRegions(
      bitmapOf(known, (pixel) => toWall[pixel] > gap / 2),
      1,
    );
    const enclosed = regions.filter((region) => !touchesEdge(region, known));
    for (const region of enclosed.slice(0, 2)) {
      const box = grown(region, gap / 2 + 1);
      const core = crop(known, box, (pixel) => labels[pixel] === region.label);
      if (findRegions(core, 0).regions.length < 2) continue;
      const toCore = distancesTo(core, 1);
      const road = bitmapOf(core, (pixel) => toCore[pixel] <= gap / 2);
      const closed = `gaps in the walls of up to ${Math.round(gap * scale)} pixels were closed`;
      for (const found of ringIn(road, [...repairs, closed])) {
        yield { ...found, ring: { ...found.ring, ...moved(found.ring, box) } };
      }
    }
  }
}

/** One, or none. */
function ringIn(free: Bitmap, repairs: readonly string[]): Found[] {
  const { labels, regions } = findRegions(free, 1);
  const enclosed = regions.filter((region) => !touchesEdge(region, free));
  for (const region of enclosed.slice(0, MAX_CANDIDATES)) {
    const ring = traceRing(free, labels, region);
    if (ring) return [{ ring, cover: areaOf(ring) / region.area, repairs }];
  }
  return [];
}
