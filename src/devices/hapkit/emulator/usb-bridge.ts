import { ByteQueue } from '../../transport/byte-queue.ts';

export const BRIDGE_DEFAULTS = {
  /** An FT232R holds the board's bytes until it has this many, or its timer ends. */
  burstBytes: 62,
  latencyTimerMs: 16,
};

/** What the operating system holds for a host that is not reading. Later bytes are lost. */
const HOST_BUFFER_BYTES = 4096;

/** With more than this waiting for the board, the port counts as backed up. */
const BOARD_BUFFER_BYTES = 512;

type Tamper = (byte: number) => number;

/** An FTDI chip between a host and a board's UART. */
export class UsbBridge {
  /** A bad cable: each returns the byte that arrives. */
  readonly tamper: { toBoard?: Tamper; toHost?: Tamper } = {};
  readonly toHost = new ByteQueue(HOST_BUFFER_BYTES);

  private readonly toBoard = new ByteQueue(BOARD_BUFFER_BYTES);
  private readonly burst: Uint8Array;
  private readonly oneByte = new Uint8Array(1);
  private held = 0;
  private nowMs = 0;
  private sentAtMs = 0;

  constructor(private readonly options: typeof BRIDGE_DEFAULTS) {
    this.burst = new Uint8Array(options.burstBytes);
  }

  get hasByteForBoard(): boolean {
    return this.toBoard.length > 0;
  }

  fromHost(bytes: Uint8Array, length: number): boolean {
    if (this.toBoard.length + length > BOARD_BUFFER_BYTES) return false;
    this.toBoard.push(bytes, length);
    return true;
  }

  /** Call it once a character time, while `hasByteForBoard`. */
  nextForBoard(): number {
    this.toBoard.take(this.oneByte);
    return this.tamper.toBoard?.(this.oneByte[0]) ?? this.oneByte[0];
  }

  fromBoard(byte: number): void {
    this.burst[this.held++] = this.tamper.toHost?.(byte) ?? byte;
    if (this.held === this.burst.length) this.flush();
  }

  advanceTo(timeMs: number): void {
    this.nowMs = timeMs;
    if (timeMs - this.sentAtMs >= this.options.latencyTimerMs) this.flush();
  }

  /** Opening a port discards what the board sent before. */
  purge(): void {
    this.held = 0;
    this.toHost.take(new Uint8Array(HOST_BUFFER_BYTES));
  }

  private flush(): void {
    this.toHost.push(this.burst, Math.min(this.held, HOST_BUFFER_BYTES - this.toHost.length));
    this.held = 0;
    this.sentAtMs = this.nowMs;
  }
}
