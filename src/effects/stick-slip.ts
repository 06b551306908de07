import { CALL } from '../core/calls.ts';
import { FRICTION_STRETCH_M } from '../core/feel.ts';
import type { AxisControl, Named, PointControl } from '../core/live-controls.ts';
import { admit, isPoint, type MotionControl } from './settings.ts';
import { ORIGIN, Vector3 } from './vector.ts';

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
  private isStuck = true;
  /** The way in which it last slid. An axis lies along x. */
  private readonly direction = new Vector3();
  private readonly place = new Vector3().copy(ORIGIN);
  private readonly moved = new Vector3();
  /** Where it stuck, or last made progress. Positions are judged because speeds are noisy. */
  private readonly mark = new Vector3();
  private slowTicks = 0;
  private readonly friction = { term: undefined as string | undefined, force: NaN };
  private readonly hold = { term: undefined as string | undefined, at: NaN, stiffness: NaN };
  private readonly pointHold = {
    stiffness: NaN,
    at: this.mark,
    term: undefined as string | undefined,
  };

  /** Whether it holds, as of the last `apply`. */
  get stuck(): boolean {
    return this.isStuck;
  }

  /** On a point, it holds equally in every direction, and slides against the motion. */
  apply<Term extends string>(
    control: AxisControl<Term> | PointControl<Term>,
    settings: StickSlipSettings<NoInfer<Term>>,
  ): void {
    const target: MotionControl = control;
    const checker = admit(CALL.stickSlip, control, settings);
    if (Number.isNaN(settings.sliding - settings.breakaway - (settings.give ?? 0))) {
      checker.refuse(CALL.stickSlip, settings);
    }
    const { limits } = control;
    const { friction, hold, pointHold, place, mark, moved } = this;
    if (isPoint(target)) place.copy(target.position);
    else place.x = target.position;
    const extra = Math.max(0, settings.breakaway - settings.sliding);
    // The hold gets the stiffness that friction's own spring leaves: a quarter to half of the limit.
    const left = limits.maxStiffness - settings.sliding / FRICTION_STRETCH_M;
    const room = Math.min(Math.max(left, limits.maxStiffness / 4), limits.maxStiffness / 2);
    const give = Math.max(settings.give ?? DEFAULT_GIVE, extra / room || 0);
    if (Number.isNaN(mark.x)) mark.copy(place);
    moved.copy(place).subtract(mark);
    if (this.isStuck ? moved.norm().value > give : this.direction.dot(moved).value > give / 10) {
      this.isStuck = false;
      this.direction.copy(moved).normalise();
      mark.copy(place);
      this.slowTicks = 0;
    } else if (!this.isStuck && ++this.slowTicks >= STICK_TICKS) {
      this.isStuck = true;
      mark.copy(place);
    }
    friction.term = hold.term = pointHold.term = settings.term;
    friction.force = settings.sliding;
    hold.at = mark.x;
    hold.stiffness = pointHold.stiffness = this.isStuck ? extra / give : 0;
    target.friction(friction);
    if (isPoint(target)) target.spring(pointHold);
    else target.spring(hold);
  }
}
