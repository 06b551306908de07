import type { AxisControl, AxisWall } from '../core/live-controls.ts';

export interface HardSurfaceSettings<Term extends string = string> extends AxisWall<Term> {
  /** The size of the ringing for a unit of impact speed, N·s/m. */
  readonly tap: number;
  /** s */
  readonly decayTime: number;
  /** Hz */
  readonly frequency: number;
}

/** The hand must lift by this many sensor steps to tap again, so that noise does not rattle. */
const LIFT_STEPS = 25;

/** A wall that rings once at each impact: tap · speed · e^(−t/decayTime) · sin(2π · frequency · t). */
export class HardSurface {
  private lifted = false;
  private readonly kick = {
    term: undefined as string | undefined,
    force: NaN,
    decayTime: NaN,
    frequency: NaN,
  };

  apply<Term extends string>(
    control: AxisControl<Term>,
    settings: HardSurfaceSettings<NoInfer<Term>>,
  ): void {
    control.wall(settings);
    const inward = settings.fills === 'below' ? -1 : 1;
    const depth = inward * (control.position - settings.at);
    if (depth <= -LIFT_STEPS * control.limits.resolution) this.lifted = true;
    if (depth <= 0 || !this.lifted) return;
    this.lifted = false;
    const { kick } = this;
    const speed = Math.max(0, inward * (control.velocity - (settings.velocity ?? 0)));
    kick.term = settings.term;
    kick.force = -inward * settings.tap * speed;
    kick.decayTime = settings.decayTime;
    kick.frequency = settings.frequency;
    (control as AxisControl).kick(kick);
  }
}
