import { ByteQueue } from '../../transport/byte-queue.ts';

/** The FTDI chip's latency timer, and how many bytes the system's driver asks for in one read. */
const USB_HOSTS = {
  /** Any system, once the timer is set to 1 ms. Node does that on Linux. */
  prompt: { latencyTimerMs: 1, readBytes: 4096 },
  /** `bulk_in_size` in the kernel's ftdi_sio.c. */
  linux: { latencyTimerMs: 16, readBytes: 512 },
  /** FTDI's own defaults. macOS behaves alike. */
  windows: { latencyTimerMs: 16, readBytes: 4096 },
} as const;

export const BRIDGE_DEFAULTS = {
  usb: 'prompt' as keyof typeof USB_HOSTS,
  /** Replaces the timer that `usb` gives. */
  latencyTimerMs: undefined as number | undefined,
};

/** A USB packet starts with two bytes of status, and the rest is the board's data. */
const PACKET_BYTES = 64;
const PACKET_DATA_BYTES = 62;

/** What the operating system holds for a host that is not reading. Later bytes are lost. */
const HOST_BUFFER_BYTES = 4096;

/** With more than this waiting for the board, the port counts as backed up. */
const BOARD_BUFFER_BYTES = 512;

type Tamper = (byte: number) => number;

/**
 * An FTDI chip and its driver, between a host and a board's UART, after FTDI's note AN232B-04. The
 * chip sends a packet when it is full, or when the timer ends, and each packet restarts the timer.
 * The program gets nothing until the driver's read is full, or a packet is short.
 */
export class UsbBridge {
  /** A bad cable: each returns the byte that arrives. */
  readonly tamper: { toBoard?: Tamper; toHost?: Tamper } = {};
  readonly toHost = new ByteQueue(HOST_BUFFER_BYTES);
  /** A test may change it while the port is open. */
  latencyTimerMs: number;

  private readonly toBoard = new ByteQueue(BOARD_BUFFER_BYTES);
  private readonly read: Uint8Array;
  private readonly oneByte = new Uint8Array(1);
  private held = 0;
  private sentAtMs = 0;

  constructor(
    options: typeof BRIDGE_DEFAULTS,
    private readonly clock: { readonly timeMs: number },
  ) {
    const { latencyTimerMs, readBytes } = USB_HOSTS[options.usb];
    this.latencyTimerMs = options.latencyTimerMs ?? latencyTimerMs;
    this.read = new Uint8Array((readBytes / PACKET_BYTES) * PACKET_DATA_BYTES);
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
    this.runTimer();
    this.read[this.held++] = this.tamper.toHost?.(byte) ?? byte;
    if (this.held % PACKET_DATA_BYTES === 0) this.sentAtMs = this.clock.timeMs;
    if (this.held === this.read.length) this.endRead();
  }

  /** The timer sends a short packet even if there is no data for it. */
  runTimer(): void {
    const periods = Math.floor((this.clock.timeMs - this.sentAtMs) / this.latencyTimerMs);
    if (periods < 1) return;
    this.sentAtMs += periods * this.latencyTimerMs;
    this.endRead();
  }

  /** Opening a port discards what the board sent before. */
  purge(): void {
    this.held = 0;
    this.toHost.take(new Uint8Array(HOST_BUFFER_BYTES));
  }

  private endRead(): void {
    this.toHost.push(this.read, Math.min(this.held, HOST_BUFFER_BYTES - this.toHost.length));
    this.held = 0;
  }
}
