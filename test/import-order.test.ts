import { join } from 'node:path';
import { Linter } from 'eslint';
import { expect, test } from 'vitest';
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
  ['scenes/stack/view/draw.ts', '../../../drawing/canvas.ts'],
  ['scenes/stack/view/draw.ts', '../snapshot.ts'],
  ['scenes/race/import/csv.ts', '../../../io/table.ts'],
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
  ['scenes/stack/game.ts', './view/draw.ts', 'does not import its view'],
  ['scenes/stack/game.ts', '../../core/feel.ts', 'only the public API'],
  ['scenes/stack/game.ts', '../../drawing/canvas.ts', 'only the public API'],
  ['scenes/race/scene.ts', '../../io/table.ts', 'only the public API'],
  ['scenes/race/import/csv.ts', '../../../core/feel.ts', 'only the public API'],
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
