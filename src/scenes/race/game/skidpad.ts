import type { Car } from '../car/car.ts';
import { SteadyTurn } from '../car/steady-turn.ts';
import { clamp } from '../maths.ts';
import { keepWithinGrip } from './driver.ts';

/** m */
export const SKIDPAD_RADIUS = 40;

/** The share of the grip that the circle takes. */
const PACE = 0.6;

/** On the skidpad, the autopilot drives a steady circle. */
export class Circler {
  /** What it would do now: the road wheels' angle, rad, and throttle or brake from 1 to −1. */
  steer = NaN;
  effort = NaN;

  private readonly turn: SteadyTurn;
  /** m/s */
  private readonly wantedSpeed: number;

  constructor(private readonly car: Car) {
    this.turn = new SteadyTurn(car.chassis).at(0);
    this.turn.curvature = 1 / SKIDPAD_RADIUS;
    this.wantedSpeed = Math.sqrt(PACE * this.turn.cornering * SKIDPAD_RADIUS);
  }

  think(): this {
    const { car, turn } = this;
    turn.speed = car.speed;
    this.steer = turn.weigh().steerAlong().steer;
    this.effort = clamp((this.wantedSpeed - car.speed) / 4, -1, 1);
    keepWithinGrip(car, this);
    return this;
  }
}
