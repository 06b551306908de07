import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fromBase64, toBase64 } from './base64.ts';

it('writes any part of an array as btoa does, and reads it back', () => {
  const property = fc.property(fc.uint8Array(), (whole) => {
    const part = whole.subarray(1);
    expect(toBase64(part)).toBe(btoa(String.fromCharCode(...part)));
    expect(fromBase64(toBase64(part))).toEqual(part);
  });
  fc.assert(property, { seed: 1 });
});

it('reads and refuses the same texts as atob', () => {
  const outcome = (read) => {
    try {
      return Array.from(read());
    } catch {
      return 'refused';
    }
  };
  const texts = fc.string({ unit: fc.constantFrom(...'AAAAbbb9+/==-_ \n!é'), maxLength: 8 });
  const property = fc.property(texts, (text) => {
    const expected = outcome(() => Buffer.from(atob(text), 'latin1'));
    expect(outcome(() => fromBase64(text))).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
