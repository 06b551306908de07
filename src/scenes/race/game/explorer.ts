import { maths } from '../../../index.ts';
import type { Area } from '../../../tracks/index.ts';
import type { Car } from '../car/car.ts';
import { SteadyTurn } from '../car/steady-turn.ts';
import { clamp } from '../maths.ts';
import { keepWithinGrip } from './driver.ts';

/** It tries this many arcs to each side, and looks at this many places along each. */
const ARCS = 12;
const PLACES = 20;

/** It looks this far ahead, m, and this many seconds of driving more. */
const SIGHT = { m: 12, s: 1.6 };

/** The tightest turn that it makes, 1/m. */
const TIGHTEST = 0.22;

/** The share of the grip that it plans for, and the most that it turns with. */
const PACE = { planned: 0.3, most: 0.5 };

/** It keeps to a speed from which it can stop like this, m/s², this far short of an edge, m. */
const BRAKING = 3;
const STOPS_SHORT = 3;

/** Between the car's side and the edge, m. */
const MARGIN = 0.4;

/** It eases into a new arc over this time, s. */
const EASE_S = 0.2;

/** With no way on, it is stuck once it has been slower than this, m/s, for this long, s. */
const CRAWL = 1.5;
const STUCK_S = 1.5;

/** The automatic throttle never holds a person under this speed, m/s. */
const WALKING_SPEED = 5;

/** Drives where there is no line to follow, along whichever arc has the most road around it. */
export class Explorer {
  /** What it would do now: the road wheels' angle, rad, and throttle or brake from 1 to −1. */
  steer = 0;
  effort = 0;
  /** The effort for a person who steers, and may want to leave the road. */
  escortEffort = 0;

  /** 1/m */
  private curvature = 0;
  private blockedFor = 0;
  /** The arc that it is trying, 1/m, how far that stays on the road, and its summed clearance, m. */
  private readonly arc = { curvature: NaN, reach: NaN, room: NaN };
  private readonly turn: SteadyTurn;

  /** @param period Between two calls of `think`, s. */
  constructor(
    private readonly car: Car,
    private readonly area: Area,
    private readonly period: number,
  ) {
    this.turn = new SteadyTurn(car.chassis);
  }

  /** It has stopped at a dead end, or off the road. */
  get stuck(): boolean {
    return this.blockedFor > STUCK_S;
  }

  startAgain(): void {
    this.curvature = this.blockedFor = 0;
  }

  think(): void {
    const { car, period, turn, arc } = this;
    const { chassis, speed } = car;
    turn.speed = speed;
    const { cornering } = turn.weigh();
    const lock = maths.tan(0.8 * chassis.spec.maxSteer) / chassis.wheelbase;
    const most = Math.min(TIGHTEST, lock, (PACE.most * cornering) / (speed * speed));
    let chosen = 0;
    let reach = 0;
    let best = 0;
    for (let index = -ARCS; index <= ARCS; index++) {
      const curvature = (arc.curvature = (most * index * Math.abs(index)) / ARCS ** 2);
      this.tryArc();
      // Of arcs with like room it takes a straight one, and one near its last, so it does not weave.
      const fuss = Math.abs(curvature) + Math.abs(curvature - this.curvature);
      const room = arc.room * (1 - 0.5 * fuss);
      if (room <= best) continue;
      best = room;
      chosen = curvature;
      reach = arc.reach;
    }
    this.curvature += (chosen - this.curvature) * Math.min(1, period / EASE_S);
    const { maxSteer } = chassis.spec;
    turn.curvature = this.curvature;
    this.steer = clamp(turn.steerAlong().steer, -maxSteer, maxSteer);

    const braking = Math.min(BRAKING, 0.6 * turn.braking);
    const toStop = Math.sqrt(2 * braking * Math.max(0, reach - STOPS_SHORT));
    const wanted = Math.min(toStop, Math.sqrt((PACE.planned * cornering) / Math.abs(chosen)));
    this.blockedFor = wanted < CRAWL && speed < CRAWL ? this.blockedFor + period : 0;
    this.effort = clamp((Math.max(wanted, WALKING_SPEED) - car.forward) / 3, -1, 1);
    keepWithinGrip(car, this);
    this.escortEffort = this.effort;
    this.effort = clamp((wanted - car.forward) / 3, -1, 1);
    keepWithinGrip(car, this);
    // At rest, the brake would put the car into reverse.
    if (wanted < CRAWL && car.forward < CRAWL / 2) this.effort = 0;
  }

  /** Follows the arc until the car would touch an edge. */
  private tryArc(): void {
    const { car, area, arc } = this;
    const { curvature } = arc;
    const step = (SIGHT.m + SIGHT.s * car.speed) / PLACES;
    let { x, y } = car;
    // A car that is near the edge already may still drive along it.
    const least = clamp(area.clearanceAt(x, y) - 0.2, 0, car.chassis.spec.carWidth / 2 + MARGIN);
    let heading =
      car.yaw + maths.atan2(car.sideways, Math.max(car.speed, 3)) / 2 + (curvature * step) / 2;
    let room = 0;
    for (let place = 0; place < PLACES; place++, heading += curvature * step) {
      x += step * maths.cos(heading);
      y += step * maths.sin(heading);
      const clearance = area.clearanceAt(x, y);
      arc.reach = place * step;
      if (clearance < least) break;
      room += Math.min(clearance, area.width / 2);
    }
    arc.room = room;
  }
}
