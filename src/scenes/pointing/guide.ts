/** The guiding force: F = −guidance · sin(π · (x − target) / reach) within `reach`, and none beyond. */
import { maths, type AxisControl } from '../../index.ts';
import type { PointingParams } from './declarations.ts';

/** The pull of the old target fades in this time, and then that of the new one rises, s. */
const FADE_S = 0.05;
/** A multiple of 4, so that the table has a point at the centre and at each peak. */
const STEPS = 28;
const SHAPE = Float64Array.from({ length: STEPS + 1 }, (_, at) =>
  maths.sin((2 * Math.PI * at) / STEPS),
);

export class Guide {
  /** From −1, which is the whole pull to the left target, to 1 for the right one. */
  private level = 0;
  /** `bump` has this shape, but reaches the servo only once the hand is near: too late for a fast one. */
  private readonly table;

  constructor(
    private readonly params: PointingParams,
    private readonly dt: number,
  ) {
    const spacing = (2 * params.reach) / STEPS;
    this.table = { term: 'guidance' as const, from: NaN, spacing, forces: SHAPE.slice() };
  }

  /** @param side That of the current target: −1, 1, or 0 for none. */
  apply(handle: AxisControl<'guidance'>, side: number): void {
    const { params, table } = this;
    const most = this.dt / FADE_S;
    this.level += Math.min(Math.max(side - this.level, -most), most);
    const peak = params.guidance * Math.abs(this.level);
    if (peak === 0) return;
    table.from = (Math.sign(this.level) * params.distance) / 2 - params.reach;
    for (let at = 0; at <= STEPS; at++) table.forces[at] = peak * SHAPE[at];
    handle.table(table);
  }
}
