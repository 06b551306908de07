/** Sorts files that came together into one set for each track. */
import { looseName } from '../../core/errors.ts';
import { baseName, stemOf, type UserFile } from '../../core/user-files.ts';
import { decodeText } from '../../io/decode-text.ts';
import { imageFormat } from '../../io/images/image.ts';

const MASK_WORD = /[ ._-]*mask[ ._-]*/i;

export function isNamedMask({ name }: UserFile): boolean {
  return MASK_WORD.test(stemOf(name));
}

export function withoutMaskWord({ name }: UserFile): string {
  return stemOf(name).replace(MASK_WORD, ' ').trim();
}

/** Every file is in a set, so that each is either read or refused with its own reason. */
export function fileSets(given: readonly UserFile[]): UserFile[][] {
  const images = new Set(given.filter((file) => imageFormat(file)));
  const sets = given.filter((file) => !images.has(file)).map((file) => [file]);
  const maps = sets.filter(([{ name }]) => /\.ya?ml$/i.test(name));
  const take = (set: UserFile[], fits: (image: UserFile) => boolean): void => {
    const image = set.length === 1 ? [...images].find(fits) : undefined;
    if (image && images.delete(image)) set.push(image);
  };
  for (const set of maps) {
    const named = looseName(imageOf(set[0]));
    take(set, ({ name }) => looseName(baseName(name)) === named);
  }
  for (const set of maps) take(set, (image) => subjectOf(image) === subjectOf(set[0]));
  if (maps.length === 1 && images.size === 1) take(maps[0], () => true);

  const masks = [...images].filter(isNamedMask);
  // A picture and its mask may have any names, if they are the only two images.
  if (images.size === 2 && masks.length < 2) return [...sets, [...images]];
  const pairs = masks.map((mask) => (images.delete(mask), [mask]));
  for (const pair of pairs) take(pair, (image) => subjectOf(image) === subjectOf(pair[0]));
  return [...sets, ...pairs, ...[...images].map((image) => [image])];
}

function subjectOf(file: UserFile): string {
  return looseName(withoutMaskWord(file));
}

/** The image that a map's YAML names. A file that is no text is refused later, by its reader. */
function imageOf({ name, bytes }: UserFile): string {
  try {
    const text = decodeText(bytes.subarray(0, 2 ** 15), name);
    return baseName(/^ *image *:([^#\n]*)/im.exec(text)?.[1] ?? '');
  } catch {
    return '';
  }
}
