import { scalar, type Scalar } from '../../core/scalar.ts';

/** Time as a link sees it. An emulated board keeps virtual time, and advances it in `sleep`. */
export interface LinkClock {
  nowMs(): number;
  sleep(ms: number): Promise<void>;
}

const realNowMs = (): number => realTime().value;

export const REAL_CLOCK: LinkClock = {
  nowMs: realNowMs,
  sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
};

/** A clock's `nowMs`, for the tick. */
export function timeOn(clock: LinkClock): Scalar {
  return clock.nowMs === realNowMs ? realTime() : scalar(clock.nowMs());
}

/** `performance.now` allocates its result. Node has a counter of the same time that need not. */
const hrtime = (globalThis as { process?: Partial<NodeJS.Process> }).process?.hrtime;

/** The two are read one after the other, so the least difference is the truest. */
const offsetOf = (counter: NodeJS.HRTime): number =>
  -performance.now() + Number(counter.bigint()) / 1e6;
const originMs = hrtime ? Math.min(offsetOf(hrtime), offsetOf(hrtime), offsetOf(hrtime)) : NaN;
const nanoseconds = new BigUint64Array(1);
const words = new Uint32Array(nanoseconds.buffer);

function realTime(): Scalar {
  if (!hrtime) return scalar(performance.now());
  nanoseconds[0] = hrtime.bigint();
  return scalar((words[1] * 2 ** 32 + words[0]) / 1e6 - originMs);
}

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
