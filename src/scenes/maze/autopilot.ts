import type { Vector } from '../../index.ts';
import { at, GOAL, START, STARS } from './layout.ts';

interface Waypoint extends Vector {
  /** The button is held on the way there. */
  readonly grips?: boolean;
  /** How long it rests there, s. */
  readonly rest?: number;
}

const WAYPOINTS: readonly Waypoint[] = [
  { ...START, rest: 0.6 },
  // Push the block over the ice and past the hole, and knock the pendulum on the way to a star.
  at(-28, 30),
  { ...at(24, 30), rest: 0.2 },
  at(20, 29),
  at(20, 20),
  at(27, 20.8),
  at(34.5, 20),
  STARS[0],
  at(34.5, 20.8),
  at(21, 20),
  // Carry the crate to the seesaw's tray.
  { ...at(17.6, 14), rest: 0.2 },
  { ...at(17.6, 17.5), grips: true },
  { ...at(7.5, 17.5), grips: true },
  { ...at(7.5, 15), grips: true, rest: 0.2 },
  { ...at(7.5, 18), rest: 0.5 },
  at(-34, 15),
  at(-34, 1),
  at(-21.5, -0.5),
  at(-21.5, -10.7),
  // The cellar's two dead ends, and the mud.
  at(3, -10.7),
  at(3, -21.7),
  STARS[1],
  at(3, -21.7),
  at(3, -10.7),
  at(-34, -10.7),
  at(-34, -21.7),
  at(-13.5, -21.7),
  at(-13.5, -33.2),
  STARS[2],
  at(33.5, -34),
  at(34, -10.7),
  at(14, -10.7),
  at(14, 1.7),
  GOAL,
];

/** Objects of one form, which the tick can read without making garbage. */
const ROUTE = WAYPOINTS.map(({ x, y, grips = false, rest = 0 }) => ({ x, y, grips, rest }));

/** m/s */
const SPEED = 0.045;

/** The hand rounds the route's corners with this time constant, s. */
const SMOOTHING_S = 0.05;

/** Follows one route through the maze. */
export class Autopilot {
  readonly aim = { x: START.x, y: START.y };
  grips = false;

  private readonly lead = { x: START.x, y: START.y };
  private next = 0;
  /** s */
  private rested = 0;

  constructor(private readonly dt: number) {}

  step(): void {
    const { aim, lead, dt } = this;
    const waypoint = ROUTE[this.next];
    const left = Math.sqrt((waypoint.x - lead.x) ** 2 + (waypoint.y - lead.y) ** 2);
    const share = Math.min(1, (SPEED * dt) / left);
    lead.x += share * (waypoint.x - lead.x);
    lead.y += share * (waypoint.y - lead.y);
    aim.x += ((lead.x - aim.x) * dt) / SMOOTHING_S;
    aim.y += ((lead.y - aim.y) * dt) / SMOOTHING_S;
    this.grips = waypoint.grips;
    if (share < 1 || (this.rested += dt) < waypoint.rest) return;
    this.next = Math.min(this.next + 1, ROUTE.length - 1);
    this.rested = 0;
  }
}
