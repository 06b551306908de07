import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchCli } from '../../../test/support/cli.ts';
import { ServedScene } from './served-scene.ts';

const { folder, write } = scratchCli();
const file = join(folder, 'mine.ts');

/** The answer's body, or nothing if there is no change. */
async function ask(scene, have = '') {
  let body;
  await scene.respond(have, { writeHead: () => ({ end: (text) => (body = text) }) });
  return body && JSON.parse(body);
}

it('refuses a file that is not there, and outlives one that goes away', async () => {
  expect(() => new ServedScene(file)).toThrow(/mine\.ts: no such file/);
  write('mine.ts', Buffer.from('\ufeff\r\n\r\nexport default 7;\r\n', 'utf16le'));
  const scene = new ServedScene(file);
  const { code, origins, version } = await ask(scene);
  expect(origins[code.split('\n').findIndex((line) => line.includes('7'))]).toBe('mine.ts, line 3');
  expect(await ask(scene, version)).toBeUndefined();

  rmSync(file);
  expect((await ask(scene, version)).problem).toMatch(/no such file/);
  write('mine.ts', "import { readFileSync } from 'node:fs';\nexport default readFileSync;");
  expect((await ask(scene, version)).problem).toMatch(/line 1: Could not resolve "node:fs"/);
  write('mine.ts', 'export default 8;');
  expect((await ask(scene, version)).code).toContain('8');
});
