import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { apiReference } from '../scripts/api-reference.js';
import * as driver from '../src/driver/index.ts';
import * as api from '../src/index.ts';
import * as touch from '../src/touch/index.ts';
import * as tracks from '../src/tracks/index.ts';
import * as world2d from '../src/world2d/index.ts';
import * as view from '../src/view.ts';

const page = readFileSync(new URL('../docs/reference/api.md', import.meta.url), 'utf8').replaceAll(
  '\r',
  '',
);

test('docs/reference/api.md is what `npm run api` makes', () => {
  expect(page).toBe(apiReference());
});

test.each(Object.keys({ ...api, ...view, ...touch, ...world2d, ...tracks, ...driver }))(
  '%s is in it, with a description',
  (name) => {
    expect(page).toMatch(new RegExp(`^\\*\\*\`(new )?${name}\\b.*\`\\*\\* \\S`, 'm'));
  },
);
