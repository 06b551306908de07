import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { MAIN, scratchCli } from './support/cli.ts';
import { readAll, rewrite } from './support/recordings.ts';

const { folder, read, write, tactum, run } = scratchCli();
const bytesOf = (name) => readFileSync(join(folder, name));
const replay = (words) => {
  const { status, stdout, stderr } = tactum(`replay --json ${words}`);
  return { status, stderr, json: stdout && JSON.parse(stdout) };
};

it('replays a run, and writes its CSV whatever the replay finds', async () => {
  const { text } = run('stack --seconds 0.75 --set blocks=[{"x":0.5,"y":0.5}] --record a.mcap');
  expect(replay('a.mcap --csv a.csv')).toMatchObject({
    status: 0,
    stderr: '',
    json: { ticks: 750, identical: true, truncated: false, results: { landings: 1 } },
  });
  expect(read('a.csv')).toBe(text);

  const elsewhere = (given) => ({ ...given, params: {}, runtime: 'another runtime' });
  write('b.mcap', await rewrite(bytesOf('a.mcap'), { run: elsewhere }));
  const { status, stderr, json } = replay('b.mcap --csv b.csv');
  expect([status, json.identical, json.ticks]).toEqual([1, false, 750]);
  expect(stderr).toMatch(
    RegExp(`first differs at tick ${json.firstDifference.tick}.*another runtime`),
  );
  expect(read('b.csv')).toBe(text);

  const damaged = bytesOf('a.mcap');
  damaged[damaged.lastIndexOf('zstd', 0.95 * damaged.length) + 100] ^= 4;
  write('c.mcap', damaged);
  const refused = replay('c.mcap --csv a.csv');
  expect([refused.status, refused.json, read('a.csv')]).toEqual([2, '', text]);
  expect(refused.stderr).toMatch(/^tactum: c.mcap is damaged after 0.\d+ s: [^\n]+\n$/);
});

it('writes every good row of a damaged recording, and says what is wrong', () => {
  const { text } = run('spring --seconds 1.2 --record whole.mcap');
  const lines = text.split(/(?<=\n)/);
  const whole = bytesOf('whole.mcap');
  const salvage = (name, harm) => {
    const bytes = Buffer.from(whole);
    harm(bytes);
    write(`${name}.mcap`, bytes);
    return { ...replay(`${name}.mcap --csv ${name}.csv`), csv: read(`${name}.csv`) };
  };
  const half = whole.length >> 1;
  expect(
    salvage('index', (bytes) => bytes.fill(255, bytes.length - 400, bytes.length - 300)),
  ).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/index.mcap is damaged after 1.2 s: .*1200 rows are good/),
    json: { ticks: 1200, identical: true, damage: expect.stringContaining('damaged') },
    csv: text,
  });
  expect(salvage('zeros', (bytes) => bytes.fill(0, half))).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/zeros.mcap is truncated.* 0.5 s/),
    json: { ticks: 500, identical: true, truncated: true },
    csv: lines.slice(0, 501).join(''),
  });
  expect(salvage('middle', (bytes) => (bytes[half] ^= 1))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/700 rows are good.* 500 among them are missing. The CSV has/),
    csv: lines.toSpliced(501, 500).join(''),
  });
});

it("leaves all but the last second when killed, and runs a user's scene only when named", async () => {
  write(
    'mine.ts',
    `import { writeFileSync, writeSync } from 'node:fs';
    import { defineScene, linearAxis } from 'tactum';
    writeFileSync('ran', '');
    export default defineScene({
      controls: { handle: linearAxis({ travel: 0.1 }) },
      signals: { steps: {} },
      start: ({ signals }) => ({
        step() {
          if (++signals.steps === 2999) {
            writeSync(1, 'now');
            Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
          }
        },
      }),
    });`,
  );
  const child = spawn(process.execPath, [MAIN, 'run', 'mine.ts', '--record', 'k.mcap'], {
    cwd: folder,
  });
  await once(child.stdout, 'data');
  child.kill('SIGKILL');
  await once(child, 'exit');

  write('ran', 'not again');
  const unnamed = replay('k.mcap');
  expect(unnamed).toMatchObject({ status: 0, json: { identical: null, truncated: true } });
  expect(unnamed.json.ticks).toBeGreaterThanOrEqual(2000);
  expect(unnamed.stderr).toContain('--scene');
  expect(read('ran')).toBe('not again');
  expect(replay('k.mcap --scene mine.ts').json).toMatchObject({ identical: true, truncated: true });
});

it.skipIf(!existsSync('/dev/full'))('goes on when the disk is full', async () => {
  const full = tactum('run spring --seconds 1 --json --record /dev/full');
  expect([full.status, JSON.parse(full.stdout).ticks]).toEqual([1, 1000]);
  expect(full.stderr).toMatch(/^tactum: cannot write \/dev\/full: the disk is full[^\n]*\n$/);

  // A limit on the size of files stands in for a disk that fills up half-way.
  const script = 'ulimit -f 100; exec "$0" "$1" run spring --seconds 5 --json --record half.mcap';
  const half = spawnSync('sh', ['-c', script, process.execPath, MAIN], { cwd: folder });
  expect([half.status, JSON.parse(half.stdout).ticks]).toEqual([1, 5000]);
  const { reader } = await readAll(bytesOf('half.mcap'));
  expect([reader.truncated, reader.ticks >= 500]).toEqual([true, true]);
});

it.each([
  ['run spring --input kept.mcap --record ./kept.mcap', /--record is .\/kept.mcap, which this run/],
  ['run spring --set stiffness=-1e9 --record kept.mcap', /stiffness is/],
  ['replay kept.mcap --csv kept.mcap', /--csv is kept.mcap, which this run/],
])('refuses %s, and overwrites nothing', (words, message) => {
  write('kept.mcap', 'time_s,handle_m\n0,0\n');
  const { status, stderr } = tactum(words);
  expect([status, read('kept.mcap')]).toEqual([2, 'time_s,handle_m\n0,0\n']);
  expect(stderr).toMatch(message);
});
