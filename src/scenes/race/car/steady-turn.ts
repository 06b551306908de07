import { maths } from '../../../index.ts';
import { Friction, GRAVITY, LEAST_LOAD, REAR_BRAKING, type Chassis } from './chassis.ts';

/**
 * A car at a steady speed on tarmac, which is what a driver plans with. Numbers go in and come out
 * as fields, since V8 makes garbage of one that is passed to a method or returned.
 */
export class SteadyTurn {
  /** For `weigh`, m/s. */
  speed = NaN;
  /** What it finds: each axle's friction force, N. */
  frontLimit = NaN;
  rearLimit = NaN;
  /** The lateral acceleration at which the first axle slides, m/s². */
  cornering = NaN;
  /** The deceleration from the brakes that neither locks a wheel nor lets the tail go, m/s². */
  braking = NaN;

  /** For `steerAlong`, 1/m. */
  curvature = NaN;
  /** For `steerAtGrip`: the share of the grip that the turn uses. */
  share = NaN;
  /** What they find: the road wheels' angle and the rear tyres' slip angle, rad. */
  steer = NaN;
  rearSlip = NaN;

  private readonly front: Friction;
  private readonly rear: Friction;
  /** The road wheels' angle if no tyre slipped, rad. */
  private rolling = NaN;

  constructor(readonly chassis: Chassis) {
    this.front = new Friction(chassis.spec, chassis.frontWeight);
    this.rear = new Friction(chassis.spec, chassis.rearWeight);
  }

  /** Call it before the others. Drag acts above the ground, and so leans the car back. */
  weigh(): this {
    const { chassis, speed } = this;
    const { frontWeight, rearWeight, lean, spec } = chassis;
    const frontLoad = frontWeight + (chassis.frontLift - lean) * speed * speed;
    this.front.load = Math.max(frontLoad, LEAST_LOAD * frontWeight);
    this.rear.load = rearWeight + (chassis.rearLift + lean) * speed * speed;
    const front = spec.frontGripScale * this.front.solve().force;
    const rear = this.rear.solve().force;
    this.frontLimit = front;
    this.rearLimit = rear;
    this.cornering = GRAVITY * Math.min(front / frontWeight, rear / rearWeight);

    const transfer = (spec.grip * spec.massHeight) / chassis.wheelbase;
    const byFront = front / Math.max(0.01, spec.frontBrakeShare - transfer);
    const byRear = (REAR_BRAKING * rear) / (1 + REAR_BRAKING * transfer);
    const byBoth = Math.min(byFront, front + REAR_BRAKING * rear);
    this.braking = (spec.frontBrakeShare > 0 ? byBoth : byRear) / spec.mass;
    return this;
  }

  /** The same in one call, for code that is not part of a tick. */
  at(speed: number): this {
    this.speed = speed;
    return this.weigh();
  }

  /** δ = Lκ + αf − αr. The slip angles come from the brush tyre's law, turned round. */
  steerAlong(): this {
    const { chassis, speed, curvature, cornering, frontLimit, rearLimit } = this;
    const { frontCornering, frontStiffnessScale, rearCornering } = chassis.spec;
    const lateral = Math.max(-cornering, Math.min(curvature * speed * speed, cornering));
    const front = (chassis.frontWeight * lateral) / GRAVITY;
    const rear = (chassis.rearWeight * lateral) / GRAVITY;
    const frontSliding = 1 - maths.cbrt(1 - Math.min(1, Math.abs(front) / frontLimit));
    const rearSliding = 1 - maths.cbrt(1 - Math.min(1, Math.abs(rear) / rearLimit));
    const frontStiffness = frontCornering * frontStiffnessScale * this.front.load;
    const frontSlip = (Math.sign(front) * 3 * frontSliding * frontLimit) / frontStiffness;
    const rearStiffness = rearCornering * this.rear.load;
    this.rearSlip = (Math.sign(rear) * 3 * rearSliding * rearLimit) / rearStiffness;
    this.rolling = maths.atan(chassis.wheelbase * curvature);
    this.steer = this.rolling + (frontSlip - this.rearSlip);
    return this;
  }

  /** Up to full lock. An oversteering car would need ever less as it goes faster, and then none. */
  steerAtGrip(): this {
    this.curvature = (this.share * this.cornering) / Math.max(this.speed * this.speed, 0.01);
    this.steerAlong();
    this.steer = Math.min(Math.max(this.steer, 0.5 * this.rolling), this.chassis.spec.maxSteer);
    return this;
  }
}
