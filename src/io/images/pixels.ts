/** A decoded image, and what the decoders share. */
import { InputError } from '../../core/errors.ts';
import type { UserFile } from '../../core/user-files.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Row by row from the top, 0 to 255. */
export interface Image extends Size {
  readonly brightness: Uint8Array;
  readonly alpha?: Uint8Array;
}

export function damaged({ name }: UserFile, cause: string): InputError {
  return new InputError(
    `${name} is damaged or cut short: ${cause}; copy or save the whole image again`,
  );
}

export function cutShort(file: UserFile): InputError {
  return damaged(file, `it stops after ${file.bytes.length} bytes, before the end of the picture`);
}

export function latin1(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
}

export function luma(red: number, green: number, blue: number): number {
  return Math.round(0.299 * red + 0.587 * green + 0.114 * blue);
}
