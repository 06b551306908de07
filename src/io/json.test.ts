import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../core/errors.ts';
import { parseJson } from './json.ts';

test('plain JSON reads as it does in JSON.parse, with any indent', () => {
  const property = fc.property(fc.jsonValue({ maxDepth: 4 }), fc.nat(4), (value, indent) => {
    const text = JSON.stringify(value, null, indent);
    expect(parseJson(text, 'a.json').value).toEqual(JSON.parse(text));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('any text is read, or refused with its line', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'{}[]:,1\n/', '"a"', '"a":'), maxLength: 12 });
  const property = fc.property(texts, (text) => {
    try {
      return parseJson(text, 'a.json').value !== undefined;
    } catch (error) {
      return error instanceof InputError && /^a\.json, line \d+: /.test(error.message);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a path has its line, and a missing one that of the nearest thing round it', () => {
  const text = '// A note\n{\n"Top Speed": [\n1,\n{"b": 2},\n]}';
  const { where } = parseJson(text, 'a.json', { keys: ['topSpeed'] });
  const paths = [[], ['topSpeed'], ['topSpeed', 0], ['topSpeed', 1, 'gone'], ['gone']];
  expect(paths.map(where)).toEqual([2, 3, 4, 5, 2].map((line) => `a.json, line ${line}`));
});

test('the limits are exact, and brackets in a text do not count', () => {
  const read = (text) => () => parseJson(text, 'a.json', { maxDepth: 2, maxValues: 3 });
  expect(read('[["[[["]]')).not.toThrow();
  expect(read('[[[]]]')).toThrow('nests more than 2 deep');
  expect(read('[1, 2, 3]')).toThrow('more than 3 values');
});

test('a key named __proto__ is data', () => {
  const { value } = parseJson('{"__proto__": {"a": 1}}', 'a.json');
  expect([Object.keys(value), value.a]).toEqual([['__proto__'], undefined]);
});
