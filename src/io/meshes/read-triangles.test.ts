import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { binaryPly, binaryStl, CUBE, fanned, obj } from '../../../test/support/mesh-files.ts';
import { readMeshFiles, sheet, textPly, textStl } from '../../../test/support/mesh-files.ts';
import { volumeOf, WRITERS } from '../../../test/support/mesh-files.ts';
import { userFiles } from '../../../test/support/track-files.ts';
import { InputError } from '../../core/errors.ts';
import { readTriangles } from './read-triangles.ts';

const read = (content, name = 'a') => readMeshFiles({ [name]: content });
const TRIANGLES = fanned(CUBE);
const [OBJ, STL, PLY] = [obj(CUBE), textStl(TRIANGLES), textPly(CUBE)];
const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const utf16 = (text) => Buffer.from(text, 'utf16le');

async function expectCube(content, name, warning) {
  const mesh = await read(content, name);
  expect(mesh).toMatchObject({ triangles: 12, points: 8, area: 6, min: [0, 0, 0], max: [1, 1, 1] });
  expect(volumeOf(mesh)).toBeCloseTo(1, 12);
  expect(mesh.warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
}

describe.each(Object.entries({ OBJ, STL, PLY, glTF: WRITERS.glTF(TRIANGLES) }))('%s', (_, text) => {
  it.each([
    ['CR LF', text.replaceAll('\n', '\r\n')],
    ['lone CRs', text.replaceAll('\n', '\r')],
    ['tabs and empty lines', text.replaceAll(' ', '\t').replaceAll('\n', ' \n\n')],
    ['no last line end', text.trimEnd()],
    ['a byte-order mark', `\ufeff${text}`],
    ['UTF-16 with a mark', utf16(`\ufeff${text}`)],
    ['big-endian UTF-16 with none', utf16(text).swap16()],
  ])('is read with %s', (_, content) => expectCube(content));
});

it.each([
  ['OBJ in capitals', OBJ.toUpperCase()],
  ['OBJ with textures and normals', OBJ.replace(/(?<=^f.* )\d/gm, '$&/9/9') + 'vt 0 0\nvn 0 0 1\n'],
  ['OBJ with colours and comments', OBJ.replace(/^v.*/gm, '$& 0.5 0.5 0.5# red')],
  ['OBJ with lines and a stray point', `${OBJ}v 9 9 9\nl 1 \\\n 9\np 9\n`],
  ['OBJ with continued lines', OBJ.replace(/^(\w \d) /gm, '$1\\ \r\n')],
  ['OBJ with paths that end in a backslash', `# C:\\\n${OBJ.replace('\nv', '\nmtllib D:\\\nv')}`],
  ['OBJ with negative numbers', `${OBJ.replace(/(?<=^f.* )\d/gm, (n) => n - 9)}v 9 9 9\n`],
  ['OBJ with its faces first', OBJ.replace(/([^f]*)([^]*)/, '$2$1')],
  ['OBJ with no-break spaces', OBJ.replace(/(?<=\d) /g, '\u00a0')],
  ['OBJ with −0', OBJ.replace('v 0 0 0', 'v -0 −0 -0.0e+00')],
  ['STL in capitals', STL.toUpperCase()],
  ['STL on one line', STL.replaceAll('\n', ' ')],
  ['STL with normals that are no numbers', STL.replaceAll('normal 0 0', 'normal nan -1.#IND')],
  ['STL with two solids', STL.replace('endfacet', 'end facet\nend solid\nsolid facet 2')],
  ['STL with square facets', textStl(CUBE)],
  ['binary STL that starts with "solid"', binaryStl(TRIANGLES, { header: 'solid a'.padEnd(80) })],
  ['that, with a byte more', joined(binaryStl(TRIANGLES, { header: 'solid a' }), '\n')],
  ['that, with padding', joined(binaryStl(TRIANGLES, { header: 'solid a' }), Buffer.alloc(100))],
  ['binary STL with a header in UTF-16', binaryStl(TRIANGLES, { header: 'a\0'.repeat(40) })],
  ['PLY in capitals', PLY.toUpperCase()],
  ['PLY with other names', PLY.replace('uchar int vertex_indices', 'uint8 int32 vertex_index')],
  [
    'PLY with edges',
    `${PLY.replace('end_h', 'element edge 1\nproperty list int int a\nend_h')}1 7`,
  ],
  ['binary PLY with CR LF in its header', binaryPly(CUBE, { lineEnd: '\r\n' })],
  ['binary PLY with a last line end', joined(binaryPly(CUBE, { isBig: true }), '\n')],
])('reads %s', (_, content) => expectCube(content));

it.each([
  ['decimal commas', OBJ.replace(/(?<=^v.* )1/gm, '0,1e1'), /commas .* from line 2 on/],
  ['a face with two corners', `${OBJ}f 1 2\n`, /line 15 has a face with under 3 corners/],
  ['a curved surface', `${OBJ}surf 0 1 0 1 1 2 3 4\n`, /line 15 has a curved surface/],
  ['an unknown statement', `${OBJ}colour 1 2\n`, /line 15 starts with "colour"/],
  [
    'a count that was not filled in',
    binaryStl(TRIANGLES, { count: 0 }),
    /counts 0 .* 12 were read/,
  ],
  ['a footer', joined(binaryStl(TRIANGLES), 'endsolid'.padEnd(80, '.')), /12 were read/],
])('warns of %s', (_, content, warning) => expectCube(content, 'a.stl', warning));

it.each([
  ['a.obj', '', 'a.obj is empty'],
  ['a.fbx', 'Kaydara FBX Binary  \0', 'a.fbx is not an OBJ, STL, PLY, glTF or GLB file'],
  ['a.3mf', 'PK\x03\x04\0', 'a.3mf is a zip or 3MF file'],
  ['a.obj', `${OBJ}f 1 2 9\nf 1 2 3\n`, 'a.obj, line 15: a face uses point 9, but there are 8'],
  ['a.obj', `${OBJ}f 1 2 0\n`, 'line 15: a face uses point 0'],
  ['a.obj', `${OBJ}f 1 2 -9\n`, 'line 15: a face uses point -9'],
  ['a.obj', `${OBJ}f 1 2`, 'line 15: the file is cut short'],
  ['a.obj', `v 1 2\r\n${OBJ}`, 'line 1: the line ends where a number should be'],
  ['a.obj', `${OBJ}v 1 nan 2\n`, 'line 15: it has "nan" where a number should be'],
  ['a.obj', `${OBJ}v 1,2,3\n`, 'line 15: it has "1,2,3" where a number should be'],
  ['a.obj', `${OBJ}v 1 1e999 2\n`, 'line 15: a point is at 1, Infinity, 2'],
  ['a.obj', `v1 2 3\n${OBJ}`, 'line 1: it has "v1" where a word such as "v" or "f" should be'],
  ['a.obj', `${OBJ}f ${'1 '.repeat(20_001)}`, 'a face has more than 20000 corners'],
  ['a.obj', 'v 0 0 0\nv 1 1 1\nl 1 2\n', 'a.obj has 2 points but no faces'],
  ['a.stl', STL.slice(0, 70), 'a.stl, line 5: the file is cut short'],
  ['a.stl', STL.replace('endsolid part', ''), '"endsolid" is missing, so the file is cut short'],
  ['a.stl', STL.replace(/vertex.*/, ''), 'line 7: it has "endloop" where "vertex" should be'],
  ['a.stl', binaryStl(TRIANGLES).subarray(0, -1), 'counts 12 triangles, but it has room for 11'],
  ['a.stl', binaryStl({ points: [[0, NaN, 0]], faces: [[0, 0, 0]] }), 'triangle 1: a point is at'],
  ['a.ply', textPly({ ...CUBE, faces: [] }), 'a.ply has 8 points but no faces'],
  ['a.ply', PLY.replace('4 0 2', '4 8 2'), 'line 19: a face uses point 8, but there are 8'],
  ['a.ply', PLY.replace('vertex 8', 'vertex 9'), 'line 19: it has more numbers than are declared'],
  ['a.ply', PLY.replace('face 6', 'face 5'), 'line 24: more follows than the header counts'],
  ['a.ply', PLY.replace('face 6', 'face 7'), 'it ends after 6 of the 7 of "face"'],
  ['a.ply', PLY.replace('face 6', 'face 4000000000'), 'it has no room for 4000000000 of "face"'],
  ['a.ply', PLY.replace('float z', 'float w'), 'header: "vertex" has no property "z"'],
  [
    'a.ply',
    PLY.replace('float z', 'flaot z'),
    'line 6: unknown type "flaot": did you mean "float"',
  ],
  ['a.ply', binaryPly(CUBE).subarray(0, -1), 'a.ply, face 5: the file is cut short'],
])('refuses %s, case %#', (name, content, message) =>
  expect(read(content, name)).rejects.toThrow(message),
);

it('refuses too many triangles from the header alone', async () => {
  const bytes = Buffer.alloc(84 + 50 * 3_000_001);
  bytes.writeUInt32LE(3_000_001, 80);
  const files = { ...userFiles({ 'a.stl': bytes }), progress: () => expect.unreachable() };
  await expect(readTriangles(files)).rejects.toThrow('a.stl has more than 3 million triangles');
});

it('takes the model from among its materials, and refuses two models', async () => {
  expect((await readTriangles(userFiles({ 'b.mtl': 'newmtl b', 'a.obj': OBJ }))).name).toBe('a');
  await expect(readTriangles(userFiles({ a: OBJ, b: STL }))).rejects.toThrow('are two models');
});

it('reads binary PLY whose data starts with the byte of a line feed', async () => {
  const x = Buffer.of(0x0a, 0, 0x80, 0x3f).readFloatLE();
  const mesh = { points: [[x, 0, 0], ...CUBE.points], faces: [[0, 1, 3]] };
  for (const lineEnd of ['\n', '\r', '\r\n']) {
    expect((await read(binaryPly(mesh, { lineEnd }))).max).toEqual([x, 1, 0]);
  }
});

it("reads PLY's strips, all facing one way", async () => {
  const strips = textPly({ ...CUBE, faces: [[0, 2, 1, 3, -1, 4, 5, 6, 7]] });
  const mesh = await read(strips.replace('element face', 'element tristrips'));
  expect([mesh.triangles, mesh.area, volumeOf(mesh)]).toEqual([4, 2, 1 / 3]);
});

it('counts triangles with no area, and warns of a face that crosses itself', async () => {
  const flat = await read(`${OBJ}f 1 1 2\nf 1 2 1 2 1\n`);
  expect(flat).toMatchObject({ triangles: 16, area: 6, warnings: [] });
  expect((await read(`${OBJ}v 2 2 0\nf 1 2 3 9\n`)).warnings[0]).toMatch('edges cross in 1 face');
});

it('reports its progress', async () => {
  for (const write of [obj, binaryStl, binaryPly, WRITERS.GLB]) {
    const shares = [];
    await readTriangles({
      ...userFiles({ a: write(sheet(110)) }),
      progress: (s) => shares.push(s),
    });
    expect(shares).toEqual([...new Set(shares)].sort((a, b) => a - b));
    expect(shares.at(-1)).toBeGreaterThan(0.7);
    expect(shares.at(-1)).toBeLessThanOrEqual(1);
  }
});

describe('for any', () => {
  const check = (numRuns, ...property) =>
    fc.assert(fc.asyncProperty(...property), { seed: 16, numRuns });
  const triple = (item) => fc.tuple(item, item, item);
  const coordinate = fc.float({ min: -(2 ** 50), max: 2 ** 50, noNaN: true }).map((x) => x + 0);
  const meshes = fc.record({
    points: fc.array(triple(coordinate), { minLength: 6, maxLength: 6 }),
    faces: fc.array(triple(fc.nat(5)), { minLength: 1 }),
  });

  it.each(Object.entries(WRITERS))('mesh, %s gives back each corner exactly', (_, write) =>
    check(40, meshes, async (mesh) => {
      const expected = mesh.faces.map((face) => face.map((corner) => mesh.points[corner]));
      const { corners, points } = await read(write(mesh));
      expect(corners).toEqual(expected);
      expect(points).toBe(new Set(expected.flat().map(String)).size);
    }),
  );

  it('number, the text is rounded as JavaScript rounds it', () =>
    check(300, fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.nat(17), async (x, digits) => {
      const texts = [x.toFixed(digits), x.toExponential(digits), x.toPrecision(digits + 1)];
      const { min } = await read(`v ${texts.join(' ')}\nf 1 1 1\n`);
      expect(min).toEqual(texts.map((text) => Number(text) + 0));
    }));

  it('star, n corners give n − 2 triangles with its area, which face its way', () => {
    const radii = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 4, maxLength: 40 });
    return check(100, radii, fc.nat(2), fc.constantFrom(1, -1), async (all, axis, way) => {
      const step = (way * 2 * Math.PI) / all.length;
      const points = all.map((radius, at) => {
        const place = [5, radius * Math.cos(at * step), radius * Math.sin(at * step)];
        return place.map((_, other) => place[(other + axis) % 3]);
      });
      const area = all.reduce((sum, r, at) => sum + (r * all.at(at - 1) * Math.sin(step)) / 2, 0);
      for (const write of [obj, textPly]) {
        const mesh = await read(write({ points, faces: [[...all.keys()]] }));
        expect(mesh).toMatchObject({ triangles: all.length - 2, warnings: [] });
        expect(mesh.area).toBeCloseTo(Math.abs(area), 9);
        expect(volumeOf(mesh)).toBeCloseTo((5 * area) / 3, 9);
      }
    });
  });

  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('0189-.e \n"[{')));
  const edits = fc.array(
    fc.tuple(fc.noBias(fc.nat()), fc.nat(2), fc.array(byte, { maxLength: 3 })),
    {
      maxLength: 3,
    },
  );
  it.each(Object.entries(WRITERS))('damage, %s gives a refusal or a sound mesh', (_, write) =>
    check(250, edits, fc.option(fc.noBias(fc.nat()), { freq: 2 }), async (changes, end) => {
      const bytes = [...Buffer.from(write(TRIANGLES))];
      for (const [at, removed, added] of changes)
        bytes.splice(at % bytes.length, removed, ...added);
      const damaged = Uint8Array.from(
        bytes.slice(0, end === null ? undefined : end % bytes.length),
      );
      const outcome = await read(damaged, 'part.stl').catch((thrown) => thrown);
      if (outcome instanceof InputError) return void expect(outcome.message).toMatch(/^part\.stl/);
      if (outcome instanceof Error) throw outcome;
      expect(outcome.area).toBeLessThan(Infinity);
    }),
  );
});
