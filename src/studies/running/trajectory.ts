import type { Column } from '../../core/columns.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import type { TrajectorySpec } from '../definition/study.ts';

/** More would only make the results larger: a handle's 10 cm are then in steps of 0.1 µm. */
const DIGITS = 6;

/** Keeps samples of one interval: for each, its time in s and then the study's columns. */
export class TrajectorySampler {
  readonly samples: number[] = [];

  private readonly places: number[];
  private readonly width: number;

  constructor(
    private readonly spec: TrajectorySpec,
    private readonly columns: readonly Column[],
  ) {
    this.width = columns.length;
    this.places = spec.columns.map((wanted) => columns.findIndex(({ name }) => name === wanted));
  }

  /** @param rows One for each of the newest ticks, end to end, when `ticks` of the interval have run. */
  addNewest(ticks: number, rows: ArrayLike<number>): void {
    for (let start = 0; start < rows.length; start += this.width) {
      const tick = ticks - (rows.length - start) / this.width;
      if (tick < 0 || tick % (TICKS_PER_SECOND / this.spec.rate) !== 0) continue;
      const values = this.places.map((at) => {
        const value = rows[start + at];
        return (
          Number(this.columns[at].isEndless ? value.toFixed(DIGITS) : value.toPrecision(DIGITS)) + 0
        );
      });
      this.samples.push(tick / TICKS_PER_SECOND, ...values);
    }
  }
}
