import { readIntelHex } from './intel-hex.ts';

/** The shipped firmware, from address 0. In a page it is an asset, and in Node a file. */
export async function loadFirmware(): Promise<Uint8Array> {
  const url = new URL('../../../../firmware/tactum.hex', import.meta.url);
  const text =
    url.protocol === 'file:'
      ? process.getBuiltinModule('node:fs').readFileSync(url, 'utf8')
      : await (await fetch(url)).text();
  return readIntelHex(text, 'firmware/tactum.hex');
}
