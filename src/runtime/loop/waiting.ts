/** The ways in which a thread can wait for under a millisecond, and the choice between them. */

/** Calls `wake` from the event loop, ideally after this long. */
export type Wait = (ms: number, wake: () => void) => void;

export interface LoopClock {
  nowMs(): number;
  /** The cheapest first. The last does not sleep, and so costs a core. */
  readonly waits: readonly Wait[];
  close(): void;
}

/**
 * Timers stop at 250 Hz in a browser, so this sleeps on shared memory, where there is any. Keep short
 * timers off the loop's thread: Chromium puts off a `waitAsync` by up to 8 ms to wake once for both.
 */
export function systemClock(): LoopClock {
  const { port1, port2 } = new MessageChannel();
  let woken: (() => void) | undefined;
  // An open port also keeps Node running, which `waitAsync` does not.
  port1.onmessage = () => woken?.();
  const spin: Wait = (_, wake) => {
    // Node would handle a thousand messages in a row before it looked at a serial port.
    if (typeof setImmediate === 'function') setImmediate(wake);
    else {
      woken = wake;
      port2.postMessage(0);
    }
  };
  const waits = [spin];
  if (typeof SharedArrayBuffer === 'function') {
    const cell = new Int32Array(new SharedArrayBuffer(4));
    waits.unshift((ms, wake) => {
      const endMs = performance.now() + ms;
      // A write that waits on a promise goes out after the tick has returned, so do not block yet.
      spin(0, () => {
        Atomics.wait(cell, 0, 0, endMs - performance.now());
        spin(0, wake);
      });
    });
    if (typeof Atomics.waitAsync === 'function') {
      waits.unshift((ms, wake) => {
        const waiting = Atomics.waitAsync(cell, 0, 0, ms);
        if (waiting.async) void waiting.value.then(wake);
        else spin(0, wake);
      });
    }
  }
  return { nowMs: () => performance.now(), waits, close: () => port1.close() };
}

/** A wait has overslept when it ends this late, ms. Windows wakes every 8 or 15.6 ms. */
const OVERSLEPT_MS = 4;

/** A wait has not slept when it ends within this share of its time. Shorter waits are not judged, ms. */
const UNSLEPT_SHARE = 0.25;
const SHORTEST_JUDGED_MS = 0.5;

/** So many of each, with no good sleep between, are the timer's fault and not a busy computer's. */
const MOST_OVERSLEPT = 10;
const MOST_UNSLEPT = 50;

/** It tries the cheapest wait again on the side this often, ms, and needs this many good ones. */
const RETRY_MS = 500;
const GOOD_RETRIES = 4;

type Outcome = 'overslept' | 'unslept' | 'good' | 'unknown';

function outcomeOf(askedMs: number, tookMs: number): Outcome {
  if (tookMs > askedMs + OVERSLEPT_MS) return 'overslept';
  if (askedMs < SHORTEST_JUDGED_MS) return 'unknown';
  return tookMs < UNSLEPT_SHARE * askedMs ? 'unslept' : 'good';
}

/** Waits in the cheapest way that has proved to keep time. */
export class Waiter {
  /** Which of the clock's waits it uses. */
  choice = 0;

  private overslept = 0;
  private unslept = 0;
  private goodRetries = 0;
  private retriedAtMs = 0;
  private askedMs = 0;
  private startedAtMs = 0;

  constructor(
    private readonly clock: LoopClock,
    private readonly wake: () => void,
  ) {}

  /** With no time left, it only lets the event loop run. */
  wait(ms: number): void {
    const { waits } = this.clock;
    const spin = waits[waits.length - 1];
    this.startedAtMs = this.clock.nowMs();
    this.askedMs = ms;
    this.retryIfDue();
    if (ms <= 0 || waits[this.choice] === spin) spin(0, this.wake);
    else waits[this.choice](ms, this.judge);
  }

  private readonly judge = (): void => {
    const outcome = outcomeOf(this.askedMs, this.clock.nowMs() - this.startedAtMs);
    if (outcome === 'overslept') this.overslept++;
    else if (outcome === 'unslept') this.unslept++;
    const hasFailed = this.overslept >= MOST_OVERSLEPT || this.unslept >= MOST_UNSLEPT;
    if (hasFailed) this.choice++;
    if (hasFailed || outcome === 'good') this.overslept = this.unslept = 0;
    this.wake();
  };

  /** Timers get finer again, as when a laptop is plugged in. A wait that blocks delays every message. */
  private retryIfDue(): void {
    const { clock, startedAtMs } = this;
    if (this.choice === 0 || startedAtMs < this.retriedAtMs + RETRY_MS) return;
    this.retriedAtMs = startedAtMs;
    // With only two waits, the first one blocks.
    if (clock.waits.length < 3) return;
    clock.waits[0](1, () => {
      const isGood = outcomeOf(1, clock.nowMs() - startedAtMs) === 'good';
      this.goodRetries = isGood ? this.goodRetries + 1 : 0;
      if (this.goodRetries >= GOOD_RETRIES) this.choice = this.goodRetries = 0;
    });
  }
}
