/** Time as a link sees it. An emulated board keeps virtual time, and advances it in `sleep`. */
export interface LinkClock {
  nowMs(): number;
  sleep(ms: number): Promise<void>;
}

export const REAL_CLOCK: LinkClock = {
  nowMs: () => performance.now(),
  sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
};

/** An open serial port. `read` and `write` never block, so a tick may call them. */
export interface SerialLink {
  readonly name: string;
  readonly clock: LinkClock;
  /** Whether the system took the request for a 1 ms USB timer. Only Node on Linux can tell. */
  readonly lowLatency?: boolean;
  /** Moves the oldest waiting bytes into `into`, and returns how many. It throws once lost. */
  read(into: Uint8Array): number;
  /**
   * Sends the first `length` bytes, and keeps no hold on the array. When the port is backed up it
   * drops all of them and returns false, since a late force is worse than none. It throws once lost.
   */
  write(bytes: Uint8Array, length: number): boolean;
  /** Asserting DTR resets an Uno-class board. */
  setSignals(signals: { readonly dtr: boolean; readonly rts: boolean }): Promise<void>;
  /** Sends what is waiting, and frees the port. It never throws, and may be called twice. */
  close(): Promise<void>;
}

/** A port that can be opened, one link at a time. */
export interface SerialPortRef {
  readonly name: string;
  /** Rejects with a `PortError`. */
  open(baud: number): Promise<SerialLink>;
}

/** Why a port could not be had. `unsupported` means no Web Serial, or no `serialport` package. */
export type PortProblem = 'unsupported' | 'cancelled' | 'missing' | 'busy' | 'forbidden' | 'lost';

export class PortError extends Error {
  override name = 'PortError';

  constructor(
    readonly problem: PortProblem,
    message: string,
  ) {
    super(message);
  }
}
