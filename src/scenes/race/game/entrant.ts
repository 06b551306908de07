import type { Car } from '../car/car.ts';
import type { RaceParams } from '../declarations.ts';
import { clamp, wrap } from '../maths.ts';
import { Locator } from '../track/locator.ts';
import type { Course } from './course.ts';
import { Footing } from './footing.ts';
import { LapTimer } from './lap-timer.ts';

/** Between one place on the grid and the next, m. */
const GRID_GAP = 7;

/** Slower than this towards the finish, m/s, a car is getting nowhere. */
const CRAWL = 1;

/** Where a car starts, counted from the front: along the track and to the left of it, m. */
export function gridSlot(slot: number, width: number): { station: number; offset: number } {
  return { station: -GRID_GAP * (slot + 0.6), offset: (slot % 2 === 0 ? 0.2 : -0.2) * width };
}

/** A car on a course: where it is, what it stands on, and its laps. */
export class Entrant extends Footing {
  readonly locator: Locator;
  readonly timer: LapTimer;
  /** 1 when the car points along the track, and −1 when it points back. */
  facing = 1;
  /** For how long it has been on grass or facing back, and for how long getting nowhere, s. */
  astrayFor = 0;
  stuckFor = 0;
  /** When it completed the last lap of the race, s. */
  finishedAt = Infinity;

  private readonly move = { station: NaN, speed: NaN, onRoad: true };

  /** @param slot Its place on the grid. A car on its own has none, and starts on the line. */
  constructor(
    car: Car,
    readonly course: Course,
    params: RaceParams,
    private readonly dt: number,
    slot?: number,
  ) {
    super(car, params);
    const { track, grid } = course;
    const start = slot === undefined ? { station: 0, offset: 0 } : gridSlot(slot, track.width);
    this.locator = new Locator(track, grid);
    this.timer = new LapTimer(track.length, track.width / 2, start.station, dt);
    this.stand(start.station, start.offset);
  }

  get finished(): boolean {
    return this.finishedAt < Infinity;
  }

  /** Call it after the car has moved. */
  step(): void {
    const { car, locator, timer, params, dt, move } = this;
    locator.follow(car);
    this.feelGround();
    if (this.finished) return;
    // As in racing, a car is on the track while any tyre is on the road or its kerb.
    move.onRoad = locator.outside - locator.kerb < car.chassis.spec.carWidth / 2;
    move.station = locator.place * this.course.track.spacing;
    move.speed = car.speed;
    timer.step(move);
    const { facing } = this;
    this.astrayFor = !move.onRoad || facing < 0 ? this.astrayFor + dt : 0;
    this.stuckFor = car.forward * facing < CRAWL ? this.stuckFor + dt : 0;
    if (params.laps > 0 && timer.lapTimes.length >= params.laps) this.finishedAt = timer.time;
  }

  /** Puts the car at rest in the middle of the road, where it left it. The clock runs on. */
  rescue(): void {
    const { left, right, spacing, count } = this.course.track;
    const station = this.finished ? this.locator.place * spacing : this.timer.lastOnRoad;
    const node = wrap(Math.round(station / spacing), count);
    this.stand(station, (left[node] - right[node]) / 2);
    this.timer.rejoin();
    this.astrayFor = this.stuckFor = 0;
  }

  private stand(station: number, offset: number): void {
    const { track } = this.course;
    const node = wrap(Math.round(station / track.spacing), track.count);
    const within = clamp(offset, -0.8 * track.right[node], 0.8 * track.left[node]);
    const { x, y, heading } = track.pointAt(station / track.spacing, within);
    this.car.place(x, y, heading);
    this.locator.node = node;
    this.locator.follow(this.car);
    this.feelGround();
  }

  private feelGround(): void {
    const { car, locator } = this;
    const { cos, sin } = this.course.track;
    this.facing = car.cos * cos[locator.node] + car.sin * sin[locator.node];
    this.standOn(locator);
  }
}
