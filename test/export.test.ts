import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchCli } from './support/cli.ts';

const { folder, read, write, tactum } = scratchCli();

it('writes the site, and later replaces its own files and no others', () => {
  mkdirSync(join(folder, 'site/assets'), { recursive: true });
  write('site/CNAME', 'mine');
  write('site/assets/old-1234.js', 'stale');
  write('site/tactum-export.json', '{"version": 1, "files": ["assets/old-1234.js"]}');
  for (let time = 0; time < 2; time++) {
    const { status, stdout } = tactum('export site --json');
    const { files } = JSON.parse(read('site/tactum-export.json'));
    expect([status, JSON.parse(stdout).files]).toEqual([0, files.length]);
    expect(files.filter((name) => !existsSync(join(folder, 'site', name)))).toEqual([]);
  }
  expect([read('site/CNAME'), existsSync(join(folder, 'site/assets/old-1234.js'))]).toEqual([
    'mine',
    false,
  ]);
  expect(read('site/index.html')).not.toMatch(/(src|href)="(\/|http)/);
});

it.each([
  ['index.html', 'my page', 'not from an earlier export'],
  ['tactum-export.json', '{"version": 2, "files": []}', 'newer'],
  ['tactum-export.json', '{"version": 1, "files": ["../mine.txt"]}', 'damaged'],
  ['tactum-export.json', '{"version": 1, "files": ["help/../../mine.txt"]}', 'damaged'],
])('leaves a folder with a foreign %s as it is', (name, text, why) => {
  const site = `site-${text.length}`;
  mkdirSync(join(folder, site));
  write(`${site}/${name}`, text);
  const { status, stderr } = tactum(`export ${site}`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(why)]);
  expect([readdirSync(join(folder, site)), read(`${site}/${name}`)]).toEqual([[name], text]);
});

it('refuses a file for a folder', () => {
  write('notes.txt', 'mine');
  expect(tactum('export notes.txt')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/is a file/),
  });
});
