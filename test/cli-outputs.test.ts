/** What every command does with the files and streams that it writes. */
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, linkSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { MAIN, scratchCli } from './support/cli.ts';

const { folder, read, write, tactum } = scratchCli();
const at = (name) => join(folder, name);
const leftOvers = () => readdirSync(folder).filter((name) => /\.(part|old)$/.test(name));

/** In the script, `tactum` is the program. */
function shell(script) {
  const start = `set -o pipefail; node=$0 main=$1; tactum() { "$node" "$main" "$@"; }; `;
  const args = ['-c', start + script, process.execPath, MAIN];
  return spawnSync('bash', args, { cwd: folder, encoding: 'utf8', timeout: 100_000 });
}

const RUN = 'run spring --seconds 0.2';
const STUDY = 'study stiffness-jnd --simulate';
const QUALIFY = 'qualify spring --device ideal --seconds 1 --repeats 2';
tactum(`${RUN} --csv rows.csv --record rows.mcap`);
const ROWS = read('rows.csv');

mkdirSync(at('parts'));
write('parts/force.json', '1');
write('parts/law.ts', `export { default as force } from './force.json';`);
write(
  'mine.ts',
  `import { defineScene, linearAxis } from 'tactum';
  import { force } from './parts/law.ts';
  export default defineScene({
    controls: { handle: linearAxis({ travel: 0.1 }) },
    start: () => ({ step: ({ handle }) => handle.push({ force }) }),
  });`,
);

describe.skipIf(process.platform === 'win32')('a stream', () => {
  test.each([
    [`${RUN} --csv -`, ROWS, /^scene +spring/],
    [`${RUN} --realtime --csv /dev/stdout`, /^time_s,[^]*\n0.199,[^\n]*\n$/, /^scene +spring/],
    ['replay rows.mcap --csv /dev/fd/1', ROWS, /identical +true/],
    [`${STUDY} --csv -`, /^\W?study,/, /simulated/i],
    ['check spring mine.ts --csv -', /^\W?file,lab,.*\r?\nmine.ts,.*\r?\n$/, /0 of 1 passed/],
    [`${QUALIFY} --out -`, /^<!doctype html>[^]*<\/html>\s*$/i, /^Report +-$/m],
  ])('%s adds to standard output, and its results go to standard error', (words, rows, results) => {
    write('log', 'before\n');
    const { stderr } = shell(`tactum ${words} >> log`);
    expect(read('log').slice(0, 7)).toBe('before\n');
    const added = read('log').slice(7);
    expect(added).toEqual(rows instanceof RegExp ? expect.stringMatching(rows) : rows);
    expect([stderr, existsSync(at('-'))]).toEqual([expect.stringMatching(results), false]);
  });

  test.each(['/dev/stderr 2>> log', '/dev/fd/3 3>> log', 'to-stderr 2>> log'])(
    '--csv %s adds to the log, and leaves standard output to --json',
    (words) => {
      write('log', 'before\n');
      const { stdout } = shell(`ln -sf /dev/stderr to-stderr; tactum ${RUN} --json --csv ${words}`);
      expect([read('log'), JSON.parse(stdout).ticks]).toEqual([`before\n${ROWS}`, 200]);
    },
  );

  test('takes a recording', () => {
    shell(`tactum ${RUN} --record - | cat > piped.mcap`);
    expect(readFileSync(at('piped.mcap')).equals(readFileSync(at('rows.mcap')))).toBe(true);
  });

  test.each(['--csv -', '--record -', '--realtime --csv -'])(
    'that is closed ends %s quietly',
    (flags) => {
      const ended = shell(`tactum run spring --seconds 86400 ${flags} | head -c 6`);
      expect([ended.status, ended.stdout.length, ended.stderr]).toEqual([0, 6, '']);
    },
  );

  test.each([
    ['--csv - --json', /--csv is -, which is standard output, and --json prints there too/],
    ['--csv - --record /dev/stdout', /--record is \/dev\/stdout, which this run reads or writes/],
    ['--csv /dev/fd/99', /cannot write \/dev\/fd\/99: it is not open for writing/],
  ])('is refused in %s', (flags, message) => {
    const { status, stdout, stderr } = tactum(`${RUN} ${flags}`);
    expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(message)]);
  });
});

describe.skipIf(process.platform === 'win32')('a file', () => {
  symlinkSync('parts', at('linked'));
  linkSync(at('parts/force.json'), at('hard.csv'));

  test.each([
    'run mine.ts --csv parts/../parts/law.ts',
    'run mine.ts --record linked/force.json',
    'replay rows.mcap --scene mine.ts --csv hard.csv',
    'qualify mine.ts --out parts/force.json',
    'check spring . --csv parts/force.json',
  ])('that the scene imports is refused by %s', (words) => {
    const { status, stderr } = tactum(words);
    expect([status, read('parts/force.json')]).toEqual([2, '1']);
    expect(stderr).toMatch(/^tactum: --\w+ is \S+, which mine.ts imports; choose another name\n$/);
  });

  test.each([
    [`${RUN} --csv`, 0o600],
    [`${RUN} --realtime --csv`, 0o666],
    [`${RUN} --record`, 0o640],
    [`${QUALIFY} --out`, 0o600],
  ])('that %s replaces through a link keeps its mode', (words, mode) => {
    write('private', 'old');
    chmodSync(at('private'), mode);
    expect(shell(`ln -sf private link; tactum ${words} link`).status).toBe(0);
    expect([statSync(at('private')).mode & 0o777, leftOvers()]).toEqual([mode, []]);
    expect(read('private').length).toBeGreaterThan(1000);
  });
});

describe.skipIf(!existsSync('/dev/full'))('a full disk', () => {
  test.each([
    [`${RUN} --csv /dev/full`, 2, 'cannot write /dev/full'],
    [`${RUN} --csv - > /dev/full`, 2, 'cannot write to standard output'],
    [`${RUN} > /dev/full`, 1, 'cannot write the results'],
    ['--help > /dev/full', 1, 'cannot write the results'],
  ])('gives %s one message', (words, code, message) => {
    const { status, stderr } = shell(`tactum ${words}`);
    expect([status, stderr]).toEqual([code, `tactum: ${message}: the disk is full\n`]);
  });

  // A limit on the size of files, in kB, stands in for a disk that fills up half-way.
  test('is noticed half-way through the results', () => {
    const { status, stderr } = shell('ulimit -f 1; tactum params race > table');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^tactum: cannot write the .*\n$/)]);
  });

  test("leaves an earlier export's list whole, so that it can be run again", () => {
    const list = '{"version": 1, "files": []}';
    mkdirSync(at('site'));
    write('site/tactum-export.json', list);
    const { status } = shell('ulimit -f 1; tactum export site');
    expect([status, readdirSync(at('site')).length]).toEqual([2, 1]);
    expect(read('site/tactum-export.json')).toBe(list);
  });

  test.each([
    ['--csv kept', 2, 0],
    ['--realtime --csv kept', 1, 1],
    ['--record kept', 1, 1],
    ['--record kept --csv /dev/full', 2, 1],
  ])('loses no older file with %s', (flags, code, drafts) => {
    write('kept', 'old');
    const { status, stderr } = shell(`ulimit -f 8; tactum run spring --seconds 0.4 ${flags}`);
    expect([status, read('kept'), leftOvers().length]).toEqual([code, 'old', drafts]);
    expect(stderr).toMatch(/^(tactum: .*\n)+$/);
    for (const draft of leftOvers()) expect(stderr).toContain(draft);
    shell('rm -f *.part');
  });
});

describe('a flag that is given twice', () => {
  test.each(['run spring --config', 'qualify spring --input'])('is refused in %s', (words) => {
    const flag = words.split(' ').at(-1);
    const { status, stderr } = tactum(`${words} a ${flag}=b`);
    expect(status).toBe(2);
    expect(stderr).toContain(`${flag} is given twice, as "a" and "b", but takes one file`);
  });

  test('otherwise takes its last value, with a warning', () => {
    const { stdout, stderr } = tactum(`${RUN} --seconds 0.1 --seed 2 --seed 2 --json`);
    expect([JSON.parse(stdout).ticks, stderr]).toEqual([
      100,
      'tactum: warning: --seconds is given twice, as "0.2" and "0.1"; the later one counts\n',
    ]);
  });
});
