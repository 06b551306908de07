import type { PointControl, Vector } from '../../index.ts';
import type { BallParams } from './declarations.ts';

/** m */
export const HANDLE_RADIUS = 0.004;

/** The box's side, on a device that reaches so far, m. */
const SIDE = 0.08;

/** The servo gets the ball's surface this far ahead of a touch, m. */
const LOOK_AHEAD = 0.003;

/** A handle this far into a wall has left the box, m. */
const BREAK_THROUGH = 0.015;

export interface Snapshot {
  /** From the middle to each wall, m. */
  readonly half: number;
  readonly ball: Vector;
  readonly walled: boolean;
  /** What is rendered, N/m and N·s/m, and the most that the device gives, N, if it has a limit. */
  readonly stiffness: number;
  readonly damping: number;
  readonly maxForce?: number;
}

/** A class of its own, since V8 lays out all plain `{ x, y }` alike, and may then box their numbers. */
class Pair {
  x = NaN;
  y = NaN;

  constructor(x = 0, y = 0) {
    this.x = x;
    this.y = y;
  }
}

/** A ball in a square box, and a handle that feels both. */
export class BallTable {
  readonly ball = new Pair(0.004, 0.018);
  /** From the middle to each wall, m. */
  readonly half: number;
  /** s */
  time = 0;
  touches = 0;

  private readonly velocity = new Pair();
  private readonly force = new Pair();
  private touching = false;
  /** A handle outside the box would be thrown in, so the walls wait until it is inside. */
  private walled = false;
  private readonly surface = {
    term: 'walls' as 'walls' | 'ball',
    at: new Pair(),
    normal: new Pair(),
    velocity: new Pair(),
    stiffness: 0,
    damping: 0,
  };

  constructor(
    private readonly params: BallParams,
    private readonly handle: PointControl<'walls' | 'ball'>,
    private readonly dt: number,
  ) {
    this.half = Math.min(SIDE, handle.limits.handleTravel) / 2;
  }

  step(): void {
    const { params, surface } = this;
    const { limits } = this.handle;
    // The ball takes the force that the hand is given, so both use the softened values.
    surface.stiffness = Math.min(params.stiffness, limits.maxStiffness);
    surface.damping = Math.min(params.damping, limits.maxDamping);
    this.renderWalls();
    this.touchBall();
    this.moveBall();
    this.time += this.dt;
  }

  snapshot(): Snapshot {
    const { half, ball, walled } = this;
    const { stiffness, damping } = this.surface;
    const { maxForce } = this.handle.limits;
    const limit = maxForce < Infinity ? { maxForce } : {};
    return { half, ball: { ...ball }, walled, stiffness, damping, ...limit };
  }

  /** A servo holds four walls, so each axis gets only its nearer one, and leaves room for the ball. */
  private renderWalls(): void {
    const { handle, surface } = this;
    const { position } = handle;
    const room = this.half - HANDLE_RADIUS;
    const depth = Math.max(Math.abs(position.x), Math.abs(position.y)) - room;
    this.walled = depth <= (this.walled ? BREAK_THROUGH : 0);
    if (!this.walled) return;
    surface.term = 'walls';
    surface.velocity.x = surface.velocity.y = 0;
    for (let axis = 0; axis < 2; axis++) {
      const side = (axis === 0 ? position.x : position.y) < 0 ? -1 : 1;
      surface.at.x = surface.at.y = side * room;
      surface.normal.x = axis === 0 ? -side : 0;
      surface.normal.y = axis === 0 ? 0 : -side;
      handle.wall(surface);
    }
  }

  /** The hand feels the ball's tangent as a moving wall: F = max(0, k · depth + b · approach). */
  private touchBall(): void {
    const { handle, surface, ball, velocity, force } = this;
    const { position } = handle;
    const contact = this.params.radius + HANDLE_RADIUS;
    const distance = Math.sqrt((position.x - ball.x) ** 2 + (position.y - ball.y) ** 2);
    const depth = contact - distance;
    if (depth > 0 && !this.touching) this.touches++;
    this.touching = depth > 0;
    force.x = force.y = 0;
    if (depth < -LOOK_AHEAD || distance === 0) return;
    const { normal } = surface;
    normal.x = (position.x - ball.x) / distance;
    normal.y = (position.y - ball.y) / distance;
    surface.at.x = ball.x + contact * normal.x;
    surface.at.y = ball.y + contact * normal.y;
    surface.velocity.x = velocity.x;
    surface.velocity.y = velocity.y;
    const approach =
      normal.x * (velocity.x - handle.velocity.x) + normal.y * (velocity.y - handle.velocity.y);
    surface.term = 'ball';
    handle.wall(surface);
    if (!this.touching) return;
    const push = Math.max(0, surface.stiffness * depth + surface.damping * approach);
    force.x = -push * normal.x;
    force.y = -push * normal.y;
  }

  private moveBall(): void {
    const { params, ball, velocity, force, dt } = this;
    const room = this.half - params.radius;
    force.y -= params.mass * params.gravity;
    velocity.x += (dt * (force.x - params.drag * velocity.x)) / params.mass;
    velocity.y += (dt * (force.y - params.drag * velocity.y)) / params.mass;
    ball.x += dt * velocity.x;
    ball.y += dt * velocity.y;
    if (Math.abs(ball.x) > room) {
      ball.x = Math.sign(ball.x) * room;
      if (velocity.x * ball.x > 0) velocity.x *= -params.restitution;
    }
    if (Math.abs(ball.y) > room) {
      ball.y = Math.sign(ball.y) * room;
      if (velocity.y * ball.y > 0) velocity.y *= -params.restitution;
    }
  }
}
