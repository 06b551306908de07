import { FRICTION_STRETCH_M } from '../core/feel.ts';
import type { AxisControl, Named } from '../core/live-controls.ts';

export interface StickSlipSettings<Term extends string = string> extends Named<Term> {
  /** The force that breaks it loose. One below `sliding` counts as `sliding`. */
  readonly breakaway: number;
  /** The force while it slides. */
  readonly sliding: number;
  /** How far it yields before it breaks loose. The default is 0.001, and more on a soft device. */
  readonly give?: number;
}

/** Twice the stretch of the servo's friction, which has then turned round fully. */
const DEFAULT_GIVE = 2 * FRICTION_STRETCH_M;

/** It sticks again when it takes this long to advance by a tenth of its give. */
const STICK_TICKS = 20;

/** Dry friction that holds up to `breakaway`, drops to `sliding`, and sticks again at a stop. */
export class StickSlip {
  /** 0 while it is stuck. */
  private direction = 0;
  /** Where it stuck, or last made progress. Positions are judged because speeds are noisy. */
  private mark = NaN;
  private slowTicks = 0;
  private readonly friction = { term: undefined as string | undefined, force: NaN };
  private readonly hold = { term: undefined as string | undefined, at: NaN, stiffness: NaN };

  /** Whether it holds, as of the last `apply`. */
  get stuck(): boolean {
    return this.direction === 0;
  }

  apply<Term extends string>(
    control: AxisControl<Term>,
    settings: StickSlipSettings<NoInfer<Term>>,
  ): void {
    const { position, limits } = control;
    const { friction, hold } = this;
    const extra = Math.max(0, settings.breakaway - settings.sliding);
    // The hold gets the stiffness that friction's own spring leaves: a quarter to half of the limit.
    const left = limits.maxStiffness - settings.sliding / FRICTION_STRETCH_M;
    const room = Math.min(Math.max(left, limits.maxStiffness / 4), limits.maxStiffness / 2);
    const give = Math.max(settings.give ?? DEFAULT_GIVE, extra / room || 0);
    if (Number.isNaN(this.mark)) this.mark = position;
    const moved = position - this.mark;
    if (this.stuck ? Math.abs(moved) > give : this.direction * moved > give / 10) {
      this.direction = moved > 0 ? 1 : -1;
      this.mark = position;
      this.slowTicks = 0;
    } else if (!this.stuck && ++this.slowTicks >= STICK_TICKS) {
      this.direction = 0;
      this.mark = position;
    }
    friction.term = hold.term = settings.term;
    friction.force = settings.sliding;
    hold.at = this.mark;
    hold.stiffness = this.stuck ? extra / give : 0;
    (control as AxisControl).friction(friction);
    (control as AxisControl).spring(hold);
  }
}
