import { quote } from '../core/errors.ts';
import { warnOnce } from '../core/misspelling.ts';
import type { Pen } from '../core/pen.ts';
import { BODY_MEMBERS, RigidBody } from './body.ts';
import { boxFigure, discFigure, polygonFigure, type Figure } from './figure.ts';
import { WorldHandle } from './handle.ts';
import { Hinge, JOINT_MEMBERS, Rope, Slider, type Checked, type Link } from './joints.ts';
import { loadBox2D } from './load.ts';
import { drawWorld } from './picture.ts';
import { Rectangle } from './regions.ts';
import { checkSettings, type Members } from './settings.ts';
import { Solver } from './solver.ts';
import { Space } from './space.ts';
import { TableFriction } from './table.ts';
import type {
  Body,
  BodyContact,
  BodySettings,
  BoxBodySettings,
  DiscBodySettings,
  Handle,
  HandleSettings,
  HingeSettings,
  Joint,
  JointSettings,
  PolygonBodySettings,
  Region,
  RegionSettings,
  RopeSettings,
  SliderSettings,
  WorldSettings,
} from './types.ts';

const MEMBERS = {
  world: { 'gravity?': 'number', 'tableFriction?': 'size', 'lengthScale?': 'positive' },
  box: { width: 'positive', height: 'positive', 'offset?': 'vector', ...BODY_MEMBERS },
  disc: { radius: 'positive', ...BODY_MEMBERS },
  polygon: { points: 'vectors', ...BODY_MEMBERS },
} satisfies Record<string, Members>;

/** Fetches what a `World` needs. Give it to a scene as its `load`. */
export async function loadPhysics(): Promise<void> {
  await loadBox2D();
}

/** Rigid bodies in a plane. */
export class World<Data = unknown> {
  /** In the order in which they were added. */
  readonly bodies: readonly Body<Data>[];
  /** The first `contactCount` are those of the last step. The objects are used again. */
  readonly contacts: readonly BodyContact<Data>[];

  private readonly space: Space;
  private readonly solver: Solver<Data>;
  private readonly joints: Link[] = [];
  private readonly regions: Rectangle[] = [];
  private readonly handles: WorldHandle<Data>[] = [];
  private readonly onTable: TableFriction[] = [];
  private readonly tableFriction: number | undefined;
  /** Gravity, and its part in the plane, m/s². */
  private readonly field = { gravity: NaN, pull: NaN };
  private isDisposed = false;

  constructor(settings: WorldSettings = {}) {
    checkSettings('new World', settings, MEMBERS.world);
    this.space = new Space(settings.lengthScale ?? 0.01);
    this.solver = new Solver(this.space);
    ({ bodies: this.bodies, contacts: this.contacts } = this.solver);
    this.tableFriction = settings.tableFriction;
    this.gravity = settings.gravity ?? 9.81;
    if (this.gravity < 0) warnOnce('in new World, gravity is below 0, so things will fall upward');
  }

  get contactCount(): number {
    return this.solver.contactCount;
  }

  /** m/s². You may change it. */
  get gravity(): number {
    return this.field.gravity;
  }

  set gravity(gravity: number) {
    const { field, space } = this;
    if (gravity === field.gravity) return;
    this.admit('world.gravity', { gravity }, { gravity: 'number' });
    field.gravity = gravity;
    field.pull = this.tableFriction === undefined ? gravity : 0;
    space.native.SetGravity(space.vectorOf({ x: 0, y: -field.pull }));
  }

  box(settings: BoxBodySettings<Data>): Body<Data> {
    this.admit('world.box', settings, MEMBERS.box);
    return this.addBody(boxFigure(settings, this.space.lengthScale), settings);
  }

  disc(settings: DiscBodySettings<Data>): Body<Data> {
    this.admit('world.disc', settings, MEMBERS.disc);
    return this.addBody(discFigure(settings.radius, this.space.lengthScale), settings);
  }

  polygon(settings: PolygonBodySettings<Data>): Body<Data> {
    this.admit('world.polygon', settings, MEMBERS.polygon);
    return this.addBody(polygonFigure(settings.points, this.space.lengthScale), settings);
  }

  /** Lets a body turn about a pin. Two bodies that it joins do not collide. */
  hinge(settings: HingeSettings): Joint {
    const checked = this.checkJoint('hinge', settings);
    if (settings.limits?.some((limit) => Math.abs(limit) > 4 * Math.PI)) {
      warnOnce('in world.hinge, the limits are over two turns. Angles are in radians');
    }
    return this.addJoint(new Hinge(this.space, checked));
  }

  /** Lets a body move along a line, and not turn. Two bodies that it joins do not collide. */
  slider(settings: SliderSettings): Joint {
    return this.addJoint(new Slider(this.space, this.checkJoint('slider', settings)));
  }

  /** Keeps two points within a distance. It has no mass, and nothing touches it. */
  rope(settings: RopeSettings): Joint {
    return this.addJoint(new Rope(this.space, this.checkJoint('rope', settings)));
  }

  region(settings: RegionSettings): Region {
    const region = new Rectangle(settings);
    if (region.friction !== undefined && this.tableFriction === undefined) {
      throw new TypeError('in world.region, friction needs a world that has a tableFriction');
    }
    this.regions.push(region);
    return region;
  }

  handle(settings: HandleSettings = {}): Handle<Data> {
    const { space, solver, joints, regions } = this;
    const handle = new WorldHandle({ space, bodies: solver.bodies, joints, regions }, settings);
    this.handles.push(handle);
    return handle;
  }

  /** A body takes its joints with it, and empties `contacts` until the next step. */
  remove(part: Body<Data> | Joint | Region): void {
    this.needAlive('world.remove');
    const body = this.solver.bodies.find((each) => each === part);
    if (body) {
      for (const handle of this.handles) handle.forget(body);
      for (const joint of this.joints.filter((each) => each.ties(body))) this.remove(joint);
      takeOut(this.onTable, (friction) => friction.body === body);
      return this.solver.remove(body);
    }
    const joint = takeOut(this.joints, (each) => each === part);
    if (joint) this.space.native.DestroyJoint(joint.native);
    else if (!takeOut(this.regions, (each) => each === part)) {
      throw new RangeError('in world.remove, that is not a body, joint or region of this world');
    }
  }

  /** Advances by one tick. */
  step(): void {
    const { solver, regions, onTable, field } = this;
    this.needAlive('world.step');
    for (let region = 0; region < regions.length; region++) {
      for (let index = 0; index < solver.bodies.length; index++) {
        const body = solver.bodies[index];
        if (body.mass < Infinity) regions[region].actOn(body, field);
      }
    }
    for (let index = 0; index < onTable.length; index++) onTable[index].follow(regions, field);
    solver.step();
  }

  /** Draws every body, joint, region and handle. */
  draw(pen: Pen): void {
    const { solver, joints, regions, handles, tableFriction } = this;
    drawWorld(
      pen,
      { bodies: solver.bodies, joints, regions, handles },
      tableFriction !== undefined,
    );
  }

  /** Frees its memory, which the garbage collector cannot do. Call it from the run's `dispose`. */
  dispose(): void {
    if (this.isDisposed) return;
    for (const handle of this.handles) handle.reset();
    for (const body of this.solver.bodies) body.isRemoved = true;
    this.space.dispose();
    this.isDisposed = true;
  }

  private addBody(figure: Figure, settings: BodySettings<Data>): Body<Data> {
    const { space, tableFriction } = this;
    const body = new RigidBody(space, figure, settings);
    this.solver.add(body);
    if (tableFriction !== undefined && body.mass < Infinity) {
      this.onTable.push(new TableFriction(space, body, tableFriction));
    }
    return body;
  }

  private addJoint(joint: Link): Joint {
    this.joints.push(joint);
    return joint;
  }

  private checkJoint<Settings extends JointSettings>(
    kind: keyof typeof JOINT_MEMBERS,
    settings: Settings,
  ): Checked<Settings> {
    const where = `world.${kind}`;
    this.admit(where, settings, JOINT_MEMBERS[kind]);
    const { body, to } = settings;
    for (const [name, end] of Object.entries({ body, to })) {
      if (end === undefined || this.bodies.includes(end as Body<Data>)) continue;
      throw new RangeError(`in ${where}, ${quote(name)} is not a body of this world`);
    }
    if (body === to) throw new RangeError(`in ${where}, a body cannot be joined to itself`);
    if (body.mass === Infinity && (to?.mass ?? Infinity) === Infinity) {
      throw new RangeError(`in ${where}, one of the bodies must be neither fixed nor driven`);
    }
    return settings as Checked<Settings>;
  }

  private admit(where: string, settings: object, members: Members): void {
    this.needAlive(where);
    checkSettings(where, settings, members);
  }

  private needAlive(where: string): void {
    if (this.isDisposed) throw new Error(`in ${where}, the world has been disposed of`);
  }
}

function takeOut<Item>(list: Item[], isWanted: (item: Item) => boolean): Item | undefined {
  const index = list.findIndex(isWanted);
  return index < 0 ? undefined : list.splice(index, 1)[0];
}
