import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineReader } from './line-reader.ts';
import { BridgeError, MAX_LINE_BYTES, parseLine, RATE } from './protocol.ts';

/** The lines in these bytes when they arrive cut at `cuts`, and then the error's code, if any. */
function read(bytes, cuts = []) {
  const lines = [];
  const reader = new LineReader((line) => lines.push(line));
  const edges = [0, ...cuts.map((cut) => cut % (bytes.length + 1)), bytes.length];
  edges.sort((a, b) => a - b);
  try {
    for (let at = 1; at < edges.length; at++) {
      reader.push(bytes.subarray(edges[at - 1], edges[at]), 0);
    }
  } catch (thrown) {
    lines.push({ code: thrown.code });
  }
  return lines;
}

const cuts = fc.array(fc.nat(), { maxLength: 12 });

test('messages come out whole, wherever their bytes are cut, with CR and a byte order mark too', () => {
  const message = fc.record({ text: fc.string({ unit: 'binary' }), count: fc.integer() });
  const [start, end] = [fc.constantFrom('', '\uFEFF'), fc.constantFrom('\n', '\r\n')];
  const property = fc.property(fc.array(message), start, end, cuts, (sent, start, end, cuts) => {
    const text = start + sent.map((each) => JSON.stringify(each) + end).join('');
    expect(read(Buffer.from(text), cuts).map(parseLine)).toEqual(sent);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a line is refused just when it is too long, wherever it is cut, and before it ends', () => {
  const length = fc.integer({ min: MAX_LINE_BYTES - 2, max: MAX_LINE_BYTES + 2 });
  const property = fc.property(length, fc.boolean(), cuts, (length, isEnded, cuts) => {
    const line = 'x'.repeat(length);
    const rest = length > MAX_LINE_BYTES ? [{ code: 'too-long' }] : isEnded ? [line] : [];
    expect(read(Buffer.from(`a\n${line}${isEnded ? '\n' : ''}`), cuts)).toEqual(['a', ...rest]);
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test('any line is an object, or is refused with a short reason', () => {
  const bytes = fc.uint8Array().map((each) => Buffer.from(each).toString());
  const nested = fc.nat(8000).map((depth) => `{"a":${'['.repeat(depth)}${']'.repeat(depth)}}`);
  const property = fc.property(fc.oneof(bytes, fc.json(), nested), (line) => {
    let message;
    try {
      message = parseLine(line);
    } catch (thrown) {
      return thrown instanceof BridgeError && thrown.message.length < 120;
    }
    return JSON.stringify(message).startsWith('{');
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test.each([
  ['lines', '\n'.repeat(RATE.lines), '\n'],
  ['bytes', `${'x'.repeat(1024)}\n`.repeat(RATE.bytes / 1024), 'x'],
])('the limit on %s holds for each tenth of a second', (what, allowed, more) => {
  const reader = new LineReader(() => undefined);
  for (const ms of [0, 100, 200]) reader.push(Buffer.from(allowed), ms);
  expect(() => reader.push(Buffer.from(more), 299)).toThrow(`${RATE[what]} ${what} in 100 ms`);
});
