/** Reads a picture with its mask, or a mask alone. */
import { InputError } from '../../core/errors.ts';
import { stemOf, type UserFile, type UserFiles } from '../../core/user-files.ts';
import type { Size } from '../bitmap.ts';
import { isNamedMask, withoutMaskWord } from './file-sets.ts';
import { checkImage, decodeImage, imageFormat } from '../../io/images/image.ts';
import type { Line } from './line.ts';
import { NoLapError } from './no-lap.ts';
import { toArea } from './tracing/free-area.ts';
import { readMask } from './tracing/mask.ts';
import { twoTonedness } from './tracing/tones.ts';

/** Between 0 and 1. Two images nearer than this in likeness to a mask cannot be told apart. */
const CLEAR_DIFFERENCE = 0.01;

/** Widths over heights that differ by less than this share differ only by rounding. */
const SAME_SHAPE = 0.01;

export async function readPicture(images: readonly UserFile[], files: UserFiles): Promise<Line> {
  const { mask, picture } = await pairUp(images, files);
  const format = picture && imageFormat(picture);
  if (picture && format === 'pgm') {
    throw new InputError(`${picture.name} is a PGM, which a browser cannot show; save it as PNG`);
  }
  const shape = picture && (await checkImage(picture));
  const image = await decodeImage(mask);
  if (shape && Math.abs(aspectOf(shape) / aspectOf(image) - 1) > SAME_SHAPE) {
    files.warn(
      `${mask.name} is ${image.width} × ${image.height} pixels, but ${picture.name} is ` +
        `${shape.width} × ${shape.height}; the mask is stretched to fit, so check that the road ` +
        'lies on the picture',
    );
  }
  const name = picture ? stemOf(picture.name) : withoutMaskWord(mask) || stemOf(mask.name);
  const pictured = (size: Size): Pick<Line, 'picture'> => {
    if (!picture) return {};
    const url = `data:image/${format};base64,${toBase64(picture.bytes)}`;
    return { picture: { url, left: 0, bottom: 0, ...size } };
  };
  const found = readMask(image, mask.name, shape ?? image, files.warn);
  if ('points' in found) {
    const { points, size } = found;
    return { format: 'mask', file: mask.name, name, points, hasWidths: true, ...pictured(size) };
  }
  const free = found.road && toArea(found.road);
  if (!free) throw new InputError(found.problem);
  throw new NoLapError(found.problem, { name, grid: free.grid, ...pictured(free.size) });
}

function aspectOf({ width, height }: Size): number {
  return width / height;
}

async function pairUp(
  images: readonly UserFile[],
  { beside }: UserFiles,
): Promise<{ mask: UserFile; picture?: UserFile }> {
  const find = (...stems: string[]): UserFile | undefined => {
    for (const stem of stems) {
      for (const extension of ['png', 'jpg', 'jpeg', 'pgm']) {
        const found = beside(`${stem}.${extension}`);
        if (found) return found;
      }
    }
    return undefined;
  };
  const [first, second] = images;
  if (images.length > 2) {
    throw new InputError(`there are ${images.length} images; give one picture and its mask`);
  }
  if (images.length === 1) {
    if (isNamedMask(first)) return { mask: first, picture: find(withoutMaskWord(first)) };
    const stem = stemOf(first.name);
    const mask = find(`${stem}_mask`, `mask_${stem}`);
    return mask ? { mask, picture: first } : { mask: first };
  }
  let lead = Number(isNamedMask(first)) - Number(isNamedMask(second));
  if (lead === 0) {
    lead = twoTonedness(await decodeImage(first)) - twoTonedness(await decodeImage(second));
  }
  if (Math.abs(lead) < CLEAR_DIFFERENCE) {
    throw new InputError(
      `either of ${first.name} and ${second.name} could be the mask; put "mask" in the name of one. ` +
        'If they are two tracks, bring them one at a time',
    );
  }
  return lead > 0 ? { mask: first, picture: second } : { mask: second, picture: first };
}

function toBase64(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192) {
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  }
  return btoa(text);
}
