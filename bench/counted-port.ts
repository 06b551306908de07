import { ByteQueue } from '../src/devices/transport/byte-queue.ts';
import type { SerialLink, SerialPortRef } from '../src/devices/transport/link.ts';

const QUEUE_BYTES = 65_536;

/** A real clock's times are fractions, which V8 may box. A mock's are whole. */
const FRACTION_MS = 0.25;

/**
 * Keeps a mock board out of a tick, so that its garbage is not counted. From `hold` to `release`,
 * the driver's bytes wait in queues that allocate nothing.
 */
export class CountedPort implements SerialPortRef {
  readonly name: string;

  private readonly toHost = new ByteQueue(QUEUE_BYTES);
  private readonly toBoard = new ByteQueue(QUEUE_BYTES);
  private readonly chunk = new Uint8Array(QUEUE_BYTES);
  private link: SerialLink | undefined;
  private isHeld = false;
  private timeMs = NaN;

  constructor(private readonly port: SerialPortRef) {
    this.name = port.name;
  }

  async open(baud: number): Promise<SerialLink> {
    const link = (this.link = await this.port.open(baud));
    const { toHost, toBoard } = this;
    const sleep = (ms: number): Promise<void> => link.clock.sleep(ms).then(() => this.readClock());
    this.readClock();
    return {
      name: link.name,
      clock: { nowMs: () => this.timeMs, sleep },
      read: (into) => {
        if (!this.isHeld) this.fetch();
        return toHost.take(into);
      },
      write: (bytes, length) => {
        if (!this.isHeld) return link.write(bytes, length);
        toBoard.push(bytes, length);
        return true;
      },
      setSignals: (signals) => link.setSignals(signals),
      close: () => link.close(),
    };
  }

  hold(): void {
    this.fetch();
    this.isHeld = true;
  }

  release(): void {
    this.isHeld = false;
    const count = this.toBoard.take(this.chunk);
    if (count > 0) this.link?.write(this.chunk, count);
  }

  private fetch(): void {
    this.readClock();
    this.toHost.push(this.chunk, this.link?.read(this.chunk));
  }

  private readClock(): void {
    this.timeMs = (this.link?.clock.nowMs() ?? NaN) + FRACTION_MS;
  }
}
