import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Linter } from 'eslint';
import tseslint from 'typescript-eslint';
import { describe, expect, onTestFinished, test } from 'vitest';
import { importCycle } from '../scripts/import-cycle.js';
import { importOrder } from '../scripts/import-order.js';
import { ROOT } from './support/cli.ts';

const config = {
  files: ['**/*.ts'],
  plugins: { tactum: { rules: { order: importOrder } } },
  rules: { 'tactum/order': 'error' },
};

function lint(file, code) {
  const problems = new Linter({ cwd: ROOT }).verify(code, config, join(ROOT, 'src', file));
  return problems.map(({ message }) => message);
}

test.each([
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
])('%s may import %s', (file, target) => {
  expect(lint(file, `import '${target}';`)).toEqual([]);
});

test.each([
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
])('%s may not import %s', (file, target, reason) => {
  const forms = [
    'import TARGET;',
    'import(TARGET);',
    'export * from TARGET;',
    'export {} from TARGET;',
  ];
  const problems = lint(file, forms.join('\n').replaceAll('TARGET', `'${target}'`));
  expect(problems).toEqual(forms.map(() => expect.stringContaining(reason)));
});

test('a scene loads its view only with import()', () => {
  const code = "import './view/draw.ts'; import('./view/draw.ts');";
  expect(lint('scenes/stack/scene.ts', code)).toEqual([expect.stringContaining('its view')]);
});

describe('import cycles', () => {
  const cycleConfig = {
    files: ['**/*.ts'],
    languageOptions: { parser: tseslint.parser },
    plugins: { tactum: { rules: { cycle: importCycle } } },
    rules: { 'tactum/cycle': 'error' },
  };

  /** Saves the files, and lints a text as a.ts among them. */
  function project(files) {
    const cwd = mkdtempSync(join(tmpdir(), 'tactum-cycle-'));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const save = (name, text) => writeFileSync(join(cwd, name), text);
    for (const [name, text] of Object.entries(files)) save(name, text);
    const lintA = (code) =>
      new Linter({ cwd })
        .verify(code, cycleConfig, join(cwd, 'a.ts'))
        .map(({ line, message }) => `${line}: ${message}`);
    return { save, lintA };
  }

  test.each([
    'import TARGET;',
    'import type { T } from TARGET;',
    'import { type T } from TARGET;',
    'const load = () => import(TARGET);',
    'type T = typeof import(TARGET);',
    'export * from TARGET;',
    'export type { T } from TARGET;',
  ])('a cycle of `%s` is refused, with its files named', (form) => {
    const importOf = (name) => form.replace('TARGET', `'./${name}'`);
    const { lintA } = project({
      'b.tsx': `const text = <p>It's here</p>; ${importOf('c.ts')}`,
      'c.ts': importOf('a.ts'),
      'leaf.ts': '',
    });
    expect(lintA(`import './leaf.ts';\n${importOf('b.tsx')}`)).toEqual([
      '2: An import cycle: a.ts → b.tsx → c.ts → a.ts.',
    ]);
  });

  test('a shared import, a comment, a missing file and a cycle further down are not its cycle', () => {
    const { lintA } = project({
      'b.ts': "import './d.ts'; // import './a.ts';",
      'c.ts': "import './d.ts'; import './missing.ts'; import './style.css';",
      'd.ts': "import './e.ts';",
      'e.ts': "import './d.ts';",
    });
    expect(lintA("import './b.ts'; import './c.ts';")).toEqual([]);
  });

  test('a file that is saved again is read again', () => {
    const { save, lintA } = project({ 'b.ts': "import './a.ts';" });
    expect(lintA("import './b.ts';")).toHaveLength(1);
    save('b.ts', '');
    expect(lintA("import './b.ts';")).toEqual([]);
  });
});
