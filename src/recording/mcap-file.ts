/**
 * An indexed, compressed MCAP file of JSON messages. The library's own writer ends a chunk only by
 * size and keeps an object for each; this one ends it when told, and keeps the bytes of its index.
 */
import { McapRecordBuilder, Opcode, type SummaryOffset } from '@mcap/core';
import { ChunkBuilder } from './chunk-builder.ts';
import type { Codec } from './codecs.ts';
import { crc32 } from './crc.ts';
import { FORMAT_VERSION, LIBRARY, NANOSECONDS_A_TICK, TOPICS, type Topic } from './format.ts';
import { GrowingBytes } from './growing-bytes.ts';

/** Gets the file's bytes in order. They are good until it returns. */
export type ByteSink = (bytes: Uint8Array) => void;

/** The footer ends with the summary's checksum, which covers all before it. */
const UNCOVERED_BYTES = 4;

export class McapFile {
  private readonly out = new McapRecordBuilder();
  private readonly chunk = new ChunkBuilder(TOPICS.length);
  /** A chunk and its indexes, since one write costs less than several. */
  private readonly piece = new GrowingBytes();
  private readonly chunkIndexes = new McapRecordBuilder();
  private readonly metadataIndex = new McapRecordBuilder();
  private readonly schemas = new McapRecordBuilder();
  private readonly channels = new McapRecordBuilder();
  private readonly counts = TOPICS.map(() => 0);
  private written = 0;
  private checksum = 0;
  private chunkCount = 0;
  private endTime = 0n;

  constructor(
    schemas: Record<Topic, object>,
    program: string,
    private readonly sink: ByteSink,
    private readonly zstd: Codec,
  ) {
    const { out } = this;
    out.writeMagic();
    out.writeHeader({ profile: '', library: `${LIBRARY} ${program}` });
    const offset = this.position;
    const metadata = new Map([['format', String(FORMAT_VERSION)]]);
    const length = out.writeMetadata({ name: LIBRARY, metadata });
    this.metadataIndex.writeMetadataIndex({ name: LIBRARY, offset, length });
    TOPICS.forEach((topic, index) => {
      const id = index + 1;
      const name = `${LIBRARY}.${topic.slice(1)}`;
      const data = new TextEncoder().encode(JSON.stringify(schemas[topic]));
      const channel = { id, schemaId: id, topic, messageEncoding: 'json' };
      this.schemas.writeSchema({ id, name, encoding: 'jsonschema', data });
      this.channels.writeChannel({ ...channel, metadata: new Map() });
    });
    for (const part of [out, this.schemas, this.channels]) this.emit(part.buffer);
    out.reset();
  }

  get chunkBytes(): number {
    return this.chunk.records.length;
  }

  add(topic: Topic, tick: number, data: Uint8Array): void {
    const index = TOPICS.indexOf(topic);
    this.counts[index]++;
    this.chunk.add(index + 1, tick, data);
  }

  /** After this, all that was added can be read, even if the file is never ended. */
  endChunk(): void {
    const { chunk, out, piece } = this;
    const { records, firstTick, lastTick } = chunk;
    if (records.length === 0) return;
    const [messageStartTime, messageEndTime] = [firstTick, lastTick].map((tick) =>
      BigInt(tick * NANOSECONDS_A_TICK),
    );
    const uncompressedSize = BigInt(records.length);
    const shared = { messageStartTime, messageEndTime, uncompressedSize, compression: 'zstd' };
    const packed = this.zstd.compress(records);
    const chunkStartOffset = this.position;
    const chunkLength = out.writeChunk({
      ...shared,
      uncompressedCrc: crc32(records),
      records: packed,
    });
    const messageIndexOffsets = new Map<number, bigint>();
    piece.length = 0;
    piece.append(out.buffer);
    for (const [channel, index] of chunk.indexes()) {
      messageIndexOffsets.set(channel, BigInt(this.written + piece.length));
      piece.append(index);
    }
    this.chunkIndexes.writeChunkIndex({
      ...shared,
      chunkStartOffset,
      chunkLength,
      messageIndexOffsets,
      messageIndexLength: BigInt(piece.length) - chunkLength,
      compressedSize: BigInt(packed.length),
    });
    this.chunkCount++;
    if (messageEndTime > this.endTime) this.endTime = messageEndTime;
    this.emit(piece.used);
    out.reset();
    chunk.reset();
  }

  end(): void {
    const { out } = this;
    this.endChunk();
    out.writeDataEnd({ dataSectionCrc: this.checksum });
    this.flush();
    this.checksum = 0;
    const summaryStart = this.position;
    const groups: [Opcode, McapRecordBuilder][] = [
      [Opcode.SCHEMA, this.schemas],
      [Opcode.CHANNEL, this.channels],
      [Opcode.STATISTICS, this.statistics()],
      [Opcode.METADATA_INDEX, this.metadataIndex],
      [Opcode.CHUNK_INDEX, this.chunkIndexes],
    ];
    const offsets = groups.map(([groupOpcode, { buffer }]): SummaryOffset => {
      const groupStart = this.position;
      this.emit(buffer);
      return { groupOpcode, groupStart, groupLength: BigInt(buffer.length) };
    });
    const footer = { summaryStart, summaryOffsetStart: this.position, summaryCrc: 0 };
    for (const offset of offsets) out.writeSummaryOffset(offset);
    this.flush();
    out.writeFooter(footer);
    const covered = out.buffer.subarray(0, -UNCOVERED_BYTES);
    footer.summaryCrc = crc32(covered, this.checksum);
    out.reset();
    out.writeFooter(footer);
    out.writeMagic();
    this.flush();
  }

  private get position(): bigint {
    return BigInt(this.written + this.out.length);
  }

  private statistics(): McapRecordBuilder {
    const record = new McapRecordBuilder();
    record.writeStatistics({
      messageCount: BigInt(this.counts.reduce((sum, count) => sum + count)),
      schemaCount: TOPICS.length,
      channelCount: TOPICS.length,
      attachmentCount: 0,
      metadataCount: 1,
      chunkCount: this.chunkCount,
      messageStartTime: 0n,
      messageEndTime: this.endTime,
      channelMessageCounts: new Map(this.counts.map((count, at) => [at + 1, BigInt(count)])),
    });
    return record;
  }

  private flush(): void {
    this.emit(this.out.buffer);
    this.out.reset();
  }

  private emit(bytes: Uint8Array): void {
    this.checksum = crc32(bytes, this.checksum);
    this.written += bytes.length;
    this.sink(bytes);
  }
}
