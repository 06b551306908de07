/** The project's own rules, as the real linter applies them with the real settings. */
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { importCycle } from '../scripts/lint/import-cycle.js';
import { ROOT, scratchCli } from './support/cli.ts';

const { folder, write } = scratchCli();

/** Saves these texts under src/ in a new project, and gives each one's problems with this rule. */
function lint(rule, files) {
  const cwd = fs.mkdtempSync(join(folder, 'project-'));
  for (const name of ['.oxlintrc.json', 'tsconfig.json', 'scripts/lint']) {
    fs.cpSync(join(ROOT, name), join(cwd, name), { recursive: true });
  }
  fs.symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  for (const [file, text] of files) {
    fs.mkdirSync(dirname(join(cwd, 'src', file)), { recursive: true });
    fs.writeFileSync(join(cwd, 'src', file), text);
  }
  const linter = [join(ROOT, 'node_modules/oxlint/bin/oxlint'), '--format=json', 'src'];
  const { stdout } = spawnSync(process.execPath, linter, { cwd, encoding: 'utf8' });
  const problems = JSON.parse(stdout).diagnostics.filter(({ code }) => code?.endsWith(`(${rule})`));
  return files.map(([file]) =>
    problems
      .filter(({ filename }) => filename === `src/${file}`)
      .map(({ labels, message }) => `${labels[0].span.line}: ${message}`)
      .toSorted(),
  );
}

const ALLOWED = [
  ['cli/run.ts', '../scenes/index.ts'],
  ['engine/rig.ts', '../haptics/safety.ts'],
  ['io/table.ts', 'papaparse'],
  ['scenes/index.ts', './stack/scene.ts'],
  ['scenes/stack/game.ts', '../../index.ts'],
  ['scenes/stack/view/draw.ts', '../../../view.ts'],
  ['scenes/stack/view/draw.ts', '../snapshot.ts'],
  ['scenes/race/scene.ts', '../../tracks/index.ts'],
  ['tracks/import/csv.ts', '../../io/table.ts'],
  ['devices/inverse3/index.ts', '../../driver/index.ts'],
];

const REFUSED = [
  ['core/feel.ts', '../haptics/servo.ts', 'haptics is above core'],
  ['core/scene.ts', '../index.ts', 'index.ts is above core'],
  ['devices/ideal/index.ts', '../../scenes/index.ts', 'scenes is above devices'],
  ['engine/rig.ts', '../devices/index.ts', 'the engine is handed'],
  ['engine/rig.ts', '../scenes/index.ts', 'the engine is handed'],
  ['scenes/stack/game.ts', '../../devices/index.ts', 'scenes know no device'],
  ['scenes/stack/game.ts', '../labs/lab.ts', 'do not import each other'],
  ['scenes/stack/game.ts', '../../view.ts', 'does not import its view'],
  ['scenes/stack/view/draw.ts', '../../../drawing/canvas.ts', 'only the public API'],
  ['scenes/race/scene.ts', '../../tracks/area.ts', 'only the public API'],
  ['scenes/stack/game.ts', '../../core/feel.ts', 'only the public API'],
  ['scenes/stack/game.ts', '../../drawing/canvas.ts', 'only the public API'],
  ['scenes/race/scene.ts', '../../io/table.ts', 'only the public API'],
  ['scenes/race/import/csv.ts', '../../../io/table.ts', 'only the public API'],
  ['devices/inverse3/session.ts', '../../core/device.ts', 'only the public API'],
  ['devices/inverse3/session.ts', '../hosted/index.ts', 'only the public API'],
  ['core/feel.ts', '../../test/support/cli.ts', 'in no layer'],
];

const FORMS = [
  'import TARGET;',
  'import(TARGET);',
  'export * from TARGET;',
  'export {} from TARGET;',
];

/** Several cases may be about one file, so each gets a name of its own in that file's folder. */
function importing([file, target], at) {
  const text = FORMS.join('\n').replaceAll('TARGET', `'${target}'`);
  return [file.replace(/\.ts$/, `-${at}.ts`), text];
}

test('an import may run down the layers', () => {
  expect(lint('import-order', ALLOWED.map(importing)).flat()).toEqual([]);
});

test('any other is refused in every form, with its reason', () => {
  expect(lint('import-order', REFUSED.map(importing))).toEqual(
    REFUSED.map(([, , reason]) => FORMS.map(() => expect.stringContaining(reason))),
  );
});

test('a scene loads its view only with import(), and a test may import anything', () => {
  const code = "import './view/draw.ts';\nimport('./view/draw.ts');";
  const files = ['scene.ts', 'scene.test.ts'].map((name) => [`scenes/stack/${name}`, code]);
  expect(lint('import-order', files)).toEqual([[expect.stringMatching(/^1: .*its view/)], []]);
});

test('a cycle of any kind of import is refused, with its files named', () => {
  const forms = [
    'import TARGET;',
    'import type { T } from TARGET;',
    'import { type T } from TARGET;',
    'const load = () => import(TARGET);',
    'type T = typeof import(TARGET);',
    'export * from TARGET;',
    'export type { T } from TARGET;',
  ];
  const files = forms.flatMap((form, at) => {
    const importOf = (name) => form.replace('TARGET', `'./${name}'`);
    return [
      [`${at}/a.ts`, `import './leaf.ts';\n${importOf('b.tsx')}`],
      [`${at}/b.tsx`, `const text = <p>It's here</p>; ${importOf('c.ts')}`],
      [`${at}/c.ts`, importOf('a.ts')],
      [`${at}/leaf.ts`, ''],
    ];
  });
  const chainIn = (at) =>
    ['a.ts', 'b.tsx', 'c.ts', 'a.ts'].map((name) => join('src', `${at}`, name));
  expect(lint('import-cycle', files).filter((_, at) => at % 4 === 0)).toEqual(
    forms.map((_, at) => [`2: An import cycle: ${chainIn(at).join(' → ')}.`]),
  );
});

test('a shared import, a comment, a missing file and a cycle further down are not its cycle', () => {
  const problems = lint('import-cycle', [
    ['a.ts', "import './b.ts'; import './c.ts';"],
    ['b.ts', "import './d.ts'; // import './a.ts';"],
    ['c.ts', "import './d.ts'; import './missing.ts'; import './style.css';"],
    ['d.ts', "import './e.ts';"],
    ['e.ts', "import './d.ts';"],
  ]);
  expect(problems.map(({ length }) => length)).toEqual([0, 0, 0, 1, 1]);
});

test('a linter that keeps running reads a file again once it is saved', () => {
  const cyclesThrough = (text) => {
    write('b.ts', text);
    let count = 0;
    const sourceCode = { text: "import './b.ts';", getLocFromIndex() {} };
    const file = { cwd: folder, filename: join(folder, 'a.ts'), sourceCode };
    importCycle.create({ ...file, report: () => count++ }).Program();
    return count;
  };
  expect(["import './a.ts';", ''].map(cyclesThrough)).toEqual([1, 0]);
});

const SIMULATED = [
  'scenes/maze/game.ts',
  'tracks/area.ts',
  'effects/wall.ts',
  'devices/haply/simulated-kit.ts',
];
const DRAWN = [
  'scenes/maze/view.ts',
  'scenes/maze/view/draw.ts',
  'scenes/maze/game.test.ts',
  'app/main.ts',
];

test.each([
  [
    'portable-maths',
    'Math.sin(x);\nconst { cos } = Math;\nx ** 3;\nx **= y;\nx ** 2 + 2 ** x + Math.sqrt(x);',
    [4, 4, 4, 4],
  ],
  ['no-restricted-globals', 'document.title;\nDate.now();', [2, 2, 1, 0]],
  ['no-restricted-properties', 'Math.random();', [1, 1, 0, 0]],
])('%s holds in what is simulated, and not in a view or a test', (rule, code, counts) => {
  const problems = lint(
    rule,
    [...SIMULATED, ...DRAWN].map((file) => [file, code]),
  );
  expect(problems.map(({ length }) => length)).toEqual([...counts, 0, 0, 0, 0]);
});

test('the rules that go by types see across files', () => {
  const problems = lint('no-floating-promises', [
    ['core/a.ts', "import { save } from './b.ts';\nsave();"],
    ['core/b.ts', 'export const save = (): Promise<void> => Promise.resolve();'],
  ]);
  expect(problems).toEqual([[expect.stringMatching(/^2: /)], []]);
});
