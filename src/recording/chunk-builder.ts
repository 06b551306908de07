import { Opcode } from '@mcap/core';
import { NANOSECONDS_A_TICK } from './format.ts';
import { GrowingBytes } from './growing-bytes.ts';

/** Where the fields of a message lie, in bytes from its opcode. */
const MESSAGE = { length: 1, channel: 9, sequence: 11, logTime: 15, publishTime: 23, data: 31 };
/** The same for a channel's index, and for one of its entries. */
const INDEX = { length: 1, channel: 9, entriesLength: 11, entries: 15 };
const ENTRY = { logTime: 0, offset: 8, size: 16 };
const PREFIX_BYTES = 9;

const WORD = 2 ** 32;

/** A chunk's messages and their indexes. The library's builder makes several BigInts for each. */
export class ChunkBuilder {
  firstTick = Infinity;
  lastTick = -Infinity;

  private readonly messages = new GrowingBytes();
  private readonly entries: GrowingBytes[];

  /** The channels' ids are 1 to `channels`. */
  constructor(channels: number) {
    this.entries = Array.from({ length: channels }, () => new GrowingBytes());
  }

  get records(): Uint8Array {
    return this.messages.used;
  }

  add(channel: number, tick: number, data: Uint8Array): void {
    const { messages } = this;
    const time = tick * NANOSECONDS_A_TICK;
    const [low, high] = [time | 0, Math.floor(time / WORD)];
    const at = messages.extend(MESSAGE.data + data.length);
    messages.all[at] = Opcode.MESSAGE;
    messages.setLong(at + MESSAGE.length, MESSAGE.data - PREFIX_BYTES + data.length);
    messages.view.setUint16(at + MESSAGE.channel, channel, true);
    // MCAP allows 0. A count would only repeat the time, and add 5 bytes to a compressed tick.
    messages.view.setUint32(at + MESSAGE.sequence, 0);
    messages.setLong(at + MESSAGE.logTime, low, high);
    messages.setLong(at + MESSAGE.publishTime, low, high);
    messages.all.set(data, at + MESSAGE.data);

    const index = this.entries[channel - 1];
    if (index.length === 0) index.extend(INDEX.entries);
    const entry = index.extend(ENTRY.size);
    index.setLong(entry + ENTRY.logTime, low, high);
    index.setLong(entry + ENTRY.offset, at);
    if (tick < this.firstTick) this.firstTick = tick;
    if (tick > this.lastTick) this.lastTick = tick;
  }

  /** The index record of each channel that has a message. */
  *indexes(): Generator<[channel: number, record: Uint8Array]> {
    for (const [at, index] of this.entries.entries()) {
      if (index.length === 0) continue;
      index.all[0] = Opcode.MESSAGE_INDEX;
      index.setLong(INDEX.length, index.length - PREFIX_BYTES);
      index.view.setUint16(INDEX.channel, at + 1, true);
      index.view.setUint32(INDEX.entriesLength, index.length - INDEX.entries, true);
      yield [at + 1, index.used];
    }
  }

  reset(): void {
    for (const bytes of [this.messages, ...this.entries]) bytes.length = 0;
    [this.firstTick, this.lastTick] = [Infinity, -Infinity];
  }
}
