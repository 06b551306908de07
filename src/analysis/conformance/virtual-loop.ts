/** A computer's timers, in virtual time, for the real-time loop. */
import type { LoopClock, Wait } from '../../runtime/loop/waiting.ts';

/** Gives the time at which a wait of `ms` that starts `now` ends. */
export type Timer = (now: number, ms: number) => number;

export const TIMERS = {
  exact: (now: number, ms: number): number => now + ms,
  /** Windows wakes a thread only at its timer's next interrupt. */
  every:
    (periodMs: number): Timer =>
    (now, ms) =>
      periodMs * (Math.floor((now + ms) / periodMs + 1e-9) + 1),
  /** One turn of the event loop. */
  sleepless: (now: number): number => now + 0.05,
};

export class VirtualLoop implements LoopClock {
  now = 0;
  readonly waits: readonly Wait[];
  /** How often each wait was used. */
  readonly uses: number[];
  /** Called with each whole millisecond that passes, and whether the thread is blocked in it. */
  onMillisecond: (blocked: boolean) => unknown = () => undefined;

  private readonly pending: { at: number; wake: () => void }[] = [];

  /** @param timers One for each way of waiting. They may be replaced at any time. */
  constructor(readonly timers: Timer[] = [TIMERS.exact, TIMERS.sleepless]) {
    this.uses = timers.map(() => 0);
    this.waits = timers.map((_, index) => (ms, wake) => {
      this.uses[index]++;
      this.pending.push({ at: this.timers[index](this.now, ms), wake });
    });
  }

  nowMs = (): number => this.now;
  close = (): void => undefined;

  async run(ms: number): Promise<void> {
    const end = this.now + ms;
    while (this.pending.sort((a, b) => a.at - b.at)[0]?.at <= end) {
      const [{ at, wake }] = this.pending.splice(0, 1);
      await this.passTo(at, false);
      wake();
    }
    await this.passTo(end, false);
  }

  /** Time passes, and nothing of the thread runs. */
  stall(ms: number): Promise<void> {
    return this.passTo(this.now + ms, true);
  }

  private async passTo(time: number, blocked: boolean): Promise<void> {
    for (let ms = Math.floor(this.now) + 1; ms <= time; ms++) await this.onMillisecond(blocked);
    this.now = Math.max(this.now, time);
  }
}
