import type { Vector } from '../core/live-controls.ts';
import { loadedBox2D } from './load.ts';

/** A Box2D world, and the scale between its lengths and metres. No body in it ever sleeps. */
export class Space {
  readonly box2d = loadedBox2D();
  readonly native: Box2D.b2World;

  private readonly vectors = [new this.box2d.b2Vec2(0, 0), new this.box2d.b2Vec2(0, 0)];
  private fixedFrame: Box2D.b2Body | undefined;

  /** @param lengthScale One of Box2D's units, m. Its tolerances suit bodies of about that size. */
  constructor(readonly lengthScale: number) {
    this.native = new this.box2d.b2World(this.vectors[0]);
    this.native.SetAllowSleeping(false);
    // A step is so short that a body moves only a small part of its size, so nothing tunnels.
    this.native.SetContinuousPhysics(false);
  }

  /** A body with no shape, to which a joint can tie another. */
  get background(): Box2D.b2Body {
    if (this.fixedFrame) return this.fixedFrame;
    const definition = new this.box2d.b2BodyDef();
    this.fixedFrame = this.native.CreateBody(definition);
    this.box2d.destroy(definition);
    return this.fixedFrame;
  }

  /** In Box2D's units. It holds until the next call with the same `slot`. */
  vectorOf({ x, y }: Readonly<Vector>, slot: 0 | 1 = 0): Box2D.b2Vec2 {
    this.vectors[slot].Set(x / this.lengthScale, y / this.lengthScale);
    return this.vectors[slot];
  }

  /** Uses up the definition. */
  createJoint(definition: Box2D.b2JointDef): Box2D.b2Joint {
    const joint = this.native.CreateJoint(definition);
    this.box2d.destroy(definition);
    return joint;
  }

  dispose(): void {
    for (const made of [this.native, ...this.vectors]) this.box2d.destroy(made);
  }
}
