/** The bytes of a glTF file's buffer views, wherever they are kept and however they are packed. */
import { quote } from '../../../core/errors.ts';
import { baseName, type UserFiles } from '../../../core/user-files.ts';
import { fromBase64 } from '../../base64.ts';
import { MAX_MESH_BYTES } from '../limits.ts';
import type { MeshBuilder } from '../mesh-builder.ts';
import { CUT_SHORT } from '../text-scanner.ts';
import type { Container } from './container.ts';
import type { Entry } from './entry.ts';

export const MESHOPT_EXTENSIONS = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];

/** Gives the bytes of a buffer view. */
export type ViewBytes = (view: Entry) => Uint8Array;

/** Only what is asked for is fetched, so a model opens without its textures. */
export async function openBuffers(
  { root, binary }: Container,
  beside: UserFiles['beside'],
  mesh: MeshBuilder,
): Promise<ViewBytes> {
  const packingOf = (view: Entry): Entry | undefined =>
    MESHOPT_EXTENSIONS.map((name) => view.extension(name)).find(Boolean);
  const decoder = root.list('bufferViews').some(packingOf)
    ? (await import('meshoptimizer/decoder')).MeshoptDecoder
    : undefined;
  await decoder?.ready;

  const bufferBytes = remembering((buffer) => {
    const uri = buffer.get('uri');
    if (uri === undefined && binary && buffer === root.list('buffers')[0]) return binary;
    if (typeof uri !== 'string') throw buffer.mustBe('uri', 'the name of a file');
    if (/^data:/i.test(uri)) return embeddedBytes(buffer, uri);
    const path = decodePercents(uri);
    const file = beside(path) ?? beside(baseName(path)) ?? beside(uri);
    if (file) return file.bytes;
    throw mesh.error(
      `its points are in ${quote(path)}, which is missing; give both files together, or export ` +
        'the model as GLB',
      '',
    );
  });
  const rangeOf = (view: Entry): Uint8Array => {
    const bytes = bufferBytes(view.link('buffer', 'buffers'));
    const start = view.whole('byteOffset', 0);
    const end = start + view.whole('byteLength');
    if (end <= bytes.length) return bytes.subarray(start, end);
    const problem = `it needs ${end} bytes, but its buffer has ${bytes.length}, so ${CUT_SHORT}`;
    throw mesh.error(problem, view.path);
  };
  let unpackedBytes = 0;
  return remembering((view) => {
    const packing = packingOf(view);
    if (!packing || !decoder) return rangeOf(view);
    const [count, stride] = [packing.whole('count'), packing.whole('byteStride')];
    if ((unpackedBytes += count * stride) > MAX_MESH_BYTES) {
      throw packing.error(`it unpacks to more than ${MAX_MESH_BYTES / 2 ** 20} MB`);
    }
    const [source, bytes] = [rangeOf(packing), new Uint8Array(count * stride)];
    const [mode, filter] = [packing.get('mode'), packing.get('filter')] as string[];
    try {
      decoder.decodeGltfBuffer(bytes, count, stride, source, mode, filter);
    } catch {
      throw packing.error('its compressed data is damaged');
    }
    return bytes;
  });
}

export function remembering<Value>(make: (entry: Entry) => Value): (entry: Entry) => Value {
  const made = new Map<Entry, Value>();
  return (entry) => {
    const value = made.get(entry) ?? make(entry);
    made.set(entry, value);
    return value;
  };
}

function embeddedBytes(buffer: Entry, uri: string): Uint8Array {
  const comma = uri.indexOf(',');
  try {
    if (/;base64$/i.test(uri.slice(0, comma)))
      return fromBase64(decodePercents(uri.slice(comma + 1)));
  } catch {
    // The refusal below covers this too.
  }
  throw buffer.mustBe('uri', 'data in base64');
}

/** Some programs write a name as it is, even with a % in it. */
function decodePercents(uri: string): string {
  try {
    return uri.includes('%') ? decodeURIComponent(uri) : uri;
  } catch {
    return uri;
  }
}
