/** Helpers for tests of serial links. No Node imports, so they also run in a browser. */
import { ByteQueue } from '../../src/devices/transport/byte-queue.ts';
import { REAL_CLOCK, type LinkClock, type SerialLink } from '../../src/devices/transport/link.ts';
import { portBusy, portLost } from '../../src/devices/transport/port-errors.ts';

/** Time that passes only when someone sleeps or advances it. */
export class VirtualClock implements LinkClock {
  private ms = 0;
  /** Called for each millisecond that passes. */
  readonly listeners: ((nowMs: number) => void)[] = [];

  nowMs = () => this.ms;
  sleep = async (ms: number) => this.advance(ms);

  advance(ms: number) {
    for (let step = 0; step < ms; step++) {
      this.ms++;
      for (const listener of this.listeners) listener(this.ms);
    }
  }
}

/** Returns a function that advances a virtual clock by the real time since its last call. */
export function keepPace(clock: LinkClock) {
  let lastMs = performance.now();
  return async () => {
    const elapsedMs = Math.floor(performance.now() - lastMs);
    lastMs += elapsedMs;
    // A board that is slower than real time falls behind, and does not starve the test.
    if (clock !== REAL_CLOCK && elapsedMs > 0) await clock.sleep(Math.min(elapsedMs, 10));
  };
}

/** Waits in real time. The limit is generous, since it is only there to end a failed test. */
export async function until(isDone: () => unknown) {
  const deadlineMs = performance.now() + 30_000;
  while (!isDone()) {
    if (performance.now() > deadlineMs) throw new Error(`gave up waiting for ${isDone}`);
    await REAL_CLOCK.sleep(1);
  }
}

/** Reads until at least `count` bytes have come. */
export async function readBytes(link: SerialLink, count: number) {
  const chunk = new Uint8Array(4096);
  const bytes: number[] = [];
  await until(() => bytes.push(...chunk.subarray(0, link.read(chunk))) >= count);
  return bytes;
}

/** A SerialPortRef for a simulated board to extend. As it is, it records what it is sent. */
export class SimulatedPort {
  name = 'simulated port';
  /** The open link's rate. Undefined while closed. */
  hostBaud: number | undefined;
  unplugged = false;
  /** While true, writes are refused. */
  backedUp = false;
  readonly heard: number[] = [];
  readonly signals: { dtr: boolean; rts: boolean }[] = [];

  private readonly toHost = new ByteQueue(65536);

  constructor(readonly clock: LinkClock = new VirtualClock()) {}

  say(bytes: Iterable<number>) {
    if (this.hostBaud !== undefined) this.toHost.push(Uint8Array.from(bytes));
  }

  async open(baud: number): Promise<SerialLink> {
    if (this.hostBaud !== undefined) throw portBusy(this.name);
    this.hostBaud = baud;
    this.reset();
    let dtr = true;
    let closed = false;
    const touch = () => {
      if (this.unplugged || closed) throw portLost(this.name);
      this.catchUp();
    };
    return {
      name: this.name,
      clock: this.clock,
      read: (into) => {
        touch();
        return this.toHost.take(into);
      },
      write: (bytes, length) => {
        touch();
        if (this.backedUp) return false;
        for (const byte of bytes.subarray(0, length)) this.hear(byte);
        return true;
      },
      setSignals: async (signals) => {
        touch();
        this.signals.push(signals);
        if (signals.dtr && !dtr) this.reset();
        dtr = signals.dtr;
      },
      close: async () => {
        if (closed) return;
        closed = true;
        this.hostBaud = undefined;
        this.toHost.length = 0;
      },
    };
  }

  protected hear(byte: number) {
    this.heard.push(byte);
  }

  /** DTR was asserted, as it is on opening. */
  protected reset() {}

  /** Called before the host touches the link. */
  protected catchUp() {}
}
