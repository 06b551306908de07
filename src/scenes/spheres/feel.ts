import type { PointControl } from '../../index.ts';
import { MATERIALS } from '../../touch/index.ts';
import type { Coupling, Cursor } from './cursor.ts';
import type { SpheresParams } from './declarations.ts';
import { BODY } from './kernel.ts';
import type { Surface } from './surfaces.ts';
import { by, Vec } from './vec.ts';
import type { Workspace } from './workspace.ts';
import type { World } from './world.ts';

/** A material's tap is for a device that holds this stiffness, N/m, and grows with the device's. */
const TAP_STIFFNESS = 500;

/** A device with no limit gives its full scale at this depth, in radii of the smallest ball. */
const SHALLOWEST_FULL_SCALE = 0.1;

/** A surface's damping is its stiffness times this, s, if the device has that much. */
const DAMPING_TIME = 0.008;

/** The most that a tap takes of the device's full force. */
const TAP_CAP = 0.5;

/** A touch taps only after this long without one, s. */
const TAP_GAP_S = 0.05;

/** The time constants of the hand's velocity, and of the calmer one that sizes a tap, s. */
const VELOCITY_S = 0.002;
const TAP_VELOCITY_S = 0.01;

/** A jump of the hand counts as no faster than this many ball radii a second. */
const FASTEST_HAND = 200;

const MAX_PLANES = 4;

/** The hand's side of the coupling: it reads the device, and gives the servo its local model. */
export class Feel implements Coupling {
  readonly place = new Vec();
  readonly velocity = new Vec();
  stiffness = 0;
  /** The newest tap. `speed` is in m/s. */
  readonly tap = { count: 0, speed: 0 };

  private readonly calmVelocity = new Vec();
  private readonly moved = new Vec();
  private readonly left = new Vec();
  private readonly firstNormal = new Vec();
  private readonly wall;
  private readonly spring = { term: 'force' as const, at: new Vec(), stiffness: 0 };
  private readonly kick;
  private planes = 0;
  private untouchedFor = 0;

  constructor(
    private readonly control: PointControl<'force'>,
    private readonly params: SpheresParams,
    private readonly world: World,
    private readonly workspace: Workspace,
    private readonly dt: number,
  ) {
    const { frequency, decayTime } = MATERIALS[params.material];
    const [at, normal, velocity] = [new Vec(), new Vec(), new Vec()];
    this.wall = { term: 'force' as const, at, normal, velocity, stiffness: 0, damping: 0 };
    this.kick = { force: new Vec(), frequency, decayTime };
    this.place.copy(control.position);
  }

  /** The velocity is worked out here, so that it includes the workspace's drift. */
  readHand(): void {
    const { moved, velocity, calmVelocity, dt } = this;
    moved.copy(this.control.position).sub(this.place);
    this.place.add(moved);
    moved.scale(by(1 / dt)).limit(by(FASTEST_HAND * this.workspace.radius));
    velocity.scale(by(1 - dt / VELOCITY_S)).add(moved, by(dt / VELOCITY_S));
    calmVelocity.scale(by(1 - dt / TAP_VELOCITY_S)).add(moved, by(dt / TAP_VELOCITY_S));
  }

  chooseStiffness(): void {
    const { fullScale, radius } = this.workspace;
    const most = fullScale / (SHALLOWEST_FULL_SCALE * radius);
    const stable = Math.min(this.control.limits.maxStiffness, most);
    this.stiffness = MATERIALS[this.params.material].hardness * stable;
  }

  answer(cursor: Cursor): void {
    const { pressed } = cursor;
    this.planes = 0;
    if (cursor.held >= 0) {
      this.spring.at.copy(this.place).add(cursor.stretch);
      this.spring.stiffness = cursor.holdStiffness;
      this.control.spring(this.spring);
    } else {
      if (pressed) this.renderContact(cursor, pressed);
      if (pressed && this.untouchedFor > TAP_GAP_S) this.renderTap(pressed);
      this.renderNearby(cursor);
    }
    this.untouchedFor = pressed || cursor.held >= 0 ? 0 : this.untouchedFor + this.dt;
  }

  /**
   * Splits the force among up to three planes at right angles: the surface pressed hardest, the
   * next, and friction. However many balls touch, no direction is then stiffer than the coupling.
   */
  private renderContact({ surfaces, stretch }: Cursor, first: Surface): void {
    const { left, firstNormal } = this;
    const { normal, at } = this.wall;
    let second: Surface | undefined;
    let hardest = 0;
    for (let index = 0; index < surfaces.count; index++) {
      const surface = surfaces.planes[index];
      if (surface === first || surface.stretch <= hardest) continue;
      second = surface;
      hardest = surface.stretch;
    }
    at.copy(this.place).add(stretch);
    left.copy(stretch);
    normal.copy(firstNormal.copy(first.normal));
    this.renderPart(first);
    if (second && normal.copy(second.normal).flatten(firstNormal).norm().value > 1e-3) {
      normal.normalise();
      this.renderPart(second);
    }
    if (left.norm().value < 1e-6 * stretch.norm().value) return;
    normal.copy(left).normalise();
    this.renderPart(undefined);
  }

  /** Takes the part along the wall's normal out of what is left. */
  private renderPart(surface: Surface | undefined): void {
    const { normal } = this.wall;
    if (this.left.dot(normal).value < 0) normal.scale(by(-1));
    this.left.flatten(normal);
    this.renderPlane(surface);
  }

  /** The servo also gets the nearest surfaces, so that it meets them before this side hears of it. */
  private renderNearby({ surfaces }: Cursor): void {
    const { normal, at } = this.wall;
    for (let passed = -Number.MIN_VALUE; this.planes < MAX_PLANES;) {
      let nearest: Surface | undefined;
      let least = this.workspace.radius;
      for (let index = 0; index < surfaces.count; index++) {
        const surface = surfaces.planes[index];
        const clearance = surface.clearance(this.place).value;
        if (surface.stretch > 0 || clearance <= passed || clearance >= least) continue;
        nearest = surface;
        least = clearance;
      }
      if (!nearest) return;
      passed = least;
      at.copy(normal.copy(nearest.normal)).scale(by(nearest.offset));
      this.renderPlane(nearest);
    }
  }

  /** With no surface, it is friction's plane, which has no damping. */
  private renderPlane(surface: Surface | undefined): void {
    const { wall } = this;
    const damping = Math.min(DAMPING_TIME * this.stiffness, this.control.limits.maxDamping);
    wall.stiffness = this.stiffness;
    wall.damping = surface ? damping : 0;
    this.velocityOf(surface, wall.velocity).scale(by(this.world.pace));
    this.control.wall(wall);
    this.planes++;
  }

  private renderTap(surface: Surface): void {
    const { kick, tap, params } = this;
    const speed = this.velocityOf(surface, kick.force)
      .sub(this.calmVelocity)
      .dot(surface.normal).value;
    if (speed <= 0) return;
    const { hardness, tap: amplitude } = MATERIALS[params.material];
    // A light ball gives way, and taps less than a wall.
    const lightness =
      surface.sphere < 0 ? 0 : params.minMass / this.world.massOf(surface.sphere).value;
    const size =
      ((this.stiffness / hardness) * (amplitude / TAP_STIFFNESS) * speed) / (1 + lightness);
    const cap = TAP_CAP * this.control.limits.maxForce;
    kick.force.copy(surface.normal).scale(by(Math.min(size, cap)));
    this.control.kick(kick);
    tap.count++;
    tap.speed = speed;
  }

  private velocityOf(surface: Surface | undefined, into: Vec): Vec {
    if (!surface || surface.sphere < 0) return into.set(0, 0, 0);
    return into.read(this.world.bodies, surface.sphere * BODY.size + BODY.velocity);
  }
}
