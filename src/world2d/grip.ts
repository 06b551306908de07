import { maths } from '../core/maths/index.ts';
import type { PointControl, Vector } from '../core/live-controls.ts';
import { pushLead } from '../effects/settings.ts';
import type { RigidBody } from './body.ts';
import { Coupling } from './coupling.ts';
import { SKIN } from './figure.ts';
import { Pin } from './pin.ts';
import type { Space } from './space.ts';

interface GripSettings {
  readonly radius: number;
  readonly hardness: number;
  readonly term: string | undefined;
}

/**
 * Holds a body by a spring and a damper. Meanwhile the ball is a part of that body, so walls stop
 * the two together, and the spring is the only force that the servo has to render.
 */
export class Grip<Data> {
  body: RigidBody<Data> | undefined;
  /** The middle of the ball. */
  readonly pin = new Pin();
  /** On the hand, N. */
  readonly force = { x: NaN, y: NaN };

  private readonly coupling: Coupling;
  private readonly spring;
  private readonly damper;
  private readonly push;
  private readonly lead = { x: NaN, y: NaN };
  private ball: Box2D.b2Fixture | undefined;

  constructor(
    private readonly space: Space,
    private readonly settings: GripSettings,
  ) {
    const { term, hardness } = settings;
    this.coupling = new Coupling(hardness);
    this.spring = { term, at: { x: NaN, y: NaN }, stiffness: NaN };
    this.damper = { term, damping: NaN };
    this.push = { term, force: { x: NaN, y: NaN } };
  }

  /** A body that does not `turn` keeps its angle, as it would between fingers. */
  take(body: RigidBody<Data>, at: Readonly<Vector>, turns: boolean): void {
    const { space, pin } = this;
    this.body = body;
    pin.attach(body, at);
    const shape = new space.box2d.b2CircleShape();
    // Box2D lets shapes overlap a little, and the proxy must start outside them.
    shape.m_radius = this.settings.radius / space.lengthScale + SKIN;
    shape.m_p = space.vectorOf(pin.local);
    this.ball = body.native.CreateFixture(shape, 0);
    this.ball.SetFriction(0);
    space.box2d.destroy(shape);
    body.native.SetFixedRotation(!turns);
    body.read();
    const arm = turns ? maths.hypot(at.x - body.centreX, at.y - body.centreY) : 0;
    this.coupling.mass = 1 / (1 / body.mass + arm ** 2 / body.inertia);
  }

  release(): void {
    if (this.ball) this.body?.native.DestroyFixture(this.ball);
    this.body?.native.SetFixedRotation(false);
    this.body = this.ball = undefined;
  }

  /** Gives the hand its force, and leaves it in `force` for the body to get the opposite. */
  apply(control: PointControl): void {
    const { spring, damper, push, lead, force, coupling } = this;
    const { position, velocity, limits } = control;
    const pin = this.pin.follow();
    coupling.tune(limits);
    const stiffness = (spring.stiffness = coupling.stiffness);
    const damping = (damper.damping = coupling.damping);
    spring.at.x = pin.x;
    spring.at.y = pin.y;
    lead.x = stiffness * limits.delay * pin.vx;
    lead.y = stiffness * limits.delay * pin.vy;
    push.force.x = damping * pin.vx;
    push.force.y = damping * pin.vy;
    control.spring(spring);
    control.damper(damper);
    control.push(push);
    pushLead(control, lead);
    force.x = stiffness * (pin.x - position.x) + damping * (pin.vx - velocity.x);
    force.y = stiffness * (pin.y - position.y) + damping * (pin.vy - velocity.y);
  }
}
