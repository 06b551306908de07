import { TICK_S } from '../../core/time.ts';
import { STALL_TICKS } from '../../haptics/ramp.ts';
import { systemClock, Waiter, type LoopClock } from './waiting.ts';

const TICK_MS = TICK_S * 1000;

/** Another slice of a heavy step starts with this much of the tick left, or this soon in a late one, ms. */
const SLICE_RESERVE_MS = 0.4;
const SLICE_SHARE_MS = 0.3;

/** Ticks that cost more than this on average cannot catch up, and would only delay the force, ms. */
const HEAVIEST_TICK_MS = 0.85;

/** The average follows this many ticks. One that the system interrupted counts as this long, ms. */
const COST_TICKS = 50;
const LONGEST_COST_MS = 2;

export interface PacerOptions {
  /** Called before the first tick after a stall. */
  readonly onStall?: () => void;
  /** Called with whatever a tick throws. The loop goes on, unless it is stopped. */
  readonly onThrow?: (thrown: unknown) => void;
  readonly clock?: LoopClock;
}

/**
 * Calls a function once for each millisecond of real time, and yields to the event loop between
 * calls. After a late wake-up it makes the missed calls in a row, counting `ticksDue` down to 1.
 */
export class Pacer {
  /** Ticks that were dropped: in a stall, or because the computer cannot keep up. */
  lateTicks = 0;

  private readonly clock: LoopClock;
  private readonly waiter: Waiter;
  private dueMs = 0;
  private costMs = 0;
  /** When the ticks of this wake-up so far have had their shares of time for slices. */
  private sharesEndMs = 0;
  private endedMs = NaN;
  private longestGapMs = 0;
  private catchingUp = false;
  private running = false;

  constructor(
    private readonly tick: (ticksDue: number) => void,
    private readonly options: PacerOptions = {},
  ) {
    this.clock = options.clock ?? systemClock();
    this.waiter = new Waiter(this.clock, this.wake);
  }

  /** Until the next tick, ms. */
  get remainingMs(): number {
    return this.dueMs - this.clock.nowMs();
  }

  readonly hasTimeForSlice = (): boolean => {
    const nowMs = this.clock.nowMs();
    return nowMs < this.sharesEndMs || (!this.catchingUp && this.dueMs - nowMs > SLICE_RESERVE_MS);
  };

  /** The longest time between two writes to the devices since the last call, ms. */
  takeLongestGapMs(): number {
    const { longestGapMs } = this;
    this.longestGapMs = 0;
    return longestGapMs;
  }

  /** A pacer starts once. */
  start(): void {
    this.running = true;
    this.dueMs = this.clock.nowMs();
    this.waiter.wait(0);
  }

  stop(): void {
    this.running = false;
    this.clock.close();
  }

  private readonly wake = (): void => {
    if (!this.running) return;
    try {
      if (this.remainingMs <= 0) this.runDueTicks();
    } catch (thrown) {
      if (!this.options.onThrow) throw thrown;
      this.options.onThrow(thrown);
    }
    if (this.running) this.waiter.wait(this.remainingMs);
  };

  private runDueTicks(): void {
    const startMs = this.clock.nowMs();
    const missed = Math.floor((startMs - this.dueMs) / TICK_MS);
    this.dueMs += (missed + 1) * TICK_MS;
    const hasStalled = missed > STALL_TICKS;
    const count = hasStalled || this.costMs > HEAVIEST_TICK_MS ? 1 : missed + 1;
    this.lateTicks += missed + 1 - count;
    if (hasStalled) this.options.onStall?.();
    for (let due = count; due > 0 && this.running; due--) {
      this.catchingUp = due > 1;
      this.sharesEndMs = startMs + (count - due + 1) * SLICE_SHARE_MS;
      this.tick(due);
    }
    const endMs = this.clock.nowMs();
    if (endMs - this.endedMs > this.longestGapMs) this.longestGapMs = endMs - this.endedMs;
    this.endedMs = endMs;
    const costMs = Math.min((endMs - startMs) / count, LONGEST_COST_MS);
    this.costMs += (costMs - this.costMs) * Math.min(count / COST_TICKS, 1);
  }
}
