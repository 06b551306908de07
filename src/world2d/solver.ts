/** Steps Box2D, and reads its contacts from the heap, as `body.ts` does its bodies. */
import { TICK_S } from '../core/time.ts';
import type { RigidBody } from './body.ts';
import type { Space } from './space.ts';
import type { BodyContact } from './types.ts';

/** In 4-byte words from the start of a b2Contact, with its b2Manifold. */
const CONTACT = {
  flags: 1,
  next: 3,
  bodyB: 4,
  bodyA: 8,
  fixtureB: 13,
  points: 16,
  pointSize: 5,
  normalImpulse: 2,
  normal: 26,
  pointOfA: 28,
  type: 30,
  pointCount: 31,
} as const;
const TOUCHING_FLAG = 2;
const MANIFOLD = { circles: 0, faceA: 1, faceB: 2 } as const;

/** The same for a b2Fixture's shape, and for a b2Shape. */
const FIXTURE_SHAPE = 3;
const SHAPE = { type: 1, radius: 2 } as const;
const CIRCLE = 0;

/** The same for a b2Body's user data, which holds its index in `bodies`. */
const BODY_INDEX = 37;

export const VELOCITY_ITERATIONS = 8;
export const POSITION_ITERATIONS = 3;

/**
 * Box2D starts each step from the last one's impulses. After a blow it needs many iterations to
 * take that impulse back all down a column, or the column jumps. So for a few steps after a
 * collision faster than `speed`, in its units, it iterates more, up to `work` contacts × iterations.
 */
const BLOW = { speed: 0.3, steps: 3, iterations: 120, work: 4000 };

class Contact<Data> implements BodyContact<Data> {
  approach = NaN;
  slip = NaN;

  constructor(
    public a: RigidBody<Data>,
    public b: RigidBody<Data>,
  ) {}
}

export class Solver<Data> {
  readonly bodies: RigidBody<Data>[] = [];
  /** The first `contactCount` are those of the last step. */
  readonly contacts: Contact<Data>[] = [];
  contactCount = 0;
  /** On velocities, in the last step. */
  iterations = VELOCITY_ITERATIONS;

  private readonly firstContact: (world: number) => number;
  private readonly address: number;
  private carefulSteps = 0;

  constructor(private readonly space: Space) {
    this.address = space.box2d.getPointer(space.native);
    // The raw export replaces its own stub at the first call.
    space.native.GetContactList();
    const raw = space.box2d as unknown as Record<string, (world: number) => number>;
    this.firstContact = raw._emscripten_bind_b2World_GetContactList_0;
  }

  add(body: RigidBody<Data>): void {
    this.space.box2d.HEAP32[body.word + BODY_INDEX] = this.bodies.push(body) - 1;
  }

  /** Also forgets the last step's contacts. */
  remove(body: RigidBody<Data>): void {
    const { bodies, space } = this;
    bodies.splice(bodies.indexOf(body), 1);
    bodies.forEach(({ word }, index) => (space.box2d.HEAP32[word + BODY_INDEX] = index));
    space.native.DestroyBody(body.native);
    body.isRemoved = true;
    this.contactCount = 0;
  }

  step(): void {
    let iterations = VELOCITY_ITERATIONS;
    if (this.carefulSteps > 0) {
      this.carefulSteps--;
      const affordable = Math.floor(BLOW.work / (this.contactCount + 1));
      iterations = Math.max(iterations, Math.min(affordable, BLOW.iterations));
    }
    this.iterations = iterations;
    this.space.native.Step(TICK_S, iterations, POSITION_ITERATIONS);
    // A step finds its contacts before it moves anything, so they go with the old states.
    const { HEAP32: words, HEAPF32: floats } = this.space.box2d;
    this.readContacts(words, floats);
    for (let index = 0; index < this.bodies.length; index++) this.bodies[index].read(floats);
  }

  private readContacts(words: Int32Array, floats: Float32Array): void {
    const { bodies } = this;
    const { lengthScale } = this.space;
    this.contactCount = 0;
    for (let at = this.firstContact(this.address) >> 2; at !== 0;) {
      if (words[at + CONTACT.flags] & TOUCHING_FLAG) {
        const a = bodies[words[(words[at + CONTACT.bodyA] >> 2) + BODY_INDEX]];
        const b = bodies[words[(words[at + CONTACT.bodyB] >> 2) + BODY_INDEX]];
        if (this.contactCount === this.contacts.length) this.contacts.push(new Contact(a, b));
        const contact = this.contacts[this.contactCount++];
        const isSwapped = words[at + CONTACT.type] === MANIFOLD.faceB;
        contact.a = isSwapped ? b : a;
        contact.b = isSwapped ? a : b;
        this.measure(contact, at, words, floats);
        if (contact.approach > BLOW.speed * lengthScale) this.carefulSteps = BLOW.steps;
      }
      at = words[at + CONTACT.next] >> 2;
    }
  }

  /**
   * The manifold holds a normal in the frame of `a`, whose face it is, and points in that of `b`.
   * For a circle the point is its centre, and two circles have no normal.
   */
  private measure(
    contact: Contact<Data>,
    at: number,
    words: Int32Array,
    floats: Float32Array,
  ): void {
    const { lengthScale } = this.space;
    const { a, b } = contact;
    let nx = a.cos * floats[at + CONTACT.normal] - a.sin * floats[at + CONTACT.normal + 1];
    let ny = a.sin * floats[at + CONTACT.normal] + a.cos * floats[at + CONTACT.normal + 1];
    const points = words[at + CONTACT.pointCount];
    let radius = 0;
    if (points === 1) {
      const shape = words[(words[at + CONTACT.fixtureB] >> 2) + FIXTURE_SHAPE] >> 2;
      if (words[shape + SHAPE.type] === CIRCLE) radius = floats[shape + SHAPE.radius] * lengthScale;
    }
    let approach = 0;
    let slip = 0;
    for (let index = 0; index < points; index++) {
      const point = at + CONTACT.points + index * CONTACT.pointSize;
      let rx = (b.cos * floats[point] - b.sin * floats[point + 1]) * lengthScale;
      let ry = (b.sin * floats[point] + b.cos * floats[point + 1]) * lengthScale;
      if (words[at + CONTACT.type] === MANIFOLD.circles) {
        const own = at + CONTACT.pointOfA;
        nx = b.x + rx - a.x - (a.cos * floats[own] - a.sin * floats[own + 1]) * lengthScale;
        ny = b.y + ry - a.y - (a.sin * floats[own] + a.cos * floats[own + 1]) * lengthScale;
        const length = Math.sqrt(nx * nx + ny * ny) || 1;
        nx /= length;
        ny /= length;
      }
      rx += b.x - b.centreX - radius * nx;
      ry += b.y - b.centreY - radius * ny;
      // v + ω × r of b, less that of a.
      const vx = b.vx - b.spin * ry - (a.vx - a.spin * (b.centreY + ry - a.centreY));
      const vy = b.vy + b.spin * rx - (a.vy + a.spin * (b.centreX + rx - a.centreX));
      approach = Math.max(approach, -(vx * nx + vy * ny));
      if (floats[point + CONTACT.normalImpulse] > 0) {
        slip = Math.max(slip, Math.abs(vx * ny - vy * nx));
      }
    }
    contact.approach = approach;
    contact.slip = slip;
  }
}
