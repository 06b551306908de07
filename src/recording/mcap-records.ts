/** Walks an MCAP file from its start, so that one with no end reads too, and checks every byte. */
import { MCAP_MAGIC, McapRecordBuilder, McapStreamReader, Opcode } from '@mcap/core';
import type { TypedMcapRecord } from '@mcap/core';
import { InputError, messageOf, quote } from '../core/errors.ts';
import { viewOf } from '../io/data-view.ts';
import { CODEC_NAMES, loadCodec, type Codec } from './codecs.ts';
import { crc32 } from './crc.ts';

export interface ByteSource {
  /** For messages. */
  readonly name: string;
  readonly size: number;
  read(offset: number, length: number): Promise<Uint8Array>;
}

export function blobSource(name: string, blob: Blob): ByteSource {
  const read = async (offset: number, length: number): Promise<Uint8Array> =>
    new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer());
  return { name, size: blob.size, read };
}

/** An opcode and a length. */
const PREFIX_BYTES = 9;
const CHECKSUM_BYTES = 4;
const READ_AHEAD_BYTES = 2 ** 20;
/** One record holds a run's set-up, with the data of its users' files. This also limits a chunk. */
const MAX_RECORD_BYTES = 2 ** 28;
/** Another tool's chunk may be large, so its records are handed on this many at a time. */
const GROUP_RECORDS = 4096;

/** Where the fields of a chunk lie, in bytes from its opcode. The length of its records follows. */
const CHUNK = { nameLength: 37, name: 41 };
const LENGTH_BYTES = 8;
const LONGEST_CODEC_NAME = 64;
const LONGEST_CHUNK_START = CHUNK.name + LONGEST_CODEC_NAME + LENGTH_BYTES;

/** A place that could not be read. */
export interface Damage {
  readonly type: 'Damage';
  readonly cause: string;
  /** It is in a chunk of messages, and not in an index. */
  readonly inChunk: boolean;
}

export class McapRecords {
  /** The file was never closed. Known once `groups` has ended. */
  truncated = false;
  /** How far it has read, in bytes. */
  position = 0;

  private window: Uint8Array = new Uint8Array();
  private windowAt = 0;
  /** Where the file ends, without any zeros at its tail. */
  private end = 0;
  /** Where the search for a chunk starts after damage. A wrong length may have leapt over some. */
  private searchFrom = 0;
  /** A new parser must be told of the channels again. */
  private readonly channels = new McapRecordBuilder();

  constructor(private readonly source: ByteSource) {}

  /** Whether it starts as an MCAP file does, as far as it goes. */
  async startsWithMagic(): Promise<boolean> {
    return isMagic(await this.bytes(0, Math.min(MCAP_MAGIC.length, this.source.size)));
  }

  /** Each record of the file; for a chunk, all that it holds. After damage, the next chunk. */
  async *groups(): AsyncGenerator<(TypedMcapRecord | Damage)[]> {
    this.end = await this.endOfData();
    const closed =
      this.end > 2 * MCAP_MAGIC.length &&
      isMagic(await this.bytes(this.end - MCAP_MAGIC.length, MCAP_MAGIC.length));
    this.truncated = !closed;
    for (let at: number | undefined = MCAP_MAGIC.length; at !== undefined;) {
      const stop: Damage | 'footer' | 'overrun' = yield* this.walkFrom(at);
      if (stop === 'footer') return;
      at = await this.findChunk();
      if (stop !== 'overrun') yield [stop];
      // A wrong length runs past the end as a cut does, but then more of the file follows.
      else if (closed || at !== undefined) yield [damage('a record runs past the end of the file')];
    }
  }

  /** Reads on until the first thing that is wrong, and returns why it stopped. */
  private async *walkFrom(
    start: number,
  ): AsyncGenerator<TypedMcapRecord[], Damage | 'footer' | 'overrun'> {
    const decompressHandlers: Record<string, (bytes: Uint8Array, size: bigint) => Uint8Array> = {};
    const parser = new McapStreamReader({ noMagicPrefix: true, decompressHandlers });
    parser.append(this.channels.buffer);
    let checksum = crc32(Uint8Array.from(MCAP_MAGIC));
    let inChunk = false;
    try {
      for (let at = start; ;) {
        inChunk = false;
        const record = await this.recordAt(at);
        if (!record) return 'overrun';
        inChunk = startsChunk(record, 0);
        const isFirstChunk = this.searchFrom === 0;
        if (inChunk) this.searchFrom = at + 1;
        this.position = at += record.length;
        const opcode: Opcode = record[0];
        if (opcode === Opcode.FOOTER) {
          verify(crc32(record.subarray(0, -CHECKSUM_BYTES), checksum), record);
          await this.checkEnding(at);
          return 'footer';
        }
        if (opcode === Opcode.DATA_END) verify(checksum, record);
        checksum = opcode === Opcode.DATA_END ? 0 : crc32(record, checksum);
        if (opcode === Opcode.MESSAGE_INDEX || opcode === Opcode.CHUNK_INDEX) continue;
        // No checksum of its own would show that it is really a damaged index.
        if (opcode === Opcode.MESSAGE && this.searchFrom > 0) return damage('a record is astray');
        const name = inChunk ? codecOf(record) : '';
        if (name !== '' && !Object.hasOwn(decompressHandlers, name)) {
          const codec = await this.load(name, isFirstChunk);
          decompressHandlers[name] = (bytes, size) => unpack(codec, bytes, Number(size));
        }
        parser.append(record);
        yield* this.drain(parser);
      }
    } catch (thrown) {
      if (thrown instanceof InputError) throw thrown;
      return damage(messageOf(thrown), inChunk);
    }
  }

  private *drain(parser: McapStreamReader): Generator<TypedMcapRecord[]> {
    let group: TypedMcapRecord[] = [];
    for (let next; (next = parser.nextRecord());) {
      if (next.type === 'Unknown' && next.opcode === 0) throw new Error('a record is blank');
      if (next.type === 'Channel') this.channels.writeChannel(next);
      if (group.push(next) < GROUP_RECORDS) continue;
      yield group;
      group = [];
    }
    yield group;
  }

  /** After the first chunk, an unknown name is most likely damage, and costs only its chunk. */
  private async load(name: string, isFirstChunk: boolean): Promise<Codec> {
    const known = CODEC_NAMES.find((each) => each === name);
    if (known === undefined) {
      const problem = `is compressed with ${quote(name)}, but Tactum reads only ${CODEC_NAMES.join(' and ')}`;
      throw isFirstChunk
        ? new InputError(`${this.source.name} ${problem}`)
        : new Error(`a chunk ${problem}`);
    }
    try {
      return await loadCodec(known);
    } catch (thrown) {
      throw new InputError(
        `${this.source.name} needs ${known}, which did not load: ${messageOf(thrown)}`,
      );
    }
  }

  private async checkEnding(at: number): Promise<void> {
    const rest = await this.bytes(at, Math.min(this.end - at, MCAP_MAGIC.length + 1));
    if (!isMagic(rest)) throw new Error('it does not end as an MCAP file does');
    if (!this.truncated && this.end < this.source.size) throw new Error('zeros follow its end');
  }

  /** After a power cut, a file may end in zeros where its last blocks were never written. */
  private async endOfData(): Promise<number> {
    for (let end = this.source.size; end > 0; end -= READ_AHEAD_BYTES) {
      const at = Math.max(0, end - READ_AHEAD_BYTES);
      const last = (await this.bytes(at, end - at)).findLastIndex((byte) => byte !== 0);
      if (last >= 0) return at + last + 1;
    }
    return 0;
  }

  /** The next one that the file holds all of. */
  private async findChunk(): Promise<number | undefined> {
    for (let at = this.searchFrom; at < this.end; at += READ_AHEAD_BYTES) {
      const bytes = await this.bytes(
        at,
        Math.min(READ_AHEAD_BYTES + LONGEST_CHUNK_START, this.end - at),
      );
      const left = this.end - at - PREFIX_BYTES;
      const found = bytes.findIndex(
        (_, offset) => startsChunk(bytes, offset) && lengthAt(bytes, offset) <= left - offset,
      );
      if (found < 0) continue;
      this.searchFrom = at + found + 1;
      return at + found;
    }
    return undefined;
  }

  private async recordAt(at: number): Promise<Uint8Array | undefined> {
    const left = this.end - at;
    if (left < PREFIX_BYTES) return undefined;
    const prefix = await this.bytes(at, PREFIX_BYTES);
    if (prefix[0] === 0) throw new Error('a record is blank');
    const length = PREFIX_BYTES + lengthAt(prefix, 0);
    if (length > MAX_RECORD_BYTES) throw new Error('a record is larger than 256 MB');
    return length <= left ? this.bytes(at, length) : undefined;
  }

  private async bytes(at: number, length: number): Promise<Uint8Array> {
    if (at < this.windowAt || at + length > this.windowAt + this.window.length) {
      const ahead = Math.min(Math.max(length, READ_AHEAD_BYTES), this.source.size - at);
      this.window = await this.source.read(at, ahead);
      this.windowAt = at;
    }
    return this.window.subarray(at - this.windowAt, at - this.windowAt + length);
  }
}

function damage(cause: string, inChunk = false): Damage {
  return { type: 'Damage', cause, inChunk };
}

/** A chunk gives its length twice, so other bytes do not pass for one. */
function startsChunk(bytes: Uint8Array, at: number): boolean {
  const opcode: Opcode = bytes[at];
  if (opcode !== Opcode.CHUNK || at + CHUNK.name > bytes.length) return false;
  const view = viewOf(bytes);
  const nameLength = view.getUint32(at + CHUNK.nameLength, true);
  const records = CHUNK.name + nameLength + LENGTH_BYTES;
  if (nameLength > LONGEST_CODEC_NAME || at + records > bytes.length) return false;
  const recordsLength = view.getBigUint64(at + records - LENGTH_BYTES, true);
  return view.getBigUint64(at + 1, true) === recordsLength + BigInt(records - PREFIX_BYTES);
}

/** It is empty if the chunk is not compressed. */
function codecOf(chunk: Uint8Array): string {
  const length = viewOf(chunk).getUint32(CHUNK.nameLength, true);
  return String.fromCharCode(...chunk.subarray(CHUNK.name, CHUNK.name + length));
}

function unpack(codec: Codec, bytes: Uint8Array, size: number): Uint8Array {
  if (size > MAX_RECORD_BYTES) throw new Error('a chunk claims to unpack to more than 256 MB');
  return codec.decompress(bytes, size);
}

/** The length of a record, without its prefix. */
function lengthAt(bytes: Uint8Array, at: number): number {
  return Number(viewOf(bytes).getBigUint64(at + 1, true));
}

function isMagic(bytes: Uint8Array): boolean {
  return bytes.every((byte, at) => byte === MCAP_MAGIC[at]);
}

/** A record that ends a section ends with its checksum, or with 0 if none was made. */
function verify(checksum: number, record: Uint8Array): void {
  const stored = viewOf(record).getUint32(record.length - CHECKSUM_BYTES, true);
  if (stored !== 0 && stored !== checksum) throw new Error('a checksum is wrong');
}
