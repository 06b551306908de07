import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../test/support/cli.ts';
import { DRIVERS } from './drivers.ts';

test.each(DRIVERS.map(({ id }) => id))('%s has a folder, and runs the conformance suite', (id) => {
  const file = join(ROOT, 'src/devices', id, 'conformance.test.ts');
  expect(existsSync(file) && readFileSync(file, 'utf8')).toContain('describeConformance(');
});

test('the device manager, the engine and the page know the drivers only from their list', () => {
  const insideDriver = new RegExp(`from '[^']*/(${DRIVERS.map(({ id }) => id).join('|')})/`);
  // The stability lab is about the simulated Hapkit, whatever is connected.
  const files = ['devices/manager', 'devices/setup', 'devices/transport', 'engine', 'app']
    .map((folder) => join(ROOT, 'src', folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file) && !/tools.stability/.test(file));
  expect(files.length).toBeGreaterThan(100);
  expect(files.filter((file) => insideDriver.test(readFileSync(file, 'utf8')))).toEqual([]);
});
