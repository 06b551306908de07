/** More than this waiting to be handed over means that the port is backed up. */
const MAX_WAITING_BYTES = 256;

/** Feeds a port whose writes are promises, one at a time and in order. */
export class WriteChain {
  /** Settles when everything that was taken has been handed over. It never rejects. */
  done: Promise<void> = Promise.resolve();

  private waitingBytes = 0;

  constructor(
    private readonly write: (bytes: Uint8Array) => Promise<void>,
    private readonly onFailure: () => void,
  ) {}

  /** Takes a copy of the first `length` bytes, unless the port is backed up. */
  offer(bytes: Uint8Array, length: number): boolean {
    if (this.waitingBytes >= MAX_WAITING_BYTES) return false;
    // `slice` would not copy a Node Buffer.
    const copy = new Uint8Array(bytes.subarray(0, length));
    this.waitingBytes += length;
    this.done = this.done
      .then(async () => {
        await this.write(copy);
        this.waitingBytes -= length;
      })
      .catch(this.onFailure);
    return true;
  }
}
