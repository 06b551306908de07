import { ByteQueue } from './byte-queue.ts';
import { REAL_CLOCK, timeOn, type PortError, type SerialLink } from './link.ts';
import { portClosed, portLost } from './port-errors.ts';

export const RECEIVE_BYTES = 4096;

/** A start bit, eight data bits and a stop bit. */
export const BITS_PER_BYTE = 10;

/** A write that would wait longer than this for the wire is dropped, ms. */
const MAX_BACKLOG_MS = 30;

/** Each step of closing a port is given up after this, ms. */
const CLOSING_STEP_MS = 500;

/** Waits for a step of closing, which on a dead port may fail or never end. */
export async function attempt(step: Promise<unknown>): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeUp = new Promise((resolve) => (timer = setTimeout(resolve, CLOSING_STEP_MS)));
  await Promise.race([step.catch(() => undefined), timeUp]);
  clearTimeout(timer);
}

/** What every real transport shares: bounded buffers both ways, and one way to be lost or closed. */
export abstract class BufferedLink implements SerialLink {
  readonly clock = REAL_CLOCK;

  protected readonly received = new ByteQueue(RECEIVE_BYTES);
  /** Set once the link is lost or closed. */
  protected ended: PortError | undefined;

  private closing: Promise<void> | undefined;
  private wireFreeAtMs = 0;

  constructor(
    readonly name: string,
    private readonly baud: number,
  ) {}

  read(into: Uint8Array): number {
    if (!this.ended) this.poll?.();
    this.throwIfEnded();
    return this.received.take(into);
  }

  write(bytes: Uint8Array, length: number): boolean {
    this.throwIfEnded();
    // The system would queue seconds of output without complaint, so the wire's time is kept here.
    const nowMs = timeOn(this.clock).value;
    if (this.wireFreeAtMs - nowMs > MAX_BACKLOG_MS) return false;
    const taken = this.send(bytes, length);
    this.throwIfEnded();
    if (!taken) return false;
    const wireMs = (1000 * BITS_PER_BYTE * length) / this.baud;
    this.wireFreeAtMs = Math.max(this.wireFreeAtMs, nowMs) + wireMs;
    return true;
  }

  async setSignals({ dtr, rts }: { dtr: boolean; rts: boolean }): Promise<void> {
    this.throwIfEnded();
    await this.signal(dtr, rts).catch(this.lose);
    this.throwIfEnded();
  }

  close(): Promise<void> {
    this.ended ??= portClosed(this.name);
    return (this.closing ??= this.release());
  }

  protected readonly lose = (): void => {
    this.ended ??= portLost(this.name);
  };

  /** Fills `received`, for a transport that does not do so by itself. */
  protected poll?(): void;
  /** Takes all of the bytes or none. */
  protected abstract send(bytes: Uint8Array, length: number): boolean;
  protected abstract signal(dtr: boolean, rts: boolean): Promise<void>;
  /** Sends what is waiting and frees the port, in bounded time and without throwing. */
  protected abstract release(): Promise<void>;

  private throwIfEnded(): void {
    if (this.ended) throw this.ended;
  }
}
