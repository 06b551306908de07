import { quote } from '../core/errors.ts';
import type { PointControl, Vector } from '../core/live-controls.ts';
import { warnOnce } from '../core/misspelling.ts';
import type { Coloured, Pen } from '../core/pen.ts';
import { isPoint, noteWeakened } from '../effects/settings.ts';
import { by, ORIGIN, Vector3 } from '../effects/vector.ts';
import { Contacts, type Contact, type LiveContact } from './proxy/contacts.ts';
import { Motion } from './proxy/motion.ts';
import { Obstacles } from './proxy/obstacles.ts';
import { Track } from './proxy/track.ts';
import { Walls } from './proxy/walls.ts';
import { Settings } from './settings.ts';
import { Geometry, type Shape } from './shapes/shape.ts';

export interface ProxySettings extends Coloured {
  /** m. It cannot fall through a crack that is narrower than twice this. */
  readonly radius: number;
  readonly shapes?: readonly Shape[];
  /** The declared term that its force belongs to. */
  readonly term?: string;
  /** A point in space then feels only the cut at z = 0, as a point in a plane always does. */
  readonly inPlane?: boolean;
}

/** Where a proxy that was cast would stop. */
export interface CastHit {
  readonly shape: Shape;
  /** Of the proxy's centre, m. */
  readonly position: Required<Vector>;
  readonly normal: Required<Vector>;
}

/** To start this far inside a shape, m, one has almost surely given it in millimetres. */
const SUSPECT_DEPTH = 0.5;

/** A touch is a new impact only after so many ticks without one, so that noise does not rattle. */
const TAP_GAP_TICKS = 50;

/** The most that a tap takes of the device's full force. */
const TAP_CAP = 0.5;

/**
 * A ball with no mass that follows a point, but never passes through a surface. The hand feels a
 * spring between the two.
 */
export class HapticProxy {
  /** m */
  readonly radius: number;

  private readonly obstacles: Obstacles;
  private readonly motion: Motion;
  private readonly touching: Contacts;
  private readonly walls: Walls;
  private readonly kick;
  private readonly look: Coloured;
  private readonly staysInPlane: boolean;
  /** Kept for `cast`, since it is large. */
  private castAt: Obstacles | undefined;
  private needs: 'handle' | 'start' | 'nothing' = 'handle';
  private isSliced = false;
  private isPrepared = false;
  private isChecked = false;

  constructor(given: ProxySettings) {
    const known = ['radius', 'shapes', 'term', 'inPlane', 'colour', 'color'];
    const settings = new Settings('HapticProxy', given, known);
    const { shapes = [], term, opacity } = given;
    this.radius = settings.positive('radius');
    this.obstacles = new Obstacles(this.radius);
    this.obstacles.inPlane = this.staysInPlane = given.inPlane === true;
    this.motion = new Motion(this.obstacles);
    this.motion.position.set(0, 0, 0);
    this.touching = new Contacts(this.obstacles, this.motion);
    this.walls = new Walls(this.obstacles, this.motion, this.touching, term);
    this.kick = { decayTime: NaN, frequency: NaN, force: new Vector3(), term };
    this.look = { colour: given.colour ?? given.color, opacity };
    if (typeof shapes[Symbol.iterator] !== 'function') settings.refuse('shapes', shapes, 'a list');
    for (const shape of shapes) this.add(shape);
  }

  /** Of its centre, m. */
  get position(): Readonly<Required<Vector>> {
    return this.motion.position;
  }

  /** On the hand in this tick, apart from a tap, N. */
  get force(): Readonly<Required<Vector>> {
    return this.touching.force;
  }

  /** Where it presses in this tick, hardest first. */
  get contacts(): readonly Contact[] {
    return this.touching.list;
  }

  /** If the shape appears on top of the proxy, it is felt only once the proxy has left it. */
  add(shape: Shape): void {
    if (!(shape instanceof Geometry)) {
      throw new TypeError(
        `a proxy touches shapes such as sphere({ radius }), and not ${quote(shape)}`,
      );
    }
    this.remove(shape);
    const track = new Track(shape);
    track.settle(this.motion.position);
    this.obstacles.tracks.push(track);
    this.isPrepared &&= track.isReady;
  }

  remove(shape: Shape): void {
    const { tracks } = this.obstacles;
    const index = tracks.findIndex((track) => track.shape === shape);
    if (index >= 0) tracks.splice(index, 1);
  }

  /** Puts it at the handle, or at `at`, whatever lies between. It comes out of a solid that is there. */
  reset(at?: Readonly<Vector>): void {
    this.needs = at ? 'start' : 'handle';
    if (at) this.motion.position.copy(at, this.obstacles.inPlane ? 2 : 3);
    this.touching.clear();
  }

  /**
   * Return this from a scene's `slice`, and a large mesh is prepared a little at a time, while the
   * force loop runs. It is felt once that gives false. Otherwise the first `apply` does it all.
   */
  slice(): boolean {
    this.isSliced = true;
    return this.prepare();
  }

  /** Call it once in each tick. It may use all four of the point's walls. */
  apply<Term extends string>(control: PointControl<Term>): void {
    if (control?.limits === undefined || !isPoint(control)) {
      throw new TypeError("a proxy's apply needs a point, which point({ dimensions }) declares");
    }
    const { obstacles, motion, touching, walls } = this;
    while (!this.isSliced && this.prepare());
    obstacles.inPlane = this.staysInPlane || control.inPlane === true;
    const { position, velocity } = control;
    motion.goal.set(position.x, position.y, obstacles.inPlane ? 0 : position.z);
    walls.velocity.set(velocity.x, velocity.y, obstacles.inPlane ? 0 : velocity.z);
    if (this.needs === 'handle') motion.position.setTo(motion.goal);
    if (this.needs !== 'nothing') motion.start();
    motion.step();
    touching.find(control.limits);
    if (!this.isChecked) this.checkStart(control);
    if (touching.isWeakened) noteWeakened(control);
    const isImpact = this.needs === 'nothing' && walls.ticksUntouched >= TAP_GAP_TICKS;
    if (isImpact && touching.list.length > 0) this.tap(control, touching.list[0]);
    walls.send(control);
    this.needs = 'nothing';
  }

  /** The first thing that a ball of its radius would meet on a straight path. It does not move. */
  cast(from: Readonly<Vector>, to: Readonly<Vector>): CastHit | undefined {
    while (!this.isSliced && this.prepare());
    const { tracks, inPlane } = this.obstacles;
    const [start, end] = [from, to].map((point) => new Vector3().copy(point, inPlane ? 2 : 3));
    const obstacles = (this.castAt ??= new Obstacles(this.radius));
    obstacles.inPlane = inPlane;
    obstacles.tracks.length = 0;
    for (const { shape } of tracks.filter(({ isReady }) => isReady)) {
      const track = Object.assign(new Track(shape), { isReady: true, isPassing: false });
      track.settle(start);
      obstacles.tracks.push(track);
    }
    const hit = obstacles.findHit(end);
    if (!hit?.track) return undefined;
    const { track, anchor, felt } = hit;
    return { shape: track.shape, position: start.setTo(anchor), normal: end.setTo(felt.normal) };
  }

  /** Draws its shapes and itself. A shape with no end is drawn `size` across, m. The default is 0.12. */
  draw(pen: Pen, size = 0.12): void {
    const { tracks, inPlane } = this.obstacles;
    for (const { shape, isReady } of tracks) if (isReady) shape.draw(pen, inPlane, size);
    const ball = { ...this.motion.position, radius: this.radius, ...this.look };
    if (inPlane) pen.circle(ball);
    else pen.sphere(ball);
  }

  private prepare(): boolean {
    const { tracks } = this.obstacles;
    for (let index = 0; !this.isPrepared && index < tracks.length; index++) {
      if (tracks[index].isReady) continue;
      if (tracks[index].shape.prepare?.()) return true;
      tracks[index].isReady = true;
    }
    this.isPrepared = true;
    return false;
  }

  private checkStart(control: PointControl): void {
    this.isChecked = true;
    // An unknown term then fails at once, and not at the first touch.
    control.push({ force: ORIGIN, term: this.kick.term });
    const { position, goal } = this.motion;
    const depth = new Vector3().setTo(position).subtract(goal).norm().value;
    if (depth < SUSPECT_DEPTH) return;
    warnOnce(`the handle starts ${depth.toPrecision(2)} m deep in a shape. Lengths are in metres`);
  }

  private tap(control: PointControl, contact: LiveContact): void {
    const { kick } = this;
    const { tap = 0, decayTime = 0.0125, frequency = 100 } = contact.shape.material;
    const closing = kick.force.setTo(contact.firmness.velocity).subtract(this.walls.velocity);
    contact.impact = Math.max(0, closing.dot(contact.normal).value);
    if (tap * contact.impact === 0) return;
    const size = Math.min(tap * contact.impact, TAP_CAP * control.limits.maxForce);
    kick.force.setTo(contact.normal).scale(by(size));
    kick.decayTime = decayTime;
    kick.frequency = frequency;
    control.kick(kick);
  }
}
