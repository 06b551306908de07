import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeText } from './decode-text.ts';
import { InputError, nearestName } from '../core/errors.ts';
import { parseDecimal, parseTypedNumber } from '../core/number-text.ts';
import { formatParam, readParam, readParams, resolveParams } from '../core/param-values.ts';
import { choice, list, number, toggle } from '../core/params.ts';
import { Random } from '../core/random.ts';

const check = (property) => fc.assert(property, { seed: 1, numRuns: 300 });
const finite = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);

describe('numbers', () => {
  test('any number reads back from its text, with either mark', () => {
    check(
      fc.property(finite, (value) => {
        for (const text of [String(value), value.toExponential().toUpperCase()]) {
          expect(parseDecimal(text, '.')).toBe(value);
          expect(parseDecimal(` ${text.replace('.', ',')} `, ',')).toBe(value);
        }
      }),
    );
  });

  test.each([
    ['en-US', '.'],
    ['de-CH', '.'],
    ['de-DE', ','],
    ['fr-FR', ','],
    ['sv-SE', ','],
  ])('any number reads back as %s writes it', (locale, mark) => {
    const format = new Intl.NumberFormat(locale);
    const thousandths = fc.integer().map((whole) => whole / 1000);
    check(fc.property(thousandths, (value) => parseDecimal(format.format(value), mark) === value));
  });

  test.each([
    '',
    ' ',
    '0x10',
    '1e999',
    'Infinity',
    '1.2.3',
    '1 2',
    '--1',
    '1e',
    '5%',
    '2²',
    '1,500',
  ])('%j is no number', (text) => expect(parseTypedNumber(text)).toBeNaN());

  test('a typed number may have either mark, where that is clear', () => {
    const texts = ['1,5', '0,125', '1.500', '1,234.5', '1.234,5', '−2', '１２'];
    expect(texts.map(parseTypedNumber)).toEqual([1.5, 0.125, 1.5, 1234.5, 1234.5, -2, 12]);
  });
});

describe('parameters', () => {
  const params = {
    blockMass: number({ default: 1, min: -10, max: 10, unit: 'kg' }),
    count: number({ default: 1, min: 0, max: 9, integer: true }),
    place: choice({
      default: 'earth',
      options: ['earth', 'moon'],
      presets: { moon: { count: 6 } },
    }),
    blind: toggle({ default: false }),
    spots: list({
      fields: { x: { min: -1, max: 1 }, v: { min: 0, max: 1, default: 0 } },
      maxItems: 2,
    }),
  };
  const between = (min, max) => fc.double({ min, max, noNaN: true }).map((value) => value + 0);

  test('any valid values read back, typed or as text', () => {
    const values = fc.record({
      blockMass: between(-10, 10),
      count: fc.nat(9),
      place: fc.constantFrom('earth', 'moon'),
      blind: fc.boolean(),
      spots: fc.array(fc.record({ x: between(-1, 1), v: between(0, 1) }), { maxLength: 2 }),
    });
    check(
      fc.property(values, (given) => {
        const texts = Object.entries(given).map(([name, value]) => [name, formatParam(value)]);
        expect(readParams(params, given)).toEqual(given);
        expect(readParams(params, Object.fromEntries(texts))).toEqual(given);
      }),
    );
  });

  test('anything else is refused by name, or gives a value that is itself valid', () => {
    const names = fc.constantFrom(...Object.keys(params));
    check(
      fc.property(names, fc.oneof(fc.jsonValue(), fc.json(), fc.double()), (name, given) => {
        let value;
        try {
          [, value] = readParam(params, name, given);
        } catch (error) {
          return error instanceof InputError && error.message.includes(name);
        }
        return typeof value === typeof params[name].default && !Number.isNaN(value);
      }),
    );
  });

  test('case and spacing do not matter, and a field with a default may be left out', () => {
    const given = { 'Block mass': '2,5', PLACE: ' Moon', blind: 'Yes', spots: [{ X: 1 }] };
    const read = { blockMass: 2.5, place: 'moon', blind: true, spots: [{ x: 1, v: 0 }] };
    expect(readParams(params, given)).toEqual(read);
  });

  test.each([
    [{ blockMass: 11 }, 'blockMass is 11, but must be a number from -10 to 10 kg'],
    [{ blockMass: '1,500' }, 'written without a comma'],
    [{ blockMass: true }, 'blockMass is true'],
    [{ count: 1.5 }, 'a whole number'],
    [{ count: 1, Count: 2 }, 'count is set twice'],
    [{ constructor: 1 }, 'unknown parameter "constructor"'],
    [{ blind: 'maybe' }, 'true or false'],
    [{ spots: [{ v: 0 }] }, 'spots[0].x is missing'],
    [{ spots: [{ x: 0, z: 0 }] }, 'spots[0]: unknown field "z"'],
    [{ spots: [[0, 0]] }, 'must look like {"x": 0, "v": 0}'],
    [{ spots: [{}, {}, {}] }, 'the most is 2'],
  ])('%j is refused', (given, message) => {
    expect(() => readParams(params, given)).toThrow(message);
  });

  test('a preset beats a default, and a set value beats a preset', () => {
    const sets = [{}, { place: 'moon' }, { count: 2, place: 'moon' }];
    expect(sets.map((set) => resolveParams(params, set).count)).toEqual([1, 6, 2]);
  });

  test('a slip gets a suggestion, and an unrelated word none', () => {
    const suggest = (word) => nearestName(word, Object.keys(params));
    expect(['blokMas', 'mass', 'zebra'].map(suggest)).toEqual([
      'blockMass',
      'blockMass',
      undefined,
    ]);
  });
});

describe('text files', () => {
  const text = 'tilt (°)\n1\n';
  const utf16 = (from) => Buffer.from(from, 'utf16le');

  test.each([
    ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`)],
    ['UTF-16', utf16(text)],
    ['UTF-16 with a mark', utf16(`\ufeff${text}`)],
    ['big-endian UTF-16', utf16(`\ufeff${text}`).swap16()],
    ['Windows-1252', Buffer.from(text, 'latin1')],
    ['CR LF', Buffer.from(text.replaceAll('\n', '\r\n'))],
    ['CR', Buffer.from(text.replaceAll('\n', '\r'))],
  ])('%s reads the same', (_, bytes) => expect(decodeText(bytes, 'f')).toBe(text));

  test('a spreadsheet and a binary file are named as such', () => {
    expect(() => decodeText(Buffer.from('PK\x03\x04'), 'f')).toThrow('zip or spreadsheet');
    expect(() => decodeText(Buffer.from('\x89PNG\0\0'), 'f')).toThrow('not a text file');
  });
});

test('random numbers are uniform, repeat for a seed, and differ between streams', () => {
  const draw = (random) => Array.from({ length: 10_000 }, () => random.between(2, 6));
  const values = draw(new Random(5));
  const counts = [2, 3, 4, 5].map((bin) => values.filter((v) => Math.floor(v) === bin).length);
  // Four standard deviations of a binomial count.
  for (const count of counts) expect(Math.abs(count - 2500)).toBeLessThan(175);
  expect(draw(new Random(5))).toEqual(values);
  expect(draw(new Random(5, 1))[0]).not.toBe(values[0]);
});
