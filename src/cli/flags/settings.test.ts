import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchCli } from '../../../test/support/cli.ts';
import { MAX_SPHERES, PARAMS as SPHERES } from '../../scenes/spheres/declarations.ts';
import { PARAMS } from '../../scenes/stack/declarations.ts';
import { readAssignments, readConfig } from './settings.ts';

const { folder, write } = scratchCli();

const RUN = { scene: 'spheres', device: 'sim', seed: 1, seconds: 1, ticks: 1000 };

function read(contents, params = PARAMS) {
  write('config.json', contents);
  return readConfig(join(folder, 'config.json'), params);
}

test.each([
  '\ufeff{"gravity": 3.5, "blind": true}',
  '// Mars\r\n{"gravity": 3.5, /* hard */ "blind": true,}',
  '{"Gravity": "3,5", "BLIND": "true"}',
  '```json\n{"gravity": 35e-1, "blind": 1}\n```',
])('the config %j reads as a clean one', (text) => {
  expect(read(text)).toEqual({ gravity: 3.5, blind: true });
});

test.each([
  ['nothing', ' \n', 'is empty, but must hold an object'],
  ['a list', '\n[1]', 'line 2: must be an object'],
  ['a NaN', '{\n"gravity": NaN}', 'line 2: not JSON'],
  ['no end', '{"gravity": 3', 'line 1: not JSON'],
  ['a null', '{"gravity": null}', 'gravity is null, but must be a number'],
  ['a key twice', '{"gravity": 3,\n"gravity": 4}', 'line 2: gravity is set twice'],
  ['a field twice', '{"blocks": [\n{"x": 0, "x": 1, "y": 1}]}', 'line 2: "x" is set twice'],
  ['a bad field', '{"blocks": [{"x": 0, "y": -1}]}', 'blocks[0].y is -1, but must be'],
  ['deep nesting', '['.repeat(100_000), 'nests more than 20 deep'],
  ['too many bytes', ' '.repeat(2 ** 24 + 1), 'larger than 16 MB'],
  ['too many values', `[${'0,'.repeat(500_000)}]`, 'more than 500000 values'],
  ['only results', JSON.stringify({ ...RUN, blocks: 3 }), 'holds no parameter of this scene'],
  ['a scene', '{"scene": "stack", "gravity": 3}', 'unknown parameter "scene"'],
])('a config with %s is refused', (_, text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('a pretty-printed result with the most spheres gives them back, and no measurement', () => {
  const spheres = Array.from({ length: MAX_SPHERES }, (_, at) => {
    const [x, y, z, vx, vy, vz] = [1, 2, 3, 4, 5, 6].map((axis) => Math.abs(Math.sin(at + axis)));
    return { x, y, z, radius: 0.1 + x / 10, mass: 1 + y, vx, vy, vz };
  });
  const text = JSON.stringify({ ...RUN, escaped: 0, spheres, boxSize: 30 }, null, 4);
  expect(text.length).toBeGreaterThan(3 * 2 ** 20);
  expect(read(text, SPHERES)).toEqual({ spheres, boxSize: 30 });
});

test('of two assignments to a name, the last wins', () => {
  const assignments = ['gravity=1', 'blocks=[{"x":0,"y":1}]', 'Gravity = 2'];
  const overrides = { gravity: 2, blocks: [{ x: 0, y: 1 }] };
  expect(readAssignments('--set', assignments, PARAMS)).toEqual(overrides);
});
