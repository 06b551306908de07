import { World, type Body } from '../../world2d/index.ts';
import { BLOCK_SIZE, PLATFORM_THICKNESS } from './declarations.ts';
import type { StackParams } from './declarations.ts';
import { placeBlocks } from './layout.ts';

/** A block's weight fades in and out over this time, s, so that contact flicker is not felt. */
const WEIGHT_FADE_S = 0.03;

/**
 * A jolt of the platform leaves blocks in the air for a moment. If their weight went too, the hand
 * would spring back into them, and dribble them for ever. So a block over the platform still counts
 * for as long as a hop of this height takes, m, and at most this long, s.
 */
const HOP = { height: 0.1, longest: 1.5 };

/** A block this far below the platform is lost, m. */
const LOST_DEPTH = 3.5;

/** All blocks are alike, so their motion does not depend on this, kg. Its rounding shapes recordings. */
const SOLVER_MASS = (0.581 / BLOCK_SIZE) ** 2;

/** The platform, or a block. */
export type Piece = Body<PieceState>;

type Material = Pick<StackParams, 'friction' | 'restitution' | 'drag'>;

function materialOf({ friction, restitution, drag }: Material): Material {
  return { friction, restitution, drag };
}

class PieceState {
  /** Counts up from 1 in the order in which blocks appear. */
  serial = 0;
  /** It has met the platform or the stack, or it started on it. */
  landed = false;
  /** Touching contacts link it to the platform. */
  carried = false;
  /** The share of its weight that is felt, 0 to 1. */
  felt = 0;
  /** Since it was last carried, s. */
  adrift = Infinity;
}

/** The platform and the blocks: what is carried, what landed and what was lost. */
export class Pile {
  readonly world = new World<PieceState>({ lengthScale: 1 });
  /** Its origin is the pivot, in the middle of its top. It is the first of the world's bodies. */
  readonly platform: Piece;

  /** The acceleration of a free block at rest, m/s². */
  gravity = NaN;
  /** How many blocks are carried, or in a hop. */
  count = 0;
  /** Sums over the carried blocks, each by its felt share: 1, and x and y in the platform's frame. */
  load = 0;
  sumAlong = 0;
  sumUp = 0;
  /** The top of the stack above the pivot, m. */
  height = 0;

  /** Events of the last step. Speeds are m/s, and zero when there was no such event. */
  landings = 0;
  losses = 0;
  /** The sum of the landings' speeds. */
  landingSpeed = 0;
  /** Σ speed · x of the landings, from the pivot: its sign is the side. */
  landingMoment = 0;
  /** The last block to land. */
  landedPiece: Piece | undefined;
  /** The fastest collision and the fastest rubbing in the carried stack. */
  collisionSpeed = 0;
  slipSpeed = 0;

  private serials = 0;
  private material: Material;

  constructor(
    private readonly params: StackParams,
    private readonly dt: number,
    start: { readonly x: number; readonly angle: number },
  ) {
    this.material = materialOf(params);
    const shape = { width: params.platformWidth, height: PLATFORM_THICKNESS };
    const box = { ...start, ...shape, offset: { x: 0, y: -PLATFORM_THICKNESS / 2 }, driven: true };
    this.platform = this.world.box({ ...box, ...this.material, data: new PieceState() });
    this.platform.data.carried = this.platform.data.landed = true;
    const { sin, cos } = this.platform;
    for (const { x, y, resting } of placeBlocks(params)) {
      const block = this.addBlock(start.x + x * cos - y * sin, x * sin + y * cos, start.angle);
      block.data.landed = block.data.carried = resting;
      block.data.felt = resting ? 1 : 0;
    }
    this.followParams();
    this.weigh();
  }

  addBlock(x: number, y: number, angle: number): Piece {
    const box = { x, y, angle, width: BLOCK_SIZE, height: BLOCK_SIZE, mass: SOLVER_MASS };
    const block = this.world.box({ ...box, ...materialOf(this.params), data: new PieceState() });
    block.data.serial = ++this.serials;
    return block;
  }

  step(): void {
    this.followParams();
    this.world.step();
    this.findCarried();
    this.findCollisions();
    this.removeLost();
    this.weigh();
  }

  private followParams(): void {
    const { params, material } = this;
    const gravity = params.gravity * (1 - params.buoyancy);
    if (gravity !== this.gravity) {
      this.gravity = gravity;
      this.world.gravity = gravity;
    }
    if (
      params.friction !== material.friction ||
      params.restitution !== material.restitution ||
      params.drag !== material.drag
    ) {
      this.material = materialOf(params);
      for (const body of this.world.bodies) body.setMaterial(this.material);
    }
  }

  /** Spreads from the platform along the contacts. Box2D lists the newest first, so go backward. */
  private findCarried(): void {
    const { bodies, contacts, contactCount } = this.world;
    for (let index = 1; index < bodies.length; index++) bodies[index].data.carried = false;
    for (let spreading = true; spreading;) {
      spreading = false;
      for (let index = contactCount - 1; index >= 0; index--) {
        const { a, b } = contacts[index];
        if (a.data.carried === b.data.carried) continue;
        a.data.carried = b.data.carried = spreading = true;
      }
    }
  }

  private findCollisions(): void {
    const { contacts, contactCount, bodies } = this.world;
    this.landings = this.landingSpeed = this.landingMoment = 0;
    this.collisionSpeed = this.slipSpeed = 0;
    for (let index = 0; index < contactCount; index++) {
      const contact = contacts[index];
      if (!contact.a.data.carried) continue;
      this.collisionSpeed = Math.max(this.collisionSpeed, contact.approach);
      this.slipSpeed = Math.max(this.slipSpeed, contact.slip);
    }
    for (let index = 1; index < bodies.length; index++) {
      if (bodies[index].data.carried && !bodies[index].data.landed) this.land(bodies[index]);
    }
  }

  /** A landing is a block's first link to the platform. Its bounces and tumbles are not. */
  private land(block: Piece): void {
    const { contacts, contactCount } = this.world;
    let speed = 0;
    for (let index = 0; index < contactCount; index++) {
      const { a, b, approach } = contacts[index];
      if (a === block || b === block) speed = Math.max(speed, approach);
    }
    block.data.landed = true;
    this.landedPiece = block;
    this.landings++;
    this.landingSpeed += speed;
    this.landingMoment += speed * (block.x - this.platform.x);
  }

  private removeLost(): void {
    const { bodies } = this.world;
    const lowest = -LOST_DEPTH - (Math.abs(this.platform.sin) * this.params.platformWidth) / 2;
    this.losses = 0;
    for (let index = bodies.length - 1; index >= 1; index--) {
      if (bodies[index].y >= lowest) continue;
      this.world.remove(bodies[index]);
      this.losses++;
    }
  }

  private weigh(): void {
    const { bodies } = this.world;
    const { x, sin, cos } = this.platform;
    const fade = this.dt / WEIGHT_FADE_S;
    const hopTime = Math.min(Math.sqrt((8 * HOP.height) / this.gravity), HOP.longest);
    const halfWidth = this.params.platformWidth / 2;
    let count = 0;
    let load = 0;
    let sumX = 0;
    let sumY = 0;
    let height = 0;
    for (let index = 1; index < bodies.length; index++) {
      const block = bodies[index];
      block.data.adrift = block.data.carried ? 0 : block.data.adrift + this.dt;
      const hopping = block.data.adrift < hopTime && Math.abs(block.x - x) < halfWidth;
      const change = block.data.carried || hopping ? fade : -fade;
      block.data.felt = Math.min(Math.max(block.data.felt + change, 0), 1);
      if (block.data.felt === 0) continue;
      count++;
      height = Math.max(height, block.y + BLOCK_SIZE / 2);
      load += block.data.felt;
      sumX += block.data.felt * (block.x - x);
      sumY += block.data.felt * block.y;
    }
    this.count = count;
    this.load = load;
    this.sumAlong = sumX * cos + sumY * sin;
    this.sumUp = sumY * cos - sumX * sin;
    this.height = height;
  }
}
