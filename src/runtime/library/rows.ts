import type { Column } from '../../core/columns.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import type { Row } from './types.ts';

/** Names the values of the tick `tick`, which begin at `start`. */
export function nameRow(
  columns: readonly Column[],
  tick: number,
  values: ArrayLike<number>,
  start = 0,
): Row {
  const row: Record<string, number> = { time_s: tick / TICKS_PER_SECOND };
  // Adding 0 turns −0 into 0, as the CSV does. A test's `toBe(0)` tells the two apart.
  columns.forEach(({ name }, index) => (row[name] = values[start + index] + 0));
  return row;
}
