/** Reads words and numbers straight from a file's bytes, since a large file fits in no string. */
import { quote, type InputError } from '../../core/errors.ts';
import { parseTypedNumber } from '../../core/number-text.ts';
import type { MeshBuilder, Place } from './mesh-builder.ts';

const [LF, CR, SPACE, HASH, PLUS, COMMA, MINUS, POINT, SLASH, ZERO, BACKSLASH, LETTER_E] =
  Array.from('\n\r #+,-./0\\e', (letter) => letter.charCodeAt(0));
const LOWER_CASE_BIT = 0x20;
const LONGEST_WORD = 400;

/** A double holds these exactly, so one division or product with them is rounded rightly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

export const CUT_SHORT = 'the file is cut short; copy or export it again';

export class TextScanner implements Place {
  at = 0;

  private hasDecimalCommas = false;

  constructor(
    readonly bytes: Uint8Array,
    private readonly mesh: MeshBuilder,
  ) {
    mesh.place = this;
  }

  get isAtEnd(): boolean {
    return this.at >= this.bytes.length;
  }

  where(end = this.at): string {
    const { bytes } = this;
    let line = 1;
    for (let at = 0; at < end; at++) {
      const isLoneCr = bytes[at] === CR && bytes[at + 1] !== LF && bytes[at + 1] !== CR;
      if (bytes[at] === LF || isLoneCr) line++;
    }
    return `line ${line}`;
  }

  share(): number {
    return this.at / this.bytes.length;
  }

  /** Moves to the next word of this line, if it has one. A backslash joins two lines. */
  hasWord(): boolean {
    const { bytes } = this;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte === LF || byte === CR || byte === HASH) return false;
      if (byte <= SPACE) continue;
      const blank = byte === BACKSLASH || byte > 0x7f ? this.unusualBlank(this.at) : 0;
      if (blank === 0) return true;
      this.at += blank - 1;
    }
    return false;
  }

  /** Moves to the next word, past empty lines and comments. It is false at the end of the file. */
  findWord(): boolean {
    while (!this.hasWord()) {
      if (this.isAtEnd) return false;
      this.skipLine();
      this.at++;
    }
    return true;
  }

  /** Moves to the end of the line. */
  skipLine(): void {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
    this.at = at;
  }

  skipWord(): void {
    let { at } = this;
    while (!this.endsWord(at)) at++;
    this.at = at;
  }

  /** Moves past the word here if it is `word`, in any letter case. */
  takes(word: string): boolean {
    const { bytes, at } = this;
    for (let letter = 0; letter < word.length; letter++) {
      if ((bytes[at + letter] | LOWER_CASE_BIT) !== word.charCodeAt(letter)) return false;
    }
    if (!this.endsWord(at + word.length)) return false;
    this.at += word.length;
    return true;
  }

  /** The line's next word in lower case, or an empty text. */
  word(): string {
    if (!this.hasWord()) return '';
    const start = this.at;
    this.skipWord();
    const bytes = this.bytes.subarray(start, Math.min(this.at, start + LONGEST_WORD + 1));
    return new TextDecoder().decode(bytes).toLowerCase();
  }

  /** The line's next number. With `beforeSlash`, the rest of a word such as `7/2/5` is skipped. */
  number(beforeSlash = false): number {
    if (!this.hasWord()) throw this.unexpected('a number');
    const { bytes, at: start } = this;
    let at = bytes[start] === MINUS || bytes[start] === PLUS ? start + 1 : start;
    let whole = 0;
    let digits = 0;
    let mark = -1;
    for (; at < bytes.length; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        whole = 10 * whole + digit;
        digits++;
      } else if (mark < 0 && (bytes[at] === POINT || bytes[at] === COMMA)) mark = at;
      else break;
    }
    let power = mark < 0 ? 0 : mark + 1 - at;
    if (power < 0 && bytes[mark] === COMMA) this.noteDecimalComma();
    if ((bytes[at] | LOWER_CASE_BIT) === LETTER_E) {
      const sign = bytes[++at] === MINUS ? -1 : 1;
      if (sign < 0 || bytes[at] === PLUS) at++;
      let exponent = bytes[at] >= ZERO && bytes[at] <= ZERO + 9 ? 0 : NaN;
      while (bytes[at] >= ZERO && bytes[at] <= ZERO + 9)
        exponent = 10 * exponent + bytes[at++] - ZERO;
      power += sign * exponent;
    }
    const isWhole = this.endsWord(at) || (beforeSlash && bytes[at] === SLASH);
    if (!isWhole || digits === 0 || Number.isNaN(power)) return this.unusualNumber();
    this.at = at;
    this.skipWord();
    if (whole > Number.MAX_SAFE_INTEGER || Math.abs(power) >= POWERS_OF_TEN.length) {
      return Number(this.letters(start, at).replace(',', '.'));
    }
    const size = power < 0 ? whole / POWERS_OF_TEN[-power] : whole * POWERS_OF_TEN[power];
    return bytes[start] === MINUS ? -size : size;
  }

  /** Says that `wanted` should have come here. */
  unexpected(wanted: string): InputError {
    const word = this.word();
    if (word === '' && this.isAtEnd) return this.mesh.error(CUT_SHORT);
    const found = word === '' ? 'the line ends' : `it has ${quote(word)}`;
    return this.mesh.error(`${found} where ${wanted} should be; correct it, or export it again`);
  }

  /** Such as one with the minus sign of a word processor. */
  private unusualNumber(): number {
    const start = this.at;
    const value = parseTypedNumber(this.word());
    if (!Number.isNaN(value)) return value;
    this.at = start;
    throw this.unexpected('a number');
  }

  private letters(start: number, end: number): string {
    let text = '';
    for (let at = start; at < end; at++) text += String.fromCharCode(this.bytes[at]);
    return text;
  }

  private noteDecimalComma(): void {
    if (this.hasDecimalCommas) return;
    this.hasDecimalCommas = true;
    this.mesh.warn(`the commas in its numbers are read as decimal points, from ${this.where()} on`);
  }

  private endsWord(at: number): boolean {
    if (at >= this.bytes.length) return true;
    const byte = this.bytes[at];
    if (byte <= SPACE || byte === HASH) return true;
    return (byte === BACKSLASH || byte > 0x7f) && this.unusualBlank(at) > 0;
  }

  /** The length of a no-break space, a byte-order mark or a continued line's end, or else 0. */
  private unusualBlank(at: number): number {
    const { bytes } = this;
    if (bytes[at] === 0xc2 && bytes[at + 1] === 0xa0) return 2;
    if (bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf) return 3;
    if (bytes[at] !== BACKSLASH) return 0;
    let end = at + 1;
    while (bytes[end] <= SPACE && bytes[end] !== LF && bytes[end] !== CR) end++;
    const lineEnd = end;
    while (bytes[end] === CR) end++;
    if (bytes[end] === LF) end++;
    return end > lineEnd ? end - at : 0;
  }
}
