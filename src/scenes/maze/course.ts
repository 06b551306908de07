import { World, type Body, type Handle } from '../../world2d/index.ts';
import type { MazeParams } from './declarations.ts';
import { BALL_RADIUS, BLOCK, CRATE, FLOATS, ICE, MUD } from './layout.ts';
import { PENDULUM, PENDULUM_HOOK, SEESAW, WALLS } from './layout.ts';

export const COLOURS = { wall: '#54689a', ice: '#a8e6ff', mud: '#9a6a3a', ball: '#f2f6ff' };

/** The walls' share of the device's stiffness. Most of the rest is the mud's. */
const HARDNESS = 0.74;

/** A crate that overshoots the tray goes back to its ledge after this long, s. */
const RETURN_S = 1.5;

/** The bodies of the maze, and the ball that the player moves among them. */
export class Course {
  readonly world: World;
  readonly ball: Handle;
  readonly crate: Body;
  readonly plank: Body;

  /** How long the crate has lain beyond the tray, s. */
  private astray = 0;

  constructor(
    { gravity }: MazeParams,
    private readonly dt: number,
  ) {
    const world = (this.world = new World({ gravity }));
    const stone = { fixed: true, friction: 0.7, colour: COLOURS.wall };
    const { pivot, swing } = SEESAW;
    const stand = world.polygon({ ...pivot, points: SEESAW.stand, ...stone });
    for (const wall of WALLS) world.box({ ...wall, ...stone });
    world.box({ ...ICE, fixed: true, friction: 0.001, colour: COLOURS.ice });
    world.region({ ...MUD, density: 2200, damping: 0.6, colour: COLOURS.mud });

    world.box({ ...BLOCK, mass: 0.3, friction: 0.7, colour: '#c9814a' });
    this.crate = world.box({ ...CRATE, mass: 0.2, friction: 0.6 });
    for (const float of FLOATS) world.box({ ...float, mass: 0.04, colour: '#e3c28a' });
    const bob = world.disc({ ...PENDULUM, mass: 0.15, drag: 0.7, restitution: 0.3 });
    world.rope({ body: bob, anchor: PENDULUM_HOOK });

    const plank = { ...pivot, points: SEESAW.plank, angle: swing };
    this.plank = world.polygon({ ...plank, mass: 0.5, friction: 0.9, drag: 6 });
    world.hinge({ body: this.plank, to: stand, limits: [-2 * swing, 0] });

    const ball = { radius: BALL_RADIUS, friction: 0.05, colour: COLOURS.ball };
    this.ball = world.handle({ ...ball, hardness: HARDNESS, term: 'contact' });
  }

  /** The seesaw's long end is high enough for the ball to pass below it. */
  get isOpen(): boolean {
    return this.plank.angle < -SEESAW.swing / 2;
  }

  step(): void {
    const { crate } = this;
    this.world.step();
    const isAstray = crate.x < SEESAW.pivot.x + CRATE.width / 2 && this.ball.held !== crate;
    this.astray = isAstray ? this.astray + this.dt : 0;
    if (this.astray < RETURN_S) return;
    crate.place({ x: CRATE.x, y: CRATE.y + CRATE.height / 2, angle: 0 });
    crate.setVelocity({ vx: 0, vy: 0, spin: 0 });
  }
}
