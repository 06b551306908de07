import { CALL } from '../core/calls.ts';
import type { AxisControl, Named, PointControl, Vector } from '../core/live-controls.ts';
import { scalar } from '../core/scalar.ts';
import { TICK_S } from '../core/time.ts';
import { admit, checkerOf, isPoint, needPositive, type MotionControl } from './settings.ts';
import { by, ORIGIN, Vector3 } from './vector.ts';

export interface CoupledMassSettings<
  Term extends string = string,
  Value = number,
> extends Named<Term> {
  /** kg, or kg·m² on a rotary axis. */
  readonly mass: number;
  /** Every other force on the mass, such as its weight. */
  readonly force?: Value;
}

/** A number on an axis, and a vector on a point. */
export type MassMotion<Value> = Value extends number ? number : Required<Vector>;

/** The mass swings on its coupling by at most this, rad, in the time that an answer takes. */
const PHASE_PER_DELAY = 0.1;

/** What the coupling takes of the device's limits. The rest is left for other effects. */
const STIFFNESS_SHARE = 0.25;
const DAMPING_SHARE = 0.3;

// A control copies what it is given, so these arguments are shared and refilled.
const pointSpring = { stiffness: NaN, at: new Vector3(), term: undefined as string | undefined };
const pointPush = { force: new Vector3(), term: undefined as string | undefined };
const [force, stretch, slip] = [new Vector3(), new Vector3(), new Vector3()];

/** A simulated mass, held through a spring and a damper whose gains suit the device and its delay. */
export class CoupledMass<Value extends number | Vector = number> {
  /** It starts at the control, unless you set it first. */
  position = NaN as MassMotion<Value>;
  velocity = NaN as MassMotion<Value>;
  private readonly spring = { term: undefined as string | undefined, at: NaN, stiffness: NaN };
  private readonly damper = { term: undefined as string | undefined, damping: NaN };
  private readonly push = { term: undefined as string | undefined, force: NaN };

  /** For a point, give the place where the mass starts, such as the control's `position`. */
  constructor(start?: Value) {
    const isVector = typeof start === 'object';
    this.position = (isVector ? new Vector3().copy(start) : (start ?? NaN)) as this['position'];
    this.velocity = (isVector ? new Vector3().copy(ORIGIN) : 0) as this['velocity'];
  }

  /** The coupling's, as of the last `apply`. */
  get stiffness(): number {
    return this.spring.stiffness;
  }

  get damping(): number {
    return this.damper.damping;
  }

  apply<Term extends string>(
    control: Value extends number ? AxisControl<Term> : PointControl<Term>,
    settings: CoupledMassSettings<NoInfer<Term>, Value extends number ? number : Readonly<Vector>>,
  ): void {
    const target: MotionControl = control;
    const checker = admit(CALL.coupledMass, target, settings);
    const { mass, term } = settings;
    const given: unknown = settings.force;
    const size = isPoint(target)
      ? force.copy((given ?? ORIGIN) as Vector, checker.dimensions).norm().value
      : (force.x = Number(given ?? 0));
    if (Number.isNaN(mass - size)) checker.refuse(CALL.coupledMass, settings);
    needPositive('mass', scalar(mass));
    const { limits } = target;
    const { spring, damper, push } = this;
    const rate = PHASE_PER_DELAY / (limits.delay + TICK_S);
    spring.term = damper.term = push.term = pointSpring.term = pointPush.term = term;
    spring.stiffness = Math.min(STIFFNESS_SHARE * limits.maxStiffness, mass * rate * rate);
    damper.damping = Math.min(
      DAMPING_SHARE * limits.maxDamping,
      Math.sqrt(spring.stiffness * mass),
    );
    if (isPoint(target)) (this as CoupledMass<Vector>).holdPoint(target, settings);
    else (this as CoupledMass).holdAxis(target, settings);
  }

  private holdAxis(this: CoupledMass, control: AxisControl, { mass }: { mass: number }): void {
    const { spring, damper, push, stiffness, damping } = this;
    if (typeof this.position === 'object') {
      throw new TypeError('in CoupledMass.apply, the control is an axis, but position is a vector');
    }
    if (Number.isNaN(this.position)) this.position = control.position;
    // The hand's end is led by the delay. Otherwise a steady motion would drag by k · delay · v.
    spring.at = this.position + this.velocity * control.limits.delay;
    push.force = damping * this.velocity;
    control.spring(spring);
    control.damper(damper);
    control.push(push);

    const pull =
      stiffness * (control.position - this.position) + damping * (control.velocity - this.velocity);
    this.velocity += ((pull + force.x) / mass) * TICK_S;
    this.position += this.velocity * TICK_S;
  }

  /** The same law, along each axis. */
  private holdPoint(
    this: CoupledMass<Vector>,
    control: PointControl,
    { mass }: { mass: number },
  ): void {
    const { stiffness, damping } = this;
    // Code without types may have given no start.
    if (typeof this.position !== 'object') this.position = new Vector3().copy(control.position);
    if (typeof this.velocity !== 'object') this.velocity = new Vector3().copy(ORIGIN);
    const { position, velocity } = this;
    if (checkerOf(control).dimensions === 2) position.z = velocity.z = 0;
    pointSpring.stiffness = stiffness;
    pointSpring.at.copy(velocity).scale(by(control.limits.delay)).add(position);
    pointPush.force.copy(velocity).scale(by(damping));
    control.spring(pointSpring);
    control.damper(this.damper);
    control.push(pointPush);

    stretch.copy(control.position).subtract(position).scale(by(stiffness));
    slip.copy(control.velocity).subtract(velocity).scale(by(damping));
    force
      .add(stretch)
      .add(slip)
      .scale(by(TICK_S / mass))
      .addTo(velocity);
    slip.copy(velocity).scale(by(TICK_S)).addTo(position);
  }
}
