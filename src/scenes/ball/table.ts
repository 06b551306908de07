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

const AXES = ['x', 'y'] as const;

/** A ball in a square box, and a handle that feels both. */
export class BallTable {
  readonly ball = { x: 0.004, y: 0.018 };
  touches = 0;

  private readonly velocity = { x: 0, y: 0 };
  private readonly force = { x: 0, y: 0 };
  private touching = false;
  /** A handle outside the box would be thrown in, so the walls wait until it is inside. */
  private walled = false;
  private readonly surface = {
    term: 'walls' as 'walls' | 'ball',
    at: { x: 0, y: 0 },
    normal: { x: 0, y: 0 },
    velocity: { x: 0, y: 0 },
    stiffness: 0,
    damping: 0,
  };

  constructor(
    private readonly params: BallParams,
    private readonly handle: PointControl<'walls' | 'ball'>,
    private readonly dt: number,
  ) {}

  get half(): number {
    return Math.min(SIDE, this.handle.limits.handleTravel) / 2;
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
    for (const axis of AXES) {
      const side = position[axis] < 0 ? -1 : 1;
      surface.at.x = surface.at.y = side * room;
      surface.normal.x = surface.normal.y = 0;
      surface.normal[axis] = -side;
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
    let approach = 0;
    for (const axis of AXES) {
      const normal = (position[axis] - ball[axis]) / distance;
      surface.normal[axis] = normal;
      surface.at[axis] = ball[axis] + contact * normal;
      surface.velocity[axis] = velocity[axis];
      approach += normal * (velocity[axis] - handle.velocity[axis]);
    }
    surface.term = 'ball';
    handle.wall(surface);
    if (!this.touching) return;
    const push = Math.max(0, surface.stiffness * depth + surface.damping * approach);
    for (const axis of AXES) force[axis] = -push * surface.normal[axis];
  }

  private moveBall(): void {
    const { params, ball, velocity, force, dt } = this;
    const room = this.half - params.radius;
    force.y -= params.mass * params.gravity;
    for (const axis of AXES) {
      velocity[axis] += (dt * (force[axis] - params.drag * velocity[axis])) / params.mass;
      ball[axis] += dt * velocity[axis];
      if (Math.abs(ball[axis]) <= room) continue;
      ball[axis] = Math.sign(ball[axis]) * room;
      if (velocity[axis] * ball[axis] > 0) velocity[axis] *= -params.restitution;
    }
  }
}
