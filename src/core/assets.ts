/** The files that belong to a scene: pictures, sounds, data and WebAssembly. */
import { InputError, quote, unknownName } from './errors.ts';

/** By the name that the pen and the sound use: `{ hit: new URL('./hit.wav', import.meta.url) }`. */
export type Assets = Readonly<Record<string, URL | string>>;

export const MAX_ASSET_BYTES = 8 * 2 ** 20;
export const MAX_ALL_ASSET_BYTES = 16 * 2 ** 20;

/** A bare name does not say which folder it is in. */
export function assetUrl(asset: URL | string): URL {
  if (URL.canParse(asset)) return new URL(asset);
  const form = urlExample(String(asset));
  throw new TypeError(`${quote(asset)} is not a whole address: write ${form}`);
}

/** The bytes of a file beside the scene, as in `readAsset(new URL('./map.bin', import.meta.url))`. */
export async function readAsset(asset: URL | string): Promise<Uint8Array<ArrayBuffer>> {
  const url = assetUrl(asset);
  if (url.protocol === 'file:') {
    return new Uint8Array(await process.getBuiltinModule('node:fs').promises.readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new InputError(`${url.pathname} did not load: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Each asset's address as text. In a user's scene, that is a `data:` address with the whole file. */
export function assetAddresses(assets: Assets = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(assets).map(([name, url]) => [name, String(url)]));
}

/** The assets whose address holds the file itself, if there are any. */
export function embeddedAssets(assets: unknown): Record<string, string> | undefined {
  const addresses = Object.entries(assetAddresses(Object(assets) as Assets));
  const embedded = addresses.filter(([, address]) => address.startsWith('data:'));
  return embedded.length > 0 ? Object.fromEntries(embedded) : undefined;
}

/** How an asset is declared, for a message. */
export function assetExample(name: string, file: string): string {
  return `${name}: ${urlExample(file)}`;
}

function urlExample(file: string): string {
  const path = /^\.\.?\//.test(file) ? file : `./${file.replace(/^\//, '')}`;
  // Written in two parts, or the build would take it for an asset of this file.
  return `new URL('${path}', ` + 'import.meta.url)';
}

/** The names that the pen and the sound can use. */
export function assetNames(assets?: Assets): string[] {
  const addresses = Object.entries(assetAddresses(Object(assets) as Assets));
  return addresses.filter(([, address]) => URL.canParse(address)).map(([name]) => name);
}

/** Without the `names` of the scene's assets, any name will do. */
export function checkAssetName(name: string, names?: readonly string[]): void {
  if (names?.includes(name) ?? true) return;
  if (names?.length) throw new RangeError(unknownName('asset', name, names));
  const form = assetExample(name.slice(0, 40), 'FILE');
  throw new RangeError(`unknown asset ${quote(name)}. Declare it as assets: { ${form} }`);
}
