/** Which pixels of a mask are road. An image can often be read in more than one way. */
import { bitmapOf, crop, resize, type Bitmap, type Box, type Size } from '../../bitmap.ts';
import type { Image } from '../../../io/images/pixels.ts';
import { isNoise } from './ring.ts';

/** In an image of two tones, the step between them explains this share of the variance. */
const LEAST_TWO_TONED = 0.8;

/** A frame lies within this share of the image from each edge. */
const FRAME_REACH = 0.2;

/** A frame's last row has at least this share of its tone, and two rows on there is at most this. */
const FRAME_SHARE = { on: 0.6, inside: 0.35 };

/** The road may be the commoner tone at the edge, if the other has at least this share of it. */
const MIXED_EDGE = 0.03;

export interface Reading {
  readonly road: Bitmap;
  /** The usual reading takes the commonest tone at the edge for the ground. */
  readonly kind: 'usual' | 'framed' | 'swapped';
}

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

/** The readings of one channel, likeliest first, or why there are none. */
export function readingsOf(
  image: Size,
  values: Uint8Array,
  size: Size,
): Reading[] | 'blank' | 'shaded' | 'noisy' {
  const { threshold, explained } = split(values);
  if (Number.isNaN(explained)) return 'blank';
  if (explained < LEAST_TWO_TONED) return 'shaded';
  const tones = resize(
    bitmapOf(image, (pixel) => values[pixel] > threshold),
    size,
    0.5,
  );
  if (isNoise(tones)) return 'noisy';
  const readings: Reading[] = [];
  const add = (kind: Reading['kind'], isRoad: (pixel: number) => boolean): void => {
    const road = bitmapOf(tones, isRoad);
    if (road.cells.includes(1)) readings.push({ kind, road });
  };
  const { width, cells } = tones;
  const inside = insideFrame(tones);
  if (inside) {
    const ground = edgeShareOf(crop(tones, inside, (pixel) => cells[pixel] === 1)) > 0.5 ? 1 : 0;
    add('framed', (pixel) => {
      const [x, y] = [pixel % width, Math.floor(pixel / width)];
      const isInside =
        x >= inside.left && x <= inside.right && y >= inside.top && y <= inside.bottom;
      return isInside && cells[pixel] !== ground;
    });
  }
  const share = edgeShareOf(tones);
  const ground = share > 0.5 ? 1 : 0;
  add('usual', (pixel) => cells[pixel] !== ground);
  if (Math.min(share, 1 - share) > MIXED_EDGE) add('swapped', (pixel) => cells[pixel] === ground);
  return readings;
}

/** The share of the image's edge that is set. */
function edgeShareOf({ width, height, cells }: Bitmap): number {
  let set = 0;
  for (let x = 0; x < width; x++) set += cells[x] + cells[(height - 1) * width + x];
  for (let y = 0; y < height; y++) set += cells[y * width] + cells[(y + 1) * width - 1];
  return set / (2 * (width + height));
}

/**
 * A frame is a straight, sharp change of tone near each of the four edges. One that has a margin
 * outside it makes two such changes, and the inner one counts.
 */
function insideFrame({ width, height, cells }: Bitmap): Box | undefined {
  const [rows, columns] = [new Float64Array(height), new Float64Array(width)];
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      rows[y] += cells[pixel] / width;
      columns[x] += cells[pixel] / height;
    }
  }
  const sides = [columns, rows, columns.toReversed(), rows.toReversed()];
  const [dark, light] = [0, 1].map((tone) =>
    sides.map((shares) => {
      const shareAt = (line: number): number => (tone === 1 ? shares[line] : 1 - shares[line]);
      for (let line = 0; line < FRAME_REACH * shares.length; line++) {
        if (shareAt(line) < FRAME_SHARE.on) continue;
        // The frame's own sides, and a road along it, leave some of its tone on the next lines.
        if (shareAt(line + 1) < FRAME_SHARE.inside) return line + 1;
        if (shareAt(line + 1) < FRAME_SHARE.on && shareAt(line + 2) < FRAME_SHARE.inside)
          return line + 2;
      }
      return 0;
    }),
  );
  const frames = [dark, light].filter((depths) => !depths.includes(0));
  const depths = frames.sort((a, b) => b[0] - a[0]).at(0);
  if (!depths) return undefined;
  const [left, top, right, bottom] = depths;
  return { left, top, right: width - 1 - right, bottom: height - 1 - bottom };
}
