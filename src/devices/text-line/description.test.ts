import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputError } from '../../core/errors.ts';
import { channelsOf } from './channels.ts';
import { presetDescription, readDescription } from './description.ts';

const V1 = readFileSync('test/fixtures/text-line-v1.json', 'utf8');
const read = (text) => readDescription(text, 'a.json');
const steeringWith = (changes) =>
  JSON.stringify({ version: 1, preset: 'racing-steering', ...changes });

it('reads version 1, and derives its limits from its delay', () => {
  expect(read(V1)).toMatchObject({ name: 'Bench paddle', baud: 57600, bootTime: 2 });
  const [handle, buzzer] = channelsOf(read(V1)).map(({ spec }) => spec);
  expect([handle.maxForce, handle.radius, buzzer.kind]).toEqual([2.5, 0.09, 'rumble']);
  expect(handle.delay).toBeCloseTo(0.026, 9);
  expect(handle.resolution).toBeCloseTo(0.0001, 9);
  expect(handle.maxStiffness).toBeCloseTo(0.25 / 0.026, 9);
});

it('reads a file as people write it', () => {
  const typed = `// mine\n${V1}`
    .replace('"maxForce": 2.5', '"Max force": "2,5",')
    .replace('"baud": 57600', '"BAUD": "57600"')
    .replace('"rumble"', '"Rumble"');
  expect(read(typed)).toEqual(read(V1));
});

it('changes one key of a preset, and keeps the rest', () => {
  const { output } = presetDescription('Racing Steering');
  expect(read(steeringWith({ output: { rate: 60 } })).output).toEqual({ ...output, rate: 60 });
});

it('reads each example in the manual', () => {
  const examples = [
    ...readFileSync('docs/reference/text-line.md', 'utf8').matchAll(/```json\n([^`]+)```/g),
  ];
  expect(examples.map(([, text]) => read(text).version)).toEqual([1, 1, 1, 2]);
});

it.each([
  [
    '"version": 1',
    '"version": 3',
    'line 2: version is 3, but must be 1 or 2, or Tactum must be updated',
  ],
  ['"version": 1,', '', 'version is missing'],
  ['57600', '"fast"', 'line 4: baud is "fast", but must be a whole number from 300 to 4000000'],
  ['"baud"', '"buad"', 'line 4: a description cannot have the key "buad": did you mean "baud"?'],
  ['"baud": 57600', '"baud": 1, "Baud": 2', 'baud is set twice'],
  ['57600,', '57600', 'line 5: not JSON: comma expected'],
  ['57600', '9600', 'output.rate is 100, but 9600 baud carries at most 69 such lines'],
  ['"travel": 0.1, ', '', 'channels[0].travel is missing, but must be a number from 0.001 to 10 m'],
  ['"rumble"', '"buzz"', 'channels[1].kind is "buzz", but must be a channel of kind "motion", '],
  ['"name": "buzzer"', '"name": "Handle"', 'channels[1].name is "Handle", which is taken'],
  [
    '"channel": "buzzer"',
    '"channel": "buzer"',
    'output.fields[1].channel names an unknown channel',
  ],
  ['"channel": "handle", ', '', 'input.fields has 0 for "handle", but must have 1'],
  [', "maxForce": 2.5', '', 'must have nothing, since it has no maxForce'],
  [
    '"channel": "buzzer"',
    '"channel": "handle"',
    'output.fields has "duty" and "force" for "handle"',
  ],
  ['-1000', '0', 'output.fields[0].scale is 0, but must be other than 0'],
  ['-1000', '0.1', 'which its decimals make zero'],
  ['";"', '"."', 'input.separator is "."'],
  ['"rate": 100', '"rate": 100, "ending": ""', 'output.ending is ""'],
])('names the field when %s becomes %s', (from, to, message) => {
  expect(() => read(V1.replace(from, to))).toThrow(message);
});

it('refuses a force that could reach the off-track code', () => {
  const channels = [{ name: 'wheel', kind: 'motion', travel: 0.14, maxForce: 24 }];
  expect(() => read(steeringWith({ channels }))).toThrow(
    'sends 8 for the full 24 N, but must stay below 8',
  );
});

it('says what an unknown or incomplete preset needs', () => {
  expect(() => presetDescription('racing-pedl')).toThrow('did you mean "racing-pedal"');
  expect(() => presetDescription("Stack'em")).toThrow('adds "baud" and "input"');
});

it.each([
  '',
  '// nothing',
  '[]',
  'null',
  '['.repeat(1e5),
  ' '.repeat(2 ** 20 + 1),
  '{"": {"": 1}}',
])('refuses what is no description (%#)', (text) => expect(() => read(text)).toThrow(InputError));

it.each([1, 2])('reads or refuses any value in any place of version %d', (version) => {
  const text = readFileSync(`test/fixtures/text-line-v${version}.json`, 'utf8');
  const places = [...text.matchAll(/(?<=: )("[^"]*"|-?[\d.]+|\[[^\]]*\])/g)];
  const property = fc.property(
    fc.constantFrom(...places),
    fc.json({ maxDepth: 1 }),
    (place, json) => {
      try {
        read(text.slice(0, place.index) + json + text.slice(place.index + place[0].length));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.message).toMatch(/^a\.json, line \d+: (?!.*Invalid input)/);
      }
    },
  );
  fc.assert(property, { seed: 3, numRuns: 300 });
});
