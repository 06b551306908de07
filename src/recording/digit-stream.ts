/**
 * Bits as decimal digits, 13 to every four. A chunk is mostly digits, and zstd has one code for all
 * of its letters, so base64 would make both itself and its neighbours longer.
 */
const GROUP_BITS = 13;
const GROUP_DIGITS = 4;
const GROUP_MASK = 2 ** GROUP_BITS - 1;

/** The most bits that are moved at once. With a group's, they fit in 31. */
const PIECE_BITS = 16;

/** The four letters of each group, as one word. */
let groups: Uint32Array | undefined;

function makeGroups(): Uint32Array {
  const texts = Array.from({ length: GROUP_MASK + 1 }, (_, group) =>
    String(group).padStart(GROUP_DIGITS, '0'),
  );
  return new Uint32Array(new TextEncoder().encode(texts.join('')).buffer);
}

const utf8 = new TextDecoder();

export class DigitWriter {
  private readonly groups = (groups ??= makeGroups());
  private readonly words: Uint32Array;
  private length = 0;
  private held = 0;
  private heldBits = 0;

  constructor(mostBits: number) {
    this.words = new Uint32Array(Math.ceil(mostBits / GROUP_BITS));
  }

  /** Writes the lowest `count` bits, up to 32, from the lowest up. */
  write(bits: number, count: number): void {
    let { held, heldBits } = this;
    for (; count > 0; count -= PIECE_BITS, bits >>= PIECE_BITS) {
      const piece = Math.min(count, PIECE_BITS);
      held |= (bits & ((1 << piece) - 1)) << heldBits;
      for (heldBits += piece; heldBits >= GROUP_BITS; heldBits -= GROUP_BITS) {
        this.words[this.length++] = this.groups[held & GROUP_MASK];
        held >>= GROUP_BITS;
      }
    }
    this.held = held;
    this.heldBits = heldBits;
  }

  /** Returns the digits, and starts again. */
  take(): string {
    this.write(0, (GROUP_BITS - this.heldBits) % GROUP_BITS);
    const text = utf8.decode(this.words.subarray(0, this.length));
    this.length = 0;
    return text;
  }
}

export class DigitReader {
  private at = 0;
  private held = 0;
  private heldBits = 0;

  constructor(private readonly digits: string) {
    if (!/^\d*$/.test(digits)) throw new RangeError('a column is not made of digits');
  }

  /** Up to 32 bits, as a signed word. Throws at the end of the digits. */
  read(count: number): number {
    if (count > PIECE_BITS) {
      return this.read(PIECE_BITS) | (this.read(count - PIECE_BITS) << PIECE_BITS);
    }
    for (; this.heldBits < count; this.heldBits += GROUP_BITS) {
      if (this.at + GROUP_DIGITS > this.digits.length) throw new RangeError('a column is cut');
      let group = 0;
      for (let digit = 0; digit < GROUP_DIGITS; digit++) {
        group = 10 * group + (this.digits.charCodeAt(this.at++) & 15);
      }
      this.held |= (group & GROUP_MASK) << this.heldBits;
    }
    const bits = this.held & ((1 << count) - 1);
    this.held >>= count;
    this.heldBits -= count;
    return bits;
  }
}
