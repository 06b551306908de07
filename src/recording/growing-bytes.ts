import { viewOf } from '../io/data-view.ts';

/** Bytes that grow at their end. */
export class GrowingBytes {
  all = new Uint8Array(1024);
  view = viewOf(this.all);
  length = 0;

  get used(): Uint8Array {
    return this.all.subarray(0, this.length);
  }

  /** Returns where the new bytes start. They may hold anything. */
  extend(count: number): number {
    const start = this.length;
    if (start + count > this.all.length) {
      const { used } = this;
      this.all = new Uint8Array(Math.max(start + count, 2 * start));
      this.all.set(used);
      this.view = viewOf(this.all);
    }
    this.length += count;
    return start;
  }

  append(bytes: Uint8Array): void {
    const at = this.extend(bytes.length);
    this.all.set(bytes, at);
  }

  /** A 64-bit integer, little-endian. */
  setLong(at: number, low: number, high = 0): void {
    this.view.setUint32(at, low, true);
    this.view.setUint32(at + 4, high, true);
  }
}
