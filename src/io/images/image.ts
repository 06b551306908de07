/** Decodes PNG, JPEG and PGM. Sizes are checked from the header, before anything is unpacked. */
import { InputError } from '../../core/errors.ts';
import type { UserFile } from '../../core/user-files.ts';
import { checkJpeg, decodeJpeg, jpegSize } from './jpeg.ts';
import { decodePgm, pgmHeader } from './pgm.ts';
import { damaged, latin1, type Image, type Size } from './pixels.ts';
import { decodePng, pngSize, unpackPng } from './png.ts';

const MAX_PIXELS = 25_000_000;
const MAX_SIDE = 16_384;

export type ImageFormat = 'png' | 'jpeg' | 'pgm';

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
  if (!size || size.width * size.height === 0) throw damaged(file, 'its header gives no size');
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
  return format === 'png' ? decodePng(file, size) : decodeJpeg(file);
}

/** Refuses a damaged PNG or JPEG without making its pixels. A browser would show a part of it. */
export async function checkImage(file: UserFile): Promise<Size> {
  const size = imageSize(file);
  if (imageFormat(file) === 'png') await unpackPng(file, size);
  else checkJpeg(file);
  return size;
}
