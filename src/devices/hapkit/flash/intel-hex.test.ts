import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hexRecord, toIntelHex } from '../../../../test/support/optiboot.ts';
import { InputError } from '../../../core/errors.ts';
import { readIntelHex } from './intel-hex.ts';

const END = ':00000001FF';
const images = fc.uint8Array({ minLength: 1, maxLength: 600, size: 'max' });
const read = (...lines) => readIntelHex(lines.join('\n'), 'a.hex');

it('reads any image back, whatever the record length, order, case and line ending', () => {
  const endings = fc.constantFrom('\n', '\r\n', '\r', ' \n\n');
  const property = fc.property(images, fc.nat(254), endings, (image, size, ending) => {
    const records = toIntelHex(image, size + 1)
      .split('\n')
      .slice(0, -2);
    expect(read(...records, END)).toEqual(image);
    expect(read(`\ufeff${[...records.reverse(), END].join(ending).toLowerCase()}`)).toEqual(image);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

it('refuses a file with any one digit changed, or cut short anywhere', () => {
  const property = fc.property(images, fc.nat(), fc.nat(14), (image, place, step) => {
    const text = toIntelHex(image).trim();
    const at = place % text.length;
    const digit = ((parseInt(text[at], 16) || 0) + step + 1) % 16;
    expect(() => read(text.slice(0, at) + digit.toString(16) + text.slice(at + 1))).toThrow(
      InputError,
    );
    expect(() => read(text.slice(0, at))).toThrow(InputError);
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

it('follows address records, and leaves gaps erased', () => {
  const image = read(':020000020001FB', ':0100020042BB', hexRecord(5, 0, [0, 0, 0, 0]), END);
  expect([...image]).toEqual([...Array(18).fill(0xff), 0x42]);
  expect(read(hexRecord(4, 0, [0, 1]), hexRecord(0, 0, [1]), END).length).toBe(65537);
});

it.each([
  [['void setup() {}'], 'a.hex, line 1: "void setup() {}" is not an Intel HEX record'],
  [['', ':0100000042BC', END], 'line 2: the checksum is wrong'],
  [[':0200000042BC', END], 'promises 2 bytes, but has 1'],
  [[hexRecord(0, 0, [1]), hexRecord(0, 0, [2]), END], 'address 0x0 is given two different'],
  [[hexRecord(4, 0, [0xff, 0xff]), hexRecord(0, 0, [1]), END], "beyond any AVR's flash"],
  [[hexRecord(4, 0, [1]), END], 'must hold 2 bytes'],
  [[hexRecord(9, 0, []), END], 'record type is 9'],
  [[hexRecord(0, 0, [1]), END, hexRecord(0, 1, [1])], 'line 3: there is more after the end'],
  [[END], 'holds no program'],
  [[' '.repeat(2 ** 20), END], 'larger than 1 MB'],
])('names what is wrong (%#)', (lines, message) => {
  expect(() => read(...lines)).toThrow(message);
});
