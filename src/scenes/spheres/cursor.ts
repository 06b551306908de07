import { BODY, PUSH } from './kernel.ts';
import { Surfaces, type Surface } from './surfaces.ts';
import { by, Vec } from './vec.ts';
import type { World } from './world.ts';

/** In cursor radii: the longest that the coupling gets, and the gap of a grab. */
const MAX_STRETCH = 4;
const GRAB_GAP = 0.8;

/** The cursor's force on a ball is held for a step h, so its stiffness is kept to this · m/h². */
const MOST_STIFFNESS = 0.05;

/** Shares of critical damping, for a ball that is touched and one that is held. */
const TOUCH_DAMPING = 0.5;
const HOLD_DAMPING = 0.8;

/** How fast a grip stops a ball's spin, 1/s. */
const GRIP_RATE = 10;

/** Where the hand is, and what ties the cursor to it. All of it is in the world's units. */
export interface Coupling {
  readonly place: Vec;
  readonly velocity: Vec;
  readonly stiffness: number;
}

/**
 * The white sphere: a proxy with no mass that goes as near the hand as walls and balls allow.
 * The spring between the two pushes the balls and the hand alike.
 */
export class Cursor {
  readonly place = new Vec();
  /** The force on the hand, over the coupling's stiffness, m. */
  readonly stretch = new Vec();
  readonly surfaces: Surfaces;
  /** What it presses hardest. */
  pressed: Surface | undefined;
  /** The ball that it holds, or −1, and the stiffness of that hold, N/m. */
  held = -1;
  holdStiffness = 0;
  /** At the start it passes through balls, until it is clear of them all. */
  ghost = true;

  /** From the cursor to the centre of the ball that it holds. */
  private readonly grip = new Vec();
  /** How far friction keeps it behind the hand. */
  private readonly drag = new Vec();
  private readonly goal = new Vec();
  private readonly force = new Vec();
  private readonly turn = new Vec();
  private readonly scratch = new Vec();
  private pushCount = 0;
  /** The world's time at the last step, s. */
  private seenTime = 0;

  constructor(
    private readonly world: World,
    boxSize: number,
    readonly radius: number,
  ) {
    this.surfaces = new Surfaces(world, boxSize, radius);
  }

  /** Follows the hand through the balls. If `mayLand`, it turns solid once it is clear of them. */
  drift(hand: Coupling, mayLand: boolean): void {
    const { surfaces } = this;
    this.held = -1;
    this.pressed = undefined;
    this.world.kernel.setPushCount(0);
    surfaces.forgetBalls();
    surfaces.solve(hand.place, true, this.place);
    surfaces.find(this.place, by(0));
    this.ghost = !mayLand || surfaces.nearestBall !== undefined;
  }

  step(hand: Coupling, wantsHold: boolean): void {
    const { place, surfaces, goal, world } = this;
    this.pushCount = 0;
    if (!wantsHold) this.held = -1;
    if (this.held < 0) goal.copy(hand.place);
    else goal.read(world.bodies, this.held * BODY.size).sub(this.grip);
    goal.sub(place).limit(by(MAX_STRETCH * this.radius));
    surfaces.find(place, by(goal.norm().value + GRAB_GAP * this.radius));
    if (this.ghost) surfaces.forgetBalls();
    surfaces.firmUp(by(MOST_STIFFNESS / world.period ** 2 / hand.stiffness));
    goal.add(place);

    this.drag.set(0, 0, 0);
    this.press(goal);
    if (this.pressed && this.held < 0) {
      this.rub(this.pressed);
      this.press(goal.sub(this.drag));
      this.stretch.sub(this.drag);
    }
    surfaces.solve(goal, true, place);
    for (let index = 0; index < surfaces.count; index++) {
      const surface = surfaces.planes[index];
      const free = surface.sphere >= 0 && surface.sphere !== this.held;
      if (free && surface.stretch > 0) this.pushBall(surface, hand);
    }
    if (this.held >= 0) this.carry(hand);
    else if (wantsHold) this.grab(hand);
    world.kernel.setPushCount(this.pushCount);
    this.seenTime = world.time;
  }

  private press(goal: Vec): void {
    const { surfaces } = this;
    surfaces.solve(goal, false, this.stretch);
    this.stretch.sub(goal);
    this.pressed = undefined;
    let hardest = 0;
    for (let index = 0; index < surfaces.count; index++) {
      if (surfaces.planes[index].stretch <= hardest) continue;
      this.pressed = surfaces.planes[index];
      hardest = this.pressed.stretch;
    }
  }

  /** It stays on its spot of the surface until the pull along that passes μ times the push. */
  private rub({ sphere, normal, firmness }: Surface): void {
    const { drag, scratch, world } = this;
    drag.copy(this.goal).add(this.stretch).sub(this.place);
    if (sphere >= 0) {
      const at = sphere * BODY.size;
      const advanced = world.time - this.seenTime;
      drag.add(scratch.read(world.bodies, at + BODY.velocity), by(-advanced));
      drag.add(scratch.read(world.bodies, at + BODY.spin).cross(normal), by(-advanced));
    }
    drag.flatten(normal).scale(by(Math.min(1, firmness)));
    drag.limit(by(world.law.friction * this.stretch.norm().value));
  }

  private pushBall(surface: Surface, hand: Coupling): void {
    const { force, turn, scratch, world } = this;
    const { sphere, normal, stretch } = surface;
    const stiffness = hand.stiffness * Math.min(1, surface.firmness);
    const damping = 2 * TOUCH_DAMPING * Math.sqrt(stiffness * world.massOf(sphere).value);
    scratch.read(world.bodies, sphere * BODY.size + BODY.velocity).sub(hand.velocity);
    const depth = (stretch * hand.stiffness) / stiffness;
    const closing = Math.min(scratch.dot(normal).value, depth / world.period);
    force.set(0, 0, 0);
    if (surface === this.pressed) force.add(this.drag, by(hand.stiffness));
    turn.copy(normal).cross(force);
    force.add(normal, by(-Math.max(0, hand.stiffness * stretch + damping * closing)));
    this.push(sphere);
  }

  private grab(hand: Coupling): void {
    const { world } = this;
    const nearest = this.surfaces.nearestBall;
    if (!nearest || nearest.gap > GRAB_GAP * this.radius) return;
    const { sphere } = nearest;
    this.held = sphere;
    this.grip.copy(nearest.normal).scale(by(-world.start[sphere].radius - this.radius));
    this.holdStiffness = hand.stiffness;
    this.pushCount = 0;
    this.carry(hand);
  }

  /**
   * The damper acts on the ball alone, so it can be far stronger than the device's own. The hand
   * then meets K·m·s/(m·s² + c·s + K), which is passive, and which is the plain mass when slow.
   */
  private carry(hand: Coupling): void {
    const { force, stretch, world } = this;
    const at = this.held * BODY.size;
    const mass = world.massOf(this.held).value;
    this.holdStiffness = Math.min(hand.stiffness, (MOST_STIFFNESS * mass) / world.period ** 2);
    stretch.read(world.bodies, at).sub(this.grip).sub(hand.place);
    stretch.limit(by(MAX_STRETCH * this.radius));
    const damping = 2 * HOLD_DAMPING * Math.sqrt(this.holdStiffness * mass);
    force.read(world.bodies, at + BODY.velocity).sub(hand.velocity);
    force.scale(by(-damping)).add(stretch, by(-this.holdStiffness));
    this.turn.read(world.bodies, at + BODY.spin).scale(by(-0.4 * mass * GRIP_RATE));
    this.push(this.held);
  }

  private push(sphere: number): void {
    const { world, force } = this;
    const at = this.pushCount++ * PUSH.size;
    force.write(world.pushes, at + PUSH.force);
    this.turn.write(world.pushes, at + PUSH.turn);
    world.pushedSpheres[at + PUSH.sphere] = sphere;
    world.noteWork(sphere, force);
  }
}
