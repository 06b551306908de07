import { maths } from '../../index.ts';
import type { Cursor } from './cursor.ts';
import type { SpheresParams } from './declarations.ts';
import type { Game } from './game.ts';
import { BODY } from './kernel.ts';
import type { Random } from './layout.ts';
import { by, Vec } from './vec.ts';
import type { World } from './world.ts';

/** The hand's top speed in ball radii a second, and the time constant of its approach, s. */
const TOP_SPEED = 9;
const APPROACH_S = 0.12;

/** It leans on what it touches by no more than this many radii. */
const MOST_LEAD = 1;

/** When each part of the sandbox's round ends, s. It first lets the balls fall. */
const ROUND = { wait: 2.5, reach: 4.5, lift: 8, plough: 15 } as const;

/** In the game it rolls a ball at this many radii a second, and gives up on one after so long, s. */
const ROLL_SPEED = 4;
const PATIENCE_S = 8;

/** Plays when nobody does. It lifts a ball and ploughs the pile, or it scores goals. */
export class Autopilot {
  readonly aim = new Vec();
  holds = false;

  private readonly waypoint = new Vec();
  private readonly ball = new Vec();
  private readonly push = new Vec();
  private readonly scratch = new Vec();
  /** The corners of the box that the cursor's centre can reach. */
  private readonly low: Vec;
  private readonly high: Vec;
  private sphere = -1;
  private clock = 0;
  private score = 0;

  constructor(
    private readonly world: World,
    private readonly cursor: Cursor,
    private readonly params: SpheresParams,
    private readonly random: Random,
    private readonly dt: number,
  ) {
    const corner = params.boxSize / 2 - 1.5 * cursor.radius;
    const { spheres, boxSize } = params;
    if (spheres.length > 0) this.aim.set(corner, boxSize / 2 + corner, corner);
    else this.aim.set(0, params.mode === 'goals' ? 3 * params.radius : 0.55 * boxSize, 0);
    this.waypoint.copy(this.aim);
    const room = boxSize / 2 - cursor.radius;
    this.low = new Vec(-room, cursor.radius, -room);
    this.high = new Vec(room, boxSize / 2 + room, room);
  }

  step(game: Game | undefined): void {
    const { params, waypoint, dt } = this;
    // Somebody's own spheres are an experiment, so it waits in a top corner.
    if (params.spheres.length > 0 || this.world.count === 0) return;
    this.clock += dt;
    if (game) this.playGoals(game);
    else this.playSandbox();
    waypoint.confine(this.low, this.high);
    const velocity = this.scratch
      .copy(waypoint)
      .sub(this.aim)
      .scale(by(1 / APPROACH_S));
    this.aim.add(velocity.limit(by(TOP_SPEED * params.radius)), by(dt));
    const { place, pressed } = this.cursor;
    if (pressed)
      this.aim
        .sub(place)
        .limit(by(MOST_LEAD * params.radius))
        .add(place);
  }

  private playSandbox(): void {
    const { waypoint, world, clock, cursor } = this;
    const { radius, boxSize } = this.params;
    const circle = Math.min(0.3 * boxSize, 6 * radius);
    if (clock > ROUND.plough) {
      this.clock = ROUND.wait;
      this.sphere = -1;
    } else if (clock > ROUND.lift) {
      this.holds = false;
      const angle = 1.1 * (clock - ROUND.lift);
      // It sinks into the pile, and only leans on what is under it.
      const y = Math.max(cursor.place.y - (cursor.pressed ? 0.3 : 1.5) * radius, 0.8 * radius);
      waypoint.set(circle * maths.cos(angle), y, circle * maths.sin(angle));
    } else if (clock > ROUND.reach || cursor.held >= 0) {
      const sway = maths.sin(2 * clock);
      waypoint.set(0.5 * circle * sway, Math.max(0.55 * boxSize, this.ball.y + 4 * radius), 0);
    } else if (clock > ROUND.wait) {
      const { x, y, z } = this.aim;
      const above = this.scratch.set(x, y + boxSize / 2, z);
      if (this.sphere < 0 && world.findNear(above, by(2 * boxSize)) > 0)
        this.sphere = world.found[0];
      this.ball.read(world.bodies, Math.max(0, this.sphere) * BODY.size);
      waypoint.copy(this.ball);
      const aside = Math.abs(x - waypoint.x) + Math.abs(z - waypoint.z);
      waypoint.y += radius + cursor.radius + Math.min(aside, 2 * radius);
      this.holds = aside < radius;
    }
  }

  /** It pushes along the change that the ball's velocity needs, and hops over it to get there. */
  private playGoals(game: Game): void {
    const { world, ball, push, scratch, waypoint, cursor } = this;
    const { radius } = this.params;
    if (this.sphere < 0 || game.score !== this.score || this.clock > PATIENCE_S) {
      this.sphere = Math.floor(this.random(0, world.count));
      this.score = game.score;
      this.clock = 0;
    }
    const at = this.sphere * BODY.size;
    ball.read(world.bodies, at);
    push.copy(game.rings[ball.x < 0 ? 0 : 1]).sub(ball).y = 0;
    push.normalise().scale(by(ROLL_SPEED * radius));
    push.sub(scratch.read(world.bodies, at + BODY.velocity)).y = 0;
    const need = Math.min(1, push.norm().value / (ROLL_SPEED * radius));
    ball.add(scratch, by(APPROACH_S));
    push.normalise();
    scratch.copy(ball).sub(cursor.place).y = 0;
    const behind = scratch.normalise().dot(push).value > 0.6;
    const low = cursor.place.y < 1.5 * radius;
    const gap = behind && low ? 0.3 - 1.2 * need : 0.5;
    waypoint.copy(ball).add(push, by(-(radius * (1 + gap) + cursor.radius)));
    if (behind) waypoint.y = radius;
    else waypoint.y = 2.3 * radius + cursor.radius;
  }
}
