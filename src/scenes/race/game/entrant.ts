import type { Car } from '../car/car.ts';
import { ROLLING } from '../car/chassis.ts';
import type { RaceParams } from '../declarations.ts';
import { clamp, ramp, wrap } from '../maths.ts';
import { Locator } from '../track/locator.ts';
import type { Course } from './course.ts';
import { LapTimer } from './lap-timer.ts';

/** Rolling resistance on grass, as a share of the weight. */
const GRASS_ROLLING = 0.16;

/** A tyre passes from one surface to the next over this distance, m. */
const TYRE_WIDTH = 0.25;

/** Between one place on the grid and the next, m. */
const GRID_GAP = 7;

/** Slower than this towards the finish, m/s, a car is getting nowhere. */
const CRAWL = 1;

/** Where a car starts, counted from the front: along the track and to the left of it, m. */
export function gridSlot(slot: number, width: number): { station: number; offset: number } {
  return { station: -GRID_GAP * (slot + 0.6), offset: (slot % 2 === 0 ? 0.2 : -0.2) * width };
}

/** A car on a course: where it is, what it stands on, and its laps. */
export class Entrant {
  readonly locator: Locator;
  readonly timer: LapTimer;
  /** The shares of its tyres that are on a kerb and on grass. */
  onKerb = 0;
  onGrass = 0;
  /** 1 when the car points along the track, and −1 when it points back. */
  facing = 1;
  /** For how long it has been on grass or facing back, and for how long getting nowhere, s. */
  astrayFor = 0;
  stuckFor = 0;
  /** When it completed the last lap of the race, s. */
  finishedAt = Infinity;

  /** @param slot Its place on the grid. A car on its own has none, and starts on the line. */
  constructor(
    readonly car: Car,
    readonly course: Course,
    private readonly params: RaceParams,
    private readonly dt: number,
    slot?: number,
  ) {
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
    const { car, locator, timer, params, dt } = this;
    locator.follow(car);
    this.feelGround();
    if (this.finished) return;
    // As in racing, a car is on the track while any tyre is on the road or its kerb.
    const onRoad = locator.outside - locator.kerb < car.chassis.spec.carWidth / 2;
    timer.step(locator.place * this.course.track.spacing, car.speed, onRoad);
    const { facing } = this;
    this.astrayFor = !onRoad || facing < 0 ? this.astrayFor + dt : 0;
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

  /** The two sides of the car can be on different ground, and the single track gets their mean. */
  private feelGround(): void {
    const { car, locator, params } = this;
    const { cos, sin } = this.course.track;
    this.facing = car.cos * cos[locator.node] + car.sin * sin[locator.node];
    const reach = (car.chassis.spec.carWidth - TYRE_WIDTH) / 2;
    const outer = locator.outside + reach;
    const inner = locator.outside - reach;
    const { kerb } = locator;
    const offTarmac = (ramp(outer, 0, TYRE_WIDTH) + ramp(inner, 0, TYRE_WIDTH)) / 2;
    this.onGrass = (ramp(outer - kerb, 0, TYRE_WIDTH) + ramp(inner - kerb, 0, TYRE_WIDTH)) / 2;
    this.onKerb = offTarmac - this.onGrass;
    car.surfaceGrip =
      1 - offTarmac + this.onKerb * params.kerbGrip + this.onGrass * params.grassGrip;
    car.rolling = ROLLING + this.onGrass * (GRASS_ROLLING * params.grassGrip - ROLLING);
  }
}
