import { maths } from '../../../index.ts';
import type { CarSpec } from './car-params.ts';

/** m/s² */
export const GRAVITY = 9.81;

/** Half the density of air, kg/m³. */
const HALF_AIR = 0.6;

/** Rolling resistance on tarmac, as a share of the weight. */
export const ROLLING = 0.012;

/** Braking with more than this share of the rear tyres' grip leaves too little to hold the tail. */
export const REAR_BRAKING = 0.65;

/** An axle keeps this share of its load however hard the car pitches. */
export const LEAST_LOAD = 0.1;

/** What follows from a car's parameters alone. */
export class Chassis {
  readonly spec: CarSpec;
  /** m */
  readonly wheelbase: number;
  /** At rest, N. */
  readonly frontWeight: number;
  readonly rearWeight: number;
  /** N per (m/s)². */
  readonly drag: number;
  readonly frontLift: number;
  readonly rearLift: number;
  /** m/s */
  readonly topSpeed: number;
  /** The engine's most in its lowest gear, N: a little more than the tyres can take. */
  readonly maxDrive: number;
  /** The load that drag moves to the rear, N per (m/s)². */
  readonly lean: number;

  /** @param towed Whether an outside force balances the drag, which then moves no load. */
  constructor(spec: CarSpec, towed = false) {
    this.spec = { ...spec };
    const weight = spec.mass * GRAVITY;
    this.wheelbase = spec.frontAxle + spec.rearAxle;
    this.frontWeight = (weight * spec.rearAxle) / this.wheelbase;
    this.rearWeight = weight - this.frontWeight;
    this.drag = HALF_AIR * spec.dragArea;
    this.frontLift = HALF_AIR * spec.downforceArea * spec.frontDownforceShare;
    this.rearLift = HALF_AIR * spec.downforceArea - this.frontLift;
    this.lean = towed ? 0 : (this.drag * spec.massHeight) / this.wheelbase;
    this.topSpeed = Math.min(150, maths.cbrt(spec.power / this.drag));
    this.maxDrive = spec.grip * weight * (spec.downforceArea > 0 ? 1.3 : 0.9);
  }
}

/** An axle's friction on tarmac. Tyres lose grip as their load rises past the `weight` at rest, N. */
export class Friction {
  /** Set the load, call `solve`, and read the force, N. */
  load = NaN;
  force = NaN;

  constructor(
    private readonly spec: CarSpec,
    private readonly weight: number,
  ) {}

  solve(): this {
    const { spec, load } = this;
    const lost = spec.loadSensitivity * Math.max(0, load / this.weight - 1);
    this.force = spec.grip * Math.max(0.5, 1 - lost) * load;
    return this;
  }
}
