/** Reads a road from a mask: an image in which the road differs in opacity or in brightness. */
import { InputError } from '../../../../core/errors.ts';
import { distance, lengthOf, medianWidth, roundFigure, USUAL_WIDTH_M } from '../../track-shape.ts';
import type { TrackPoint } from '../../track/track-data.ts';
import { bitmapOf, closeGaps, crop, diagonalOf, findRegions, grown } from '../../track/bitmap.ts';
import { halfWidthOf, resize, type Bitmap, type Box } from '../../track/bitmap.ts';
import type { Image } from '../images/pixels.ts';
import type { Size } from '../../track/bitmap.ts';
import { startAtLeast, traceRing, workingSize, type Ring } from './ring.ts';

/** Gaps up to these shares of the road's width are closed in turn, until the road is one ring. */
const GAP_SHARES = [0.15, 0.4, 0.8, 1.3];

/** A ring must hold this share of the road that is drawn. */
const LEAST_COVER = 0.75;

/** In an image of two tones, the step between them explains this share of the variance. */
const LEAST_TWO_TONED = 0.8;

const THINNEST_ROAD_PIXELS = 4;

const IF_A_MAP = 'If these are the walls of a map, add its YAML file';

/** Otsu's threshold, and the share of the variance that it explains: NaN for a blank image. */
function split(values: Uint8Array): { threshold: number; explained: number } {
  const counts = new Float64Array(256);
  for (let pixel = 0; pixel < values.length; pixel++) counts[values[pixel]]++;
  const mean = counts.reduce((sum, count, value) => sum + count * value, 0) / values.length;
  const variance = counts.reduce((sum, count, value) => sum + count * (value - mean) ** 2, 0);
  let [threshold, best, below, offset] = [0, 0, 0, 0];
  counts.forEach((count, value) => {
    below += count;
    offset += count * (value - mean);
    if (below === 0 || below === values.length) return;
    const between = offset ** 2 * (1 / below + 1 / (values.length - below));
    if (between > best) [threshold, best] = [value, between];
  });
  return { threshold, explained: best / variance };
}

/** How like a mask an image is, from 0 to 1. */
export function twoTonedness({ alpha, brightness }: Image): number {
  return Math.max(...[alpha, brightness].map((values) => (values && split(values).explained) || 0));
}

export interface MaskTrack {
  /** In m from the image's bottom left corner. */
  readonly points: TrackPoint[];
  /** Of the whole image, m. */
  readonly size: Size;
}

/** `shape` is the picture that the mask is stretched over. The road is made the usual width. */
export function readMask(
  image: Image,
  file: string,
  shape: Size,
  warn: (message: string) => void,
): MaskTrack {
  const size = workingSize(shape, image.width * image.height);
  const problems: string[] = [];
  for (const values of [image.alpha, image.brightness]) {
    if (!values) continue;
    const { threshold, explained } = split(values);
    if (Number.isNaN(explained)) continue;
    const tones = bitmapOf(image, (pixel) => values[pixel] > threshold);
    const ring =
      explained < LEAST_TWO_TONED
        ? 'has many shades, so it is a picture and not a mask; ' +
          'add its mask, with "mask" in the name: a white road on black'
        : findRing(resize(tones, size, 0.5));
    if (typeof ring !== 'string') return inMetres(ring, size, file, warn);
    problems.push(ring);
  }
  const blank =
    'is blank: every pixel is the same; draw the road in white on black, or opaque on clear';
  throw new InputError(`${file} ${problems.at(0) ?? blank}`);
}

function inMetres(
  ring: Ring,
  size: Size,
  file: string,
  warn: (message: string) => void,
): MaskTrack {
  if (ring.forks) warn(`${file}: the road forks; the lap keeps to the way nearest the infield`);
  const scale = USUAL_WIDTH_M / medianWidth(ring.points);
  const points = ring.points.map(({ x, y, left, right }) => {
    return { x: x * scale, y: (y + size.height) * scale, left: left * scale, right: right * scale };
  });
  warn(
    `${file} has no scale, so its road is made ${USUAL_WIDTH_M} m wide and its lap ` +
      `${roundFigure(lengthOf(points))} m; trackScale changes that`,
  );
  // The straightest stretch is the one whose ends are farthest apart.
  const reach = Math.ceil(points.length / 16);
  const near = (at: number): TrackPoint => points[(at + points.length) % points.length];
  return {
    points: startAtLeast(points, (_, at) => -distance(near(at - reach), near(at + reach))),
    size: { width: size.width * scale, height: size.height * scale },
  };
}

/** The tone that most of the image's edge has. */
function groundOf({ width, height, cells }: Bitmap): number {
  let set = 0;
  for (let x = 0; x < width; x++) set += cells[x] + cells[(height - 1) * width + x];
  for (let y = 0; y < height; y++) set += cells[y * width] + cells[(y + 1) * width - 1];
  return set > width + height ? 1 : 0;
}

function boxAround({ width, height, cells }: Bitmap, value: number): Box {
  const box = { left: width, top: height, right: 0, bottom: 0 };
  for (let y = 0; y < height; y++) {
    const row = cells.subarray(y * width, (y + 1) * width);
    if (!row.includes(value)) continue;
    box.left = Math.min(box.left, row.indexOf(value));
    box.right = Math.max(box.right, row.lastIndexOf(value));
    box.top = Math.min(box.top, y);
    box.bottom = y;
  }
  return box;
}

/** The ring, or why there is none. */
function findRing(tones: Bitmap): Ring | string {
  let problem =
    'has no closed loop of road; draw one that runs all the way round an infield, with no gap';
  const tone = 1 - groundOf(tones);
  if (!tones.cells.includes(tone)) return problem;
  const isRoad = (pixel: number): boolean => tones.cells[pixel] === tone;
  const drawn = boxAround(tones, tone);
  const halfWidth = halfWidthOf(crop(tones, grown(drawn, 1), isRoad));
  for (const share of GAP_SHARES) {
    const radius = Math.max(1, share * halfWidth);
    const box = grown(drawn, Math.ceil(radius) + 2);
    const road = closeGaps(crop(tones, box, isRoad), radius);
    const { labels, regions } = findRegions(road, 1);
    const widest = regions.reduce((a, b) => (diagonalOf(b) > diagonalOf(a) ? b : a));
    const ring = traceRing(road, labels, widest, false);
    if (!ring) continue;
    const width = medianWidth(ring.points);
    if (width < THINNEST_ROAD_PIXELS) {
      return `has lines too thin for a road, which needs ${THINNEST_ROAD_PIXELS} pixels; fill the road in. ${IF_A_MAP}`;
    }
    // Small marks, such as a title, are no part of the road.
    const large = regions.filter((region) => diagonalOf(region) > diagonalOf(widest) / 2);
    const area = large.reduce((sum, region) => sum + region.area, 0);
    const meanWidth =
      ring.points.reduce((sum, p) => sum + p.left + p.right, 0) / ring.points.length;
    if (meanWidth * lengthOf(ring.points) >= LEAST_COVER * area) {
      const points = ring.points.map((p) => ({ ...p, x: p.x + box.left, y: p.y - box.top }));
      return { ...ring, points };
    }
    problem =
      'has more than one loop, or a road that crosses itself; ' +
      `leave one plain loop, or give the centre line as CSV. ${IF_A_MAP}`;
  }
  return problem;
}
