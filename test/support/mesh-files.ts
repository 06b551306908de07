/** Writes meshes in each format. A mesh is `{ points: [[x, y, z]], faces: [[0, 1, 2]] }`. */
import { measure } from '../../src/io/meshes/measure.ts';
import { readTriangles } from '../../src/io/meshes/read-triangles.ts';
import { userFiles } from './track-files.ts';

/** From 0 to 1, with square faces that look outwards. */
export const CUBE = {
  points: Array.from({ length: 8 }, (_, at) => [at & 1, (at >> 1) & 1, at >> 2]),
  faces: ['0231', '4576', '0154', '2673', '0462', '1375'].map((face) => [...face].map(Number)),
};

/** Only for convex faces. */
export function fanned({ points, faces }) {
  const fan = (face) => face.slice(2).map((corner, at) => [face[0], face[at + 1], corner]);
  return { points, faces: faces.flatMap(fan) };
}

/** A wavy unit square of 2 · side² triangles. */
export function sheet(side) {
  const [points, faces] = [[], []];
  for (let row = 0; row <= side; row++) {
    for (let column = 0; column <= side; column++) {
      const [x, z] = [column / side, row / side];
      const at = points.push([x, 0.05 * Math.sin(9 * x) * Math.cos(7 * z), z].map(Math.fround)) - 1;
      if (row === 0 || column === 0) continue;
      faces.push([at, at - side - 1, at - side - 2], [at, at - side - 2, at - 1]);
    }
  }
  return { points, faces };
}

/** The first of `contents` is the model. It gives the measures, each triangle's corners and the warnings. */
export async function readMeshFiles(contents) {
  const files = userFiles(contents, { given: Object.keys(contents).slice(0, 1) });
  const mesh = await readTriangles(files);
  const corner = (at) => [...mesh.points.subarray(3 * at, 3 * at + 3)];
  const corners = Array.from({ length: mesh.triangles.length / 3 }, (_, at) =>
    Array.from(mesh.triangles.subarray(3 * at, 3 * at + 3), corner),
  );
  return { ...measure(mesh), format: mesh.format, corners, warnings: files.warnings };
}

/** It is positive if the triangles of a closed surface look outwards. */
export function volumeOf({ corners }) {
  const triple = ([[a, b, c], [d, e, f], [g, h, i]]) =>
    a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g);
  return corners.reduce((sum, triangle) => sum + triple(triangle) / 6, 0);
}

const lines = (...parts) => `${parts.flat().join('\n')}\n`;

export function obj({ points, faces }) {
  return lines(
    points.map((point) => `v ${point.join(' ')}`),
    faces.map((face) => `f ${face.map((corner) => corner + 1).join(' ')}`),
  );
}

export function textStl({ points, faces }) {
  const facet = (face) => [
    'facet normal 0 0 0\n outer loop',
    ...face.map((corner) => `  vertex ${points[corner].join(' ')}`),
    ' endloop\nendfacet',
  ];
  return lines('solid part', faces.flatMap(facet), 'endsolid part');
}

export function binaryStl({ points, faces }, { header = '', count = faces.length } = {}) {
  const bytes = Buffer.alloc(84 + 50 * faces.length);
  bytes.write(header, 'latin1');
  bytes.writeUInt32LE(count, 80);
  faces.forEach((face, index) => {
    const numbers = face.flatMap((corner) => points[corner]);
    numbers.forEach((value, at) => bytes.writeFloatLE(value, 96 + 50 * index + 4 * at));
  });
  return bytes;
}

function plyHeader({ points, faces }, format) {
  return lines(
    ['ply', `format ${format} 1.0`, `element vertex ${points.length}`],
    ['property float x', 'property float y', 'property float z', 'property uchar red'],
    [`element face ${faces.length}`, 'property list uchar int vertex_indices', 'end_header'],
  );
}

export function textPly(mesh) {
  const points = mesh.points.map((point) => `${point.join(' ')} 255`);
  const faces = mesh.faces.map((face) => [face.length, ...face].join(' '));
  return plyHeader(mesh, 'ascii') + lines(points, faces);
}

export function binaryPly(mesh, { isBig = false, lineEnd = '\n' } = {}) {
  const header = plyHeader(mesh, `binary_${isBig ? 'big' : 'little'}_endian`);
  const ordered = (numbers) => (isBig ? bytesOf(numbers).swap32() : bytesOf(numbers));
  return Buffer.concat([
    Buffer.from(header.replaceAll('\n', lineEnd)),
    ...mesh.points.flatMap((point) => [ordered(Float32Array.from(point)), Buffer.of(255)]),
    ...mesh.faces.flatMap((face) => [Buffer.of(face.length), ordered(Int32Array.from(face))]),
  ]);
}

export function bytesOf(numbers) {
  return Buffer.from(numbers.buffer, numbers.byteOffset, numbers.byteLength);
}

const COMPONENT_TYPES = { Int8: 5120, Uint8: 5121, Int16: 5122, Uint16: 5123, Uint32: 5125 };
const TYPES = { 1: 'SCALAR', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };

/** One node with one mesh of triangles. A test may change `json` before it writes the file. */
export class Gltf {
  bin = Buffer.alloc(0);
  json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    accessors: [],
    bufferViews: [],
  };

  constructor({ points, faces } = fanned(CUBE)) {
    const POSITION = this.add(Float32Array.from(points.flat()), 3);
    const indices = this.add(Uint32Array.from(faces.flat()), 1);
    this.primitive = { attributes: { POSITION }, indices };
    this.json.meshes = [{ primitives: [this.primitive] }];
  }

  /** Returns the number of the new buffer view. */
  view(numbers, more = {}) {
    const [byteOffset, { byteLength }] = [this.bin.length, numbers];
    this.bin = Buffer.concat([this.bin, bytesOf(numbers), Buffer.alloc(-byteLength & 3)]);
    return this.json.bufferViews.push({ buffer: 0, byteOffset, byteLength, ...more }) - 1;
  }

  /** Returns the number of the new accessor. */
  add(numbers, width, more = {}) {
    const componentType = COMPONENT_TYPES[numbers.constructor.name.slice(0, -5)] ?? 5126;
    const accessor = { componentType, type: TYPES[width], count: numbers.length / width };
    return this.json.accessors.push({ bufferView: this.view(numbers), ...accessor, ...more }) - 1;
  }

  text(uri = `data:application/octet-stream;base64,${this.bin.toString('base64')}`) {
    const buffers = [{ uri, byteLength: this.bin.length }];
    return JSON.stringify({ buffers, ...this.json }, null, 1);
  }

  glb() {
    const text = JSON.stringify({ buffers: [{ byteLength: this.bin.length }], ...this.json });
    const json = Buffer.from(text + ' '.repeat(-text.length & 3));
    const words = (...values) => bytesOf(Uint32Array.from(values));
    return Buffer.concat([
      ...[Buffer.from('glTF'), words(2, 28 + json.length + this.bin.length)],
      ...[words(json.length), Buffer.from('JSON'), json],
      ...[words(this.bin.length), Buffer.from('BIN\0'), this.bin],
    ]);
  }
}

/** Each takes a mesh of triangles. */
export const WRITERS = {
  OBJ: obj,
  'text STL': textStl,
  'binary STL': (mesh) => binaryStl(mesh),
  'text PLY': textPly,
  'little-endian PLY': (mesh) => binaryPly(mesh),
  'big-endian PLY': (mesh) => binaryPly(mesh, { isBig: true }),
  glTF: (mesh) => new Gltf(mesh).text(),
  GLB: (mesh) => new Gltf(mesh).glb(),
};
