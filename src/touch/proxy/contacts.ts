/** Turns the planes that push the proxy into forces. */
import type { ControlLimits, Vector } from '../../core/live-controls.ts';
import { by, Vector3 } from '../../effects/vector.ts';
import type { Shape } from '../shapes/shape.ts';
import type { Motion } from './motion.ts';
import { MAX_OBSTACLES, type Obstacle, type Obstacles } from './obstacles.ts';
import { Relief } from './relief.ts';
import type { Track } from './track.ts';

/** One place at which the proxy presses a shape. It is filled anew in every tick. */
export interface Contact {
  readonly shape: Shape;
  /** On the surface, m. */
  readonly point: Readonly<Required<Vector>>;
  /** Of length 1, out of the surface. */
  readonly normal: Readonly<Required<Vector>>;
  /** On the hand, with friction, damping and texture, N. The shape gets the opposite. */
  readonly force: Readonly<Required<Vector>>;
  /** The speed of the impact in the tick in which a touch begins, and otherwise 0, m/s. */
  readonly impact: number;
  /** True in the tick in which the proxy breaks through. */
  readonly punctured: boolean;
}

/** What `hardness` is a share of on a device that has no limit, N/m. */
const UNLIMITED_STIFFNESS = 1000;

/** A servo's own lag T is a damper of −k·T. A surface at the device's limit gets k times this, s. */
const SERVO_LAG_S = 0.002;

/** What the servo needs to know of a surface. */
export class Firmness {
  /** N/m and N·s/m, within what the device holds. */
  stiffness = NaN;
  damping = NaN;
  isWeakened = false;
  /** Of the surface, m/s. */
  readonly velocity = new Vector3();

  read(
    { stiffness: given, hardness, damping, velocity }: Track,
    { maxStiffness, maxDamping }: ControlLimits,
  ): this {
    const most = maxStiffness < Infinity ? maxStiffness : UNLIMITED_STIFFNESS;
    const stiffness = Number.isNaN(given) ? most * hardness : given;
    // The safety stage would soften the walls, but not the friction that goes with them.
    this.stiffness = Math.min(stiffness, maxStiffness);
    const least = Number.isNaN(given) && maxStiffness < Infinity ? SERVO_LAG_S * this.stiffness : 0;
    this.damping = Math.min(Math.max(damping, least), maxDamping);
    this.isWeakened = stiffness > maxStiffness || damping > maxDamping;
    this.velocity.setTo(velocity);
    return this;
  }
}

export class LiveContact implements Contact {
  shape = undefined as unknown as Shape;
  readonly point = new Vector3();
  readonly normal = new Vector3();
  readonly force = new Vector3();
  impact = NaN;
  punctured = false;
  readonly firmness = new Firmness();
}

export class Contacts {
  /** The one that pushes hardest comes first. */
  list: readonly LiveContact[] = [];
  /** On the hand, N. */
  readonly force = new Vector3().set(0, 0, 0);
  isWeakened = false;

  private readonly pool = Array.from({ length: MAX_OBSTACLES }, () => new LiveContact());
  /** A list of each length, since a list that changes its length makes garbage. */
  private readonly lists = Array.from({ length: MAX_OBSTACLES + 1 }, (_, count) => {
    return this.pool.slice(0, count);
  });
  private readonly relief = new Relief();

  constructor(
    private readonly obstacles: Obstacles,
    private readonly motion: Motion,
  ) {}

  clear(): void {
    this.list = this.lists[0];
    this.force.set(0, 0, 0);
    this.isWeakened = false;
  }

  find(limits: ControlLimits): void {
    const { planes, count, inPlane } = this.obstacles;
    const { pressed, drag } = this.motion;
    this.clear();
    if (pressed) this.add(pressed, limits);
    for (let index = 0; index < count; index++) {
      const other = planes[index];
      if (other !== pressed && other.push + other.overlap > 0) this.add(other, limits);
    }
    if (!pressed) return;
    const first = this.list[0];
    const track = pressed.track as Track;
    const { relief, force } = this;
    const { texture } = track.shape.material;
    relief.normalForce = force.norm().value;
    if (relief.normalForce > track.puncture) {
      first.punctured = track.isPassing = true;
    }
    force.subtract(first.force);
    first.force.addScaled(drag, by(-first.firmness.stiffness));
    if (texture) {
      first.force.add(relief.forceAt(texture, track.shape.pose, first, limits, inPlane));
      this.isWeakened ||= relief.isWeakened;
    }
    force.add(first.force);
  }

  private add({ track, felt, normal, push, overlap }: Obstacle, limits: ControlLimits): void {
    const contact = this.pool[this.list.length];
    const firmness = contact.firmness.read(track as Track, limits);
    this.list = this.lists[this.list.length + 1];
    contact.shape = (track as Track).shape;
    contact.point.setTo(this.motion.position).addScaled(normal, by(-this.obstacles.radius));
    contact.normal.setTo(felt.normal);
    contact.force.setTo(felt.normal).scale(by(firmness.stiffness * push));
    contact.impact = 0;
    contact.punctured = false;
    this.force.add(contact.force);
    // A squeeze holds the shape off, and the hand feels none of that.
    contact.force.addScaled(felt.normal, by(firmness.stiffness * overlap));
    this.isWeakened ||= firmness.isWeakened;
  }
}
