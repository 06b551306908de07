import type { Frame } from '../../runtime/server/messages.ts';

/** The rate is the mean over at least this long, ms. */
const RATE_WINDOW_MS = 1000;

/** A gap is shown for this long, so that someone who felt it has time to look, s. */
export const GAP_WINDOW_S = 5;

type Timing = Pick<Frame, 'clockMs' | 'ticks' | 'steps' | 'longestGapMs'>;

/** How well the force loop has kept time lately. */
export class LoopMeter {
  /** The scene's steps in a second. */
  rate: number | undefined;

  private start: Timing | undefined;
  /** Each is longer than all that came after it. */
  private gaps: { readonly atMs: number; readonly ms: number }[] = [];

  get longestGapMs(): number | undefined {
    return this.gaps.at(0)?.ms;
  }

  add(frame: Timing): void {
    const { clockMs, longestGapMs: ms = 0 } = frame;
    const start = (this.start ??= frame);
    if (clockMs - start.clockMs >= RATE_WINDOW_MS) {
      this.rate = (1000 * (stepsOf(frame) - stepsOf(start))) / (clockMs - start.clockMs);
      this.start = frame;
    }
    const sinceMs = clockMs - 1000 * GAP_WINDOW_S;
    this.gaps = this.gaps.filter((gap) => gap.atMs > sinceMs && gap.ms > ms);
    this.gaps.push({ atMs: clockMs, ms });
  }
}

const stepsOf = ({ steps, ticks }: Timing): number => steps ?? ticks;
