/**
 * Controls as `step` sees them. What a step asks for lasts one tick, and calls add up; only a
 * kick plays on by itself. Units are the control's own: m and N, or rad and N·m.
 */
import type { AxisSpec, ButtonSpec, ControlSpecs, PointSpec } from './controls.ts';

export interface Vector {
  x: number;
  y: number;
  /** Left out, or 0, in a plane. */
  z?: number;
}

/** What the device behind a control can do, in the control's units. Infinity means no limit. */
export interface ControlLimits {
  readonly maxForce: number;
  /** What it holds with no damping. Springs, walls, tables and friction share it; damping may raise it. */
  readonly maxStiffness: number;
  /** The steepest force that pushes away from rest which a hand can still hold. */
  readonly maxNegativeStiffness: number;
  readonly maxDamping: number;
  /** The smallest step of position. */
  readonly resolution: number;
  /** From a motion to the scene's answer at the motor, s. */
  readonly delay: number;
  /** How far the real handle moves from end to end, rad or m. Fitting does not scale it. */
  readonly handleTravel: number;
}

/** What the device's whole travel and full force stand for, in the control's units. */
export interface Fit<Value = number> {
  readonly travel: number;
  readonly fullScale: number;
  /** Where the middle of the travel lies. Moving it is a clutch. The default is zero. */
  readonly centre?: Value;
}

export interface Named<Term extends string> {
  /** The declared term that this belongs to. */
  readonly term?: Term;
}

export interface Push<Value, Term extends string = string> extends Named<Term> {
  readonly force: Value;
  /** The term's floor fades in until its force is this large, so that it has no jump at zero. */
  readonly floorRamp?: number;
  /**
   * For a force that grows as the hand gives way to it: by how much, per m or rad. Past
   * `limits.maxNegativeStiffness` the device gets a weaker force. The signal keeps the true one.
   */
  readonly negativeStiffness?: number;
}

export interface Spring<Value, Term extends string = string> extends Named<Term> {
  readonly at: Value;
  /** N/m, or N·m/rad. Negative values push away from `at`. */
  readonly stiffness: number;
}

export interface Damper<Term extends string = string> extends Named<Term> {
  /** N·s/m, or N·m·s/rad. */
  readonly damping: number;
}

export interface Friction<Term extends string = string> extends Named<Term> {
  /** The size of the Coulomb force. */
  readonly force: number;
}

/** force · e^(−t/decayTime), times sin(2π · frequency · t) when there is a frequency. */
export interface Kick<Value, Term extends string = string> extends Named<Term> {
  readonly force: Value;
  /** s */
  readonly decayTime: number;
  /** Hz */
  readonly frequency?: number;
}

export interface Wall<Value, Term extends string = string> extends Named<Term> {
  /** A point of the surface. */
  readonly at: Value;
  /** N/m, or N·m/rad. */
  readonly stiffness: number;
  /** Acts only inside the wall, and never pulls. */
  readonly damping?: number;
  /** How fast the surface moves, so that the servo can move it between ticks. */
  readonly velocity?: Value;
}

export interface AxisWall<Term extends string = string> extends Wall<number, Term> {
  /** Which side of `at` is solid. The default is above. */
  readonly fills?: 'above' | 'below';
}

export interface PointWall<Term extends string = string> extends Wall<Readonly<Vector>, Term> {
  /** It points to the free side. Any length will do. */
  readonly normal: Readonly<Vector>;
}

/** Forces at evenly spaced positions, joined by straight lines. Zero outside, unless it repeats. */
export interface ForceTable<Term extends string = string> extends Named<Term> {
  readonly from: number;
  readonly spacing: number;
  /** 2 to 32 values. */
  readonly forces: ArrayLike<number>;
  /** Repeats every `spacing · forces.length`. */
  readonly repeat?: boolean;
}

interface MotionControl<Value, Term extends string> {
  /** m or rad, from the middle of the travel. */
  readonly position: Value;
  /** m/s or rad/s. */
  readonly velocity: Value;
  /** What the device can do. */
  readonly limits: ControlLimits;
  /** A force that the scene worked out itself. It reaches the motor one link delay late. */
  push(push: Push<Value, Term>): void;
  /** Pulls towards `at`, with a force of `stiffness` times the distance. */
  spring(spring: Spring<Value, Term>): void;
  /** Resists motion, with a force of `damping` times the speed. */
  damper(damper: Damper<Term>): void;
  /** Resists motion, with the same force at any speed. */
  friction(friction: Friction<Term>): void;
  /** Call it once for each event. Two kicks can play at a time; a third replaces the oldest. */
  kick(kick: Kick<Value, Term>): void;
  /**
   * Replaces the travel and full scale of a control that declares both, until the next call: a
   * variable gearing. Change them gradually, since `position` scales with the travel.
   */
  fit(fit: Fit<Value>): void;
}

export interface AxisControl<Term extends string = string> extends MotionControl<number, Term> {
  /** Fills the positions above `at`, or those below it. Up to 4 walls. */
  wall(wall: AxisWall<Term>): void;
  /** The servo gets the first table of a tick whole, and the tangent of any other. */
  table(table: ForceTable<Term>): void;
}

export interface PointControl<Term extends string = string> extends MotionControl<
  Readonly<Vector>,
  Term
> {
  /** It has two dimensions, or it was declared with `orPlane` and its device has two. */
  readonly inPlane?: boolean;
  /** In a plane, `z` is 0. */
  readonly position: Readonly<Required<Vector>>;
  readonly velocity: Readonly<Required<Vector>>;
  /** A plane whose `normal` points to the free side. Up to 4 walls. */
  wall(wall: PointWall<Term>): void;
}

export interface ButtonControl {
  readonly pressed: boolean;
}

export interface RumbleControl {
  /** 0 is off, and 1 the strongest. Of several calls in a tick, the strongest wins. */
  play(level: number): void;
}

export type LiveControls<C extends ControlSpecs = ControlSpecs> = {
  readonly [Name in keyof C]: LiveControl<C[Name]>;
};

type LiveControl<Spec> =
  Spec extends AxisSpec<infer Term>
    ? AxisControl<Term>
    : Spec extends PointSpec<infer Term>
      ? PointControl<Term>
      : Spec extends ButtonSpec
        ? ButtonControl
        : RumbleControl;

/** Where an autopilot wants each control to be. A button is pressed at 1. */
export type Aims<C extends ControlSpecs = ControlSpecs> = {
  -readonly [Name in keyof C]: C[Name] extends PointSpec ? Vector : number;
};
