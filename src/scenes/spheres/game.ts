import type { SpheresParams } from './declarations.ts';
import { BODY } from './kernel.ts';
import type { Random } from './layout.ts';
import { by, Vec } from './vec.ts';
import type { World } from './world.ts';

const RINGS = 2;

/** In ball radii: a ring's radius, the highest centre that counts, and where a ball drops from. */
const RING_RADIUS = 1.8;
const HIGHEST_IN_RING = 1.5;
const DROP_HEIGHT = 6;

/** A ball that has scored waits in its ring until one of its tries finds free air to drop from. */
const DROP_TRIES = 4;

/** A ball within a radius of a wall cannot be pushed off it, and drops again below this speed, m/s. */
const STUCK_SPEED = 0.05;

/** Push balls from the near half of the floor into rings on the far half, against the clock. */
export class Game {
  readonly rings = Array.from({ length: RINGS }, () => new Vec());
  readonly ringRadius: number;
  /** Where the last goal was. */
  readonly lastGoal = new Vec();
  score = 0;
  /** s */
  timeLeft = 0;

  private readonly ball = new Vec();
  private inspected = 0;

  constructor(
    private readonly world: World,
    private readonly params: SpheresParams,
    private readonly random: Random,
  ) {
    this.ringRadius = Math.min(RING_RADIUS * params.radius, params.boxSize / 8);
    for (let ring = 0; ring < RINGS; ring++) this.moveRing(ring);
    this.readClock();
  }

  step(): void {
    const { world, ball } = this;
    this.readClock();
    if (this.timeLeft === 0 || world.busy) return;
    if (world.count > 0) this.freeIfStuck((this.inspected = (this.inspected + 1) % world.count));
    for (let ring = 0; ring < RINGS; ring++) {
      const centre = this.rings[ring];
      const near = world.findNear(centre, by(this.ringRadius));
      for (let index = 0; index < near; index++) {
        const sphere = world.found[index];
        ball.read(world.bodies, sphere * BODY.size).sub(centre);
        const low = ball.y < HIGHEST_IN_RING * world.start[sphere].radius;
        if (!low || ball.x ** 2 + ball.z ** 2 > this.ringRadius ** 2) continue;
        if (this.dropAgain(sphere)) {
          this.score++;
          this.lastGoal.copy(centre);
          this.moveRing(ring);
        }
        break;
      }
    }
  }

  private readClock(): void {
    const left = this.params.timeLimit - this.world.time;
    this.timeLeft = left < this.world.period / 2 ? 0 : left;
  }

  private freeIfStuck(sphere: number): void {
    const { world, ball } = this;
    const { radius } = world.start[sphere];
    const { x, y, z } = ball.read(world.bodies, sphere * BODY.size);
    const atWall = Math.max(Math.abs(x), Math.abs(z)) > this.params.boxSize / 2 - 2 * radius;
    const speed = ball.read(world.bodies, sphere * BODY.size + BODY.velocity).norm().value;
    if (atWall && y <= radius && speed < STUCK_SPEED) this.dropAgain(sphere);
  }

  /** Each ring keeps to its own side. */
  private moveRing(ring: number): void {
    const far = this.params.boxSize / 2 - 1.5 * this.ringRadius;
    const x = this.random(1.1 * this.ringRadius, far);
    this.rings[ring].set(ring === 0 ? -x : x, 0, -this.random(1.5 * this.ringRadius, far));
  }

  private dropAgain(sphere: number): boolean {
    const { world, random } = this;
    const { boxSize } = this.params;
    const { radius } = world.start[sphere];
    const room = (boxSize / 2 - radius) * 0.7;
    const y = Math.min(DROP_HEIGHT * radius, boxSize - radius);
    for (let tries = 0; tries < DROP_TRIES; tries++) {
      const place = this.ball.set(random(-room, room), y, random(0.3 * room, room));
      if (world.findNear(place, by(radius)) > 0) continue;
      world.put(sphere, place);
      return true;
    }
    return false;
  }
}
