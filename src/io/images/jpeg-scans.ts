/**
 * A JPEG has no checksum, and decoders paint over what is missing. So this walks through a scan's
 * Huffman codes (ITU T.81, annexes F and G), to see that they make as many blocks as the frame has.
 */

/** Some cameras leave a few spare bytes after a scan. */
const SPARE_BYTES = 16;

const LONGEST_CODE = 16;

interface Component {
  readonly id: number;
  /** Its blocks in one coded unit. */
  readonly across: number;
  readonly down: number;
}

interface Table {
  /** How many codes there are of each length, from 1. */
  readonly counts: Uint8Array;
  readonly symbols: Uint8Array;
}

class Bits {
  /** It has run into a marker or the end, or met a code that is in no table. */
  failed = false;
  at = 0;
  private byte = 0;
  private left = 0;

  constructor(private readonly bytes: Uint8Array) {}

  read(count: number): number {
    let value = 0;
    for (let bit = 0; bit < count; bit++) value = (value << 1) | this.next();
    return value;
  }

  /** The codes of one length are consecutive numbers. */
  symbol({ counts, symbols }: Table): number {
    for (let length = 0, code = 0, passed = 0; length < LONGEST_CODE; length++) {
      code = (code << 1) | this.next();
      if (code < counts[length]) return symbols[passed + code];
      code -= counts[length];
      passed += counts[length];
    }
    this.failed = true;
    return 0;
  }

  /** Restart markers count from 0 to 7, and round again. */
  restart(count: number): void {
    const { bytes } = this;
    this.left = 0;
    while (bytes[this.at] === 0xff && bytes[this.at + 1] === 0xff) this.at++;
    this.failed ||= bytes[this.at] !== 0xff || bytes[this.at + 1] !== 0xd0 + (count % 8);
    this.at += 2;
  }

  private next(): number {
    if (this.left === 0) {
      const { bytes } = this;
      this.failed ||= this.at >= bytes.length;
      this.byte = this.failed ? 0 : bytes[this.at++];
      if (this.byte === 0xff && bytes[this.at++] !== 0) this.failed = true;
      this.left = 8;
    }
    return (this.byte >> --this.left) & 1;
  }
}

export class ScanChecker {
  /** Coded units between restart markers, or 0. */
  restartEvery = 0;

  private readonly tables = new Map<number, Table>();
  /** By component, for `Detail`. */
  private readonly known = new Map<number, Uint8Array>();
  private components: Component[] = [];
  private size = { width: 0, height: 0 };
  private progressive = false;

  setFrame(body: Uint8Array, progressive: boolean): void {
    this.progressive = progressive;
    this.size = { height: 256 * body[1] + body[2], width: 256 * body[3] + body[4] };
    this.components = Array.from({ length: body[5] }, (_, index) => {
      const [id, sampling] = body.subarray(6 + 3 * index);
      return { id, across: sampling >> 4, down: sampling & 15 };
    });
  }

  addTables(body: Uint8Array): void {
    for (let at = 0; at + LONGEST_CODE < body.length;) {
      const start = at + 1 + LONGEST_CODE;
      const counts = body.subarray(at + 1, start);
      const end = counts.reduce((sum, count) => sum + count, start);
      this.tables.set(body[at], { counts, symbols: body.subarray(start, end) });
      at = end;
    }
  }

  isWhole(header: Uint8Array, coded: Uint8Array): boolean {
    const count = header[0];
    const [first, last, precision] = this.progressive ? header.subarray(1 + 2 * count) : [0, 63, 0];
    const refines = precision >> 4 > 0;
    // A frame from a film may leave its tables out, and cannot be checked.
    if (this.tables.size === 0) return true;
    const blocks: { mean?: Table; detail?: Table }[] = [];
    let units = 0;
    for (let index = 0; index < count; index++) {
      const [id, choice] = header.subarray(1 + 2 * index);
      const component = this.components.find((other) => other.id === id);
      const mean = first === 0 ? this.tables.get(choice >> 4) : undefined;
      const detail = last > 0 ? this.tables.get(0x10 | (choice & 15)) : undefined;
      if (!component || (first === 0 && !refines && !mean) || (last > 0 && !detail)) return false;
      const repeats = count > 1 ? component.across * component.down : 1;
      for (let block = 0; block < repeats; block++) blocks.push({ mean, detail });
      units = this.unitsOf(count > 1 ? { across: 1, down: 1 } : component);
    }
    if (blocks.length === 0 || !Number.isFinite(units) || last > 63) return false;

    const bits = new Bits(coded);
    const { restartEvery } = this;
    if (first > 0 && !this.known.has(header[1]))
      this.known.set(header[1], new Uint8Array(64 * units));
    const band = { first: Math.max(1, first), last, refines };
    const rest = new Detail(bits, band, first > 0 ? this.known.get(header[1]) : undefined);
    for (let unit = 0; unit < units && !bits.failed; unit++) {
      if (restartEvery > 0 && unit > 0 && unit % restartEvery === 0) {
        bits.restart(unit / restartEvery - 1);
        rest.emptyBlocks = 0;
      }
      for (const { mean, detail } of blocks) {
        if (first === 0) bits.read(mean && !refines ? bits.symbol(mean) : 1);
        if (detail) rest.skip(detail, unit);
      }
    }
    return !bits.failed && coded.subarray(bits.at + SPARE_BYTES).every((byte) => byte % 0xff === 0);
  }

  /** A component with the most blocks in a unit has one for every 8 by 8 pixels. */
  private unitsOf(component: Omit<Component, 'id'>): number {
    const along = (pixels: number, way: 'across' | 'down'): number => {
      const most = Math.max(...this.components.map((other) => other[way]));
      return Math.ceil((pixels * component[way]) / most / 8);
    };
    return along(this.size.width, 'across') * along(this.size.height, 'down');
  }
}

/** The coefficients that one scan adds to each block, but for the block's mean. */
class Detail {
  /** How many blocks from here on have no new coefficient. */
  emptyBlocks = 0;

  /** @param known Which of each block's 64 coefficients an earlier scan found not to be zero. */
  constructor(
    private readonly bits: Bits,
    private readonly band: { first: number; last: number; refines: boolean },
    private readonly known?: Uint8Array,
  ) {}

  skip(table: Table, block: number): void {
    const { bits, known } = this;
    const { first, last, refines } = this.band;
    for (let at = first; at <= last; at++) {
      const symbol = this.emptyBlocks > 0 ? 0 : bits.symbol(table);
      const [zeros, size] = [symbol >> 4, symbol & 15];
      if (size === 0 && zeros < 15) {
        this.emptyBlocks = (this.emptyBlocks || (1 << zeros) + bits.read(zeros)) - 1;
        if (refines) this.pass(block, at, Infinity);
        return;
      }
      bits.read(size);
      at = refines ? this.pass(block, at, zeros) : at + zeros;
      if (size > 0 && at > last) bits.failed = true;
      else if (size > 0 && known) known[64 * block + at] = 1;
    }
  }

  /** Goes on past so many zeros, to the next one. Each known coefficient on the way has one bit. */
  private pass(block: number, from: number, zeros: number): number {
    let at = from;
    for (let left = zeros; at <= this.band.last; at++) {
      if (this.known?.[64 * block + at]) this.bits.read(1);
      else if (left-- === 0) break;
    }
    return at;
  }
}
