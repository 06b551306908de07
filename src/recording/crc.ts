import { crc32Final, crc32Update } from '@foxglove/crc';

const zlib = typeof process === 'undefined' ? undefined : process.getBuiltinModule('node:zlib');

/** The CRC-32 of `bytes`, after other bytes whose CRC was `before`. Node's own is quicker. */
export function crc32(bytes: Uint8Array, before = 0): number {
  // Node takes an empty array without memory as a request to start again.
  if (zlib && bytes.length > 0) return zlib.crc32(bytes, before);
  return crc32Final(crc32Update(~before, bytes));
}
