/** PNG of every depth, colour type and interlace (ISO 15948), unpacked within its stated size. */
import { crc32 } from '@foxglove/crc';
import type { UserFile } from '../../core/user-files.ts';
import { viewOf } from '../data-view.ts';
import { cutShort, damaged, latin1, luma, type Image, type Size } from './pixels.ts';

/** Offsets in the file. The header chunk always comes first. */
const HEADER = { start: 8, depth: 24, colourType: 25, interlace: 28, end: 33 };

const PALETTE_TYPE = 3;
const COLOUR_TYPES: Record<number, { channels: number; depths: number[] } | undefined> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  [PALETTE_TYPE]: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

/** The passes without interlacing and with Adam7: first column and row, then the steps of each. */
const PASSES = [
  [[0, 0, 1, 1]],
  [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
  ],
];

/** Deflate grows data 1032 times at most, so a piece of this size unpacks to 17 MB or less. */
const PIECE_BYTES = 1 << 14;

/** A row of one pass: its bytes in the unpacked data, and the pixels that it stands for. */
interface Row {
  /** The byte before it names its filter. */
  readonly start: number;
  readonly length: number;
  readonly isFirst: boolean;
  readonly firstPixel: number;
  readonly step: number;
  readonly count: number;
}

interface Chunks {
  readonly packed: Uint8Array[];
  palette?: Uint8Array;
  transparency?: Uint8Array;
}

interface Unpacked extends Chunks {
  readonly data: Uint8Array;
  readonly rows: readonly Row[];
  readonly depth: number;
  readonly channels: number;
}

export function pngSize(bytes: Uint8Array): Size | undefined {
  if (bytes.length < HEADER.end || latin1(bytes.subarray(12, 16)) !== 'IHDR') return undefined;
  return { width: viewOf(bytes).getUint32(16), height: viewOf(bytes).getUint32(20) };
}

/** It refuses a damaged file. */
export async function unpackPng(file: UserFile, size: Size): Promise<Unpacked> {
  const { bytes } = file;
  const chunks = readChunks(file);
  const [depth, type] = [bytes[HEADER.depth], COLOUR_TYPES[bytes[HEADER.colourType]]];
  const passes = PASSES.at(bytes[HEADER.interlace]);
  if (!passes || !type?.depths.includes(depth)) throw damaged(file, "its header is not a PNG's");
  if (bytes[HEADER.colourType] !== PALETTE_TYPE) chunks.palette = undefined;
  else if (!chunks.palette) throw damaged(file, 'its palette is missing');
  const rows: Row[] = [];
  let total = 0;
  for (const [left, top, step, down] of passes) {
    const count = Math.ceil((size.width - left) / step);
    const length = Math.ceil((count * type.channels * depth) / 8);
    for (let y = top; y < size.height && count > 0; y += down, total += 1 + length) {
      const firstPixel = y * size.width + left;
      rows.push({ start: total + 1, length, isFirst: y === top, firstPixel, step, count });
    }
  }
  const data = await inflate(chunks.packed, total).catch(() => undefined);
  if (!data || rows.some(({ start }) => data[start - 1] > 4)) {
    throw damaged(file, `its pixels do not make a picture of ${size.width} × ${size.height}`);
  }
  return { ...chunks, data, rows, depth, channels: type.channels };
}

function readChunks(file: UserFile): Chunks {
  const { bytes } = file;
  const view = viewOf(bytes);
  const chunks: Chunks = { packed: [] };
  for (let at = HEADER.start; at + 12 <= bytes.length;) {
    const end = at + 8 + view.getUint32(at);
    if (end + 4 > bytes.length) break;
    const [type, body] = [latin1(bytes.subarray(at + 4, at + 8)), bytes.subarray(at + 8, end)];
    if (type === 'IEND') return chunks;
    const makesPixels = ['IHDR', 'PLTE', 'tRNS', 'IDAT'].includes(type);
    if (makesPixels && crc32(bytes.subarray(at + 4, end)) !== view.getUint32(end)) {
      throw damaged(file, `the part at byte ${at} fails its checksum`);
    }
    if (type === 'IDAT' && body.length > 0) chunks.packed.push(body);
    else if (type === 'PLTE') chunks.palette = body;
    else if (type === 'tRNS') chunks.transparency = body;
    at = end + 4;
  }
  throw cutShort(file);
}

/** Nothing, unless the parts unpack to just `length` bytes. It stops as soon as there are more. */
async function inflate(parts: Uint8Array[], length: number): Promise<Uint8Array | undefined> {
  const packed = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (packed.set(part, at), at + part.length), 0);
  const { readable, writable } = new DecompressionStream('deflate');
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const feed = async (): Promise<void> => {
    for (let at = 0; at < packed.length; at += PIECE_BYTES) {
      await writer.write(packed.subarray(at, at + PIECE_BYTES));
    }
    await writer.close();
  };
  // The reader meets the same error.
  feed().catch(() => undefined);
  const data = new Uint8Array(length);
  for (let total = 0; ;) {
    const { done, value } = await reader.read();
    if (done) return total === length ? data : undefined;
    if (total + value.length > length) break;
    data.set(value, total);
    total += value.length;
  }
  await reader.cancel();
  return undefined;
}

/** Each byte was stored as its difference from a guess, made from the bytes left of and above it. */
function unfilter(data: Uint8Array, { start, length, isFirst }: Row, pixelBytes: number): void {
  const filter = data[start - 1];
  for (let at = start; filter > 0 && at < start + length; at++) {
    const hasLeft = at - start >= pixelBytes;
    const left = hasLeft ? data[at - pixelBytes] : 0;
    const above = isFirst ? 0 : data[at - length - 1];
    if (filter < 4) data[at] += filter === 1 ? left : filter === 2 ? above : (left + above) >> 1;
    else
      data[at] += paeth(left, above, hasLeft && !isFirst ? data[at - length - 1 - pixelBytes] : 0);
  }
}

/** The neighbour that is nearest to left + above − corner. */
function paeth(left: number, above: number, corner: number): number {
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}

export async function decodePng(file: UserFile, size: Size): Promise<Image> {
  const { data, rows, depth, channels, palette, transparency } = await unpackPng(file, size);
  const brightness = new Uint8Array(size.width * size.height);
  const alpha = new Uint8Array(brightness.length).fill(255);
  const full = 2 ** depth - 1;
  const toByte = 255 / full;
  const sample = (start: number, index: number): number => {
    if (depth === 16) return 256 * data[start + 2 * index] + data[start + 2 * index + 1];
    return (data[start + ((index * depth) >> 3)] >> (8 - depth - ((index * depth) & 7))) & full;
  };
  // Without a palette or an alpha channel, one grey or one colour may stand for clear.
  const [clearRed, clearGreen, clearBlue] = [0, 1, 2].map((channel) => {
    const at = channels === 1 ? 0 : 2 * channel;
    return transparency ? 256 * transparency[at] + transparency[at + 1] : -1;
  });
  for (const row of rows) {
    unfilter(data, row, Math.ceil((channels * depth) / 8));
    const { start, firstPixel, step, count } = row;
    for (let column = 0, pixel = firstPixel; column < count; column++, pixel += step) {
      const at = column * channels;
      const red = sample(start, at);
      if (palette) {
        brightness[pixel] = luma(palette[3 * red], palette[3 * red + 1], palette[3 * red + 2]);
        if (transparency && red < transparency.length) alpha[pixel] = transparency[red];
        continue;
      }
      const green = channels < 3 ? red : sample(start, at + 1);
      const blue = channels < 3 ? red : sample(start, at + 2);
      brightness[pixel] = Math.round((channels < 3 ? red : luma(red, green, blue)) * toByte);
      if (channels % 2 === 0) alpha[pixel] = Math.round(sample(start, at + channels - 1) * toByte);
      else if (red === clearRed && green === clearGreen && blue === clearBlue) alpha[pixel] = 0;
    }
  }
  return { ...size, brightness, alpha: alpha.some((value) => value < 255) ? alpha : undefined };
}
