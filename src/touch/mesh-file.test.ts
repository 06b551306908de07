import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { binaryStl, CUBE, fanned, Gltf, obj, sheet } from '../../test/support/mesh-files.ts';
import { userFiles } from '../../test/support/track-files.ts';
import { readParam } from '../core/param-values.ts';
import { readUserFiles } from '../io/file-reading.ts';
import { measure } from '../io/meshes/measure.ts';
import { unpackMesh } from './mesh-data.ts';
import { meshFile, readMesh } from './mesh-file.ts';

const model = meshFile({ default: 'ball', options: ['ball'] });

function measureData(data) {
  const { mesh, steps } = unpackMesh(data);
  for (const step of steps) step();
  return { centre: mesh.centre, size: mesh.size, ...measure(mesh) };
}

it('still opens a mesh that was stored as version 1', () => {
  const stored = readFileSync(new URL('../../test/fixtures/mesh-v1.json', import.meta.url), 'utf8');
  const [, { name, data }] = readParam({ model }, 'model', JSON.parse(stored));
  expect(name).toBe('brick');
  expect(measureData(data)).toEqual({
    ...{ centre: [10.5, 1, -2], size: [1, 2, 4], min: [-0.5, -1, -2], max: [0.5, 1, 2] },
    ...{ triangles: 12, points: 8, area: 28 },
  });
  const cut = { name, id: '000000000000', data: { ...data, points: data.points.slice(1) } };
  expect(() => readParam({ model }, 'model', cut)).toThrow('is damaged or gone');
});

it('reports progress that only grows, through reading and sorting', async () => {
  const shares = [];
  const progress = (share) => shares.push(share);
  await readUserFiles(model, { ...userFiles({ 'a.stl': binaryStl(sheet(70)) }), progress });
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares[0]).toBeLessThan(0.3);
  expect(shares.at(-1)).toBeGreaterThan(0.95);
});

it('reads each model of a drop with the files that came along', async () => {
  const { given } = userFiles({ 'a.bin': '', 'a.gltf': '', 'wood.PNG': '', 'b.stl': '' });
  const names = async (files) => (await model.sets(files)).map((set) => set.map((f) => f.name));
  expect(await names(given)).toEqual([
    ['a.gltf', 'a.bin', 'wood.PNG'],
    ['b.stl', 'a.bin', 'wood.PNG'],
  ]);
  expect(await names(given.slice(0, 1))).toEqual([['a.bin']]);
});

it("reads a scene's own mesh, and names it in a refusal", async () => {
  const address = (content) => `data:;base64,${Buffer.from(content).toString('base64')}`;
  for (const content of [obj(CUBE), new Gltf(fanned(CUBE)).glb()]) {
    expect(measureData(await readMesh(address(content)))).toMatchObject({ triangles: 12, area: 6 });
  }
  await expect(readMesh(address('v 1 2\n'))).rejects.toThrow("the scene's mesh, line 1");
});
