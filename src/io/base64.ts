/** Base64, by the quickest means that this runtime has. A large mesh is tens of megabytes of it. */

/** Newer browsers have these, and TypeScript's library for our target does not. */
const native = Uint8Array as unknown as {
  fromBase64?: (text: string) => Uint8Array<ArrayBuffer>;
  prototype: { toBase64?: () => string };
};
const NodeBuffer = (globalThis as { Buffer?: typeof Buffer }).Buffer;

/** A function takes only so many arguments. */
const BYTES_A_CALL = 8192;

export function toBase64(bytes: Uint8Array): string {
  if (native.prototype.toBase64) return native.prototype.toBase64.call(bytes);
  if (NodeBuffer) {
    return NodeBuffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64');
  }
  let letters = '';
  for (let at = 0; at < bytes.length; at += BYTES_A_CALL) {
    const part = bytes.subarray(at, at + BYTES_A_CALL);
    letters += String.fromCharCode.apply(null, part as unknown as number[]);
  }
  return btoa(letters);
}

/** Throws if the text is not base64. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  if (native.fromBase64) return native.fromBase64(text);
  if (NodeBuffer) {
    // Node skips what is not base64. So a text that gives too few bytes goes the strict way below.
    const bytes = new Uint8Array(NodeBuffer.byteLength(text, 'base64'));
    const isPlain = text.length % 4 === 0 && !text.includes('-') && !text.includes('_');
    if (isPlain && NodeBuffer.from(bytes.buffer).write(text, 'base64') === bytes.length)
      return bytes;
  }
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}
