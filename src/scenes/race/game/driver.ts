import { maths } from '../../../index.ts';
import type { Car } from '../car/car.ts';
import { REAR_BRAKING } from '../car/chassis.ts';
import { SteadyTurn } from '../car/steady-turn.ts';
import { clamp, wrap } from '../maths.ts';
import { Cursor } from '../track/loop.ts';
import { speedProfile } from '../track/speed-profile.ts';
import type { Entrant } from './entrant.ts';

/** A driver thinks once in this many ticks. */
export const THINK_EVERY = 10;

/** It steers for the bend that the car will be in this much later, s. */
const PREVIEW_S = 0.16;

/** An error across the line dies away at this rate, rad/s, and with this damping ratio. */
const RETURN_RATE = 1.5;
const RETURN_DAMPING = 0.9;

/** The gain round its loop on yaw rate. Much more, and a hand's lag makes it ring. */
const YAW_GAIN = 0.7;

/** The share of the rear tyres' surplus slip angle that it steers into. */
const SLIDE_GAIN = 0.3;

/** The most of the grip that it uses in a lane, whose bends may be tighter than the road's. */
const LANE_PACE = 0.76;

/** An error of speed dies away at this rate, 1/s. */
const SPEED_RATE = 3;

/** Throttle and brake as one number, from 1 to −1. */
export interface Pedals {
  effort: number;
}

/** Cuts the effort down to what the tyres can add to the turn that they hold. */
export function keepWithinGrip(car: Car, pedals: Pedals): void {
  const { effort } = pedals;
  const { front, rear, chassis } = car;
  const { frontBrakeShare, mass, frontAxle, rearAxle } = chassis.spec;
  const turning = Math.abs(car.yawRate * car.forward) * mass;
  const rearUse = (turning * frontAxle) / chassis.wheelbase / rear.limit;
  const calm = 1 - clamp((rear.sliding - 0.5) / 0.4, 0, 1);
  const rearSpare = rear.limit * Math.sqrt(Math.max(0.02, 0.85 - rearUse * rearUse)) * calm;
  // Throttle takes load off the front tyres, so it eases when they start to slide.
  const steering = 1 - 0.9 * clamp((front.sliding - 0.5) / 0.4, 0, 1);
  if (effort >= 0) {
    pedals.effort = Math.min(effort, steering * Math.min(1, rearSpare / car.fullDrive));
    return;
  }
  const rearBraking = REAR_BRAKING * rear.limit * Math.sqrt(Math.max(0.02, 1 - rearUse * rearUse));
  const frontUse = (turning * rearAxle) / chassis.wheelbase / front.limit;
  const frontBraking = 0.88 * front.limit * Math.sqrt(Math.max(0.1, 1 - frontUse * frontUse));
  // The front brakes get their fixed share first, so they set the limit when the car has them.
  const both = Math.min(frontBraking / frontBrakeShare, frontBraking + calm * rearBraking);
  const spare = frontBrakeShare > 0 ? both : calm * rearBraking;
  pedals.effort = Math.max(effort, -spare / car.fullBrake);
}

/** Drives a car round the racing line. It is the autopilot, the opponents and the assist's guide. */
export class Driver {
  /** What it would do now: the road wheels' angle, rad, and throttle or brake from 1 to −1. */
  steer = 0;
  effort = 0;
  /** In traffic it holds a lane, this far to the left of the centre line, m. */
  lane = 0;
  /** From 0, on the racing line, to 1, in its lane. */
  inLane = 0;
  /** It goes no faster than this, m/s. */
  speedLimit = Infinity;
  /** For `steerAlong`, 1/m. */
  curvature = NaN;

  private readonly turn: SteadyTurn;
  private readonly cursor = new Cursor();
  private readonly speeds: Float64Array;
  private readonly laneSpeeds: Float64Array;

  /** @param pace The share of the tyres' grip that it plans to use. */
  constructor(
    readonly entrant: Entrant,
    pace: number,
  ) {
    const { line, track } = entrant.course;
    const { chassis } = entrant.car;
    this.turn = new SteadyTurn(chassis);
    this.speeds = speedProfile(line, chassis, pace);
    const centre = { curvature: track.curvature, gaps: line.gaps.map(() => track.spacing) };
    this.laneSpeeds = speedProfile(centre, chassis, Math.min(pace, LANE_PACE));
  }

  think(): void {
    const { car, locator, course } = this.entrant;
    const { line, track } = course;
    const { cursor } = this;
    const speed = Math.max(car.speed, 3);
    cursor.place = locator.place;
    const cos = this.mix(line.cos, track.cos).value;
    const sin = this.mix(line.sin, track.sin).value;
    const ahead = car.cos * cos + car.sin * sin;
    const aside = car.sin * cos - car.cos * sin;
    const courseError = maths.atan2(aside, ahead) + maths.atan2(car.sideways, speed);
    const onLine = cursor.read(line.offset).value;
    const error = locator.offset - onLine - this.inLane * (this.lane - onLine);
    cursor.place += (PREVIEW_S * speed) / track.spacing;
    const bend = this.mix(line.curvature, track.curvature).value;
    // From far off the line it comes back at a fixed angle, and does not circle.
    const approach = clamp((RETURN_RATE * error) / (2 * RETURN_DAMPING * speed), -0.6, 0.6);
    const correction = (2 * RETURN_DAMPING * RETURN_RATE * (courseError + approach)) / speed;
    this.curvature = bend - correction;
    this.steerAlong();
    this.chooseEffort();
  }

  /** Sets the `steer` that brings the car on to `curvature`, and catches a slide. */
  steerAlong(): this {
    const { turn } = this;
    const { car } = this.entrant;
    const { chassis } = car;
    const speed = (turn.speed = Math.max(car.speed, 3));
    const most = (0.99 * car.surfaceGrip * turn.weigh().cornering) / (speed * speed);
    turn.curvature = clamp(this.curvature, -most, most);
    turn.steerAlong();
    const missingYaw = turn.curvature * car.speed - car.yawRate;
    const slide = -car.rear.across / speed - turn.rearSlip;
    const steer =
      turn.steer +
      (YAW_GAIN * chassis.wheelbase * missingYaw) / Math.max(speed, 15) -
      SLIDE_GAIN * slide;
    this.steer = clamp(steer, -chassis.spec.maxSteer, chassis.spec.maxSteer);
    return this;
  }

  /** Reads between the racing line and the lane, at the cursor's place. */
  private mix(onLine: Float64Array, inLane: Float64Array): Cursor {
    const { cursor } = this;
    const { value } = cursor.read(onLine);
    if (this.inLane !== 0) cursor.value = value + this.inLane * (cursor.read(inLane).value - value);
    return cursor;
  }

  private chooseEffort(): void {
    const { car, locator, course, onGrass, facing } = this.entrant;
    const { chassis } = car;
    const { speeds, laneSpeeds, cursor } = this;
    const { track, line } = course;
    cursor.place = locator.place + (0.1 * car.speed) / track.spacing;
    const planned = this.mix(speeds, laneSpeeds).value;
    const node = wrap(Math.floor(cursor.place), track.count);
    cursor.place = node;
    const atNode = this.mix(speeds, laneSpeeds).value;
    cursor.place = node + 1;
    const slope = (this.mix(speeds, laneSpeeds).value - atNode) / line.gaps[node];
    const lost = Math.max(onGrass, 1 - clamp((facing - 0.3) / 0.55, 0, 1));
    const wanted = Math.min(this.speedLimit, planned + lost * (Math.min(planned, 9) - planned));
    const following = wanted === planned ? Math.min(0, slope) * car.speed : 0;
    const acceleration = following + SPEED_RATE * (wanted - car.forward);
    const force = chassis.spec.mass * acceleration + chassis.drag * car.forward ** 2;
    this.effort = clamp(force / (force > 0 ? car.fullDrive : car.fullBrake), -1, 1);
    keepWithinGrip(car, this);
  }
}
