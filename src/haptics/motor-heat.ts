import { maths } from '../core/maths/index.ts';
import type { Scalar } from '../core/scalar.ts';

/** The time constant of the windings' temperature. It is an estimate. */
export const HEATING_TIME_S = 60;

/** The force limit starts to fall at this share of the greatest allowed temperature rise. */
export const DERATING_FROM = 0.8;

export interface MotorRating {
  /** N */
  readonly maxForce: number;
  /** What the motors can give for ever, N. */
  readonly continuousForce: number;
}

/** The motors' temperature rise h, which is 1 at the most allowed: τ · dh/dt = (F/Fc)² − h. */
export class MotorHeat {
  /** The most that the motors may give now, N. */
  allowedForce = NaN;

  private heat = 0;

  constructor(private readonly rating: MotorRating) {
    this.allowedForce = rating.maxForce;
  }

  get isHot(): boolean {
    return this.allowedForce < this.rating.maxForce;
  }

  /** Advances by `elapsed` seconds under a force of three components, N. */
  advance(force: Float64Array, { value: elapsed }: Scalar): void {
    const { maxForce, continuousForce } = this.rating;
    if (maxForce === 0) return;
    const load = (force[0] ** 2 + force[1] ** 2 + force[2] ** 2) / continuousForce ** 2;
    this.heat -= (load - this.heat) * maths.expm1(-elapsed / HEATING_TIME_S);
    const derated = Math.min(Math.max((this.heat - DERATING_FROM) / (1 - DERATING_FROM), 0), 1);
    this.allowedForce = maxForce - derated * (maxForce - continuousForce);
  }
}
