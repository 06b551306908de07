import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deviceTable } from '../scripts/device-table.ts';
import { paramTable } from '../src/cli/commands/params.ts';
import { loadScene, SCENE_NAMES } from '../src/scenes/index.ts';
import { ROOT } from './support/cli.ts';

const pageOf = (name) => join(ROOT, 'docs/reference', `${name}.md`);
const documented = SCENE_NAMES.filter((name) => existsSync(pageOf(name)));

/** Without the padding and escapes that a formatter may change. */
const plain = (markdown) => markdown.replace(/[ \\\r]/g, '').replace(/-{2,}/g, '-');

test.each(documented)(
  'docs/reference/%s.md holds the table that `tactum params` prints',
  async (name) => {
    const table = paramTable((await loadScene(name)).params ?? {});
    expect(plain(`${readFileSync(pageOf(name), 'utf8')}\n`)).toContain(plain(`\n${table}\n`));
  },
);

test('docs/reference/devices.md holds the table that `npm run devices` prints', () => {
  expect(plain(readFileSync(pageOf('devices'), 'utf8'))).toContain(plain(`\n${deviceTable()}\n\n`));
});

test('docs/reference/cli.md names every scene, and no other', () => {
  const [list] = /The built-in scenes are[^]*?\n\n/.exec(readFileSync(pageOf('cli'), 'utf8'));
  const named = [...list.matchAll(/`(\w+)`/g)].map(([, name]) => name);
  expect(named.sort()).toEqual(SCENE_NAMES.toSorted());
});
