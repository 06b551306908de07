import { clamp } from '../maths.ts';
import type { Car } from './car.ts';

/** The pedal is in neutral up to this far from its centre, and full from this far from its end. */
export const NEUTRAL = 0.08;

/** The brake selects reverse once it has held the car below this speed, m/s, for this long, s. */
const STOPPED = 0.3;
const REVERSE_AFTER_S = 0.6;

/** A gear is kept down to this share of the speed at which it was taken. */
const HYSTERESIS = 0.9;

/** The pedal's place for a throttle from 0 to 1, or a brake from 0 to −1. */
export function pedalFor(effort: number): number {
  return Math.sign(effort) * NEUTRAL + (1 - 2 * NEUTRAL) * effort;
}

/** An automatic gearbox. The engine gives its full power in any gear, so a shift is only felt. */
export class Gearbox {
  /** From 1 up, or −1 for reverse. */
  gear = 1;
  /** 1 in the tick of a shift up, −1 of a shift down, and otherwise 0. */
  shifted = 0;
  /** For `drive`: from −1, full brake, to 1, full throttle. */
  effort = NaN;

  private stoppedFor = 0;
  /** For each gear, the speed at which it shifts up, m/s. */
  private readonly tops: Float64Array;

  constructor(
    private readonly car: Car,
    private readonly dt: number,
  ) {
    const { topSpeed, spec } = car.chassis;
    const topOf = (_: number, gear: number): number =>
      (topSpeed * (gear + 0.3)) / (spec.gears + 0.3);
    this.tops = new Float64Array(spec.gears + 1).map(topOf);
  }

  /** The engine's speed, from 0 to 1 where it shifts up. */
  get revs(): number {
    return clamp(Math.abs(this.car.forward) / this.tops[Math.abs(this.gear)], 0, 1);
  }

  /** Takes the effort from the pedal's place. */
  follow({ position }: { readonly position: number }): void {
    const pressed = (Math.abs(position) - NEUTRAL) / (1 - NEUTRAL - NEUTRAL);
    this.effort = Math.sign(position) * clamp(pressed, 0, 1);
  }

  /** Turns the effort into throttle and brake. In reverse the two change places. */
  drive(mayReverse: boolean): void {
    const { car, gear, effort } = this;
    const stopped = Math.abs(car.forward) < STOPPED;
    this.stoppedFor = stopped && effort < 0 && mayReverse ? this.stoppedFor + this.dt : 0;
    if (gear < 0) this.gear = effort > 0 && car.forward > -STOPPED ? 1 : gear;
    else if (this.stoppedFor > REVERSE_AFTER_S) this.gear = -1;
    else if (gear < car.chassis.spec.gears && car.forward > this.tops[gear]) this.gear++;
    else if (gear > 1 && car.forward < HYSTERESIS * this.tops[gear - 1]) this.gear--;
    this.shifted = Math.sign(this.gear - gear);
    car.throttle = this.gear > 0 ? Math.max(0, effort) : Math.min(0, effort);
    car.brake = Math.max(0, this.gear > 0 ? -effort : effort);
  }
}
