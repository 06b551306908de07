/** The most letters that JavaScript gives a number, as in -0.0000012345678901234567. */
const LONGEST_NUMBER = 25;

const [OPEN, COMMA, CLOSE] = new TextEncoder().encode('{,}');

/** Writes rows of numbers as JSON objects that read back to the same bits. Names must be ASCII. */
export class RowEncoder {
  private readonly keys: Uint8Array[];
  private readonly bytes: Uint8Array;

  constructor(names: readonly string[]) {
    this.keys = names.map((name) => new TextEncoder().encode(`${JSON.stringify(name)}:`));
    const most = this.keys.reduce((sum, key) => sum + key.length + LONGEST_NUMBER + 1, 2);
    this.bytes = new Uint8Array(most);
  }

  /** The result is good until the next call. JSON has no NaN or infinity, so those are left out. */
  encode(values: Float64Array, start: number): Uint8Array {
    const { keys, bytes } = this;
    let end = 0;
    bytes[end++] = OPEN;
    for (let index = 0; index < keys.length; index++) {
      const value = values[start + index];
      if (!Number.isFinite(value)) continue;
      if (end > 1) bytes[end++] = COMMA;
      const key = keys[index];
      for (let at = 0; at < key.length; at++) bytes[end++] = key[at];
      const text = Object.is(value, -0) ? '-0' : String(value);
      for (let at = 0; at < text.length; at++) bytes[end++] = text.charCodeAt(at);
    }
    bytes[end++] = CLOSE;
    return bytes.subarray(0, end);
  }
}
