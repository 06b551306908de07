import { readSync, writevSync } from 'node:fs';
import { isatty } from 'node:tty';
import type { SerialPort } from 'serialport';
import { messageOf } from '../../core/errors.ts';
import { attempt, BufferedLink } from './buffered-link.ts';
import { ReusedCopies } from './reused-copies.ts';
import { WriteChain } from './write-chain.ts';

export type OpenPort = Awaited<ReturnType<typeof SerialPort.binding.open>>;

const CHUNK_BYTES = 1024;

/** One poll reads no more than the system can hold, so a flood cannot hold up a tick. */
const MAX_CHUNKS = 80;

/** While nobody reads, the system's buffer is emptied this often, since it keeps the oldest, ms. */
const IDLE_POLL_MS = 20;

/** How a pty, or an adapter without modem lines, refuses them. */
const NO_MODEM_LINES = /inappropriate ioctl|invalid argument|not supported/i;

export abstract class NodeLink extends BufferedLink {
  lowLatency: boolean | undefined;

  protected readonly chunk = Buffer.alloc(CHUNK_BYTES);

  constructor(
    name: string,
    baud: number,
    protected readonly port: OpenPort,
  ) {
    super(name, baud);
  }

  /** Asks Linux for a 1 ms USB timer. A refusal is silent, so the flag is read back. */
  async askForLowLatency(): Promise<void> {
    this.lowLatency = true;
    try {
      // Opening asserted both lines, and `set` writes them whether or not they are named.
      await this.signal(true, true);
      const status: object = await this.port.get();
      this.lowLatency = 'lowLatency' in status && status.lowLatency === true;
    } catch {
      this.lowLatency = false;
    }
  }

  protected async signal(dtr: boolean, rts: boolean): Promise<void> {
    // A `set` without the flag would clear it.
    const flags = { dtr, rts, brk: false, cts: false, dsr: false, lowLatency: !!this.lowLatency };
    try {
      await this.port.set(flags);
    } catch (error) {
      if (!NO_MODEM_LINES.test(messageOf(error))) throw error;
    }
  }

  protected async release(): Promise<void> {
    await attempt(this.port.drain());
    await attempt(this.port.close());
  }
}

/**
 * Linux and macOS: the tick itself reads and writes the non-blocking descriptor. The package's own
 * calls go through the thread pool, and its `read` takes an unplugged port for a silent one.
 */
export class DescriptorLink extends NodeLink {
  private readonly descriptor = this.port.fd as number;
  private readonly idlePoll = setInterval(() => this.poll(), IDLE_POLL_MS).unref();
  private readonly waitsForNoByte = (this.port.openOptions as { vmin?: number }).vmin === 0;
  private readonly copies = new ReusedCopies();
  private readonly parts: Uint8Array[] = [];
  /** The end of a write that the system took only part of. */
  private unsent: Uint8Array | undefined;

  protected override poll(): void {
    this.sendUnsent();
    try {
      for (let chunks = 0; chunks < MAX_CHUNKS; chunks++) {
        const count = readSync(this.descriptor, this.chunk, 0, CHUNK_BYTES, null);
        // A port that was unplugged also reads as empty, but it has stopped being a terminal.
        if (count === 0 && !(this.waitsForNoByte && isatty(this.descriptor))) this.lose();
        this.received.push(this.chunk, count);
        if (count < CHUNK_BYTES) return;
      }
    } catch (error) {
      this.loseUnlessWaiting(error);
    }
  }

  protected send(bytes: Uint8Array, length: number): boolean {
    this.sendUnsent();
    if (this.unsent) return false;
    const count = this.writeSome(bytes, length);
    if (count > 0 && count < length) this.unsent = new Uint8Array(bytes.subarray(count, length));
    return count > 0 || length === 0;
  }

  protected override async release(): Promise<void> {
    clearInterval(this.idlePoll);
    for (let tries = 0; this.unsent && tries < 20; tries++) {
      await this.clock.sleep(5);
      this.sendUnsent();
    }
    await super.release();
  }

  private sendUnsent(): void {
    const { unsent } = this;
    if (!unsent) return;
    const count = this.writeSome(unsent, unsent.length);
    this.unsent = count < unsent.length ? unsent.subarray(count) : undefined;
  }

  private writeSome(bytes: Uint8Array, length: number): number {
    try {
      // `writeSync` allocates an object for each call.
      this.parts[0] = this.copies.of(bytes, length);
      return writevSync(this.descriptor, this.parts);
    } catch (error) {
      this.loseUnlessWaiting(error);
      return 0;
    }
  }

  private loseUnlessWaiting(error: unknown): void {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EAGAIN' && code !== 'EINTR') this.lose();
  }
}

/** Windows has no such descriptor, so the package reads and writes between ticks. */
export class BindingLink extends NodeLink {
  private readonly writes = new WriteChain(
    (bytes) => this.port.write(Buffer.from(bytes.buffer)),
    this.lose,
  );

  constructor(name: string, baud: number, port: OpenPort) {
    super(name, baud, port);
    this.receive().catch(this.lose);
  }

  protected send(bytes: Uint8Array, length: number): boolean {
    return this.writes.offer(bytes, length);
  }

  protected override async release(): Promise<void> {
    await attempt(this.writes.done);
    await super.release();
  }

  private async receive(): Promise<void> {
    while (!this.ended) {
      const { bytesRead } = await this.port.read(this.chunk, 0, CHUNK_BYTES);
      this.received.push(this.chunk, bytesRead);
    }
  }
}
