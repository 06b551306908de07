import { mkdirSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { layoutFiles } from '../scripts/manual/layout.js';
import { manualSite } from '../scripts/manual/pages.js';
import { ROOT, scratchCli } from './support/cli.ts';

const { folder, write } = scratchCli();

/** The links of the built pages that lead to no file of the site, and not back to the page. */
function deadLinks(files) {
  const names = new Set([...files.keys(), ...layoutFiles().keys(), '../']);
  const pages = [...files].filter(([name]) => name.endsWith('.html'));
  return pages.flatMap(([name, html]) =>
    [...html.matchAll(/ (?:href|src)="(?!\w+:)([^"#]+)/g)]
      .filter(([, href]) => !names.has(posix.join(posix.dirname(name), href)))
      .map(([, href]) => `${name}: ${href}`),
  );
}

test('every relative link and anchor in the README, the guide to contributing and docs/ resolves', () => {
  const { files, broken } = manualSite(ROOT, ['README.md', 'CONTRIBUTING.md']);
  expect(broken).toEqual([]);
  expect(deadLinks(files)).toEqual([]);
});

test("a link is followed out of docs/, and one that leads nowhere is reported and isn't a link", () => {
  const project = {
    'docs/README.md':
      '# Manual\n[a](guide.md#the-kits-size) [b](guide.md#notes-1) [c](../code/) [d](../.ci/run)\n' +
      '[e](gone.md) ![f](gone.png) [g](guide.md#gone) [h](#gone) [i](../../outside.md) `[j](code.md)`',
    'docs/guide.md': "# Guide\n## The kit's `size`\n## Notes\n## Notes",
    'code/tag #1.ts': '<script>',
    '.ci/run': 'npm test',
  };
  for (const [name, text] of Object.entries(project)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    write(name, text);
  }
  const { files, broken } = manualSite(folder);
  expect(broken).toEqual(
    ['gone.md', 'gone.png', 'guide.md#gone', '#gone', '../../outside.md'].map(
      (href) => `docs/README.md: ${href}`,
    ),
  );
  expect(deadLinks(files)).toEqual([]);
  expect(files.get('index.html')).toContain('<a href="files/dot-ci/run.html">d</a>');
  expect(files.get('files/code/tag--1.ts.html')).toContain('<code>&#60;script&#62;</code>');
});
