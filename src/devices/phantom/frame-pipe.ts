import type { Duplex } from 'node:stream';

/** Frames of numbers between the engine's process and the servo's. Only the newest matters. */
export class FramePipe {
  private readonly incoming: Uint8Array;
  private readonly outgoing: Float64Array;
  private readonly outgoingBytes: Buffer;
  private filled = 0;

  constructor(
    private readonly stream: Duplex,
    sizes: { readonly sent: number; readonly received: number },
    receive: (frame: Float64Array) => void,
  ) {
    const frame = new Float64Array(sizes.received);
    this.incoming = new Uint8Array(frame.buffer);
    this.outgoing = new Float64Array(sizes.sent);
    this.outgoingBytes = Buffer.from(this.outgoing.buffer);
    // A broken pipe means that the other process has ended, and each side watches for that.
    stream.on('error', () => stream.destroy());
    stream.on('data', (chunk: Buffer) => {
      for (let at = 0; at < chunk.length;) {
        const copied = chunk.copy(this.incoming, this.filled, at);
        at += copied;
        this.filled = (this.filled + copied) % this.incoming.length;
        if (this.filled === 0) receive(frame);
      }
    });
  }

  /** It never blocks: while the pipe is full, frames are dropped. */
  send(frame: Float64Array): void {
    if (!this.stream.writable || this.stream.writableLength > 0) return;
    this.outgoing.set(frame);
    this.stream.write(this.outgoingBytes);
  }
}
