import { maths } from '../../index.ts';
import { BLOCK_SIZE, SLIDE_REACH, type StackParams } from './declarations.ts';
import type { Game } from './game.ts';
import type { Piece, Pile } from './pile.ts';
import { Skyline } from './skyline.ts';

/** Columns stand this far apart, m, so that a block which lands a little off clears its neighbour. */
const COLUMN_PITCH = 0.69;

/** A block should clear its neighbours, and be inside the edge of its support, by this much, m. */
const CLEARANCE = 0.055;
const FOOTING = 0.15;

/** The share of the tipping acceleration that it uses. The rest is for a stack that still rocks. */
const SAFE_SHARE = 0.55;

/** What makes a stop worse. They are weights found by playing, and have no unit. */
const COST = {
  /** For a metre of the platform from the middle, of the block's height, and of imbalance. */
  offCentre: 0.3,
  height: 3,
  imbalance: 0.1,
  /** For a whole pitch from a column. */
  offColumn: 6,
  /** For the safe acceleration, and for each time that again. */
  haste: 0.3,
  rashness: 100,
  /** Over the acceleration, in g, at which the stack would then tip. */
  frailty: 0.5,
  /** For no clearance at all, or no footing. */
  graze: 20,
  miss: 14,
};

/** The platform follows the hand this late, s. */
const SLIDE_LEAD_S = 0.1;

/** How fast it corrects a tilt that it sees, 1/s. Faster would set a tall stack rocking. */
const LEVELLING_RATE = 1;

/** It weighs up this many stops along the rail, two in a tick, while the last block settles. */
const STOPS = 250;
const STOPS_A_TICK = 2;

/**
 * Plays as a careful person would: it looks for the place where the next block does most good,
 * slides that place under it in one smooth move, and holds the platform level against the weight.
 * It lets a block go when catching it would spill the rest.
 */
export class Autopilot {
  /** Where it wants the hand: rad and m. */
  tilt = 0;
  slide = 0;

  private readonly skyline = new Skyline();
  /** The serial of the block that the present move is for, and where it falls, m. */
  private plannedFor: number;
  private dropX = 0;
  /** Its height and speed when the plan began, and the wait until it falls: m, m/s and s. */
  private dropY = 0;
  private dropSpeed = 0;
  private dropWait = 0;
  /** What the stack would stand, m/s². */
  private safeAcceleration = Infinity;
  private stopsTried = STOPS;
  private leastCost = Infinity;
  /** For the stop that it is trying: how long the move may take, s, and the landing's cost. */
  private timeAllowed = NaN;
  private landingCost = NaN;
  /** The move of the platform: m and s. */
  private from = 0;
  private to = 0;
  private duration = 1;
  private elapsed = 1;

  constructor(
    private readonly pile: Pile,
    private readonly game: Game,
    private readonly params: StackParams,
    private readonly dt: number,
  ) {
    this.from = this.to = pile.platform.x;
    this.slide = pile.platform.x * params.controlDisplayRatio;
    this.plannedFor = params.blocks.length;
  }

  step(): void {
    const { pile, dt } = this;
    // The limit stops it winding up while someone else has the handle.
    const tilt = this.tilt - LEVELLING_RATE * dt * pile.platform.angle;
    this.tilt = Math.min(Math.max(tilt, -0.25), 0.25);
    if (this.stopsTried < STOPS) {
      for (let count = 0; count < STOPS_A_TICK; count++) this.tryNextStop();
    } else if (this.elapsed < this.duration) this.elapsed += dt;
    else this.lookAhead();
    // Speeding up evenly for half the time, and slowing for the rest, has the least acceleration.
    const share = Math.min(1, this.elapsed / this.duration);
    const done = share < 0.5 ? 2 * share ** 2 : 1 - 2 * (1 - share) ** 2;
    this.slide = (this.from + done * (this.to - this.from)) * this.params.controlDisplayRatio;
  }

  /** Starts a plan, once the block of the last one has landed or gone by. */
  private lookAhead(): void {
    const { game, pile, params, skyline } = this;
    const falling = this.firstFalling();
    const serial = falling ? falling.data.serial : params.blocks.length + game.drops + 1;
    if (serial <= this.plannedFor || (!falling && !game.dropping)) return;
    this.plannedFor = serial;
    this.dropX = falling ? falling.x : game.nextX;

    this.dropY = falling ? falling.y : game.nextY;
    this.dropSpeed = falling ? -falling.vy : 0;
    this.dropWait = falling ? 0 : (1 - game.progress) * game.interval;

    skyline.survey(pile, params.platformWidth);
    const grip = Math.max(Math.min(params.friction, skyline.tipping), 0.02);
    this.safeAcceleration =
      skyline.tipping < Infinity ? SAFE_SHARE * grip * this.gravity : Infinity;
    this.from = this.to;
    this.leastCost = Infinity;
    this.stopsTried = this.elapsed = 0;
  }

  /** The oldest block that is still to land. */
  private firstFalling(): Piece | undefined {
    const { bodies } = this.pile.world;
    for (let index = 1; index < bodies.length; index++) {
      if (!bodies[index].data.landed && bodies[index].y > -BLOCK_SIZE / 2) return bodies[index];
    }
    return undefined;
  }

  private tryNextStop(): void {
    const reach = (SLIDE_REACH - 0.05) / this.params.controlDisplayRatio;
    const stop = reach * ((2 * this.stopsTried++) / STOPS - 1);
    this.skyline.start = this.dropX - this.from;
    this.skyline.along = this.dropX - stop;
    this.skyline.tryBlock();
    this.timeFall();
    this.costLanding();
    const duration = this.timeAllowed;
    const haste = (4 * Math.abs(stop - this.from)) / duration ** 2 / this.safeAcceleration;
    const cost =
      COST.offCentre * Math.abs(stop) +
      COST.haste * haste +
      COST.rashness * Math.max(0, haste - 1) +
      this.landingCost;
    if (!(cost < this.leastCost)) return;
    this.leastCost = cost;
    this.to = stop;
    this.duration = duration;
  }

  private costLanding(): void {
    const { skyline } = this;
    const { along } = skyline;
    const risk =
      COST.graze * Math.max(0, 1 - skyline.clearance / CLEARANCE) +
      COST.frailty / Math.min(Math.max(skyline.tipping, 0.01), 0.6);
    if (skyline.floor === -Infinity) {
      this.landingCost = risk + COST.miss;
      return;
    }
    const columns = Math.max(1, Math.floor(this.params.platformWidth / COLUMN_PITCH));
    const column = along / COLUMN_PITCH + (columns - 1) / 2;
    this.landingCost =
      risk +
      COST.graze * Math.max(0, 1 - skyline.footing / FOOTING) +
      COST.offColumn * Math.abs(column - Math.round(column)) +
      COST.height * skyline.floor +
      COST.imbalance * Math.abs(this.pile.sumAlong + along);
  }

  /** It must be there before the block is level with anything that passes under it. */
  private timeFall(): void {
    const { gravity, dropSpeed } = this;
    const { drag } = this.params;
    const gap = Math.max(0, this.dropY - BLOCK_SIZE / 2 - this.skyline.highest);
    let fall = (Math.sqrt(dropSpeed ** 2 + 2 * gravity * gap) - dropSpeed) / gravity;
    // Newton's method on the fall against drag, v′ = g − drag · v, whose depth is (g·t − Δv)/drag.
    for (let round = 0; round < 3 && drag > 0.01 && gap > 0; round++) {
      const gained = (gravity / drag - dropSpeed) * (1 - maths.exp(-drag * fall));
      fall += (gap - (gravity * fall - gained) / drag) / (dropSpeed + gained);
    }
    const thinking = (STOPS / STOPS_A_TICK) * this.dt;
    this.timeAllowed = Math.min(Math.max(this.dropWait + fall - thinking - SLIDE_LEAD_S, 0.3), 6);
  }

  private get gravity(): number {
    return Math.max(this.pile.gravity, 0.01);
  }
}
