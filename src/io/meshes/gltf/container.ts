/** Gets the JSON out of a .gltf file, or the JSON and the first buffer out of a GLB file. */
import { viewOf } from '../../data-view.ts';
import { decodeText } from '../../decode-text.ts';
import { parseJson } from '../../json.ts';
import type { MeshBuilder } from '../mesh-builder.ts';
import { CUT_SHORT } from '../text-scanner.ts';
import { Entry } from './entry.ts';

/** The JSON must fit in one string. */
const MAX_JSON_BYTES = 2 ** 28;

const [HEADER_BYTES, CHUNK_HEADER_BYTES] = [12, 8];
const [JSON_CHUNK, BINARY_CHUNK] = [0x4e4f534a, 0x004e4942];

export interface Container {
  readonly root: Entry;
  readonly binary?: Uint8Array;
}

export function openGltf(bytes: Uint8Array, mesh: MeshBuilder): Container {
  if (bytes.length > MAX_JSON_BYTES) {
    throw mesh.error(`its JSON is larger than ${MAX_JSON_BYTES / 2 ** 20} MB; export it as GLB`);
  }
  const root = new Entry(parse(decodeText(bytes, mesh.file), mesh.file), mesh);
  if (!root.has('asset')) throw mesh.error('it is JSON, but not glTF, since it has no "asset"');
  checkVersion(parseInt(String(root.child('asset').get('version'))), mesh);
  return { root };
}

export function openGlb(bytes: Uint8Array, mesh: MeshBuilder): Container {
  const view = viewOf(bytes);
  if (bytes.length < HEADER_BYTES) throw mesh.error(CUT_SHORT);
  checkVersion(view.getUint32(4, true), mesh);
  const end = Math.min(view.getUint32(8, true), bytes.length);
  const chunks = new Map<number, Uint8Array>();
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= end && chunks.size < 2;) {
    const [length, type] = [view.getUint32(at, true), view.getUint32(at + 4, true)];
    at += CHUNK_HEADER_BYTES + length;
    if (at > bytes.length) throw mesh.error(CUT_SHORT);
    chunks.set(type, bytes.subarray(at - length, at));
  }
  const json = chunks.get(JSON_CHUNK);
  if (!json) throw mesh.error('it has no JSON chunk; export the model again');
  // The padding should be spaces, but some programs write zeros.
  const text = json.subarray(0, json.findLastIndex((byte) => byte !== 0) + 1);
  return { ...openGltf(text, mesh), binary: chunks.get(BINARY_CHUNK) };
}

function checkVersion(version: number, mesh: MeshBuilder): void {
  if (version === 2) return;
  throw mesh.error(
    `its glTF version is ${version || 'missing'}, but must be 2; export it as glTF 2.0`,
  );
}

/** The quick parser comes first. The other one says on which line a mistake is. */
function parse(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseJson(text, file, { maxValues: 1e6, advice: 'correct its JSON' }).value;
  }
}
