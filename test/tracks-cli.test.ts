import { mkdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchCli } from './support/cli.ts';
import { circuits, csv, png, polygon, scenery, square, whiteRoad } from './support/track-files.ts';

const { folder, read, write, tactum, run } = scratchCli();
const { points, length } = polygon();
mkdirSync(join(folder, 'course'));
write(
  'course/ring #1, wide.csv',
  csv(
    points.map((point) => [...point, 6, 7]),
    'x,y,right,left',
  ),
);
write('course/park.png', png(scenery));
write('course/park_mask.png', png(whiteRoad));
write('road.png', png(whiteRoad));
write('open.csv', csv(points.slice(0, 21)));
write('many.geojson', circuits(['North', square(9, 45)], ['South', square(9, 44)]));

function refusal(words, ...more) {
  const { status, stdout, stderr } = tactum(words, ...more);
  expect({ status, stdout, lines: stderr.split('\n').length }).toEqual({
    status: 2,
    stdout: '',
    lines: 2,
  });
  return stderr;
}

test('track reports a circuit', () => {
  const { stdout, stderr } = tactum('track --json', 'course/ring #1, wide.csv');
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toMatchObject({
    length_m: expect.closeTo(length, 2),
    closed: true,
    direction: 'anticlockwise',
    points: 40,
    width_m: 13,
  });
});

test('track reports an open line, which a race refuses', () => {
  const { status, stdout, stderr } = tactum('track open.csv --json');
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    length_m: expect.closeTo(length / 2, 2),
    closed: false,
  });
  expect(stderr).toContain('open.csv is an open line');
  expect(refusal('run race --set track=open.csv')).toContain('repeat the first point');
});

test('one of many circuits is picked with #', () => {
  expect(refusal('track many.geojson')).toContain(
    '"many.geojson#North". Choose from: North, South',
  );
  expect(JSON.parse(tactum('track many.geojson#south --json').stdout).name).toBe('South');
});

test('a race drives a track that a config file names, from its own folder', () => {
  write('course/race.json', '{"track": "ring #1, wide.csv", "reverse": true}');
  const { csv: columns, json } = run('race --config course/race.json --device ideal --seconds 5');
  expect(json.offTrack_s).toBe(0);
  expect(Math.abs(Math.hypot(columns.x_m.at(-1), columns.y_m.at(-1)) - 100)).toBeLessThan(7);
  expect(columns.y_m.at(-1)).toBeLessThan(-10);
});

test('--set wins over a file in the config, which is then not read', () => {
  write('gone.json', '{"track": ["gone.png", "gone_mask.png"]}');
  expect(refusal('run race --config gone.json')).toContain('cannot read gone.png');
  const both = 'track=course/park.png,road.png';
  expect(run(`race --config gone.json --set ${both} --seconds 0.01`).stderr).toContain(
    'road.png has no scale',
  );
});

test('a companion file is found, and never overwritten', () => {
  const before = read('course/park_mask.png');
  const { status, stderr } = tactum(
    'run race --set track=course/park.png --csv course/park_mask.png',
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining('which this run reads')]);
  expect(read('course/park_mask.png')).toBe(before);
});

test('a slip for a name, and a huge file, are refused', () => {
  expect(refusal('run race --set track=medow')).toMatch(/did you mean "meadow".*or give a file/);
  write('huge.csv', '');
  truncateSync(join(folder, 'huge.csv'), 2 ** 30);
  expect(refusal('track huge.csv')).toContain('larger than 16 MB');
});

test("a user's scene reads files through the same kind of parameter", () => {
  write(
    'count.ts',
    `import { defineScene, file } from 'tactum';
    const read = async ({ given: [{ bytes }] }) => {
      if (bytes.length === 0) throw new Error('it is empty');
      return { name: 'text', data: bytes.length };
    };
    export default defineScene({
      controls: {},
      params: { text: file({ default: 'none', options: ['none'], read }) },
      start: ({ params }) => ({ step() {}, results: () => ({ bytes: params.text.data }) }),
    });`,
  );
  write('five', 'hello');
  write('none.txt', '');
  expect(run('count.ts --set text=five --seconds 0.01').json.bytes).toBe(5);
  expect(refusal('run count.ts --set text=none.txt')).toContain('none.txt: it is empty');
});

test('a mask without a lap is refused by track, and driven freely, recorded and replayed', () => {
  write(
    'bend.png',
    png((x, y, offset) => (x > 130 ? whiteRoad(x, y, offset) : 0)),
  );
  expect(refusal('track bend.png --json')).toMatch(/no closed loop.*offers free driving/);
  const driven = tactum('run race --set track=bend.png --seconds 2 --record bend.mcap --json');
  expect(driven.stderr).toMatch(/no closed loop.*drive freely/);
  expect(JSON.parse(driven.stdout)).toMatchObject({ lapTimes_s: [], offTrack_s: 0 });
  write('bend.png', '');
  const replayed = JSON.parse(tactum('replay bend.mcap --json').stdout);
  expect(replayed).toMatchObject({ ticks: 2000, identical: true });
});
