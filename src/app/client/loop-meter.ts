import { significant } from '../../core/significant.ts';
import type { Frame } from '../../runtime/server/messages.ts';

/** The rate is the mean over at least this long, ms. */
const RATE_WINDOW_MS = 1000;

/** A gap is shown for this long, so that someone who felt it has time to look, s. */
export const GAP_WINDOW_S = 5;

/** A scene is to blame once it has made under this share of the loop's ticks in so many windows. */
const LAGGING = { share: 0.7, windows: 2 };

type Timing = Pick<Frame, 'clockMs' | 'ticks' | 'steps' | 'longestGapMs' | 'paused' | 'scene'>;

/** How well the force loop has kept time lately. It holds still in a pause, to be read. */
export class LoopMeter {
  /** The scene's steps in a second. */
  rate: number | undefined;

  private start: Timing | undefined;
  private laggingWindows = 0;
  /** Each is longer than all that came after it. */
  private gaps: { readonly atMs: number; readonly ms: number }[] = [];

  get longestGapMs(): number | undefined {
    return this.gaps.at(0)?.ms;
  }

  /** What to say when the loop keeps time, but the scene does not. */
  get slowSceneNote(): string | undefined {
    const { rate } = this;
    if (!rate || this.laggingWindows < LAGGING.windows) return undefined;
    const [percent, stepMs] = [Math.ceil(rate / 10), significant(1000 / rate, 2)];
    return `The scene runs at ${percent}% of real time. Its step takes about ${stepMs} ms, and has 1 ms.`;
  }

  add(frame: Timing): void {
    const { clockMs, longestGapMs: ms = 0 } = frame;
    if (frame.scene !== 'running') this.laggingWindows = 0;
    if (frame.paused || frame.scene === 'starting') {
      this.start = undefined;
      return;
    }
    const start = (this.start ??= frame);
    if (clockMs - start.clockMs >= RATE_WINDOW_MS) {
      const steps = stepsOf(frame) - stepsOf(start);
      const isLagging = steps < LAGGING.share * (frame.ticks - start.ticks);
      this.laggingWindows = isLagging ? this.laggingWindows + 1 : 0;
      this.rate = (1000 * steps) / (clockMs - start.clockMs);
      this.start = frame;
    }
    const sinceMs = clockMs - 1000 * GAP_WINDOW_S;
    this.gaps = this.gaps.filter((gap) => gap.atMs > sinceMs && gap.ms > ms);
    this.gaps.push({ atMs: clockMs, ms });
  }
}

const stepsOf = ({ steps, ticks }: Timing): number => steps ?? ticks;
