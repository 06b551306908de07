import { SteadyTurn } from '../car/steady-turn.ts';
import { clamp } from '../maths.ts';
import { Cursor } from '../track/loop.ts';
import { Driver, keepWithinGrip, type Pedals } from './driver.ts';
import type { Entrant } from './entrant.ts';

/** The share of the grip that a person gets from the assist and from the automatic throttle. */
const GENTLE_PACE = 0.62;

/** It looks this far ahead for the edge of the road, s. */
const LOOK_AHEAD_S = 0.9;

/** It steers with at most this share of the grip, so a person who does nothing still runs wide. */
const AUTHORITY = 0.45;

/** It puts back a car that has been off the road or facing back for this long, s. */
export const RESCUE_AFTER_S = 4;

/** The beginner's assist. It leaves a car alone that is in the road and slow enough. */
export class Assist {
  /** What it adds to the road wheels' angle, rad. */
  nudge = 0;

  private readonly driver: Driver;
  private readonly turn: SteadyTurn;
  private readonly cursor = new Cursor();

  constructor(private readonly entrant: Entrant) {
    this.driver = new Driver(entrant, GENTLE_PACE);
    this.turn = new SteadyTurn(entrant.car.chassis);
    this.turn.share = AUTHORITY;
  }

  /** The automatic throttle's effort, from −1 to 1. */
  get effort(): number {
    return this.driver.effort;
  }

  /** The wheel's position is the person's own angle, rad. */
  think({ position: steer }: { readonly position: number }): void {
    const { driver, entrant, turn, cursor } = this;
    const { car, locator } = entrant;
    const { track } = entrant.course;
    const { chassis, speed } = car;
    driver.think();

    // Each edge bounds the curvature: the arc that would just reach it, a distance d ahead.
    const { node, place, offset } = locator;
    const distance = Math.max(LOOK_AHEAD_S * speed, 2 * chassis.wheelbase);
    const aside = car.sin * track.cos[node] - car.cos * track.sin[node];
    const drift = aside + car.sideways / Math.max(speed, 3);
    cursor.place = place + distance / 3 / track.spacing;
    const bend = cursor.read(track.curvature).value;
    const margin = Math.min(chassis.spec.carWidth * 1.2, track.width / 2);
    const coasting = offset + drift * distance;
    driver.curvature = bend + (2 * (track.left[node] - margin - coasting)) / distance ** 2;
    const toLeft = driver.steerAlong().steer;
    driver.curvature = bend + (2 * (margin - track.right[node] - coasting)) / distance ** 2;
    const safe = clamp(steer, driver.steerAlong().steer, toLeft);
    turn.speed = speed;
    const most = turn.weigh().steerAtGrip().steer + 0.5 * Math.abs(steer);
    const rolling = clamp((car.forward - 1) / 3, 0, 1) * clamp(entrant.facing / 0.3, 0, 1);
    this.nudge = rolling * clamp(safe - steer, -most, most);
  }

  /** Changes a person's effort, so that the brakes are on for a bend and no wheel locks or spins. */
  limit(pedals: Pedals): void {
    const { car } = this.entrant;
    if (car.forward > 3) pedals.effort = Math.min(pedals.effort, this.driver.effort);
    if (car.forward >= 0) keepWithinGrip(car, pedals);
  }
}
