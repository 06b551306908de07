import { ALTERATION, ALTERATIONS, type Alteration } from '../../core/alterations.ts';
import type { Column } from '../../core/columns.ts';
import type { Frame } from '../../runtime/server/messages.ts';
import { describeAlteration } from '../../engine/rig/motor-report.ts';
import { LoopMeter } from './loop-meter.ts';

/** The plots show this many ticks. */
export const HISTORY_TICKS = 6000;

/** An alteration is shown for this long after it has ended, ms: a sentence needs time to be read. */
const ALTERATION_SHOWN_MS = { clipped: 250, softened: 2000, guarded: 2000, hot: 2000 };

/** The last few seconds of every column, and how the loop is doing. */
export class History {
  /** One for each column, oldest first. */
  readonly series: Float64Array[];
  /** The newest value of each column, by name. */
  readonly values: Record<string, number> = {};
  /** The part of `series` that ticks have filled, by name. */
  readonly recent: Record<string, Float64Array> = {};
  readonly loop = new LoopMeter();
  /** How the force has just been altered, with what to say about each way. */
  readonly altered: Partial<Record<Alteration, string>> = {};

  private filled = 0;
  private readonly alteredAtMs: Partial<Record<Alteration, number>> = {};

  constructor(readonly columns: readonly Column[]) {
    this.series = columns.map(() => new Float64Array(HISTORY_TICKS));
    for (const { name } of columns) this.values[name] = 0;
  }

  add(frame: Frame): void {
    const { rows, paused } = frame;
    const width = this.columns.length;
    const count = rows.length / width;
    if (!paused) this.filled = Math.min(this.filled + count, HISTORY_TICKS);
    this.columns.forEach(({ name }, column) => {
      this.recent[name] = this.series[column].subarray(HISTORY_TICKS - this.filled);
      if (count > 0) this.values[name] = rows[rows.length - width + column];
      // The plots hold still in a pause, to be read.
      if (paused) return;
      const series = this.series[column].copyWithin(0, count);
      for (let row = 0; row < count; row++) {
        series[HISTORY_TICKS - count + row] = rows[row * width + column];
      }
    });

    this.loop.add(frame);
    this.followAlterations(frame);
  }

  /** Their columns are the last of a row. */
  private followAlterations({ rows, clockMs, motors = [] }: Frame): void {
    const width = this.columns.length;
    ALTERATIONS.forEach((alteration, index) => {
      const column = width - ALTERATIONS.length + index;
      if (rows.some((value, at) => at % width === column && value !== 0)) {
        this.alteredAtMs[alteration] = clockMs;
        // Once it has ended, the motors' reports no longer hold its reason.
        const goesOn = motors.some(({ alterations }) => alterations & ALTERATION[alteration]);
        if (goesOn) this.altered[alteration] = describeAlteration(alteration, motors);
        else this.altered[alteration] ??= describeAlteration(alteration, motors);
      } else if (clockMs - (this.alteredAtMs[alteration] ?? 0) > ALTERATION_SHOWN_MS[alteration]) {
        delete this.altered[alteration];
      }
    });
  }
}
