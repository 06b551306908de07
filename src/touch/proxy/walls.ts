/**
 * Hands the servo the proxy's force as walls, so that it stays stiff behind a slow link. The servo
 * adds its walls, so these are at right angles, and no direction is stiffer than the surface.
 */
import { MAX_WALLS } from '../../core/feel.ts';
import type { PointControl } from '../../core/live-controls.ts';
import { TICK_S } from '../../core/time.ts';
import { pushLead } from '../../effects/settings.ts';
import { by, Vector3 } from '../../effects/vector.ts';
import { Firmness, type Contacts, type LiveContact } from './contacts.ts';
import type { Motion } from './motion.ts';
import type { Obstacles } from './obstacles.ts';
import { perpendicular } from './relief.ts';
import type { Track } from './track.ts';

/** The sine of 20°. A shallower crease gets one wall, since a late second one would be felt as a step. */
const LEAST_CORNER = 0.34;

/** It looks this many delays ahead, and along a surface it looks up by this slope, over small facets. */
const DELAYS_AHEAD = 2;
const RISE = 0.3;

/** If the way along a surface is clear that far, it need not look again for so many ticks. */
const CLEAR_TICKS = 2;

/** For so many ticks after a touch, it also looks this far back towards that surface, m. */
const HOVER_TICKS = 300;
const HOVER_M = 0.003;

/** A force below this is rounding, N. */
const NOTHING = 1e-7;

export class Walls {
  /** Of the handle. */
  readonly velocity = new Vector3();
  ticksUntouched = 0x3fffffff;

  /** The directions that have a wall. */
  private readonly axes = [new Vector3(), new Vector3(), new Vector3()];
  private axisCount = 0;
  private wallCount = 0;
  private ticksKnownClear = 0;
  /** The force that no wall gives yet. */
  private readonly left = new Vector3();
  /** What the term's signal misses, because a wall is sent ahead of where it is. */
  private readonly missed = new Vector3();
  private readonly lastNormal = new Vector3();
  private readonly scratch = new Vector3();
  private readonly other = new Vector3();
  private readonly ahead = new Firmness();
  private readonly wall;
  private readonly push;
  private depth = NaN;

  constructor(
    private readonly obstacles: Obstacles,
    private readonly motion: Motion,
    private readonly contacts: Contacts,
    term: string | undefined,
  ) {
    const [at, normal, velocity] = [new Vector3(), new Vector3(), new Vector3()];
    this.wall = { stiffness: NaN, damping: NaN, at, normal, velocity, term };
    this.push = { force: this.left, term };
  }

  send(control: PointControl): void {
    const { left, missed } = this;
    const { list, force } = this.contacts;
    this.axisCount = this.wallCount = 0;
    left.setTo(force);
    missed.set(0, 0, 0);
    if (list.length > 0) {
      this.ticksUntouched = 0;
      this.lastNormal.setTo(list[0].normal);
      for (let index = 0; index < list.length; index++) this.sendContact(control, list[index]);
      this.sendFriction(control, list[0]);
    } else if (this.ticksUntouched < 0x3fffffff) this.ticksUntouched++;
    if (control.limits.delay > 0 && this.wallCount < MAX_WALLS) this.sendNext(control);
    // The two pushes of `missed` cancel at the motor.
    if (left.add(missed).norm().value > NOTHING) control.push(this.push);
    if (missed.scale(by(-1)).norm().value > NOTHING) pushLead(control, missed);
  }

  private get freeAxes(): number {
    return (this.obstacles.inPlane ? 2 : 3) - this.axisCount;
  }

  /** Takes out of a direction its parts along the walls so far. */
  private square(direction: Vector3): Vector3 {
    for (let index = 0; index < this.axisCount; index++) direction.flatten(this.axes[index]);
    return direction;
  }

  private sendContact(control: PointControl, contact: LiveContact): void {
    const { normal } = this.wall;
    if (
      this.freeAxes === 0 ||
      this.square(normal.setTo(contact.normal)).norm().value < LEAST_CORNER
    )
      return;
    normal.normalise();
    this.sendPart(control, contact.firmness, true);
    if (!(this.depth > 0)) return;
    const { stiffness, damping, velocity } = contact.firmness;
    const sinking = this.scratch.setTo(velocity).subtract(this.velocity).dot(normal).value;
    const damped = Math.max(damping * sinking, -stiffness * this.depth);
    contact.force.addScaled(normal, by(damped));
    this.contacts.force.addScaled(normal, by(damped));
  }

  /** While it sticks, walls hold it. While it slides, a wall would add a drag of K · delay · speed. */
  private sendFriction(control: PointControl, { firmness }: LiveContact): void {
    const { normal } = this.wall;
    const { other } = this;
    const { isSliding, pressed } = this.motion;
    if (!pressed || (pressed.track as Track).staticFriction === 0) return;
    if (this.freeAxes === 0 || (this.freeAxes === 1 && isSliding)) return;
    if (this.square(normal.setTo(this.left)).norm().value > NOTHING) normal.normalise();
    else if (this.axisCount === 2) normal.setTo(this.axes[0]).cross(this.axes[1]);
    else perpendicular(this.axes[0], normal);
    other.setTo(this.axes[0]).cross(normal);
    if (this.freeAxes === 2 && !isSliding) {
      // The pull lies between these two, so the handle is inside both, and is held every way.
      normal.add(other).normalise();
      this.sendPart(control, firmness, false);
      normal.cross(this.axes[0]);
      if (normal.dot(other).value > 0) normal.scale(by(-1));
      return this.sendPart(control, firmness, false);
    }
    if (isSliding) normal.setTo(other);
    this.sendPart(control, firmness, false);
    normal.scale(by(-1));
    this.depth *= -1;
    this.sendWall(control, firmness, false);
  }

  /** The surface that the handle is about to meet, so that the servo meets it first. */
  private sendNext(control: PointControl): void {
    const { obstacles, scratch, lastNormal } = this;
    const { position, goal } = this.motion;
    const { normal } = this.wall;
    if (this.freeAxes === 0 || (this.axisCount > 0 && this.ticksKnownClear-- > 0)) return;
    obstacles.foresight = DELAYS_AHEAD * (control.limits.delay + TICK_S);
    this.square(scratch.setTo(this.velocity)).scale(by(obstacles.foresight));
    if (this.axisCount > 0) scratch.addScaled(this.axes[0], by(RISE * scratch.norm().value));
    let hit = obstacles.findHit(scratch.add(position));
    obstacles.foresight = 0;
    this.ticksKnownClear = hit ? 0 : CLEAR_TICKS;
    if (!hit && this.axisCount === 0 && this.ticksUntouched < HOVER_TICKS) {
      hit = obstacles.findHit(scratch.setTo(position).addScaled(lastNormal, by(-HOVER_M)));
    }
    if (!hit || this.square(normal.setTo(hit.felt.normal)).norm().value < 0.5) return;
    // Along the wall's own normal, the proxy has this far to go.
    this.depth = (hit.offset - hit.normal.dot(position).value) / normal.norm().value;
    normal.normalise();
    this.depth = Math.min(0, this.depth + scratch.setTo(position).subtract(goal).dot(normal).value);
    this.sendWall(control, this.ahead.read(hit.track as Track, control.limits), true);
  }

  /** Sends the part of what is left that lies along the wall's normal. */
  private sendPart(control: PointControl, firmness: Firmness, isDamped: boolean): void {
    const { normal } = this.wall;
    const part = Math.max(0, this.left.dot(normal).value);
    this.depth = part > 0 ? part / firmness.stiffness : 0;
    this.left.addScaled(normal, by(-part));
    this.axes[this.axisCount++].setTo(normal);
    this.sendWall(control, firmness, isDamped);
  }

  /** A wall that moves is sent to where it will be when the servo hears of it. */
  private sendWall(control: PointControl, firmness: Firmness, isDamped: boolean): void {
    const { wall, depth } = this;
    const { stiffness, velocity } = firmness;
    const led = depth + velocity.dot(wall.normal).value * control.limits.delay;
    wall.at.setTo(this.motion.goal).addScaled(wall.normal, by(led));
    wall.velocity.setTo(velocity);
    wall.stiffness = stiffness;
    wall.damping = isDamped ? firmness.damping : 0;
    control.wall(wall);
    this.wallCount++;
    this.missed.addScaled(wall.normal, by(stiffness * (Math.max(depth, 0) - Math.max(led, 0))));
  }
}
