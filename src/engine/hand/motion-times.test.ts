import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { linearAxis } from '../../core/controls.ts';
import { parseMotion } from './motion-csv.ts';

const CONTROLS = { handle: linearAxis({ travel: 0.1 }) };

function read(text) {
  const notes = [];
  const { times, columns } = parseMotion(text, 'hand.csv', CONTROLS, (note) => notes.push(note));
  return { times: [...times], handle: Array.from(columns[0]), notes: notes.join('\n') };
}

const timed = (heading, ...times) =>
  read([`${heading};handle_m`, ...times.map((time) => `${time};0`)].join('\n'));

describe('a table that a program wrote', () => {
  test.each([
    ['NumPy', '# time_s handle_m\n0.0e+00 0.0e+00\n5.0e-01 1.0e-02\n'],
    ['NumPy, with commas in the comment', '# time_s, handle_m\n0 0\n0.5 0.01\n'],
    ['NumPy, with commas in the rows', '# time_s handle_m\n0,0\n0.5,0.01\n'],
    ['gnuplot', '# time_s is in seconds\n# time (s)  handle (mm)\n0 0\n0.5 10\n'],
    ['MATLAB', '% trial 3\n% time_s\thandle_m\n0\t0\n% half way\n0.5\t0.01\n'],
    ['C', '// time_s,handle_m\n0,0\n0.5,0.01\n'],
    ["R's write.table", '"time_s" "handle_m"\n"7" 0 0\n"2" 0.5 0.01\n'],
    ["R's write.csv2", '"";"time_s";"handle_m"\n"1";0;0\n"2";0,5;0,01\n'],
    ["pandas' to_string", '   time_s  handle_m\n0     0.0      0.00\n1     0.5      0.01\n'],
    ['pandas, with no label for its index', 'time_s,handle_m\n0,0.0,0.0\n1,0.5,0.01\n'],
    ['a logger with two clocks', 'timestamp,time_s,handle_m\n9,0,0\n8,0.5,0.01\n'],
  ])('%s', (_, text) => expect(read(text)).toMatchObject({ times: [0, 0.5], handle: [0, 0.01] }));

  test('times over a missing heading are not taken for row names', () => {
    const text = 'time_ms,handle_m\n0,0.001,0.3\n10,0.002,0.4\n20,0.004,0.5\n';
    expect(() => read(text)).toThrow('3 values under 2 headings');
  });

  test('decimal commas between commas are not taken for row names', () => {
    expect(() => read('time_s,handle_m\n0,0,01\n1,0,02\n')).toThrow('3 values under 2 headings');
  });

  test.each([
    ['handle (in)', 0.4, 0.01016],
    ['Handle [ft]', 0.1, 0.03048],
    ['handle_µm', 250, 0.00025],
  ])('%s is converted, with a note', (heading, value, metres) => {
    const { handle, notes } = read(`time_s,${heading}\n0,0\n0.5,${value}\n`);
    expect(handle[1]).toBeCloseTo(metres, 12);
    expect(notes).toContain(`"${heading}" is read as handle_m`);
  });
});

describe('a clock that does not start at 0', () => {
  test.each([
    ['time_s', '1700000000', '1700000000.5'],
    ['time_ms', '1700000000100', '1700000000600'],
    ['timestamp', '1700000000100', '1700000000600'],
    ['time', '1700000000100000000', '1700000000600000000'],
    ['millis', '3600250', '3600750'],
    ['time', '2024-02-29T23:59:59.750Z', '2024-03-01T00:00:00.250Z'],
    ['date', '2024-03-31 01:59:59,9+01:00', '2024-03-31 03:00:00,4+02:00'],
    ['Time', '1/2/2024 11:59:59.8 PM', '1/3/2024 12:00:00.3 AM'],
    ['time', '1 May 2024 10:00:00', '1 May 2024 10:00:00.5'],
    ['time_s', '23:59:59.5', '00:00:00'],
    ['time', '04:59.9', '05:00.4'],
    ['elapsed', '0 days 00:00:00', '0 days 00:00:00.500000'],
  ])('%s from %s is counted from its first row, with a note', (heading, ...stamps) => {
    const { times, notes } = timed(heading, ...stamps);
    expect(times).toEqual([0, 0.5]);
    expect(notes).toMatch(/^hand.csv, line 2: .*from/);
  });

  test('any two dates are as far apart as the calendar says', () => {
    const instant = fc.integer({ min: 0, max: 4e12 });
    const property = fc.property(instant, fc.integer({ min: 1, max: 1e11 }), (from, ms) => {
      const stamps = [from, from + ms].map((at) => new Date(at).toISOString());
      expect(timed('time', ...stamps).times[1]).toBeCloseTo(ms / 1000, 5);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('a wait before the first row is kept, and a long one is pointed out', () => {
    expect(timed('time_s', 2, 3)).toMatchObject({ times: [2, 3], notes: '' });
    expect(timed('time_s', 84, 85).times).toEqual([84, 85]);
    expect(timed('time_s', 84, 85).notes).toContain('the hand rests until then');
  });

  test.each([
    [['time', 0, 500], 'line 2: "time" has no unit'],
    [['time', '10:00:00', 'noon'], 'line 3: time is "noon", but must be a time such as "10:00:00"'],
    [['time', '1.2.2024 10:00:00', '2.2.2024 10:00:01'], 'must be on the day of the row above'],
    [['time', '10:00:01', '10:00:00'], 'line 3: time_s is -1, but must be later'],
  ])('%j is refused', ([heading, ...stamps], message) => {
    expect(() => timed(heading, ...stamps)).toThrow(message);
  });
});
