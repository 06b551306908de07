import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../core/errors.ts';
import { BUILT_IN_STUDIES } from './built-in.ts';
import { readStudy } from './read-study.ts';
import { studyIdOf } from './study.ts';

const FIXTURE = readFileSync(
  new URL('../../../test/fixtures/study-v1.yaml', import.meta.url),
  'utf8',
);
const read = (text, file = 's.yaml') => readStudy(text, file);

test('version 1 is read, and conditions take what the study sets for all', async () => {
  const { conditions, survey } = await read(FIXTURE);
  expect(conditions).toMatchObject([
    { name: 'no force', force: false, blind: true, trials: 2, params: { damping: 0.5 } },
    { name: 'force', force: true, seconds: 1, params: { damping: 0.5, stiffness: 40.5 } },
  ]);
  expect(conditions[1].cases[0]).toEqual({ answer: 'left', intervals: [{ position: -0.02 }] });
  expect(survey.map(({ type }) => type)).toEqual(['yes-no', 'choice', 'text']);
});

test.each(Object.entries(BUILT_IN_STUDIES))('%s reads the same as JSON', async (name, text) => {
  const study = await read(text);
  const json = `// A comment\n${JSON.stringify(study, null, '\t').replace(/\n}$/, ',\n}')}`;
  expect(study.name).toBe(name);
  expect(studyIdOf(await read(json, 's.json'))).toBe(studyIdOf(study));
});

test('other spellings are the same study, and another value is not', async () => {
  const id = studyIdOf(await read(FIXTURE));
  const typed = FIXTURE.replace('scene: spring', 'Scene: SPRING')
    .replace('  damping: ', '\u00a0\u00a0damping:\u00a0')
    .replace('40.5', '40,5')
    .replace('force: false', 'force: No')
    .replace('yes-no', 'Yes/No');
  expect(studyIdOf(await read(typed))).toBe(id);
  expect(studyIdOf(await read(FIXTURE.replace('40.5', '41')))).not.toBe(id);
});

test('names that look like numbers or truth stay as typed', async () => {
  const text = FIXTURE.replace('no force', 'no').replace('name: force', 'name: 007');
  expect((await read(text)).conditions.map(({ name }) => name)).toEqual(['no', '007']);
});

test.each([
  ['version: 1', 'version: 2\nnovel: 1', /line 1: version is "2".*Tactum must be updated/],
  ['version: 1\n', '', /version is missing/],
  ['scene: spring', 'scene: sprng', /line 7: unknown scene "sprng": did you mean "spring"/],
  ['seconds: 1', 'secnds: 1', /line 9: unknown key "secnds": did you mean "seconds"/],
  ['seconds: 1', 'seconds: 1\nSeconds: 2', /line 10: Seconds is set twice/],
  ['seconds: 1\n', '', /line 24: conditions\[0\].seconds is missing/],
  [
    'seconds: 1',
    'seconds: 1\ntrials: 3',
    /line 10: trials is "3", but must be a multiple of its 2/,
  ],
  ['seconds: 1', 'seconds: 1\nmeasures: { lap: Lap }', /line 10: unknown result "lap"/],
  ['40.5', '-1', /line 29: stiffness is -1, but must be a number from 0/],
  ['force: false', 'force: maybe', /line 26: conditions\[0\].force is "maybe"/],
  ['force: false', 'force:', /line 26: conditions\[0\].force has no value/],
  ['name: force', 'name: No Force', /line 27: conditions\[1\]: "No Force" is used twice/],
  ['answer: right', 'answer: left', /line 13: cases must have 2 to 9 different answers/],
  ['answer: right', 'answer: Left', /line 13: cases spells one answer in two ways/],
  ['type: rating', 'type: text', /line 22: questions\[0\].low belongs to a rating/],
  ['were you?', 'were you: really?', /line 21: not YAML.*quotes/],
  ['low: not at all', 'low: *none', /line 22: questions\[0\].low starts with \*/],
  ['  damping', '\tdamping', /line 11: not YAML.*spaces/],
])('%j as %j names its line', async (from, to, message) => {
  await expect(read(FIXTURE.replace(from, to))).rejects.toThrow(message);
});

test("a staircase must stay within its parameter's range", async () => {
  const text = BUILT_IN_STUDIES['stiffness-jnd'].replace('param: stiffness', 'param: position');
  await expect(read(text)).rejects.toThrow(/line 14: .*staircase goes from .*position is 50/);
});

test('broken, huge, deep and self-repeating files are refused', async () => {
  await expect(read('{\n"version": 1\n"name": "a"}', 's.json')).rejects.toThrow(/line 3: not JSON/);
  await expect(read('')).rejects.toThrow(/empty/);
  await expect(read('a'.repeat(2 ** 20 + 1))).rejects.toThrow(/1 MB/);
  await expect(read(`{"a":${'['.repeat(50_000)}`, 's.json')).rejects.toThrow(InputError);
  await expect(read(`a: ${'['.repeat(5000)}`)).rejects.toThrow(InputError);
  await expect(read(FIXTURE.replace('0.5', '&a [*a, *a]'))).rejects.toThrow(/the most is/);
});

test('any edit gives a study or an error with a line', async () => {
  const edits = fc.tuple(fc.nat(FIXTURE.length), fc.nat(20), fc.string({ maxLength: 4 }));
  const property = fc.asyncProperty(edits, async ([at, cut, added]) => {
    await read(FIXTURE.slice(0, at) + added + FIXTURE.slice(at + cut)).catch((thrown) => {
      expect(thrown).toBeInstanceOf(InputError);
      expect(thrown.message).toMatch(/^s\.yaml, line \d+: /);
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
