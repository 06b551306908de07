import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { scratchCli } from './support/cli.ts';

const { folder, read, tactum, write } = scratchCli();

test('a class is marked from the starter, whatever some answers do', () => {
  const starter = tactum('check wall --starter --set stiffness=300').stdout;
  expect(starter).toContain('stiffness = 300 N/m');
  const answer = (force) => starter.replace('const force = 0;', force);
  mkdirSync(join(folder, 'class'));
  write('class/a-endless.ts', answer('const force = 0; for (;;);'));
  write('class/b-exits.ts', answer('const force = process.exit(0);'));
  write(
    'class/c-greedy.ts',
    answer('const force = 0; for (const a = []; ; ) a.push(Buffer.alloc(1e8, 1));'),
  );
  write('class/d-typo.ts', answer('const force = ;'));
  write('class/e-untouched.ts', starter);
  write('class/notes.txt', 'not an answer');
  write('=Zoë, 1.ts', answer('const force = Math.min(0, 300 * (0.015 - x)); console.log(force);'));

  const flags = '--set stiffness=300 --timeout 3 --json --csv marks.csv';
  const { status, stdout } = tactum(`check wall ${flags} class absent.ts`, '=Zoë, 1.ts');
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ lab: 'wall', passed: 1, failed: 6 });
  const row = (file, mistakes, text) => {
    const explanation = expect.stringContaining(text);
    return { file, lab: 'wall', passed: String(mistakes === ''), mistakes, explanation };
  };
  expect(Papa.parse(read('marks.csv').trimEnd(), { header: true }).data).toEqual([
    row(join('class', 'a-endless.ts'), 'does-not-run', 'a loop that never ends'),
    row(join('class', 'b-exits.ts'), 'does-not-run', 'it ended the program'),
    row(join('class', 'c-greedy.ts'), 'does-not-run', '512 MB'),
    row(join('class', 'd-typo.ts'), 'does-not-run', 'd-typo.ts, line '),
    row(join('class', 'e-untouched.ts'), 'no-force', 'handle.push'),
    row('absent.ts', 'does-not-run', 'no such file'),
    row("'=Zoë, 1.ts", '', ''),
  ]);
});

test('the starter of a task in space runs, and is marked with the values that were set', () => {
  const starter = tactum('check sphere --starter --set radius=0.02').stdout;
  const answer = (code) => starter.replace('handle.push({ force });', code);
  mkdirSync(join(folder, 'solids'));
  write(
    'solids/library.ts',
    `import { HapticProxy as Mine } from 'tactum/touch';
    const mine = new Mine({ radius: 0.001 });
    ${answer('mine.apply(handle);')}`,
  );
  write(
    'solids/right.ts',
    answer(`const [dx, dy, dz] = [x - params.centreX, y - params.centreY, z - params.centreZ];
      const s = Math.hypot(dx, dy, dz);
      const k = s > 0 && s < 0.02 ? (params.stiffness * (0.02 - s)) / s : 0;
      handle.push({ force: { x: k * dx, y: k * dy, z: k * dz } });`),
  );
  write('solids/untouched.ts', starter);
  expect(tactum('run solids/untouched.ts --seconds 0.1').status).toBe(0);
  const { answers } = JSON.parse(tactum('check sphere solids --set radius=0.02 --json').stdout);
  expect(answers.map(({ findings }) => findings.map(({ mistake }) => mistake))).toEqual([
    ['uses-library'],
    [],
    ['no-force'],
  ]);
});

test.each([
  ['check wal one.ts', 'did you mean "wall"'],
  ['check wall --csv two.ts one.ts', 'must name the table'],
])('`%s` is refused, and overwrites nothing', (words, message) => {
  for (const name of ['one.ts', 'two.ts']) write(name, name);
  const { status, stderr } = tactum(words);
  expect([status, read('two.ts')]).toEqual([2, 'two.ts']);
  expect(stderr).toContain(message);
});
