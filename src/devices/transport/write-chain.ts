import { ReusedCopies } from './reused-copies.ts';

/** More than this waiting to be handed over means that the port is backed up. */
const MAX_WAITING_BYTES = 256;

/** Feeds a port whose writes are promises, one at a time and in order. */
export class WriteChain {
  /** Settles when everything that was taken has been handed over. It never rejects. */
  done: Promise<void> = Promise.resolve();

  private readonly copies = new ReusedCopies();
  private waitingBytes = 0;
  /** Of the write that found the port idle. */
  private firstBytes = 0;

  constructor(
    private readonly write: (bytes: Uint8Array) => Promise<void>,
    private readonly onFailure: () => void,
  ) {}

  /** Takes a copy of the first `length` bytes, unless the port is backed up. */
  offer(bytes: Uint8Array, length: number): boolean {
    if (this.waitingBytes >= MAX_WAITING_BYTES) return false;
    if (length === 0) return true;
    const isIdle = this.waitingBytes === 0;
    this.waitingBytes += length;
    if (isIdle) {
      this.firstBytes = length;
      this.done = this.write(this.copies.of(bytes, length)).then(
        this.onFirstWritten,
        this.onFailure,
      );
    } else {
      // `slice` would not copy a Node Buffer.
      this.queue(new Uint8Array(bytes.subarray(0, length)));
    }
    return true;
  }

  private readonly onFirstWritten = (): void => {
    this.waitingBytes -= this.firstBytes;
  };

  private queue(copy: Uint8Array): void {
    this.done = this.done
      .then(async () => {
        await this.write(copy);
        this.waitingBytes -= copy.length;
      })
      .catch(this.onFailure);
  }
}
