import { CALL } from '../core/calls.ts';
import type { AxisControl, AxisWall, PointControl, PointWall } from '../core/live-controls.ts';
import { admit, checkerOf, isPoint, type MotionControl } from './settings.ts';
import { by, ORIGIN, Vector3 } from './vector.ts';

export interface Ringing {
  /** The size of the ringing for a unit of impact speed, N·s/m. */
  readonly tap: number;
  /** s */
  readonly decayTime: number;
  /** Hz */
  readonly frequency: number;
}

export interface HardSurfaceSettings<Term extends string = string>
  extends AxisWall<Term>, Ringing {}

/** The hand must lift by this many sensor steps to tap again, so that noise does not rattle. */
const LIFT_STEPS = 25;

// A control copies what it is given, so these arguments are shared and refilled.
const term = undefined as string | undefined;
const fills = undefined as AxisWall['fills'];
const wall = { term, at: NaN, stiffness: NaN, damping: NaN, velocity: NaN, fills };
const kick = { term, force: NaN, decayTime: NaN, frequency: NaN };
const [at, normal, velocity] = [new Vector3(), new Vector3(), new Vector3()];
const plane = { stiffness: NaN, damping: NaN, at, normal, velocity, term };
const pointKick = { decayTime: NaN, frequency: NaN, force: new Vector3(), term };

/** A wall that rings once at each impact: tap · speed · e^(−t/decayTime) · sin(2π · frequency · t). */
export class HardSurface {
  private lifted = false;
  private depth = NaN;

  /** A plane whose `normal` points to the free side. It rings along that, by the speed along it. */
  apply<Term extends string>(
    control: PointControl<Term>,
    settings: PointWall<NoInfer<Term>> & Ringing,
  ): void;
  apply<Term extends string>(
    control: AxisControl<Term>,
    settings: HardSurfaceSettings<NoInfer<Term>>,
  ): void;
  apply(control: MotionControl, settings: (AxisWall | PointWall) & Ringing): void {
    const checker = admit(CALL.hardSurface, control, settings);
    const { stiffness, damping = 0, tap, decayTime, frequency = 0 } = settings;
    if (Number.isNaN(stiffness - damping - tap - decayTime - frequency)) {
      checker.refuse(CALL.hardSurface, settings);
    }
    if (isPoint(control)) this.applyToPoint(control, settings as PointWall & Ringing);
    else this.applyToAxis(control, settings as HardSurfaceSettings);
  }

  private applyToAxis(control: AxisControl, settings: HardSurfaceSettings): void {
    wall.at = settings.at;
    wall.velocity = settings.velocity ?? 0;
    if (Number.isNaN(wall.at - wall.velocity))
      checkerOf(control).refuse(CALL.hardSurface, settings);
    wall.term = kick.term = settings.term;
    wall.stiffness = settings.stiffness;
    wall.damping = settings.damping ?? 0;
    wall.fills = settings.fills === 'below' ? 'below' : 'above';
    control.wall(wall);
    const inward = settings.fills === 'below' ? -1 : 1;
    this.depth = inward * (control.position - wall.at);
    if (!this.isImpact(control)) return;
    const speed = Math.max(0, inward * (control.velocity - wall.velocity));
    kick.force = -inward * settings.tap * speed;
    kick.decayTime = settings.decayTime;
    kick.frequency = settings.frequency;
    control.kick(kick);
  }

  private applyToPoint(control: PointControl, settings: PointWall & Ringing): void {
    const checker = checkerOf(control);
    at.copy(settings.at, checker.dimensions);
    normal.copy(settings.normal, checker.dimensions);
    velocity.copy(settings.velocity ?? ORIGIN, checker.dimensions);
    if (Number.isNaN(at.dot(normal).value + velocity.norm().value))
      checker.refuse(CALL.hardSurface, settings);
    plane.term = pointKick.term = settings.term;
    plane.stiffness = settings.stiffness;
    plane.damping = settings.damping ?? 0;
    control.wall(plane);
    this.depth = at.subtract(control.position).dot(normal.normalise()).value;
    if (!this.isImpact(control)) return;
    const speed = Math.max(0, velocity.subtract(control.velocity).dot(normal).value);
    pointKick.force.copy(normal).scale(by(settings.tap * speed));
    pointKick.decayTime = settings.decayTime;
    pointKick.frequency = settings.frequency;
    control.kick(pointKick);
  }

  private isImpact({ limits }: MotionControl): boolean {
    if (this.depth <= -LIFT_STEPS * limits.resolution) this.lifted = true;
    if (this.depth <= 0 || !this.lifted) return false;
    this.lifted = false;
    return true;
  }
}
