import { CoupledMass, detents, type AxisControl } from '../../index.ts';
import { FULL_TORQUE, TURN, type FeelName, type KnobParams } from './declarations.ts';

/** A stop or the spring slips at this torque, so that a forced knob is never wound up. N·m */
const SLIP_TORQUE = 0.75 * FULL_TORQUE;
/** The clutch between the knob and the flywheel slips at this one. */
const CLUTCH_TORQUE = 0.4 * FULL_TORQUE;

/** N·m·s/rad */
const STOP_DAMPING = 0.002;
const CENTRE_DAMPING = 0.0006;

export interface Snapshot {
  readonly feel: FeelName;
  /** The knob's position, and its angle from this feel's zero, rad. */
  readonly position: number;
  readonly angle: number;
  /** How far it is to where the knob would settle with no hand on it, rad. */
  readonly toRest: number;
  /** The flywheel's, in rad and rad/s. */
  readonly wheelAngle: number;
  readonly wheelSpeed: number;
}

/** The five mechanisms. It keeps each effect's settings and refills them, so as not to allocate. */
export class Dial {
  feel: FeelName;
  /** The knob's position at this feel's zero, rad. */
  zero = NaN;

  private readonly wheel = new CoupledMass();
  private wheelAngle = 0;
  private readonly clicks = { term: 'torque' as const, at: NaN, pitch: NaN, force: NaN };
  private readonly spring = { term: 'torque' as const, at: NaN, stiffness: NaN, damping: NaN };
  private readonly load = { term: 'torque' as const, mass: NaN, force: NaN };
  private readonly stop = { ...this.spring, fills: 'above' as 'above' | 'below' };

  constructor(
    private readonly knob: AxisControl<'torque'>,
    private readonly params: KnobParams,
    private readonly dt: number,
  ) {
    this.feel = params.feel === 'all' ? 'coarse' : params.feel;
    this.zero = TURN * Math.round(knob.position / TURN);
    this.wheel.position = knob.position;
  }

  get angle(): number {
    return this.knob.position - this.zero;
  }

  get wheelSpeed(): number {
    return this.wheel.velocity;
  }

  /** From one click to the next, rad. Zero when there are none. */
  get pitch(): number {
    const { feel, params } = this;
    if (feel === 'coarse') return TURN / params.coarseClicks;
    return feel === 'fine' ? TURN / params.fineClicks : 0;
  }

  /** The nearest click, counted from the zero. */
  get click(): number {
    return this.pitch > 0 ? Math.round(this.angle / this.pitch) : 0;
  }

  /** A new feel has its zero where the knob is, so that it begins with no torque. */
  choose(feel: FeelName): void {
    if (feel === this.feel) return;
    this.feel = feel;
    this.zero = this.wheel.position = this.knob.position;
    this.wheel.velocity = 0;
  }

  step(): void {
    if (this.feel === 'stops') this.holdStops();
    else if (this.feel === 'centre') this.pullToCentre();
    else if (this.feel === 'flywheel') this.turnWheel();
    else {
      const { clicks, params } = this;
      clicks.at = this.zero;
      clicks.pitch = this.pitch;
      clicks.force = this.feel === 'coarse' ? params.coarseTorque : params.fineTorque;
      detents(this.knob, clicks);
    }
  }

  snapshot(): Snapshot {
    const { feel, angle, wheelAngle, wheelSpeed, params } = this;
    const rests = {
      coarse: this.click * this.pitch,
      fine: this.click * this.pitch,
      stops: within(angle, params.range / 2),
      centre: 0,
      flywheel: angle,
    };
    const { position } = this.knob;
    return { feel, position, angle, toRest: rests[feel] - angle, wheelAngle, wheelSpeed };
  }

  private holdStops(): void {
    const { stop, params } = this;
    this.slipBeyond(params.range / 2 + SLIP_TORQUE / params.stopStiffness);
    stop.stiffness = params.stopStiffness;
    stop.damping = STOP_DAMPING;
    for (let side = -1; side <= 1; side += 2) {
      stop.at = this.zero + (side * params.range) / 2;
      stop.fills = side > 0 ? 'above' : 'below';
      this.knob.wall(stop);
    }
  }

  private pullToCentre(): void {
    const { spring, params } = this;
    this.slipBeyond(SLIP_TORQUE / params.centreStiffness);
    spring.at = this.zero;
    spring.stiffness = params.centreStiffness;
    spring.damping = CENTRE_DAMPING;
    this.knob.spring(spring);
    this.knob.damper(spring);
  }

  /** J·dω/dt = the clutch's torque − J·ω/coastTime. The clutch is the coupling, kept from stretching. */
  private turnWheel(): void {
    const { wheel, load, knob, params } = this;
    load.mass = params.inertia;
    load.force = (-params.inertia * wheel.velocity) / params.coastTime;
    // The coupling has no stiffness before it is first applied.
    const mostStretch = CLUTCH_TORQUE / wheel.stiffness || 0;
    wheel.position = knob.position + within(wheel.position - knob.position, mostStretch);
    wheel.apply(knob, load);
    this.wheelAngle = (this.wheelAngle + wheel.velocity * this.dt) % TURN;
  }

  private slipBeyond(reach: number): void {
    if (Math.abs(this.angle) > reach) this.zero = this.knob.position - within(this.angle, reach);
  }
}

function within(value: number, reach: number): number {
  return Math.min(Math.max(value, -reach), reach);
}
