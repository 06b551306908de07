import { expect, it } from 'vitest';
import { scratchCli } from './support/cli.ts';
import { binaryStl, CUBE, fanned, Gltf } from './support/mesh-files.ts';

const { write, tactum } = scratchCli();

it('reports a mesh in its own units, with its buffer found beside it', () => {
  const gltf = new Gltf();
  gltf.json.nodes[0].scale = [2, 2, -2];
  write('cube.gltf', gltf.text('cube%20data.bin'));
  write('cube data.bin', gltf.bin);
  expect(JSON.parse(tactum('mesh cube.gltf --json').stdout)).toEqual({
    ...{ name: 'cube', format: 'glTF', triangles: 12, points: 8, area: 24 },
    ...{ min: [0, 0, -2], max: [2, 2, 0] },
  });
});

it('refuses a damaged mesh with one message', () => {
  write('cut.stl', binaryStl(fanned(CUBE)).subarray(0, 500));
  const { status, stdout, stderr } = tactum('mesh cut.stl --json');
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^tactum: cut.stl: .* the file is cut short; copy or export it again\n$/);
});
