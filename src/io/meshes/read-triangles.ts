/** Reads a mesh from a file in any of the formats, which it tells by their content. */
import { InputError } from '../../core/errors.ts';
import { stemOf, type UserFile, type UserFiles } from '../../core/user-files.ts';
import { decodeText, isZip, utf16Of } from '../decode-text.ts';
import { openGlb, openGltf } from './gltf/container.ts';
import { readGltf } from './gltf/gltf.ts';
import { COMPANION_ENDING } from './limits.ts';
import { MeshBuilder, type Triangles } from './mesh-builder.ts';
import { readObj } from './obj.ts';
import { readPly } from './ply.ts';
import { hasBinaryStlSize, readBinaryStl, readTextStl, STL_HEADER_BYTES } from './stl.ts';

export type MeshFormat = 'OBJ' | 'STL' | 'binary STL' | 'PLY' | 'glTF' | 'GLB';

export interface MeshReading extends Triangles {
  readonly name: string;
  readonly format: MeshFormat;
}

const SAMPLE_BYTES = 2 ** 16;

/** A file in UTF-16 is decoded as one string, which can be only so long. */
const MAX_UTF16_BYTES = 2 ** 29;

/** The model is the first of the files that is no buffer, material or texture. */
export async function readTriangles(files: UserFiles): Promise<MeshReading> {
  const [given = files.given[0], other] = files.given.filter(
    ({ name }) => !COMPANION_ENDING.test(name),
  );
  if (other) throw new InputError(`${given.name} and ${other.name} are two models; give one`);
  const { name, bytes } = inUtf8(given);
  const format = formatOf({ name, bytes });
  const mesh = new MeshBuilder(name, files);
  if (format === 'glTF' || format === 'GLB') {
    await readGltf((format === 'GLB' ? openGlb : openGltf)(bytes, mesh), files.beside, mesh);
  } else {
    const read = { OBJ: readObj, STL: readTextStl, 'binary STL': readBinaryStl, PLY: readPly };
    read[format](bytes, mesh);
  }
  return { name: stemOf(name), format, ...mesh.finish() };
}

function inUtf8({ name, bytes }: UserFile): UserFile {
  if (hasBinaryStlSize(bytes) || !utf16Of(bytes)) return { name, bytes };
  // The free text at the top of a binary STL file can look like UTF-16, but has a zero character.
  if (startOf(bytes, 2 * STL_HEADER_BYTES).includes('\0\0\0')) return { name, bytes };
  if (bytes.length > MAX_UTF16_BYTES) {
    throw new InputError(`${name} is too large to read as UTF-16; save it as UTF-8`);
  }
  return { name, bytes: new TextEncoder().encode(decodeText(bytes, name)) };
}

function startOf(bytes: Uint8Array, length: number): string {
  return new TextDecoder().decode(bytes.subarray(0, length));
}

function formatOf({ name, bytes }: UserFile): MeshFormat {
  if (bytes.length === 0) throw new InputError(`${name} is empty; copy or export it again`);
  const sample = startOf(bytes, SAMPLE_BYTES);
  if (/^glTF.\0\0\0/s.test(sample)) return 'GLB';
  if (/^\s*ply\s/i.test(sample) && /^\s*(format|element)\s/im.test(sample)) return 'PLY';
  if (hasBinaryStlSize(bytes)) return 'binary STL';
  if (isZip(bytes)) {
    throw new InputError(`${name} is a zip or 3MF file; unzip it, or export the model as STL`);
  }
  // The count in a binary STL file's header ends in a zero byte, which text never has.
  if (bytes.subarray(0, STL_HEADER_BYTES).includes(0)) {
    if (/\.stl$/i.test(name) || /^\s*solid/i.test(sample)) return 'binary STL';
  } else {
    if (/^\s*(\{|\/[/*])/.test(sample)) return 'glTF';
    if (/^[ \t]*(solid|facet)\b/im.test(sample)) return 'STL';
    if (/^[ \t]*(v\s+[-+.\d]|mtllib\s)/im.test(sample) || /\.obj$/i.test(name)) return 'OBJ';
  }
  throw new InputError(
    `${name} is not an OBJ, STL, PLY, glTF or GLB file; export it as one of those`,
  );
}
