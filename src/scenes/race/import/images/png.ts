import { decode, type DecodedPng } from 'fast-png';
import { InputError } from '../../../../core/errors.ts';
import type { UserFile } from '../../../../core/user-files.ts';
import type { Size } from '../../track/bitmap.ts';
import { damaged, luma, viewOf, type Image } from './pixels.ts';

/** Offsets in the file. The header chunk always comes first. */
const HEADER = { depth: 24, colourType: 25, interlace: 28, end: 33 };
const CHANNELS_BY_COLOUR_TYPE = [1, 0, 3, 1, 2, 0, 4];

/** Deflate grows data 1032 times at most, so a piece of this size unpacks to 17 MB or less. */
const PIECE_BYTES = 1 << 14;

export async function decodePng(file: UserFile, size: Size): Promise<Image> {
  const { name, bytes } = file;
  const depth = bytes[HEADER.depth];
  if (bytes[HEADER.interlace] === 1 && depth < 8) {
    throw new InputError(`${name} is an interlaced ${depth}-bit PNG; save it without interlacing`);
  }
  try {
    const { stripped, packed } = splitChunks(bytes);
    const bits = Math.min(depth, 16) * CHANNELS_BY_COLOUR_TYPE[bytes[HEADER.colourType]];
    const least = size.height * (1 + Math.ceil((size.width * bits) / 8));
    // Interlacing adds less than one more filter byte for each row.
    const most = least + size.height + 8;
    const unpacked = await unpackedSize(packed, most);
    if (unpacked >= least && unpacked <= most) return toImage(decode(stripped));
  } catch {
    // Whatever the decoder says, the cure is the same.
  }
  throw damaged(file);
}

function concatenate(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Keeps only the chunks that make pixels: the decoder would unpack others without any limit. */
function splitChunks(bytes: Uint8Array): { stripped: Uint8Array; packed: Uint8Array<ArrayBuffer> } {
  const kept = [bytes.subarray(0, HEADER.end)];
  const packed: Uint8Array[] = [];
  const view = viewOf(bytes);
  for (let at = HEADER.end, type = ''; type !== 'IEND';) {
    const end = at + 12 + view.getUint32(at);
    type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (['PLTE', 'tRNS', 'IDAT', 'IEND'].includes(type)) kept.push(bytes.subarray(at, end));
    if (type === 'IDAT') packed.push(bytes.subarray(at + 8, end - 4));
    at = end;
  }
  return { stripped: concatenate(kept), packed: concatenate(packed) };
}

/** Counts without keeping, and stops once past `most`, since a header can understate its data. */
async function unpackedSize(packed: Uint8Array<ArrayBuffer>, most: number): Promise<number> {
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
  let total = 0;
  while (total <= most) {
    const { done, value } = await reader.read();
    if (done) return total;
    total += value.length;
  }
  await reader.cancel();
  return total;
}

function toImage(png: DecodedPng): Image {
  const { width, height, data, depth, channels, palette, transparency } = png;
  const brightness = new Uint8Array(width * height);
  const alpha = new Uint8Array(width * height).fill(255);
  const full = 2 ** depth - 1;
  const toByte = 255 / full;
  const rowLength = depth < 8 ? Math.ceil((width * depth) / 8) : width * channels;
  for (let row = 0, pixel = 0; row < height; row++) {
    for (let column = 0; column < width; column++, pixel++) {
      const at = row * rowLength + (depth < 8 ? (column * depth) >> 3 : column * channels);
      const first =
        depth < 8 ? (data[at] >> (8 - depth - ((column * depth) & 7))) & full : data[at];
      if (palette && channels === 1) {
        const colour = palette[first];
        brightness[pixel] = luma(colour[0], colour[1], colour[2]);
        alpha[pixel] = colour[3] ?? 255;
        continue;
      }
      const grey = channels < 3 ? first : luma(first, data[at + 1], data[at + 2]);
      brightness[pixel] = Math.round(grey * toByte);
      if (channels % 2 === 0) alpha[pixel] = Math.round(data[at + channels - 1] * toByte);
      else if (transparency?.[0] === first) {
        const [, green, blue] = transparency;
        if (channels === 1 || (data[at + 1] === green && data[at + 2] === blue)) alpha[pixel] = 0;
      }
    }
  }
  return {
    width,
    height,
    brightness,
    alpha: alpha.some((value) => value < 255) ? alpha : undefined,
  };
}
