/** For the bundles. A bundle may hold the files themselves, so this is loaded only when needed. */
// prettier-ignore
export const CODEC_FILES = {
  zstd: new URL('../../node_modules/@foxglove/wasm-zstd/dist/wasm-zstd.wasm', import.meta.url),
  lz4: new URL('../../node_modules/@foxglove/wasm-lz4/dist/wasm-lz4.wasm', import.meta.url),
};
