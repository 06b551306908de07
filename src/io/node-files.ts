import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { decodeText } from './decode-text.ts';
import { InputError, messageOf } from '../core/errors.ts';

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of its path is not a folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'your share of the disk is full',
  EPIPE: 'its reader has closed it',
  EFBIG: 'the file is as large as it may be',
};

/** A file system error in plain words. */
export function fileProblem(error: unknown): string {
  return FILE_PROBLEMS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
}

export function readTextFile(file: string, maxBytes: number): string {
  return decodeText(readBytes(file, maxBytes), file);
}

/** Reads a user's file or pipe, and stops as soon as it is known to be too large. */
export function readBytes(file: string, maxBytes: number): Uint8Array {
  const tooLarge = new InputError(
    `${file} is larger than ${maxBytes / 2 ** 20} MB, which is the most`,
  );
  const chunks: Uint8Array[] = [];
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    const { size } = fstatSync(descriptor);
    if (size > maxBytes) throw tooLarge;
    for (let total = 0; ;) {
      // A file comes in one piece, so that a large one is never copied. A pipe has no size.
      const chunk = new Uint8Array(Math.max(size - total, 1 << 16));
      const count = readSync(descriptor, chunk);
      if (count === 0) break;
      if ((total += count) > maxBytes) throw tooLarge;
      chunks.push(chunk.subarray(0, count));
    }
  } catch (error) {
    if (error === tooLarge) throw tooLarge;
    throw new InputError(`cannot read ${file}: ${fileProblem(error)}`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  const isWhole = chunks.length === 1 && chunks[0].length === chunks[0].buffer.byteLength;
  return isWhole ? chunks[0] : new Uint8Array(Buffer.concat(chunks));
}
