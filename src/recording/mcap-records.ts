/** Walks an MCAP file from its start, so that one with no end reads too, and checks every byte. */
import { crc32Final, crc32Init, crc32Update } from '@foxglove/crc';
import { MCAP_MAGIC, McapStreamReader, Opcode, type TypedMcapRecord } from '@mcap/core';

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
const MAX_RECORD_BYTES = 2 ** 26;

export class McapRecords {
  /** The file ended early, with nothing wrong before that. Known once `groups` has ended. */
  truncated = false;

  private window: Uint8Array = new Uint8Array();
  private windowAt = 0;

  constructor(private readonly source: ByteSource) {}

  /** Whether it starts as an MCAP file does, as far as it goes. */
  async startsWithMagic(): Promise<boolean> {
    return isMagic(await this.bytes(0, Math.min(MCAP_MAGIC.length, this.source.size)));
  }

  /** Each record of the file; for a chunk, all that it holds. It throws at the first damage. */
  async *groups(): AsyncGenerator<TypedMcapRecord[]> {
    const { size } = this.source;
    const parser = new McapStreamReader({ noMagicPrefix: true });
    let checksum = crc32Update(crc32Init(), Uint8Array.from(MCAP_MAGIC));
    for (let at = MCAP_MAGIC.length; ;) {
      const record = await this.recordAt(at);
      if (!record) break;
      at += record.length;
      const opcode: Opcode = record[0];
      if (opcode === Opcode.FOOTER) {
        verify(crc32Update(checksum, record.subarray(0, -CHECKSUM_BYTES)), record);
        const rest = await this.bytes(at, Math.min(size - at, MCAP_MAGIC.length + 1));
        if (!isMagic(rest)) throw new Error('it does not end as an MCAP file does');
        this.truncated = rest.length < MCAP_MAGIC.length;
        return;
      }
      if (opcode === Opcode.DATA_END) verify(checksum, record);
      checksum = opcode === Opcode.DATA_END ? crc32Init() : crc32Update(checksum, record);
      if (opcode === Opcode.MESSAGE_INDEX || opcode === Opcode.CHUNK_INDEX) continue;
      parser.append(record);
      const group: TypedMcapRecord[] = [];
      for (let next; (next = parser.nextRecord());) group.push(next);
      yield group;
    }
    // A wrong length also runs past the end, but then the file still has its closing magic.
    const closed =
      size > 2 * MCAP_MAGIC.length &&
      isMagic(await this.bytes(size - MCAP_MAGIC.length, MCAP_MAGIC.length));
    if (closed) throw new Error('a record runs past the end of the file');
    this.truncated = true;
  }

  private async recordAt(at: number): Promise<Uint8Array | undefined> {
    const left = this.source.size - at;
    if (left < PREFIX_BYTES) return undefined;
    const prefix = await this.bytes(at, PREFIX_BYTES);
    // After a power cut, a file may end in zeros where its last blocks were never written.
    if (prefix.every((byte) => byte === 0)) return undefined;
    const length = PREFIX_BYTES + Number(viewOf(prefix).getBigUint64(1, true));
    if (length > MAX_RECORD_BYTES) throw new Error('a record is larger than 64 MB');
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

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function isMagic(bytes: Uint8Array): boolean {
  return bytes.every((byte, at) => byte === MCAP_MAGIC[at]);
}

/** A record that ends a section ends with its checksum, or with 0 if none was made. */
function verify(checksum: number, record: Uint8Array): void {
  const stored = viewOf(record).getUint32(record.length - CHECKSUM_BYTES, true);
  if (stored !== 0 && stored !== crc32Final(checksum)) throw new Error('a checksum is wrong');
}
