import { Unzip, UnzipInflate, unzipSync } from 'fflate';
import { InputError } from '../core/errors.ts';
import { MAX_FILE_BYTES, type UserFile } from '../core/user-files.ts';

const MAX_ENTRIES = 10_000;

/** Deflate packs about 1000 to 1 at most, so a piece of this size cannot overrun the limit by much. */
const PIECE_BYTES = 4096;

/** The wanted files in a zip archive. Together they may be as large as one file that is not zipped. */
export function unzip({ name, bytes }: UserFile, isWanted: (path: string) => boolean): UserFile[] {
  const tooLarge = new InputError(
    `${name} unzips to more than ${MAX_FILE_BYTES / 2 ** 20} MB, which is the most`,
  );
  const sizes = new Map<string, number>();
  const files: UserFile[] = [];
  let [entries, stated, unzipped] = [0, 0, 0];
  const stream = new Unzip((entry) => {
    const size = sizes.get(entry.name);
    if (size === undefined) return;
    sizes.delete(entry.name);
    const contents = new Uint8Array(size);
    let filled = 0;
    entry.ondata = (error, piece, isLast) => {
      if (error) throw error;
      if ((unzipped += piece.length) > MAX_FILE_BYTES) throw tooLarge;
      contents.set(piece, filled);
      filled += piece.length;
      if (isLast && filled === size) files.push({ name: entry.name, bytes: contents });
    };
    entry.start();
  });
  stream.register(UnzipInflate);
  try {
    // This reads only the archive's list. Unzipping in pieces catches a list that understates a size.
    unzipSync(bytes, {
      filter: ({ name: path, originalSize }) => {
        if (++entries > MAX_ENTRIES) {
          throw new InputError(`${name} holds more than ${MAX_ENTRIES} files, which is the most`);
        }
        if (!isWanted(path)) return false;
        if ((stated += originalSize) > MAX_FILE_BYTES) throw tooLarge;
        sizes.set(path, originalSize);
        return false;
      },
    });
    const wanted = sizes.size;
    for (let at = 0; at < bytes.length && files.length < wanted; at += PIECE_BYTES) {
      stream.push(bytes.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= bytes.length);
    }
    if (files.length === wanted) return files;
  } catch (thrown) {
    if (thrown instanceof InputError) throw thrown;
  }
  throw new InputError(`${name} is a zip file that is cut off, damaged or locked; save it again`);
}
