/** Hinges, sliders and ropes. Each ties a pin on a body to a pin on another, or on the background. */
import { maths } from '../core/maths/index.ts';
import type { RigidBody } from './body.ts';
import { Pin } from './pin.ts';
import type { Members } from './settings.ts';
import type { Space } from './space.ts';
import type { HingeSettings, Joint, RopeSettings, SliderSettings } from './types.ts';

const ENDS: Members = { body: 'object', 'to?': 'object' };

export const JOINT_MEMBERS: Readonly<Record<'hinge' | 'slider' | 'rope', Members>> = {
  hinge: { ...ENDS, 'at?': 'vector', 'limits?': 'range' },
  slider: { ...ENDS, direction: 'vector', 'limits?': 'range' },
  rope: { ...ENDS, 'at?': 'vector', anchor: 'vector', 'length?': 'positive' },
};

/** Settings whose bodies are known to be in the world. */
export type Checked<Settings> = Settings & { readonly body: RigidBody; readonly to?: RigidBody };

export abstract class Link implements Joint {
  readonly onBody = new Pin();
  readonly onOther = new Pin();
  abstract readonly native: Box2D.b2Joint;
  abstract readonly position: number;

  ties(body: RigidBody): boolean {
    return this.onBody.body === body || this.onOther.body === body;
  }
}

export class Hinge extends Link {
  readonly native: Box2D.b2Joint;
  private readonly startAngle: number;

  constructor(space: Space, { body, to, at = body, limits }: Checked<HingeSettings>) {
    super();
    this.onBody.attach(body, at);
    this.onOther.attach(to, at);
    this.startAngle = this.angle;
    const definition = new space.box2d.b2RevoluteJointDef();
    definition.Initialize(to?.native ?? space.background, body.native, space.vectorOf(at));
    definition.enableLimit = limits !== undefined;
    if (limits) [definition.lowerAngle, definition.upperAngle] = limits;
    this.native = space.createJoint(definition);
  }

  get position(): number {
    return this.angle - this.startAngle;
  }

  private get angle(): number {
    return (this.onBody.body?.angle ?? 0) - (this.onOther.body?.angle ?? 0);
  }
}

export class Slider extends Link {
  readonly native: Box2D.b2Joint;
  /** m */
  readonly limits: SliderSettings['limits'];
  /** It is 1 m along the rail from `onOther`. */
  readonly ahead = new Pin();

  constructor(space: Space, { body, to, direction, limits }: Checked<SliderSettings>) {
    super();
    const length = maths.hypot(direction.x, direction.y);
    if (length === 0) throw new RangeError('in world.slider, direction has no length');
    const [x, y] = [direction.x / length, direction.y / length];
    this.limits = limits && [...limits];
    this.onBody.attach(body, body);
    this.onOther.attach(to, body);
    this.ahead.attach(to, { x: body.x + x, y: body.y + y });
    const { lengthScale } = space;
    const axis = space.vectorOf({ x: x * lengthScale, y: y * lengthScale }, 1);
    const definition = new space.box2d.b2PrismaticJointDef();
    definition.Initialize(to?.native ?? space.background, body.native, space.vectorOf(body), axis);
    definition.enableLimit = limits !== undefined;
    if (limits) {
      definition.lowerTranslation = limits[0] / lengthScale;
      definition.upperTranslation = limits[1] / lengthScale;
    }
    this.native = space.createJoint(definition);
  }

  get position(): number {
    const now = this.onBody.follow();
    const start = this.onOther.follow();
    const ahead = this.ahead.follow();
    return (now.x - start.x) * (ahead.x - start.x) + (now.y - start.y) * (ahead.y - start.y);
  }
}

export class Rope extends Link {
  readonly native: Box2D.b2Joint;
  /** m */
  readonly length: number;

  constructor(space: Space, { body, to, at = body, anchor, length }: Checked<RopeSettings>) {
    super();
    this.onBody.attach(body, at);
    this.onOther.attach(to, anchor);
    this.length = length ?? this.position;
    if (this.length === 0) throw new RangeError('in world.rope, the ends meet, so give a length');
    if (this.length < 0.99 * this.position) {
      const apart = `its ends are ${this.position.toPrecision(3)} m apart`;
      throw new RangeError(`in world.rope, length is ${this.length} m, but ${apart}`);
    }
    const definition = new space.box2d.b2DistanceJointDef();
    const ends = [space.vectorOf(anchor), space.vectorOf(at, 1)] as const;
    definition.Initialize(to?.native ?? space.background, body.native, ...ends);
    definition.minLength = 0;
    definition.length = definition.maxLength = this.length / space.lengthScale;
    definition.collideConnected = true;
    this.native = space.createJoint(definition);
  }

  get position(): number {
    const from = this.onBody.follow();
    const to = this.onOther.follow();
    return Math.sqrt((from.x - to.x) ** 2 + (from.y - to.y) ** 2);
  }
}
