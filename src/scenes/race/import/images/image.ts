/** Decodes PNG, JPEG and PGM. Sizes are checked from the header, before anything is unpacked. */
import { InputError } from '../../../../core/errors.ts';
import type { UserFile } from '../../../../core/user-files.ts';
import type { Size } from '../../track/bitmap.ts';
import { damaged, luma, viewOf, type Image } from './pixels.ts';

export const MAX_PIXELS = 25_000_000;
const MAX_SIDE = 16_384;

export type ImageFormat = 'png' | 'jpeg' | 'pgm';

function latin1(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
}

export function imageFormat({ name, bytes }: UserFile): ImageFormat | undefined {
  const start = latin1(bytes.subarray(0, 16));
  if (start.startsWith('\x89PNG')) return 'png';
  if (start.startsWith('\xff\xd8\xff')) return 'jpeg';
  if (/^P[25]\s/.test(start)) return 'pgm';
  if (/^(GIF8|RIFF.{4}WEBP|BM.{4}\0\0|II\*\0|MM\0\*|.{4}ftyp|P[1346]\s+[#\d])/s.test(start)) {
    throw new InputError(`${name} is a kind of image that Tactum does not read; save it as PNG`);
  }
  return undefined;
}

/** As a browser shows the image. It refuses one that is too large. */
export function imageSize(file: UserFile): Size {
  const format = imageFormat(file);
  if (!format) throw new InputError(`${file.name} is not a PNG, JPEG or PGM image`);
  const size = { png: pngSize, jpeg: jpegSize, pgm: pgmHeader }[format](file.bytes);
  if (!size || size.width * size.height === 0) throw damaged(file);
  const { width, height } = size;
  if (width * height > MAX_PIXELS || Math.max(width, height) > MAX_SIDE) {
    throw new InputError(
      `${file.name} is ${width} × ${height} pixels, but the most is ${MAX_PIXELS / 1e6} million, ` +
        `and ${MAX_SIDE} a side; scale it down`,
    );
  }
  return { width, height };
}

export async function decodeImage(file: UserFile): Promise<Image> {
  const size = imageSize(file);
  const format = imageFormat(file);
  if (format === 'pgm') return decodePgm(file);
  if (format === 'png') return (await import('./png.ts')).decodePng(file, size);
  const { default: jpeg } = await import('jpeg-js');
  try {
    const options = { formatAsRGBA: false, maxResolutionInMP: MAX_PIXELS / 1e6 };
    const { width, height, data } = jpeg.decode(file.bytes, { useTArray: true, ...options });
    const brightness = new Uint8Array(width * height);
    for (let at = 0; at < brightness.length; at++) {
      brightness[at] = luma(data[3 * at], data[3 * at + 1], data[3 * at + 2]);
    }
    return { width, height, brightness };
  } catch {
    throw new InputError(`${file.name} is a JPEG that cannot be unpacked; save it as PNG`);
  }
}

function pngSize(bytes: Uint8Array): Size | undefined {
  if (bytes.length < 33 || latin1(bytes.subarray(12, 16)) !== 'IHDR') return undefined;
  return { width: viewOf(bytes).getUint32(16), height: viewOf(bytes).getUint32(20) };
}

/** In EXIF. Its values 5 to 8 turn a photograph on its side. */
const ORIENTATION_TAG = 0x112;

function jpegSize(bytes: Uint8Array): Size | undefined {
  const view = viewOf(bytes);
  let turned = false;
  for (let at = 2; at + 9 < bytes.length && bytes[at] === 0xff;) {
    const marker = bytes[at + 1];
    // C0 to CF start a frame, but for the three that hold tables.
    if (marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker)) {
      const [height, width] = [view.getUint16(at + 5), view.getUint16(at + 7)];
      return turned ? { width: height, height: width } : { width, height };
    }
    const end = marker === 0xff ? at + 1 : at + 2 + view.getUint16(at + 2);
    if (marker === 0xe1) turned ||= isOnItsSide(bytes.subarray(at + 4, end));
    at = end;
  }
  return undefined;
}

/** Looks through the first EXIF directory, whose entries take 12 bytes each. */
function isOnItsSide(segment: Uint8Array): boolean {
  if (segment.length < 16 || latin1(segment.subarray(0, 4)) !== 'Exif') return false;
  const view = viewOf(segment);
  const little = segment[6] === 0x49;
  const directory = 6 + view.getUint32(10, little);
  for (let at = directory + 2; at + 12 <= segment.length; at += 12) {
    const tag = view.getUint16(at, little);
    if (tag >= ORIENTATION_TAG)
      return tag === ORIENTATION_TAG && view.getUint16(at + 8, little) > 4;
  }
  return false;
}

function pgmHeader(bytes: Uint8Array): (Size & { white: number; start: number }) | undefined {
  const text = latin1(bytes.subarray(0, 4096)).replace(/#.*/g, (note) => ' '.repeat(note.length));
  const found = /^P[25]\s+(\d+)\s+(\d+)\s+(\d+)\s/.exec(text);
  if (!found) return undefined;
  const [width, height, white] = found.slice(1).map(Number);
  return { width, height, white, start: found[0].length };
}

function decodePgm(file: UserFile): Image {
  const header = pgmHeader(file.bytes);
  if (!header || header.white < 1 || header.white > 0xffff) throw damaged(file);
  const { width, height, white, start } = header;
  const body = file.bytes.subarray(start);
  const brightness = new Uint8Array(width * height);
  let count = 0;
  const add = (value: number): void => {
    brightness[count++] = Math.min(255, Math.round((255 * value) / white));
  };
  if (latin1(file.bytes.subarray(0, 2)) === 'P2') {
    for (const [word] of new TextDecoder().decode(body).matchAll(/#.*|\d+/g)) {
      if (!word.startsWith('#')) add(Number(word));
    }
  } else if (white < 256) body.forEach(add);
  else for (let at = 0; at + 1 < body.length; at += 2) add(256 * body[at] + body[at + 1]);
  if (count < brightness.length) throw damaged(file);
  return { width, height, brightness };
}
