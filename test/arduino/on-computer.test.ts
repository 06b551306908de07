/** The guide's sketch, built for this computer as the guide says, and played over its pty. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MAIN, ROOT, scratchCli } from '../support/cli.ts';

const { folder, read, write } = scratchCli();
let sketch, path;

beforeAll(async () => {
  const guide = readFileSync(join(ROOT, 'docs/build-a-device.md'), 'utf8');
  write('Slider.ino', /```cpp\n([^]*?)```/.exec(guide)[1]);
  const script = join(ROOT, 'firmware/Tactum/extras/computer/run.sh');
  const options = { cwd: folder, detached: true, stdio: ['ignore', 'pipe', 'inherit'] };
  sketch = spawn('sh', [script, 'Slider.ino', '-Wextra', '-Werror'], options);
  const [first] = await Promise.race([once(sketch.stdout, 'data'), once(sketch, 'exit')]);
  [path] = /\/dev\/\S+/.exec(String(first));
});

afterAll(() => process.kill(-sketch.pid, 'SIGINT'));

async function tactum(words) {
  const child = spawn(process.execPath, [MAIN, ...words.split(' ')], { cwd: folder });
  const printed = { stdout: '', stderr: '' };
  for (const name in printed) child[name].on('data', (text) => (printed[name] += text));
  child.stdin.end('\n');
  const [status] = await once(child, 'close');
  return { status, ...printed };
}

test('it is recognised, checked and played, and a second host finds it afresh', async () => {
  const played = await tactum(`run wall --device ${path} --seconds 2.5 --csv wall.csv`);
  expect(played.stderr).toMatch(/middle of its travel[^]*nudges the handle/);
  expect(played.status, played.stderr).toBe(0);
  const [names, ...rows] = read('wall.csv')
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  const columnOf = (name) => rows.map((row) => +row[names.indexOf(name)]);
  // The simulated hand sways 30 mm out, and meets the wall at 15 mm.
  const [positions, forces] = ['handle_m', 'handle_device_N'].map(columnOf);
  const forcesWhere = (isThere) => forces.filter((_, tick) => isThere(positions[tick]));
  expect(new Set(forcesWhere((at) => at < 0.014))).toEqual(new Set([0]));
  expect(Math.min(...forcesWhere((at) => at > 0.015))).toBeLessThan(-0.3);

  const examined = await tactum(`doctor ${path}`);
  expect(examined.stdout).toMatch(/Slider runs its servo at \d+ Hz. Its parts are: handle/);
  expect(examined.stdout).toMatch(/warning .* left out, because .* no terminal/);
});
