import { readColour } from '../core/colours.ts';
import type { ButtonControl, PointControl, Vector } from '../core/live-controls.ts';
import { HapticProxy } from '../touch/haptic-proxy.ts';
import type { RigidBody } from './body.ts';
import { Grip } from './grip.ts';
import type { Link } from './joints.ts';
import type { Rectangle } from './regions.ts';
import { checkSettings, type Members } from './settings.ts';
import type { Space } from './space.ts';
import { Surface } from './surface.ts';
import type { Handle, HandleSettings } from './types.ts';

const MEMBERS: Members = {
  'radius?': 'positive',
  'friction?': 'size',
  'hardness?': 'positive',
  'term?': 'text',
  'colour?': 'text',
};

/** It can grip a body whose outline is this many radii from its middle. */
const GRIP_REACH = { least: 0.8, most: 1.4 };

interface Surroundings<Data> {
  readonly space: Space;
  readonly bodies: readonly RigidBody<Data>[];
  readonly joints: readonly Link[];
  readonly regions: readonly Rectangle[];
}

/** Touches bodies through a proxy, and grips them. A body gets the opposite of the hand's force. */
export class WorldHandle<Data> implements Handle<Data> {
  readonly position = { x: NaN, y: NaN };
  readonly force = { x: 0, y: 0 };
  /** Where the control is. */
  readonly hand = { x: NaN, y: NaN };
  readonly radius: number;
  readonly colour: string;
  touched: RigidBody<Data> | undefined;

  private readonly friction: number;
  private readonly hardness: number;
  private readonly proxy: HapticProxy;
  private readonly grip: Grip<Data>;
  /** One for each of the world's bodies, in their order. */
  private readonly surfaces: Surface<Data>[] = [];
  private readonly damper: { term: string | undefined; damping: number };
  private readonly reaction = {
    force: { x: NaN, y: NaN },
    at: this.position as Readonly<Vector>,
    torque: 0,
  };
  /** The share of the force that the device can give. */
  private share = NaN;

  constructor(
    private readonly world: Surroundings<Data>,
    settings: HandleSettings,
  ) {
    checkSettings('world.handle', settings, MEMBERS);
    const { radius = 0.003, friction = 0.2, hardness = 0.9, term, colour = '#ffd166' } = settings;
    this.radius = radius;
    this.friction = friction;
    this.hardness = hardness;
    this.colour = readColour(colour, 'in world.handle, colour');
    this.proxy = new HapticProxy({ radius, term });
    this.grip = new Grip(world.space, { radius, hardness, term });
    this.damper = { term, damping: NaN };
  }

  get held(): RigidBody<Data> | undefined {
    return this.grip.body;
  }

  apply(control: PointControl, button?: ButtonControl): void {
    const { position, hand, force } = this;
    if (typeof (control as Partial<PointControl> | undefined)?.position !== 'object') {
      throw new TypeError("in handle.apply, the first argument must be one of the scene's points");
    }
    if (button !== undefined && typeof button.pressed !== 'boolean') {
      throw new TypeError(
        "in handle.apply, the second argument must be one of the scene's buttons",
      );
    }
    hand.x = control.position.x;
    hand.y = control.position.y;
    if (Number.isNaN(position.x)) this.start(control);
    const isPressed = button !== undefined && button.pressed;
    if (this.held && !isPressed) this.letGo();
    this.followBodies();
    if (!this.held && isPressed) this.takeNearest();
    if (this.held) this.hold(control, this.held);
    else this.touch(control);

    const { regions } = this.world;
    const { damper } = this;
    damper.damping = 0;
    for (let index = 0; index < regions.length; index++) {
      if (regions[index].contains(position)) damper.damping += regions[index].damping;
    }
    if (damper.damping === 0) return;
    control.damper(damper);
    force.x -= damper.damping * control.velocity.x;
    force.y -= damper.damping * control.velocity.y;
  }

  reset(): void {
    this.letGo();
    for (const { shape } of this.surfaces.splice(0)) this.proxy.remove(shape);
    this.position.x = this.position.y = NaN;
    this.force.x = this.force.y = 0;
  }

  /** The body is about to be removed. */
  forget(body: RigidBody<Data>): void {
    if (body === this.held) this.letGo();
    if (body === this.touched) this.touched = undefined;
    const index = this.surfaces.findIndex((surface) => surface.body === body);
    if (index >= 0) this.proxy.remove(this.surfaces.splice(index, 1)[0].shape);
  }

  /** The proxy gets its shapes afterwards, and feels each only once it is clear, so nothing jolts. */
  private start(control: PointControl): void {
    this.proxy.reset();
    this.touch(control);
  }

  /** The proxy goes on from where the grip left the ball. */
  private letGo(): void {
    this.grip.release();
    this.touched = undefined;
    this.proxy.reset(this.position);
  }

  private followBodies(): void {
    const { surfaces } = this;
    const { bodies } = this.world;
    for (let index = 0; index < bodies.length; index++) {
      const body = bodies[index];
      if (index === surfaces.length) surfaces.push(new Surface(body, this.hardness));
      const surface = surfaces[index];
      const hasJumped = surface.jumps !== body.jumps;
      surface.jumps = body.jumps;
      if (hasJumped || !body.isFixed) surface.follow();
      if (hasJumped && body === this.held) this.letGo();
      if (hasJumped) this.proxy.add(surface.shape);
    }
  }

  private takeNearest(): void {
    const { surfaces, position, radius } = this;
    let nearest: Surface<Data> | undefined;
    for (let index = 0; index < surfaces.length; index++) {
      const surface = surfaces[index];
      if (surface.body.mass === Infinity) continue;
      surface.measure(position);
      const limit = nearest ? nearest.distance : GRIP_REACH.most * radius;
      if (surface.distance > GRIP_REACH.least * radius && surface.distance < limit)
        nearest = surface;
    }
    if (nearest) this.grip.take(nearest.body, position, isJoined(nearest.body, this.world.joints));
  }

  private hold(control: PointControl, body: RigidBody<Data>): void {
    const { grip, position, force, reaction } = this;
    grip.apply(control);
    position.x = grip.pin.x;
    position.y = grip.pin.y;
    force.x = grip.force.x;
    force.y = grip.force.y;
    this.findShare(control);
    reaction.force.x = -this.share * force.x;
    reaction.force.y = -this.share * force.y;
    reaction.at = position;
    body.push(reaction);
    this.touched = body;
  }

  private touch(control: PointControl): void {
    const { proxy, surfaces, position, force, reaction } = this;
    for (let index = 0; index < surfaces.length; index++) {
      const { coupling, material, body } = surfaces[index];
      coupling.tune(control.limits);
      material.stiffness = coupling.stiffness;
      material.damping = coupling.damping;
      material.friction = Math.sqrt(this.friction * body.friction);
    }
    proxy.apply(control);
    position.x = proxy.position.x;
    position.y = proxy.position.y;
    force.x = proxy.force.x;
    force.y = proxy.force.y;
    this.findShare(control);
    this.touched = undefined;
    for (let at = 0; at < proxy.contacts.length; at++) {
      const contact = proxy.contacts[at];
      let index = 0;
      while (surfaces[index].shape !== contact.shape) index++;
      reaction.force.x = -this.share * contact.force.x;
      reaction.force.y = -this.share * contact.force.y;
      reaction.at = contact.point;
      surfaces[index].body.push(reaction);
      this.touched ??= surfaces[index].body;
    }
  }

  /** A hand can overpower its motors. The body then gets only what they give. */
  private findShare({ limits: { maxForce } }: PointControl): void {
    const { x, y } = this.force;
    const size = Math.sqrt(x * x + y * y);
    this.share = maxForce > 0 && size > maxForce ? maxForce / size : 1;
  }
}

function isJoined(body: RigidBody, joints: readonly Link[]): boolean {
  return joints.some((joint) => joint.ties(body));
}
