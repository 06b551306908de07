import { maths } from '../../../index.ts';
import { clamp } from '../maths.ts';
import { Axle } from './axle.ts';
import { Friction, GRAVITY, LEAST_LOAD, REAR_BRAKING, ROLLING, type Chassis } from './chassis.ts';

/** The body pitches, and moves load between the axles, with this time constant, s. */
const PITCH_S = 0.06;

/** Full pedal asks for this many times what the tyres can take, so that the wheels can lock. */
const BRAKE_RESERVE = 1.35;

/** m/s */
const TOP_REVERSE_SPEED = 6;

/** Aligning torque fades in up to this speed, m/s. */
const TORQUE_FADE = 1.5;

/** Slower than this, m/s or rad/s, is at rest. */
const REST = 1e-7;

/** A single-track car: x forward and y left in its own frame, with angles anticlockwise. */
export class Car {
  /** The centre of mass, m, and the heading, rad. */
  x = 0;
  y = 0;
  yaw = 0;
  cos = 1;
  sin = 0;
  /** In the car's frame, m/s. */
  forward = 0;
  sideways = 0;
  /** Over the ground, m/s. */
  speed = 0;
  /** rad/s */
  yawRate = 0;

  /** The road wheels' angle, rad. */
  steer = 0;
  /** From −1, full reverse, to 1. */
  throttle = 0;
  /** From 0 to 1. */
  brake = 0;
  /** What the ground does to the grip, and its rolling resistance as a share of the weight. */
  surfaceGrip = 1;
  rolling = ROLLING;
  /** Above 0, an outside force along its path holds the car at this speed, m/s. */
  heldSpeed = 0;

  readonly front: Axle;
  readonly rear: Axle;
  /** What full throttle and full brake would ask of the tyres, N. */
  fullDrive = 0;
  fullBrake = 0;
  /** From the tyres and the air, in the car's frame, m/s². */
  acceleration = 0;
  lateralAcceleration = 0;
  /** On the hand at the steering wheel's rim, N·m. */
  aligningTorque = 0;
  /** From 0 at rest and in reverse, to 1 once the front tyres roll. */
  torqueFade = 0;

  /** The tyres' forward force, N, and as much of it as the suspension has answered so far. */
  private pull = 0;
  private pitch = 0;
  private yawAcceleration = 0;
  private readonly frontFriction: Friction;
  private readonly rearFriction: Friction;

  constructor(
    readonly chassis: Chassis,
    private readonly dt: number,
  ) {
    this.front = new Axle(chassis.spec.tyre === 'linear');
    this.rear = new Axle(chassis.spec.tyre === 'linear');
    this.frontFriction = new Friction(chassis.spec, chassis.frontWeight);
    this.rearFriction = new Friction(chassis.spec, chassis.rearWeight);
    this.loadAxles();
  }

  /** Stands the car somewhere, at rest or at its held speed. */
  place(x: number, y: number, yaw: number): void {
    this.x = x;
    this.y = y;
    this.yaw = yaw;
    this.cos = maths.cos(yaw);
    this.sin = maths.sin(yaw);
    this.speed = this.forward = this.heldSpeed;
    this.sideways = this.yawRate = this.pitch = 0;
  }

  /** Works out the forces of this instant, from the state and the driver's inputs. */
  solve(): void {
    const { front, rear, forward, sideways, yawRate, chassis } = this;
    const { spec } = chassis;
    const cos = maths.cos(this.steer);
    const sin = maths.sin(this.steer);
    const noseSideways = sideways + spec.frontAxle * yawRate;
    front.along = cos * forward + sin * noseSideways;
    front.across = cos * noseSideways - sin * forward;
    rear.along = forward;
    rear.across = sideways - spec.rearAxle * yawRate;
    this.loadAxles();
    if (this.heldSpeed === 0) this.applyPedals();
    front.solve();
    rear.solve();

    const noseForce = cos * front.sideways + sin * front.forward;
    const pull = cos * front.forward - sin * front.sideways + rear.forward;
    this.pull = this.heldSpeed > 0 ? 0 : pull;
    const drag = chassis.drag * forward * Math.abs(forward);
    this.acceleration = this.heldSpeed > 0 ? 0 : (pull - drag) / spec.mass;
    this.lateralAcceleration = (noseForce + rear.sideways) / spec.mass;
    const moment = spec.frontAxle * noseForce - spec.rearAxle * rear.sideways;
    this.yawAcceleration = moment / spec.yawInertia;

    this.torqueFade = clamp(front.along / TORQUE_FADE, 0, 1);
    // The side force acts behind the steering axis, and moves forward as the patch slides.
    const trail = spec.mechanicalTrail + spec.pneumaticTrail * (1 - front.sliding);
    this.aligningTorque = (-this.torqueFade * front.sideways * trail) / spec.steeringRatio;
  }

  /**
   * Semi-implicit: velocities first, then positions from the new ones. The tyres damp sideways
   * motion at a rate λ, and dividing by 1 + λ·dt/2 takes that part by the trapezoid rule.
   */
  advance(): void {
    const { front, rear, dt, forward, sideways, yawRate } = this;
    const { mass, yawInertia, frontAxle, rearAxle } = this.chassis.spec;
    const slideRate = (front.damping + rear.damping) / mass;
    const spinRate = (front.damping * frontAxle ** 2 + rear.damping * rearAxle ** 2) / yawInertia;
    this.yawRate += (dt * this.yawAcceleration) / (1 + (spinRate * dt) / 2);
    const turning = (yawRate + this.yawRate) / 2;
    const sliding = this.lateralAcceleration - forward * turning;
    this.sideways += (dt * sliding) / (1 + (slideRate * dt) / 2);
    this.forward += dt * (this.acceleration + sideways * turning);
    this.speed = Math.sqrt(this.forward ** 2 + this.sideways ** 2);
    if (this.heldSpeed > 0) {
      const scale = this.heldSpeed / Math.max(this.speed, REST);
      this.forward *= scale;
      this.sideways *= scale;
      this.speed = this.heldSpeed;
    }
    if (Math.abs(this.forward) < REST) this.forward = 0;
    if (Math.abs(this.sideways) + Math.abs(this.yawRate) < REST) this.sideways = this.yawRate = 0;
    if (this.speed < REST) this.speed = 0;
    this.pitch += ((this.pull - this.pitch) * dt) / PITCH_S;
    if (Math.abs(this.pitch) < REST) this.pitch = 0;

    this.yaw += dt * this.yawRate;
    this.cos = maths.cos(this.yaw);
    this.sin = maths.sin(this.yaw);
    this.x += dt * (this.cos * this.forward - this.sin * this.sideways);
    this.y += dt * (this.sin * this.forward + this.cos * this.sideways);
  }

  private loadAxles(): void {
    const { front, rear, chassis, surfaceGrip, frontFriction, rearFriction } = this;
    const { spec, frontWeight, rearWeight } = chassis;
    const frontSteady = frontWeight + chassis.frontLift * this.forward ** 2;
    const rearSteady = rearWeight + chassis.rearLift * this.forward ** 2;
    const transfer = clamp(
      (this.pitch * spec.massHeight) / chassis.wheelbase,
      (LEAST_LOAD - 1) * rearSteady,
      (1 - LEAST_LOAD) * frontSteady,
    );
    front.load = frontFriction.load = frontSteady - transfer;
    rear.load = rearFriction.load = rearSteady + transfer;
    front.limit = surfaceGrip * spec.frontGripScale * frontFriction.solve().force;
    rear.limit = surfaceGrip * rearFriction.solve().force;
    this.fullDrive = Math.min(chassis.maxDrive, spec.power / Math.abs(this.forward));
    const braked = rear.limit + (spec.frontBrakeShare > 0 ? front.limit : 0);
    this.fullBrake = (BRAKE_RESERVE * braked) / surfaceGrip;

    // The textbook's stiffness follows the load. A real tyre's follows about its square root.
    const linear = spec.tyre === 'linear';
    const frontCornering = spec.frontCornering * spec.frontStiffnessScale;
    front.stiffness = frontCornering * (linear ? front.load : Math.sqrt(front.load * frontSteady));
    rear.stiffness = spec.rearCornering * (linear ? rear.load : Math.sqrt(rear.load * rearSteady));

    // Below this speed, one step of the tyres' force would overshoot the slip that it corrects.
    const slide = (front.stiffness + rear.stiffness) / spec.mass;
    const spin = front.stiffness * spec.frontAxle ** 2 + rear.stiffness * spec.rearAxle ** 2;
    front.slowest = rear.slowest = this.dt * (slide + spin / spec.yawInertia);
  }

  private applyPedals(): void {
    const { front, rear, throttle } = this;
    const { mass, frontBrakeShare, yawInertia, frontAxle } = this.chassis.spec;
    const reversing = 0.35 * clamp(this.forward + TOP_REVERSE_SPEED, 0, 1);
    rear.drive = throttle * this.fullDrive * (throttle < 0 ? reversing : 1);
    const brake = this.brake * this.fullBrake;
    let rearBrake = (1 - frontBrakeShare) * brake;
    // With front brakes to take the rest, a valve keeps the rear ones from locking.
    if (frontBrakeShare > 0) rearBrake = Math.min(rearBrake, REAR_BRAKING * rear.limit);
    // Soft ground drags less at a crawl, so that a car can always pull out of it.
    const rolling = ROLLING + (this.rolling - ROLLING) * Math.min(Math.abs(this.forward) / 20, 1);
    const resistance = (rolling * mass * GRAVITY) / 2;
    front.brake = brake - rearBrake + resistance;
    rear.brake = rearBrake + resistance;
    front.holding = rear.holding = Math.min(mass, yawInertia / frontAxle ** 2) / (4 * this.dt);
  }
}
