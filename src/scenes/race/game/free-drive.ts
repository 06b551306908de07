import type { Area } from '../../../tracks/index.ts';
import type { Car } from '../car/car.ts';
import type { RaceParams } from '../declarations.ts';
import { THINK_EVERY } from './driver.ts';
import { Explorer } from './explorer.ts';
import { Footing } from './footing.ts';

/** One car on an area, with no laps and no opponents. */
export class FreeDrive extends Footing {
  readonly autopilot: Explorer;
  /** For how long the car has been off the road, this time and in all, s. */
  astrayFor = 0;
  offRoad = 0;

  private readonly lastOnRoad = { x: NaN, y: NaN, heading: NaN };
  private readonly verge = { outside: NaN, kerb: 0 };
  private ticks = 0;

  constructor(
    car: Car,
    private readonly area: Area,
    params: RaceParams,
    private readonly dt: number,
  ) {
    super(car, params);
    const { x, y, heading } = Object.assign(this.lastOnRoad, area.start);
    car.place(x, y, heading);
    this.autopilot = new Explorer(car, area, THINK_EVERY * dt);
  }

  /** Call it after the car has moved. */
  step(): void {
    const { car, lastOnRoad, verge, dt } = this;
    const clearance = this.area.clearanceAt(car.x, car.y);
    verge.outside = -clearance;
    this.standOn(verge);
    // As on a circuit, a car is on the road while any tyre is.
    const isOff = -clearance >= car.chassis.spec.carWidth / 2;
    this.astrayFor = isOff ? this.astrayFor + dt : 0;
    if (isOff) this.offRoad += dt;
    if (clearance > 0) {
      lastOnRoad.x = car.x;
      lastOnRoad.y = car.y;
      lastOnRoad.heading = car.yaw;
    }
    if (this.ticks++ % THINK_EVERY === 0) this.autopilot.think();
  }

  /** Puts the car at rest in the middle of the road, where it left it. */
  rescue(): void {
    const { x, y, heading } = this.area.standNear(this.lastOnRoad);
    this.car.place(x, y, heading);
    this.astrayFor = 0;
    this.autopilot.startAgain();
  }
}
