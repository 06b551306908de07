/** A queue of fixed size. When it is full the oldest bytes give way, so the newest sample wins. */
export class ByteQueue {
  length = 0;

  private readonly ring: Uint8Array;
  private start = 0;

  constructor(capacity: number) {
    this.ring = new Uint8Array(capacity);
  }

  push(bytes: Uint8Array, count = bytes.length): void {
    const { ring } = this;
    for (let index = Math.max(0, count - ring.length); index < count; index++) {
      ring[(this.start + this.length) % ring.length] = bytes[index];
      if (this.length < ring.length) this.length++;
      else this.start = (this.start + 1) % ring.length;
    }
  }

  /** Moves the oldest bytes into `into`, and returns how many. */
  take(into: Uint8Array): number {
    const { ring } = this;
    const count = Math.min(into.length, this.length);
    for (let index = 0; index < count; index++) {
      into[index] = ring[(this.start + index) % ring.length];
    }
    this.start = (this.start + count) % ring.length;
    this.length -= count;
    return count;
  }
}
