/** The most letters that JavaScript gives a number, as in -0.0000012345678901234567. */
const LONGEST_NUMBER = 25;
const SPACE = 32;

const utf8 = new TextEncoder();

/**
 * Writes rows of numbers as JSON objects that read back to the same bits. Names must be ASCII.
 * Spaces pad each number to the widest so far. So a row is the last one with a few numbers written
 * over, and all that repeats does so at one distance, which zstd stores in almost no bits.
 */
export class RowEncoder {
  private readonly keys: string[];
  private readonly last: Float64Array;
  private readonly texts: string[];
  /** Where each number starts in the line, and its room there. One that is left out has none. */
  private readonly starts: Int32Array;
  private readonly widths: Int32Array;
  private readonly room: Uint8Array;
  private line: Uint8Array = new Uint8Array();

  constructor(names: readonly string[]) {
    this.keys = names.map((name) => `${JSON.stringify(name)}:`);
    this.last = new Float64Array(names.length).fill(NaN);
    this.texts = names.map(() => '');
    this.starts = new Int32Array(names.length);
    this.widths = new Int32Array(names.length);
    this.room = new Uint8Array(this.keys.join().length + names.length * LONGEST_NUMBER + 2);
    this.layOut();
  }

  /** The result is good until the next call. JSON has no NaN or infinity, so those are left out. */
  encode(values: Float64Array, start: number): Uint8Array {
    const { last, texts, starts, widths, line } = this;
    let fits = true;
    for (let index = 0; index < last.length; index++) {
      const value = values[start + index];
      if (Object.is(value, last[index])) continue;
      last[index] = value;
      const text = (texts[index] = Number.isFinite(value) ? exactText(value) : '');
      const width = widths[index];
      fits &&= text === '' ? width === 0 : text.length <= width;
      if (!fits) continue;
      const at = starts[index];
      for (let letter = 0; letter < text.length; letter++)
        line[at + letter] = text.charCodeAt(letter);
      for (let letter = text.length; letter < width; letter++) line[at + letter] = SPACE;
    }
    if (!fits) this.layOut();
    return this.line;
  }

  /** Takes out the padding, which a rare long number would otherwise leave for good. */
  tighten(): void {
    this.widths.fill(0);
    this.layOut();
  }

  private layOut(): void {
    const { keys, texts, starts, widths } = this;
    let line = '{';
    texts.forEach((text, index) => {
      widths[index] = text === '' ? 0 : Math.max(widths[index], text.length);
      if (text === '') return;
      line += (line.length > 1 ? ',' : '') + keys[index];
      starts[index] = line.length;
      line += text.padEnd(widths[index]);
    });
    this.line = this.room.subarray(0, utf8.encodeInto(`${line}}`, this.room).written);
  }
}

/** `Number` turns it back into the same value. `String` is slower, since it keeps what it makes. */
export function exactText(value: number): string {
  if (value === 0) return Object.is(value, -0) ? '-0' : '0';
  return Number.isFinite(value) ? JSON.stringify(value) : String(value);
}
