import { InputError, quote } from '../../../core/errors.ts';

/** What erased flash reads as. */
export const ERASED = 0xff;

/** The most flash that any AVR has. */
const MAX_IMAGE_BYTES = 256 * 1024;
export const MAX_HEX_BYTES = 2 ** 20;

const RECORD = { data: 0, end: 1, segment: 2, startSegment: 3, linear: 4, startLinear: 5 } as const;

/** Count, two of address, type and checksum. */
const RECORD_OVERHEAD = 5;

/** The bytes of an Intel HEX file from address 0 to its last. Gaps read as erased flash. */
export function readIntelHex(text: string, file: string): Uint8Array {
  if (text.length > MAX_HEX_BYTES) {
    throw new InputError(`${file} is larger than 1 MB, which is the most`);
  }
  const image = new Uint8Array(MAX_IMAGE_BYTES).fill(ERASED);
  const isSet = new Uint8Array(MAX_IMAGE_BYTES);
  let size = 0;
  let base = 0;
  let ended = false;
  for (const [index, untrimmed] of text.split(/\r\n|\r|\n/).entries()) {
    const line = untrimmed.trim();
    if (line === '') continue;
    const where = `${file}, line ${index + 1}`;
    if (ended) throw new InputError(`${where}: there is more after the end record`);
    const { type, offset, data } = readRecord(line, where);
    if (type === RECORD.data) {
      for (const [position, byte] of data.entries()) {
        const address = base + offset + position;
        if (address >= MAX_IMAGE_BYTES) {
          throw new InputError(`${where}: address ${hex(address)} is beyond any AVR's flash`);
        }
        if (isSet[address] && image[address] !== byte) {
          throw new InputError(`${where}: address ${hex(address)} is given two different values`);
        }
        image[address] = byte;
        isSet[address] = 1;
        size = Math.max(size, address + 1);
      }
    } else if (type === RECORD.segment || type === RECORD.linear) {
      if (data.length !== 2) throw new InputError(`${where}: an address record must hold 2 bytes`);
      base = (256 * data[0] + data[1]) * (type === RECORD.segment ? 16 : 65536);
    } else if (type === RECORD.end) {
      ended = true;
    } else if (type !== RECORD.startSegment && type !== RECORD.startLinear) {
      throw new InputError(`${where}: the record type is ${type}, but must be 0 to 5`);
    }
  }
  if (size === 0) throw new InputError(`${file} holds no program`);
  if (!ended) throw new InputError(`${file} has no end record, so it was cut short`);
  return image.slice(0, size);
}

function readRecord(line: string, where: string): { type: number; offset: number; data: number[] } {
  if (!/^:[\da-f]{10,520}$/i.test(line) || line.length % 2 === 0) {
    throw new InputError(`${where}: ${quote(line)} is not an Intel HEX record`);
  }
  const bytes = Array.from(line.match(/\w\w/g) ?? [], (pair) => parseInt(pair, 16));
  const [count, high, low, type] = bytes;
  const held = bytes.length - RECORD_OVERHEAD;
  if (held !== count) throw new InputError(`${where}: it promises ${count} bytes, but has ${held}`);
  if (bytes.reduce((sum, byte) => sum + byte) % 256 !== 0) {
    throw new InputError(`${where}: the checksum is wrong, so the file is damaged`);
  }
  return { type, offset: 256 * high + low, data: bytes.slice(4, -1) };
}

export function hex(value: number): string {
  return `0x${value.toString(16).toUpperCase()}`;
}
