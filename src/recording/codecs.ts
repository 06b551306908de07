/**
 * The reference zstd and lz4, as Foxglove builds them. Only their WebAssembly is used, because
 * their scripts need Node's `Buffer` or webpack. Its names are shortened, so the versions are pinned.
 */
import { readAsset } from '../core/assets.ts';

export const CODEC_NAMES = ['zstd', 'lz4'] as const;
export type CodecName = (typeof CODEC_NAMES)[number];

/** On digits the quickest level also packs best, since the next ones take chance matches. */
const ZSTD_LEVEL = 1;

const PAGE_BYTES = 2 ** 16;

type Call = (...numbers: number[]) => number;
type Exports = Record<'d' | 'e' | 'f' | 'g' | 'h' | 'i' | 'j', Call> & { c: WebAssembly.Memory };

/** Returns how many bytes it wrote, or -1. */
type Transform = (target: number, room: number, source: number, length: number) => number;

const modules = new Map<CodecName, WebAssembly.Module>();

/** Node has it at once, and a browser must fetch it the first time. */
export function loadCodec(name: CodecName): Codec | Promise<Codec> {
  const keep = (module: WebAssembly.Module): Codec => {
    modules.set(name, module);
    return new Codec(name, module);
  };
  const known = modules.get(name);
  if (known) return keep(known);
  if (typeof process === 'undefined') {
    return import('./codec-files.ts')
      .then(async ({ CODEC_FILES }) => WebAssembly.compile(await readAsset(CODEC_FILES[name])))
      .then(keep);
  }
  const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);
  const file = require.resolve(`@foxglove/wasm-${name}/dist/wasm-${name}.wasm`);
  return keep(new WebAssembly.Module(process.getBuiltinModule('node:fs').readFileSync(file)));
}

export type { Codec };

/** Each has its own memory, which never shrinks, and goes when the codec does. */
class Codec {
  private readonly exports: Exports;
  /** Where the last call's bytes lie in the heap. */
  private block = 0;
  private context = 0;

  constructor(
    private readonly name: CodecName,
    module: WebAssembly.Module,
  ) {
    const growTo = (bytes: number): number => {
      this.exports.c.grow(Math.ceil((bytes - this.heap.length) / PAGE_BYTES));
      return 1;
    };
    const copy = (to: number, from: number, length: number): void =>
      void this.heap.copyWithin(to, from, from + length);
    this.exports = new WebAssembly.Instance(module, { a: { a: growTo, b: copy } })
      .exports as Exports;
    this.exports.d();
  }

  /** Only zstd can. The result is good until the next call. */
  compress(bytes: Uint8Array): Uint8Array {
    const { h: mostBytes, i: compress } = this.exports;
    const packed = this.run(bytes, mostBytes(bytes.length), (...where) =>
      compress(...where, ZSTD_LEVEL),
    );
    if (!packed) throw new Error('a chunk could not be compressed');
    return packed;
  }

  /** Throws unless it gives exactly `size` bytes. After that, do not use this codec again. */
  decompress(bytes: Uint8Array, size: number): Uint8Array {
    const { exports } = this;
    const unpacked = this.run(
      bytes,
      size,
      this.name === 'zstd' ? exports.j : (...where) => exports.h(this.lz4Context(), ...where),
    );
    if (unpacked?.length !== size)
      throw new Error(`a chunk's ${this.name} data cannot be unpacked`);
    return unpacked.slice();
  }

  private lz4Context(): number {
    return (this.context ||= this.exports.i());
  }

  private get heap(): Uint8Array {
    return new Uint8Array(this.exports.c.buffer);
  }

  private run(bytes: Uint8Array, room: number, transform: Transform): Uint8Array | undefined {
    const { e, f, g } = this.exports;
    const [allocate, free] = this.name === 'zstd' ? [f, g] : [e, f];
    free(this.block);
    const source = (this.block = allocate(bytes.length + room));
    const target = source + bytes.length;
    this.heap.set(bytes, source);
    const length = transform(target, room, source, bytes.length);
    return length < 0 ? undefined : this.heap.subarray(target, target + length);
  }
}
