/** Reads a picture with its mask, or a mask alone. */
import { InputError } from '../../../core/errors.ts';
import { stemOf, type UserFile, type UserFiles } from '../../../core/user-files.ts';
import { decodeImage, imageFormat, imageSize } from './images/image.ts';
import type { Line } from './line.ts';
import { readMask, twoTonedness } from './tracing/mask.ts';

const MASK_WORD = /[ ._-]*mask[ ._-]*/i;

/** Between 0 and 1. Two images nearer than this in likeness to a mask cannot be told apart. */
const CLEAR_DIFFERENCE = 0.01;

export async function readPicture(images: readonly UserFile[], files: UserFiles): Promise<Line> {
  const { mask, picture } = await pairUp(images, files);
  const format = picture && imageFormat(picture);
  if (picture && format === 'pgm') {
    throw new InputError(`${picture.name} is a PGM, which a browser cannot show; save it as PNG`);
  }
  const shape = picture && imageSize(picture);
  const image = await decodeImage(mask);
  const { points, size } = readMask(image, mask.name, shape ?? image, files.warn);
  const name = picture ? stemOf(picture.name) : withoutMaskWord(mask) || stemOf(mask.name);
  const line = { format: 'mask', file: mask.name, name, points, hasWidths: true } as const;
  if (!picture) return line;
  const url = `data:image/${format};base64,${toBase64(picture.bytes)}`;
  return { ...line, picture: { url, left: 0, bottom: 0, ...size } };
}

function isNamedMask({ name }: UserFile): boolean {
  return MASK_WORD.test(stemOf(name));
}

function withoutMaskWord({ name }: UserFile): string {
  return stemOf(name).replace(MASK_WORD, ' ').trim();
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
      `either of ${first.name} and ${second.name} could be the mask; put "mask" in the name of one`,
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
