import { Car } from '../car/car.ts';
import type { RaceParams } from '../declarations.ts';
import { Assist, RESCUE_AFTER_S } from './assist.ts';
import type { Course } from './course.ts';
import { Driver, THINK_EVERY } from './driver.ts';
import { Entrant } from './entrant.ts';
import { collide, giveRoom } from './traffic.ts';

/** The share of the grip that the autopilot uses. */
const AUTOPILOT_PACE = 0.86;

/** Each opponent down the grid uses this much less of the first one's pace. */
const PACE_STEP = 0.07;

/** After the finish, a computer's car tours at this speed, m/s. */
const TOURING_SPEED = 12;

/** All the cars on a course. The player's starts last, and its inputs are set from outside. */
export class Race {
  readonly player: Entrant;
  /** The player's car, then the opponents'. */
  readonly field: readonly Entrant[];
  readonly autopilot: Driver;
  readonly assist: Assist;
  /** The closing speed of a touch on the player's car in the last step, m/s. */
  knock = 0;

  private readonly opponents: readonly Driver[];
  /** Between two turns of one driver, s. */
  private readonly period: number;
  private ticks = 0;

  constructor(
    car: Car,
    readonly course: Course,
    params: RaceParams,
    dt: number,
  ) {
    this.period = THINK_EVERY * dt;
    this.player = new Entrant(car, course, params, dt, params.opponents || undefined);
    this.autopilot = new Driver(this.player, AUTOPILOT_PACE);
    this.assist = new Assist(this.player);
    this.opponents = Array.from({ length: params.opponents }, (_, slot) => {
      const entrant = new Entrant(new Car(car.chassis, dt), course, params, dt, slot);
      return new Driver(entrant, params.opponentPace * (1 - PACE_STEP * slot));
    });
    for (const driver of [this.autopilot, ...this.opponents]) {
      driver.lane = driver.entrant.locator.offset;
      driver.inLane = 1;
    }
    this.field = [this.player, ...this.opponents.map(({ entrant }) => entrant)];
  }

  /** The player's place, from 1. Void laps do not count towards it. */
  get position(): number {
    const { player } = this;
    const made = ({ timer }: Entrant): number =>
      timer.progress - timer.voidLaps * this.course.track.length;
    const leads = (other: Entrant): boolean =>
      player.finished || other.finished
        ? other.finishedAt < player.finishedAt
        : made(other) > made(player);
    return 1 + this.field.filter(leads).length;
  }

  /** Lets each driver whose turn it is decide. The wheel's position is the person's own angle. */
  think(wheel: { readonly position: number }): void {
    const turn = this.ticks++ % THINK_EVERY;
    if (turn === 0) this.plan(this.autopilot);
    else if (turn === 1) this.assist.think(wheel);
    else if (turn - 2 < this.opponents.length) this.driveOpponent(this.opponents[turn - 2]);
  }

  /** Call it after the player's car has moved. */
  step(): void {
    const { field } = this;
    this.knock = 0;
    for (let index = 1; index < field.length; index++) {
      const { car } = field[index];
      car.solve();
      car.advance();
      for (let other = 0; other < index; other++) {
        if (!this.onOneLevel(field[index], field[other])) continue;
        const closing = collide(field[other].car, car);
        if (other === 0) this.knock = Math.max(this.knock, closing);
      }
    }
    for (let index = 0; index < field.length; index++) field[index].step();
  }

  /** Where the road crosses itself, cars on different branches pass through each other. */
  private onOneLevel(first: Entrant, second: Entrant): boolean {
    const { count, spacing } = this.course.track;
    const nodes = Math.abs(first.locator.node - second.locator.node);
    return Math.min(nodes, count - nodes) * spacing < 30;
  }

  private plan(driver: Driver): void {
    giveRoom(driver, this.field, this.period);
    if (driver.entrant.finished) driver.speedLimit = Math.min(driver.speedLimit, TOURING_SPEED);
    driver.think();
  }

  private driveOpponent(driver: Driver): void {
    const { entrant } = driver;
    if (Math.max(entrant.astrayFor, entrant.stuckFor / 2) > RESCUE_AFTER_S) entrant.rescue();
    this.plan(driver);
    entrant.car.steer = driver.steer;
    entrant.car.throttle = Math.max(0, driver.effort);
    entrant.car.brake = Math.max(0, -driver.effort);
  }
}
