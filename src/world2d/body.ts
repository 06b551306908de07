/**
 * Box2D's bindings wrap every vector in a cached object, so the state that is needed each tick is
 * read from its heap instead, which makes no garbage. The offsets are those of Box2D 2.4.1 on
 * wasm32: the package is pinned, and a test checks them against the API.
 */
import { maths } from '../core/maths/index.ts';
import { readColour } from '../core/colours.ts';
import { SKIN, type Figure } from './figure.ts';
import { areaOf } from './polygons.ts';
import { checkMembers, checkSettings, type Members } from './settings.ts';
import type { Space } from './space.ts';
import type {
  Body,
  BodyMaterial,
  BodyPose,
  BodyPush,
  BodySettings,
  BodyVelocity,
} from './types.ts';

/** In 4-byte words from the start of a b2Body. */
const BODY = {
  x: 3,
  y: 4,
  sin: 5,
  cos: 6,
  angle: 14,
  vx: 16,
  vy: 17,
  spin: 18,
  force: 19,
  torque: 21,
} as const;

/** kg/m² */
const DENSITY = 100;

const POSE: Members = { 'x?': 'number', 'y?': 'number', 'angle?': 'number' };
const VELOCITY: Members = { 'vx?': 'number', 'vy?': 'number', 'spin?': 'number' };
const PUSH: Members = { 'force?': 'vector', 'at?': 'vector', 'torque?': 'number' };
const MATERIAL: Members = { 'friction?': 'size', 'restitution?': 'share', 'drag?': 'size' };

export const BODY_MEMBERS: Members = {
  ...POSE,
  ...MATERIAL,
  'mass?': 'positive',
  'fixed?': 'boolean',
  'driven?': 'boolean',
  'colour?': 'text',
  'data?': 'any',
};

const COLOURS = {
  fixed: '#3b4c6b',
  driven: '#8391ad',
  box: '#d9a05b',
  disc: '#e8736a',
  polygon: '#62b79a',
};

export class RigidBody<Data = unknown> implements Body<Data> {
  // A field that starts as a whole number would make V8 rebuild the object at its first fraction.
  x = NaN;
  y = NaN;
  angle = NaN;
  sin = NaN;
  cos = NaN;
  vx = NaN;
  vy = NaN;
  spin = NaN;
  /** Of mass, m. */
  centreX = NaN;
  centreY = NaN;
  friction = 0.5;
  colour: string;
  data: Data;
  /** Counts the calls of `place`, so that a handle can tell a jump from a motion. */
  jumps = 0;
  isRemoved = false;

  readonly mass: number = Infinity;
  /** About the centre of mass, kg·m². */
  readonly inertia: number = Infinity;
  /** m² */
  readonly area: number;
  /** From the centre of mass to the furthest point, m. */
  readonly reach: number;
  readonly isFixed: boolean;
  readonly native: Box2D.b2Body;
  /** Where it is in the heap, in words. */
  readonly word: number;

  /** The centre of mass in its own frame, m. */
  private readonly localX: number = 0;
  private readonly localY: number = 0;
  private readonly fixtures: Box2D.b2Fixture[];

  constructor(
    private readonly space: Space,
    readonly figure: Figure,
    settings: BodySettings<Data>,
  ) {
    const { box2d, lengthScale } = space;
    const { x = 0, y = 0, angle = 0, fixed = false, driven = false } = settings;
    const where = `world.${figure.kind}`;
    if (fixed && driven) throw new TypeError(`in ${where}, a body cannot be both fixed and driven`);
    const usual = COLOURS[fixed ? 'fixed' : driven ? 'driven' : figure.kind];
    this.colour = readColour(settings.colour ?? usual, `in ${where}, colour`);
    this.data = settings.data as Data;
    this.area = areaOf(figure.points);
    this.isFixed = fixed;
    const mass = settings.mass ?? DENSITY * this.area;

    const definition = new box2d.b2BodyDef();
    const moving = driven ? box2d.b2_kinematicBody : box2d.b2_dynamicBody;
    definition.type = fixed ? box2d.b2_staticBody : moving;
    this.native = space.native.CreateBody(definition);
    box2d.destroy(definition);
    this.word = box2d.getPointer(this.native) >> 2;
    this.native.SetTransform(space.vectorOf({ x, y }), angle);
    this.fixtures = this.createFixtures(mass);
    if (!fixed && !driven) {
      const own = this.native.GetLocalCenter();
      const centre = { x: own.x * lengthScale, y: own.y * lengthScale };
      ({ x: this.localX, y: this.localY } = figure.kind === 'polygon' ? centre : figure.offset);
      this.mass = mass;
      this.inertia = (this.native.GetInertia() - mass * own.LengthSquared()) * lengthScale ** 2;
    }
    const distances = figure.points.map(({ x, y }) =>
      maths.hypot(x - this.localX, y - this.localY),
    );
    this.reach = Math.max(...distances);
    const { friction = this.friction, restitution, drag } = settings;
    this.setMaterial({ friction, restitution, drag });
    this.read();
  }

  push(push: BodyPush): void {
    this.needInWorld('body.push');
    const { force, at, torque = 0 } = push;
    const fx = force ? force.x : 0;
    const fy = force ? force.y : 0;
    const moment = at ? (at.x - this.centreX) * fy - (at.y - this.centreY) * fx : 0;
    if (!Number.isFinite(fx - fy - moment - torque) || (!force && push.torque === undefined)) {
      checkSettings('body.push', push, PUSH);
    }
    if (this.mass === Infinity) return;
    const { box2d, lengthScale } = this.space;
    const floats = box2d.HEAPF32;
    floats[this.word + BODY.force] += fx / lengthScale;
    floats[this.word + BODY.force + 1] += fy / lengthScale;
    floats[this.word + BODY.torque] += (moment + torque) / (lengthScale * lengthScale);
  }

  place(pose: BodyPose): void {
    this.needInWorld('body.place');
    checkMembers('body.place', pose, POSE);
    const { x = this.x, y = this.y, angle = this.angle } = pose;
    this.native.SetTransform(this.space.vectorOf({ x, y }), angle);
    this.jumps++;
    this.read();
  }

  setVelocity(velocity: BodyVelocity): void {
    this.needInWorld('body.setVelocity');
    if (this.isFixed) throw new TypeError('a fixed body has no velocity; make it driven instead');
    const { vx, vy, spin } = velocity;
    if (!Number.isFinite((vx ?? 0) - (vy ?? 0) - (spin ?? 0))) {
      checkMembers('body.setVelocity', velocity, VELOCITY);
    }
    if (vx !== undefined) this.vx = vx;
    if (vy !== undefined) this.vy = vy;
    if (spin !== undefined) this.spin = spin;
    const { box2d, lengthScale } = this.space;
    const floats = box2d.HEAPF32;
    floats[this.word + BODY.vx] = this.vx / lengthScale;
    floats[this.word + BODY.vy] = this.vy / lengthScale;
    floats[this.word + BODY.spin] = this.spin;
  }

  setMaterial(material: BodyMaterial): void {
    this.needInWorld('body.setMaterial');
    checkMembers('body.setMaterial', material, MATERIAL);
    const { native, space } = this;
    const { friction = this.friction, restitution, drag } = material;
    this.friction = friction;
    for (const fixture of this.fixtures) {
      fixture.SetFriction(friction);
      if (restitution !== undefined) fixture.SetRestitution(restitution);
    }
    if (drag !== undefined) {
      native.SetLinearDamping(drag);
      native.SetAngularDamping(drag);
    }
    for (let edge = native.GetContactList(); space.box2d.getPointer(edge) !== 0; edge = edge.next) {
      edge.contact.ResetFriction();
      edge.contact.ResetRestitution();
    }
  }

  /** Takes its state from Box2D. */
  read(floats = this.space.box2d.HEAPF32): void {
    const { lengthScale } = this.space;
    const { word } = this;
    this.x = floats[word + BODY.x] * lengthScale;
    this.y = floats[word + BODY.y] * lengthScale;
    this.sin = floats[word + BODY.sin];
    this.cos = floats[word + BODY.cos];
    this.angle = floats[word + BODY.angle];
    this.vx = floats[word + BODY.vx] * lengthScale;
    this.vy = floats[word + BODY.vy] * lengthScale;
    this.spin = floats[word + BODY.spin];
    this.centreX = this.x + this.cos * this.localX - this.sin * this.localY;
    this.centreY = this.y + this.sin * this.localX + this.cos * this.localY;
  }

  /** Its place in the heap may by now be another body's. */
  private needInWorld(where: string): void {
    if (this.isRemoved) throw new Error(`in ${where}, the body is no longer in its world`);
  }

  private createFixtures(mass: number): Box2D.b2Fixture[] {
    const { space, figure } = this;
    const { box2d, lengthScale } = space;
    const attach = (shape: Box2D.b2Shape, area: number): Box2D.b2Fixture => {
      const fixture = this.native.CreateFixture(shape, mass / area);
      box2d.destroy(shape);
      return fixture;
    };
    if (figure.kind === 'disc') {
      const shape = new box2d.b2CircleShape();
      shape.m_radius = figure.radius / lengthScale;
      return [attach(shape, Math.PI * shape.m_radius ** 2)];
    }
    if (figure.kind === 'box') {
      const shape = new box2d.b2PolygonShape();
      const [across, up] = [figure.width, figure.height].map(
        (size) => size / lengthScale / 2 - SKIN,
      );
      shape.SetAsBox(across, up, space.vectorOf(figure.offset), 0);
      return [attach(shape, 4 * across * up)];
    }
    const area = figure.pieces.reduce((sum, piece) => sum + areaOf(piece), 0) / lengthScale ** 2;
    return figure.pieces.map((piece) => {
      const shape = new box2d.b2PolygonShape();
      const scaled = piece.map(({ x, y }) => ({ x: x / lengthScale, y: y / lengthScale }));
      const [corners, free] = box2d.pointsToVec2Array(scaled);
      shape.Set(corners, piece.length);
      free();
      return attach(shape, area);
    });
  }
}
