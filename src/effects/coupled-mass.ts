import type { AxisControl, Named } from '../core/live-controls.ts';
import { TICK_S } from '../core/time.ts';
import { needPositive } from './settings.ts';

export interface CoupledMassSettings<Term extends string = string> extends Named<Term> {
  /** kg, or kg·m² on a rotary axis. */
  readonly mass: number;
  /** Every other force on the mass, such as its weight. */
  readonly force?: number;
}

/** The mass swings on its coupling by at most this, rad, in the time that an answer takes. */
const PHASE_PER_DELAY = 0.1;

/** What the coupling takes of the device's limits. The rest is left for other effects. */
const STIFFNESS_SHARE = 0.25;
const DAMPING_SHARE = 0.3;

/** A simulated mass, held through a spring and a damper whose gains suit the device and its delay. */
export class CoupledMass {
  /** It starts at the control, unless you set it first. */
  position: number = NaN;
  velocity: number = 0;
  private readonly spring = { term: undefined as string | undefined, at: NaN, stiffness: NaN };
  private readonly damper = { term: undefined as string | undefined, damping: NaN };
  private readonly push = { term: undefined as string | undefined, force: NaN };

  /** The coupling's, as of the last `apply`. */
  get stiffness(): number {
    return this.spring.stiffness;
  }

  get damping(): number {
    return this.damper.damping;
  }

  apply<Term extends string>(
    control: AxisControl<Term>,
    settings: CoupledMassSettings<NoInfer<Term>>,
  ): void {
    const { mass, term } = settings;
    const { limits } = control;
    const { spring, damper, push } = this;
    needPositive('mass', mass);
    if (Number.isNaN(this.position)) this.position = control.position;
    const rate = PHASE_PER_DELAY / (limits.delay + TICK_S);
    const stiffness = Math.min(STIFFNESS_SHARE * limits.maxStiffness, mass * rate * rate);
    const damping = Math.min(DAMPING_SHARE * limits.maxDamping, Math.sqrt(stiffness * mass));

    // The hand's end is led by the delay. Otherwise a steady motion would drag by k · delay · v.
    spring.term = damper.term = push.term = term;
    spring.at = this.position + this.velocity * limits.delay;
    spring.stiffness = stiffness;
    damper.damping = damping;
    push.force = damping * this.velocity;
    (control as AxisControl).spring(spring);
    (control as AxisControl).damper(damper);
    (control as AxisControl).push(push);

    const pull =
      stiffness * (control.position - this.position) + damping * (control.velocity - this.velocity);
    this.velocity += ((pull + (settings.force ?? 0)) / mass) * TICK_S;
    this.position += this.velocity * TICK_S;
  }
}
