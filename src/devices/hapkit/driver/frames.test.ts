import { crc32 as zlibCrc32 } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createFeel, FEEL } from '../../../core/feel.ts';
import { FeelEncoder } from './feel-encoder.ts';
import { crc32, FrameReader, FrameWriter } from './frames.ts';
import { MESSAGE } from './protocol.ts';
import { DEFAULT_SETTINGS } from './settings.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const byte = fc.oneof(fc.constant(0), fc.nat(255));
const message = fc.tuple(byte, byte, fc.array(byte, { maxLength: 194, size: 'max' }));

function wireOf([type, sequence, payload]) {
  const out = new FrameWriter();
  out.begin(type, sequence);
  out.putBytes(payload);
  return [...out.wire.subarray(0, out.finish())];
}

function messagesIn(bytes) {
  const reader = new FrameReader();
  return bytes.flatMap((next) =>
    reader.add(next) ? [[reader.type, reader.sequence, [...reader.copyPayload()]]] : [],
  );
}

const hexOf = (bytes) => Buffer.from(bytes).toString('hex').match(/../g).join(' ');

test("the CRC is zlib's", () => {
  fc.assert(
    fc.property(
      fc.uint8Array(),
      (bytes) => crc32(bytes, 0, bytes.length) >>> 0 === zlibCrc32(bytes),
    ),
    SEEDED,
  );
});

test('frames survive the wire, after any junk that ends in a zero', () => {
  const junk = fc.array(fc.integer({ min: 1, max: 255 }), { maxLength: 600, size: 'max' });
  fc.assert(
    fc.property(junk, fc.array(message, { maxLength: 3 }), (before, messages) => {
      expect(messagesIn([...before, 0, ...messages.flatMap(wireOf)])).toEqual(messages);
    }),
    SEEDED,
  );
});

test('a changed or missing byte loses its frame, and no other', () => {
  fc.assert(
    fc.property(message, message, fc.nat(), fc.nat(255), (first, second, place, flip) => {
      const wire = wireOf(first);
      const at = place % (wire.length - 1);
      if (flip === 0) wire.splice(at, 1);
      else wire[at] ^= flip;
      expect(messagesIn([...wire, ...wireOf(second)])).toEqual([second]);
    }),
    SEEDED,
  );
});

test('the examples in docs/reference/protocol.md are what is sent', () => {
  expect(hexOf(wireOf([MESSAGE.hello, 1, [1]]))).toBe('08 01 01 01 f2 b2 9f 90 00');
  const feel = createFeel();
  feel[FEEL.gain] = 1;
  feel[FEEL.maxForce] = 3.2;
  feel[FEEL.stiffness] = 100;
  const out = new FrameWriter();
  out.begin(MESSAGE.feel, 2);
  new FeelEncoder(out, DEFAULT_SETTINGS).encode(feel, createFeel());
  expect(hexOf(out.wire.subarray(0, out.finish()))).toBe(
    '03 02 02 02 40 01 01 01 01 03 fc 09 01 01 01 01 01 05 3e f7 96 e6 00',
  );
});

test('any Feel at all fits in one frame, and one with no gain is all zeros', () => {
  const feels = fc.float64Array({ minLength: FEEL.size, maxLength: FEEL.size });
  fc.assert(
    fc.property(feels, (feel) => {
      const out = new FrameWriter();
      out.begin(MESSAGE.feel, 1);
      new FeelEncoder(out, DEFAULT_SETTINGS).encode(feel, createFeel());
      const [[, , payload]] = messagesIn([...out.wire.subarray(0, out.finish())]);
      if (!(feel[FEEL.gain] > 0)) expect(payload).toEqual(Array(15).fill(0));
    }),
    SEEDED,
  );
});
