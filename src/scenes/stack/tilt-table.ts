import type { AxisControl } from '../../index.ts';
import type { StackParams } from './declarations.ts';
import type { Pile } from './pile.ts';

/**
 * Weight sets the pace of a slide or a fall, so the table's limits go with g. A block at a height h
 * feels an angular acceleration α as an extra tilt of α·h/g, which here is 0.6° at 1 m.
 */
const ACCELERATION_PER_G = 0.01;
const SPEED_PER_ROOT_G = 0.025;

/** Drag holds a block back like a tilt of drag·ω·h/g. This keeps that to 0.3° at 1 m. */
const DRAG_PER_G = 0.005;

/** A block moves on the table when it is faster than this times √g, m/s. */
const MOVING_PER_ROOT_G = 0.0005;

/** It has given way when it has gone this far without a rest, m. */
const GIVEN_WAY_M = 0.01;

/** The last of the way is closed with this time constant, s, which hides a sensor's steps. */
const SETTLE_S = 0.1;

/**
 * Drives the platform as a laboratory's tilt table. The game's platform follows each step of the
 * hand at once, and a tower that is stopped from a speed ω swings on by about ω·√(h/g): it falls
 * degrees early. The table turns gently, does not slide, and stops at the tilt where a block moves.
 */
export class TiltTable {
  /** A block has slid or toppled, so the table stays where it is. */
  gaveWay = false;

  /** How far the blocks have gone since they last rested, m. */
  private moved = 0;
  private readonly velocity = { vx: 0, vy: 0, spin: NaN };

  constructor(
    private readonly pile: Pile,
    private readonly params: StackParams,
    private readonly dt: number,
  ) {}

  step(tilt: AxisControl): void {
    const { pile, params, dt, velocity } = this;
    const { platform, gravity } = pile;
    this.watchBlocks();
    if (this.gaveWay || this.moved > 0) velocity.spin = 0;
    else {
      const gap = tilt.position / params.controlDisplayRatio - platform.angle;
      const acceleration = ACCELERATION_PER_G * gravity;
      const speed = Math.min(
        SPEED_PER_ROOT_G * Math.sqrt(gravity),
        params.drag > 0 ? (DRAG_PER_G * gravity) / params.drag : Infinity,
        // From this speed it can stop in time with half of its acceleration.
        Math.sqrt(acceleration * Math.abs(gap)),
        Math.abs(gap) / SETTLE_S,
      );
      const most = acceleration * dt;
      const change = Math.min(Math.max(Math.sign(gap) * speed - platform.spin, -most), most);
      velocity.spin = platform.spin + change;
    }
    platform.setVelocity(velocity);
  }

  /** A block that rests on the table has the velocity ω × r. */
  private watchBlocks(): void {
    const { platform, world, gravity } = this.pile;
    let fastest = 0;
    for (let index = 1; index < world.bodies.length; index++) {
      const block = world.bodies[index];
      const vx = block.vx + platform.spin * block.y;
      const vy = block.vy - platform.spin * (block.x - platform.x);
      if (block.data.landed) fastest = Math.max(fastest, Math.sqrt(vx * vx + vy * vy));
    }
    const isMoving = fastest > MOVING_PER_ROOT_G * Math.sqrt(gravity);
    this.moved = isMoving ? this.moved + fastest * this.dt : 0;
    if (this.moved > GIVEN_WAY_M) this.gaveWay = true;
  }
}
