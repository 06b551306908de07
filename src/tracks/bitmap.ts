/** Pictures of ones and zeros: their connected regions, and distances in them. */
import { maths } from '../core/maths/index.ts';
import type { Size } from '../io/images/pixels.ts';

export type { Size };

/** Row by row from the top. */
export interface Bitmap extends Size {
  readonly cells: Uint8Array;
}

/** Inclusive, in pixels. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Region extends Box {
  /** What its pixels have in `labels`, from 1. */
  readonly label: number;
  area: number;
}

export function diagonalOf({ left, top, right, bottom }: Box): number {
  return maths.hypot(right - left + 1, bottom - top + 1);
}

export function touchesEdge(box: Box, { width, height }: Size): boolean {
  return box.left === 0 || box.top === 0 || box.right === width - 1 || box.bottom === height - 1;
}

export function bitmapOf({ width, height }: Size, isSet: (pixel: number) => boolean): Bitmap {
  const cells = new Uint8Array(width * height);
  for (let pixel = 0; pixel < cells.length; pixel++) if (isSet(pixel)) cells[pixel] = 1;
  return { width, height, cells };
}

/** The pixels in a box that pass a test. The box may reach past the picture, where none does. */
export function crop(size: Size, box: Box, isSet: (pixel: number) => boolean): Bitmap {
  const [width, height] = [box.right - box.left + 1, box.bottom - box.top + 1];
  const cells = new Uint8Array(width * height);
  for (let y = Math.max(0, box.top); y <= Math.min(box.bottom, size.height - 1); y++) {
    for (let x = Math.max(0, box.left); x <= Math.min(box.right, size.width - 1); x++) {
      if (isSet(y * size.width + x)) cells[(y - box.top) * width + x - box.left] = 1;
    }
  }
  return { width, height, cells };
}

/** Round all that is set. */
export function boxAround({ width, height, cells }: Bitmap): Box {
  const box = { left: width, top: height, right: 0, bottom: 0 };
  for (let y = 0; y < height; y++) {
    const row = cells.subarray(y * width, (y + 1) * width);
    if (!row.includes(1)) continue;
    box.left = Math.min(box.left, row.indexOf(1));
    box.right = Math.max(box.right, row.lastIndexOf(1));
    box.top = Math.min(box.top, y);
    box.bottom = y;
  }
  return box;
}

export function grown({ left, top, right, bottom }: Box, margin: number): Box {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

/** At another size. A new pixel is set if at least `share` of the old ones under it are. */
export function resize(from: Bitmap, { width, height }: Size, share: number): Bitmap {
  if (width === from.width && height === from.height) return from;
  const [across, down] = [from.width / width, from.height / height];
  return bitmapOf({ width, height }, (pixel) => {
    const [column, row] = [pixel % width, Math.floor(pixel / width)];
    const [left, top] = [Math.floor(column * across), Math.floor(row * down)];
    const right = Math.max(left + 1, Math.floor((column + 1) * across));
    const bottom = Math.max(top + 1, Math.floor((row + 1) * down));
    let set = 0;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) set += from.cells[y * from.width + x];
    }
    return set >= share * (right - left) * (bottom - top);
  });
}

/**
 * The regions of one value, largest first. Ones join at their sides and zeros at their corners
 * too, so that a thin slanting wall of zeros is whole, and parts the ones on either side.
 */
export function findRegions(
  bitmap: Bitmap,
  value: 0 | 1,
): { labels: Int32Array; regions: Region[] } {
  const { width, height, cells } = bitmap;
  const labels = new Int32Array(cells.length);
  const regions: Region[] = [];
  const corner = 1 - value;
  const isNew = (pixel: number): boolean => cells[pixel] === value && labels[pixel] === 0;
  for (let seed = 0; seed < cells.length; seed++) {
    if (!isNew(seed)) continue;
    const label = regions.length + 1;
    const region = { label, area: 0, left: width, top: height, right: 0, bottom: 0 };
    regions.push(region);
    const waiting = [seed];
    for (let pixel = waiting.pop(); pixel !== undefined; pixel = waiting.pop()) {
      if (!isNew(pixel)) continue;
      const y = Math.floor(pixel / width);
      const row = y * width;
      let [left, right] = [pixel - row, pixel - row];
      while (left > 0 && isNew(row + left - 1)) left--;
      while (right < width - 1 && isNew(row + right + 1)) right++;
      labels.fill(label, row + left, row + right + 1);
      region.area += right - left + 1;
      region.left = Math.min(region.left, left);
      region.right = Math.max(region.right, right);
      region.top = Math.min(region.top, y);
      region.bottom = Math.max(region.bottom, y);
      const [from, to] = [Math.max(0, left - corner), Math.min(width - 1, right + corner)];
      for (let next = row - width; next <= row + width; next += 2 * width) {
        if (next < 0 || next >= cells.length) continue;
        for (let x = from; x <= to; x++) {
          if (isNew(next + x) && (x === from || !isNew(next + x - 1))) waiting.push(next + x);
        }
      }
    }
  }
  return { labels, regions: regions.sort((a, b) => b.area - a.area) };
}

/** Each pixel's exact distance to the nearest one of `value`, in pixels (Meijster's method). */
export function distancesTo({ width, height, cells }: Bitmap, value: 0 | 1): Float32Array {
  const distances = new Float32Array(cells.length);
  for (let pixel = 0; pixel < cells.length; pixel++) {
    if (cells[pixel] === value) continue;
    distances[pixel] = pixel < width ? width + height : distances[pixel - width] + 1;
  }
  for (let pixel = cells.length - width - 1; pixel >= 0; pixel--) {
    distances[pixel] = Math.min(distances[pixel], distances[pixel + width] + 1);
  }
  // Along a row, the squared distance is the lowest of the parabolas (x - i)² + vertical(i)².
  const squares = new Float64Array(width);
  const owners = new Int32Array(width);
  const starts = new Float64Array(width);
  for (let row = 0; row < cells.length; row += width) {
    let last = -1;
    for (let x = 0; x < width; x++) {
      squares[x] = distances[row + x] * distances[row + x];
      let start = -Infinity;
      for (; last >= 0; last--) {
        const other = owners[last];
        start = (squares[x] - squares[other] + x * x - other * other) / (2 * (x - other));
        if (start > starts[last]) break;
      }
      owners[++last] = x;
      starts[last] = start;
    }
    for (let x = width - 1; x >= 0; x--) {
      while (starts[last] > x) last--;
      const owner = owners[last];
      distances[row + x] = Math.sqrt((x - owner) * (x - owner) + squares[owner]);
    }
  }
  return distances;
}

/** Fills every gap narrower than twice the radius. The bitmap needs a margin wider than it. */
export function closeGaps(bitmap: Bitmap, radius: number): Bitmap {
  const toSet = distancesTo(bitmap, 1);
  const swollen = bitmapOf(bitmap, (pixel) => toSet[pixel] <= radius);
  const toClear = distancesTo(swollen, 0);
  return bitmapOf(bitmap, (pixel) => toClear[pixel] > radius);
}

/** Across a strip, the distance to the edge is even from 0 to a half-width: twice its median. */
export function halfWidthOf(bitmap: Bitmap): number {
  const depths = distancesTo(bitmap, 0).filter((depth) => depth > 0);
  return Math.max(1, 2 * depths.sort()[depths.length >> 1] - 1);
}
