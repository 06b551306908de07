import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../core/errors.ts';
import { CONTROLS } from '../../scenes/stack/declarations.ts';
import { parseMotion } from './motion-csv.ts';
import { MotionTrack } from './motion-track.ts';

function read(text, warnings = []) {
  const { times, columns } = parseMotion(text, 'hand.csv', CONTROLS, (w) => warnings.push(w));
  return [times, ...columns].map((values) => values && [...values].map((value) => value + 0));
}

const HEADER = 'time_s,tilt_rad,slide_m\n';
const ROWS = '0,0.25,-1\n1.5,0,2\n';
const CLEAN = [
  [0, 1.5],
  [0.25, 0],
  [-1, 2],
];

describe('a file reads the same however it was saved', () => {
  test('with any separator, mark, quotes, order of columns and padding', () => {
    const share = fc.integer({ min: -7000, max: 7000 }).map((whole) => whole / 10_000);
    const style = fc.record({
      marks: fc.constantFrom(',.', ';.', ';,', '\t.', '\t,', '|.', ' .'),
      wrap: fc.constantFrom('', '"'),
      order: fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
      above: fc.constantFrom('', '\n\n', 'Trial 3, by hand\n', '# time_s is in seconds\n'),
      end: fc.constantFrom('\n', '\n\n', ' \n'),
      upper: fc.boolean(),
    });
    const values = fc.array(fc.tuple(share, share), { minLength: 2, maxLength: 8 });
    const property = fc.property(values, style, (pairs, { marks, wrap, order, ...more }) => {
      const rows = pairs.map((pair, index) => [index / 4, ...pair]);
      const lines = [HEADER.trim().split(','), ...rows].map((row) => {
        return order.map((at) => wrap + `${row[at]}`.replace('.', marks[1]) + wrap).join(marks[0]);
      });
      const text = more.above + lines.join(more.end);
      const exact = [0, 1, 2].map((column) => rows.map((row) => row[column]));
      expect(read(more.upper ? text.toUpperCase() : text)).toEqual(exact);
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });

  test.each([
    ['a row of units', `time,tilt,slide\ns,rad,m\n${ROWS}`],
    ['other units', 'Time (ms),Tilt [rad],slide_cm\n0,0.25,-100\n1500,0,200\n'],
    [
      'a force under the same heading',
      'time,tilt,slide,slide\ns,rad,m,N\n0,0.25,-1,7\n1.5,0,2,7\n',
    ],
    ['a copy in feet', 'time_s,tilt_rad,slide_m,slide_ft\n0,0.25,-1,-3.3\n1.5,0,2,6.6\n'],
    ["NumPy's header", `# ${HEADER}${ROWS}`],
    ["pandas' index", `,${HEADER}0,0,0.25,-1\n1,1.5,0,2\n`],
    ['a note that names a time', `Time,14:05\n${HEADER}${ROWS}`],
    ['comments', `${HEADER}# start!\n#0.5,0,0\n###\n#TODO\n${ROWS}`],
    ['a second header', `${HEADER}0,0.25,-1\n${HEADER}1.5,0,2\n`],
    ['empty cells at the edges', 'time_s,tilt_rad,slide_m,,\n0,0.25,-1,,\n,,,,\n1.5,0,2,,\n'],
    ['a row of totals', `${HEADER}${ROWS}Total,0.25,1\n`],
  ])('with %s', (_, text) => expect(read(text)).toEqual(CLEAN));

  test('a heading is its own column, even if it spells another in some unit', () => {
    const controls = { arc: CONTROLS.slide, ar: CONTROLS.slide };
    const { columns } = parseMotion('time_s,arc_m,ar_m\n0,1,2\n', 'hand.csv', controls, () => {});
    expect(columns.map(([first]) => first)).toEqual([1, 2]);
  });

  test('degrees become radians, and a missing column stays missing', () => {
    expect(read('time_s,Tilt (°)\n0,45\n')).toEqual([[0], [Math.PI / 4], undefined]);
  });
});

describe('a broken file is refused, with its line and its cause', () => {
  test.each(['#N/A', '#VALUE!', '#DIV/0!', '#NAME?', '#¡REF!', '#NV', '#####'])(
    'the spreadsheet error %s at the start of a row is no comment',
    (error) => {
      expect(() => read(`${HEADER}0,0,0\n${error},0,1\n2,0,0\n`)).toThrow(
        `hand.csv, line 3: time_s is "${error}", but must be a number`,
      );
    },
  );

  test.each([
    ['', 'hand.csv is empty'],
    [HEADER, 'line 1: there are no rows'],
    [ROWS, 'line 1: "0,0.25,-1" has no time_s column'],
    [`time_s,tilt_rda,slide_m\n${ROWS}`, 'unknown column "tilt_rda": did you mean "tilt_rad"?'],
    [`time_s,tilt,slide_m\n${ROWS}`, 'did you mean "tilt_rad"?'],
    ['time_s,handle_m\n0,0\n', 'This scene reads tilt_rad, slide_m'],
    [`time_s,tilt_rad,tilt_deg\n${ROWS}`, 'tilt_rad appears twice'],
    [`${HEADER}s,deg,m\n${ROWS}`, 'line 2: tilt_rad cannot be in "deg"'],
    [`${HEADER}\n\n0,0\n`, 'line 4: slide_m is empty'],
    [`${HEADER}0,NaN,0\n`, 'line 2: tilt_rad is "NaN"'],
    [`${HEADER}0,0,5,1,5\n`, 'line 2: 5 values under 3 headings'],
    [`${HEADER}0,"0,0\n1,0,0\n`, 'line 2: a quotation mark is not closed'],
    [`${HEADER}"1,500",0,0\n`, 'line 2: time_s is "1,500", whose comma could mark'],
    [`${HEADER}-1,0,0\n`, 'line 2: time_s is -1, but must be 0 or more'],
    [`${HEADER}2,0,0\n1,0,0\n`, 'line 3: time_s is 1, but must be later than the 2 above it'],
    [`${HEADER}0,0,9999\n`, 'line 2: slide_m is 9999, but reaches ±2.5 m'],
  ])('%j', (text, message) => expect(() => read(text)).toThrow(message));

  test('any text is refused as bad input, or gives finite values at rising times', () => {
    const pieces = [...'012.,,;\n\n\n"# -e', '0,0,0\n', '1,0,0\n', HEADER];
    const texts = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 });
    const property = fc.property(texts, (text) => {
      try {
        const [times, ...columns] = read(`${HEADER}0,0,0\n${text}`);
        const rising = times.every((time, row) => time >= (times[row - 1] ?? 0));
        return rising && [times, ...columns].flat().every(Number.isFinite);
      } catch (error) {
        return error instanceof InputError && error.message.startsWith('hand.csv, line');
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

test('a value past the travel, and a column that is not read, get a warning', () => {
  const warnings = [];
  read('time_s,tilt_rad,notes\n0,5,hello\n', warnings);
  expect(warnings).toEqual([
    'hand.csv: ignoring the columns "notes"',
    'hand.csv, line 2: tilt_rad is 5, past its travel of ±0.7854 rad',
  ]);
});

test('a track is linear between its rows, held outside them, and 0 where it has no column', () => {
  const track = new MotionTrack(CONTROLS, { times: [0.001, 0.003], columns: [undefined, [1, 2]] });
  const aims = new Float64Array(9).fill(9);
  const played = Array.from({ length: 5 }, () => (track.update(aims), [aims[0], aims[3]]));
  expect(played).toEqual([1, 1, 1.5, 2, 2].map((slide) => [0, slide]));
});
