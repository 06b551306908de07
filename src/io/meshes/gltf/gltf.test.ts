import fc from 'fast-check';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { expect, it } from 'vitest';
import { bytesOf, CUBE, fanned, Gltf } from '../../../../test/support/mesh-files.ts';
import { readMeshFiles, volumeOf } from '../../../../test/support/mesh-files.ts';
import { InputError } from '../../../core/errors.ts';

const CORNERS = CUBE.points.flat();
const moved = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

function changed(change) {
  const gltf = new Gltf();
  change(gltf, gltf.json);
  return gltf;
}
const read = (change) => readMeshFiles({ 'a.glb': changed(change).glb() });

/** Each is a change to the unit cube, and then the triangles, box and volume that it must give. */
const SHAPES = {
  'nested transforms': [
    (_, json) => {
      json.nodes = [
        { matrix: moved(10, 0, 0), children: [1] },
        { mesh: 0, translation: [0, 0, 5], rotation: [0, 0, 0.707, 0.707], scale: [2, 3, 1] },
      ];
    },
    [12, [7, 0, 5], [10, 2, 6], 6],
  ],
  'a mirror': [(_, { nodes }) => (nodes[0].scale = [-1, 1, 1]), [12, [-1, 0, 0], [0, 1, 1], 1]],
  'a node with two parents, a hidden one, and one outside the scene': [
    (_, json) => {
      const hidden = { children: [2], extensions: { KHR_node_visibility: { visible: false } } };
      json.nodes = [{ children: [1, 2, 3] }, { scale: [2, 2, 2], children: [2] }, { mesh: 0 }];
      json.nodes.push(hidden, { mesh: 0 });
    },
    [24, [0, 0, 0], [2, 2, 2], 9],
  ],
  'no scene': [(_, json) => delete json.scenes, [12, [0, 0, 0], [1, 1, 1], 1]],
  'no nodes': [(_, json) => (json.scenes = json.nodes = undefined), [12, [0, 0, 0], [1, 1, 1], 1]],
  instances: [
    (gltf, { nodes }) => {
      const TRANSLATION = gltf.add(Float32Array.of(0, 0, 0, 0, 4, 0), 3);
      const ROTATION = gltf.add(Int8Array.of(0, 0, 0, 127, 0, 0, 90, 90), 4, { normalized: true });
      const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION, ROTATION } } };
      nodes[0] = { mesh: 0, scale: [2, 1, 1], extensions };
    },
    [24, [-2, 0, 0], [2, 5, 1], 4],
  ],
  'normalised, interleaved points': [
    (gltf, { bufferViews }) => {
      const rows = CUBE.points.flatMap((point) => [7, ...point.map((x) => (x ? 32767 : -32768))]);
      const layout = { normalized: true, byteOffset: 2, count: 8 };
      gltf.primitive.attributes.POSITION = gltf.add(Int16Array.from(rows), 3, layout);
      bufferViews.at(-1).byteStride = 8;
    },
    [12, [-1, -1, -1], [1, 1, 1], 8],
  ],
  'quantised points': [
    (gltf, json) => {
      gltf.primitive.attributes.POSITION = gltf.add(
        Uint8Array.from(CORNERS, (x) => 200 * x),
        3,
      );
      json.nodes[0].scale = [0.01, 0.01, 0.01];
      json.extensionsRequired = ['KHR_mesh_quantization'];
    },
    [12, [0, 0, 0], [2, 2, 2], 8],
  ],
  'a sparse morph target with a default weight': [
    (gltf, { accessors, meshes, nodes }) => {
      const indices = { bufferView: gltf.view(Uint8Array.of(4, 5, 6, 7)), componentType: 5121 };
      const values = { bufferView: gltf.view(Float32Array.of(0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4)) };
      const sparse = { count: 4, indices, values };
      const POSITION = accessors.push({ type: 'VEC3', componentType: 5126, count: 8, sparse }) - 1;
      gltf.primitive.targets = [{ POSITION: 0 }, { POSITION }];
      [meshes[0].weights, nodes[0].weights] = [
        [1, 1],
        [0, 0.5],
      ];
    },
    [12, [0, 0, 0], [1, 1, 3], 3],
  ],
  "a skin, which overrides its node's transform": [
    (gltf, json) => {
      const { attributes } = gltf.primitive;
      attributes.JOINTS_0 = gltf.add(Uint8Array.from(CUBE.points.flatMap(() => [0, 1, 0, 0])), 4);
      const weights = CUBE.points.flatMap(([, , z]) => [1 - z / 2, z / 2, 0, 0]);
      attributes.WEIGHTS_0 = gltf.add(Float32Array.from(weights), 4);
      const binds = Float32Array.of(...moved(0, 0, 0), ...moved(0, 0, -1));
      json.skins = [{ joints: [1, 2], inverseBindMatrices: gltf.add(binds, 16) }];
      json.nodes = [
        { mesh: 0, skin: 0, scale: [9, 9, 9] },
        { translation: [2, 0, 0], children: [2] },
      ];
      json.nodes.push({ translation: [0, 0, 7] });
      json.scenes[0].nodes = [0, 1];
    },
    [12, [2, 0, 0], [3, 1, 4], 4],
  ],
  'a strip, a fan, lines, and points with no indices': [
    (gltf, { meshes }) => {
      const of = (mode, ...corners) => {
        return { ...gltf.primitive, mode, indices: gltf.add(Uint16Array.from(corners), 1) };
      };
      const soup = [1, 3, 7, 1, 7, 5].flatMap((corner) => CUBE.points[corner]);
      const plain = { attributes: { POSITION: gltf.add(Float32Array.from(soup), 3) } };
      meshes[0].primitives = [of(5, 4, 5, 6, 7), of(6, 2, 6, 7, 3), of(1, 0, 1), plain];
    },
    [6, [0, 0, 0], [1, 1, 1], 1],
  ],
  'Draco beside a plain copy, and a texture that it needs': [
    ({ primitive }, json) => {
      primitive.extensions = { KHR_draco_mesh_compression: {} };
      json.extensionsRequired = ['KHR_texture_basisu'];
    },
    [12, [0, 0, 0], [1, 1, 1], 1],
  ],
};

it.each(Object.entries(SHAPES))('reads %s', async (_, [change, [triangles, min, max, volume]]) => {
  const mesh = await read(change);
  const near = (values) => values.map((value) => expect.closeTo(value, 9));
  expect(mesh).toMatchObject({ triangles, min: near(min), max: near(max), warnings: [] });
  expect(volumeOf(mesh)).toBeCloseTo(volume, 9);
});

it('reads what meshopt has compressed, and refuses it once damaged', async () => {
  await MeshoptEncoder.ready;
  const parts = [
    [Float32Array.from(CORNERS), 8, 12, 'ATTRIBUTES'],
    [Uint32Array.from(fanned(CUBE).faces.flat()), 36, 4, 'TRIANGLES'],
  ];
  const compress = (lostBytes) => (gltf, json) => {
    parts.forEach(([numbers, count, byteStride, mode], at) => {
      const packed = MeshoptEncoder.encodeGltfBuffer(bytesOf(numbers), count, byteStride, mode);
      const range = json.bufferViews[gltf.view(packed.subarray(lostBytes))];
      const extensions = { EXT_meshopt_compression: { ...range, count, byteStride, mode } };
      json.bufferViews[at] = { buffer: 1, byteLength: numbers.byteLength, extensions };
    });
    json.extensionsRequired = ['EXT_meshopt_compression'];
  };
  expect(volumeOf(await read(compress(0)))).toBeCloseTo(1, 12);
  await expect(read(compress(1))).rejects.toThrow('its compressed data is damaged');
});

it('finds its buffer by a name that is encoded, in a folder, or in other letters', async () => {
  const gltf = new Gltf();
  for (const uri of ['W%C3%BCrfel%201.bin', 'data/würfel 1.BIN']) {
    const files = { 'a.gltf': gltf.text(uri), 'Würfel 1.bin': gltf.bin };
    expect(await readMeshFiles(files)).toMatchObject({ format: 'glTF', area: 6 });
  }
});

it('reads the default scene, and says that there are others', async () => {
  const mesh = await read((_, json) =>
    Object.assign(json, { scene: 1, scenes: [{}, ...json.scenes] }),
  );
  expect(mesh.warnings).toEqual(['a.glb: it has 2 scenes, and only scenes[1] is read']);
});

const doubling = (length) =>
  Array.from({ length }, (_, at) =>
    at < length - 1 ? { children: [at + 1, at + 1] } : { mesh: 0 },
  );

it.each([
  [
    (_, json) => (json.extensionsRequired = ['KHR_draco_mesh_compression']),
    'compressed with Draco',
  ],
  [(_, json) => (json.extensionsRequired = ['ACME_squash']), 'needs the extension "ACME_squash"'],
  [(_, { asset }) => (asset.version = '1.0'), 'its glTF version is 1, but must be 2'],
  [(_, { nodes }) => (nodes[0].children = [0]), 'a.glb, nodes[0]: its children lead back to it'],
  [
    (_, { nodes }) => (nodes[0].mesh = 3),
    'nodes[0]: mesh names meshes[3], but the file has only 1',
  ],
  [(_, { nodes }) => (nodes[0].scale = [1, 1]), 'scale is [1,1], but must be a list of 3 numbers'],
  [(_, json) => (json.nodes = doubling(40)), 'it has more than 250000 nodes'],
  [(_, { accessors }) => (accessors[0].count = 9), 'its 9 items do not fit in bufferViews[0]'],
  [(_, { accessors }) => (accessors[0].count = 7), 'a triangle uses point 7, but there are 7'],
  [(_, { accessors }) => delete accessors[0].bufferView, 'accessors[0]: bufferView is missing'],
  [(_, { accessors }) => (accessors[1].count = 35), 'count is 35, but must be a multiple of 3'],
  [(_, { accessors }) => (accessors[1].count = 9_000_003), 'more than 3 million triangles'],
  [({ primitive }) => (primitive.mode = 0), 'a.glb has no faces'],
])('refuses a faulty model, case %#', (change, message) =>
  expect(read(change)).rejects.toThrow(message),
);

it.each([
  [{ 'a.gltf': new Gltf().text('b.bin') }, 'its points are in "b.bin", which is missing'],
  [{ 'a.gltf': new Gltf().text('b.bin'), 'b.bin': 'short' }, 'has 5, so the file is cut short'],
  [{ 'a.gltf': new Gltf().text('data:;base64,!!!!') }, 'but must be data in base64'],
  [{ 'a.gltf': new Gltf().text().replace('"2.0"', '2.0.0') }, 'a.gltf, line 9: not JSON'],
  [{ 'a.json': '{ "scene": "wall" }' }, 'it is JSON, but not glTF'],
  [{ 'a.glb': new Gltf().glb().subarray(0, -4) }, 'a.glb: the file is cut short'],
])('refuses a faulty file, case %#', (files, message) =>
  expect(readMeshFiles(files)).rejects.toThrow(message),
);

it('gives a refusal or a sound mesh, whatever stands in place of a value', () => {
  const places = (owner) =>
    Object.entries(owner).flatMap(([key, value]) => [
      [owner, key],
      ...(typeof value === 'object' ? places(value) : []),
    ]);
  const values = fc.constantFrom(
    null,
    -1,
    0,
    1,
    2,
    0.5,
    5126,
    1e15,
    'VEC3',
    true,
    [],
    [0],
    [[]],
    {},
  );
  const shapes = fc.constantFrom(...Object.values(SHAPES));
  const property = fc.asyncProperty(
    shapes,
    fc.noBias(fc.nat()),
    values,
    async ([shape], at, value) => {
      const outcome = await read((gltf, json) => {
        shape(gltf, json);
        const all = places(json);
        const [owner, key] = all[at % all.length];
        owner[key] = value;
      }).catch((thrown) => thrown);
      if (outcome instanceof InputError) return;
      if (outcome instanceof Error) throw outcome;
      expect(outcome.area).toBeLessThan(Infinity);
    },
  );
  return fc.assert(property, { seed: 16, numRuns: 1000 });
});
