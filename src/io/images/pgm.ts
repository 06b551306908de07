/** PGM, in which ROS saves its maps: a header in text, then the values in binary or in text. */
import type { UserFile } from '../../core/user-files.ts';
import { cutShort, damaged, latin1, type Image, type Size } from './pixels.ts';

export function pgmHeader(
  bytes: Uint8Array,
): (Size & { white: number; start: number }) | undefined {
  const text = latin1(bytes.subarray(0, 4096)).replace(/#.*/g, (note) => ' '.repeat(note.length));
  const found = /^P[25]\s+(\d+)\s+(\d+)\s+(\d+)\s/.exec(text);
  if (!found) return undefined;
  const [width, height, white] = found.slice(1).map(Number);
  return { width, height, white, start: found[0].length };
}

export function decodePgm(file: UserFile): Image {
  const header = pgmHeader(file.bytes);
  if (!header || header.white < 1 || header.white > 0xffff)
    throw damaged(file, 'its header gives no value for white');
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
  if (count < brightness.length) throw cutShort(file);
  return { width, height, brightness };
}
