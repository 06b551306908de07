/** The kernel's step in plain code: every pair, in doubles, with no lists. The tests compare them. */
import type { ContactLaw } from './contact-law.ts';
import type { Sphere } from './declarations.ts';
import { by, Vec } from './vec.ts';

class Body {
  readonly place: Vec;
  readonly velocity: Vec;
  /** The angular velocity, rad/s. */
  readonly spin = new Vec();
  readonly force = new Vec();
  readonly torque = new Vec();
  /** The sum of the normal forces on it. */
  load = 0;

  constructor(readonly sphere: Sphere) {
    this.place = new Vec(sphere.x, sphere.y, sphere.z);
    this.velocity = new Vec(sphere.vx, sphere.vy, sphere.vz);
  }

  /** Of its surface in a direction from its centre. */
  surfaceVelocity(toward: Vec): Vec {
    return copy(this.spin).cross(toward).scale(by(this.sphere.radius)).add(this.velocity);
  }

  take(force: Vec, toward: Vec, load: number): void {
    this.force.add(force);
    this.torque.add(copy(toward).cross(force), by(this.sphere.radius));
    this.load += load;
  }
}

const copy = (vector: Vec): Vec => new Vec().copy(vector);

/** It has no backstop and no rigid impacts, so it holds only while the springs take every hit. */
export class Oracle {
  readonly bodies: readonly Body[];

  private readonly walls: readonly { normal: Vec; offset: number }[];
  private shears = new Map<string, Vec>();

  constructor(
    spheres: readonly Sphere[],
    boxSize: number,
    private readonly law: ContactLaw,
  ) {
    this.bodies = spheres.map((sphere) => new Body(sphere));
    this.walls = [1, -1]
      .flatMap((sign) => [new Vec(sign, 0, 0), new Vec(0, sign, 0), new Vec(0, 0, sign)])
      .map((normal) => ({ normal, offset: ((normal.y - 1) * boxSize) / 2 }));
  }

  step(): void {
    const before = this.shears;
    this.shears = new Map();
    const touch = (key: string, normal: Vec, overlap: number, body: Body, other?: Body): void => {
      const shear = before.get(key) ?? new Vec();
      this.press(normal, overlap, shear, body, other);
      this.shears.set(key, shear);
    };
    this.bodies.forEach((body, index) => {
      this.walls.forEach(({ normal, offset }, wall) => {
        const overlap = body.sphere.radius - (normal.dot(body.place).value - offset);
        if (overlap > 0) touch(`${index} wall ${wall}`, normal, overlap, body);
      });
      this.bodies.slice(0, index).forEach((other, second) => {
        const apart = copy(body.place).sub(other.place);
        const overlap = body.sphere.radius + other.sphere.radius - apart.norm().value;
        if (overlap > 0) touch(`${index} ${second}`, apart.normalise(), overlap, body, other);
      });
    });
    for (const body of this.bodies) this.move(body);
  }

  /** The normal points at `body`, from the other one or from a wall. */
  private press(normal: Vec, overlap: number, shear: Vec, body: Body, other?: Body): void {
    const { step, dampingRatio, friction, maxRateSquared } = this.law;
    const mass = 1 / (1 / body.sphere.mass + (other ? 1 / other.sphere.mass : 0));
    const fullStiffness = other ? this.law.sphereStiffness : this.law.wallStiffness;
    const stiffness = Math.min(fullStiffness, mass * maxRateSquared);
    const rate = Math.sqrt(stiffness / mass);
    const damping = 2 * dampingRatio * mass * rate * (1 + (rate * step) / 3);

    const inward = copy(normal).scale(by(-1));
    const slide = body.surfaceVelocity(inward).sub(other?.surfaceVelocity(normal) ?? new Vec());
    const sinking = Math.min(slide.dot(inward).value, overlap / step);
    const load = Math.max(0, stiffness * overlap + damping * sinking);

    shear.flatten(normal).add(slide.flatten(normal), by(step));
    const grip = copy(shear)
      .scale(by(stiffness))
      .add(slide, by(damping))
      .scale(by(-2 / 7));
    const kept = grip.norm().value > friction * load ? (friction * load) / grip.norm().value : 1;
    shear.scale(by(kept));
    const force = grip.scale(by(kept)).add(normal, by(load));
    body.take(force, inward, load);
    other?.take(force.scale(by(-1)), normal, load);
  }

  private move(body: Body): void {
    const { step, gravity, drag, rollingFriction } = this.law;
    const { mass, radius } = body.sphere;
    const inertia = 0.4 * mass * radius ** 2;
    body.velocity.add(body.force, by(step / mass)).y -= gravity * step;
    body.place.add(body.velocity.scale(by(1 / (1 + drag * step))), by(step));
    body.spin.add(body.torque, by(step / inertia));
    body.spin.limit(
      by(
        Math.max(
          0,
          body.spin.norm().value - (rollingFriction * radius * body.load * step) / inertia,
        ),
      ),
    );
    body.force.set(0, 0, 0);
    body.torque.set(0, 0, 0);
    body.load = 0;
  }
}
