import type { RigidBody } from './body.ts';
import type { Rectangle } from './regions.ts';
import type { Space } from './space.ts';

/** A disc's or a square's mean radius, as a share of its radius of gyration. */
const MEAN_RADIUS = 0.94;

/** The friction between one body and the table that it lies on, seen from above. */
export class TableFriction {
  private readonly joint: Box2D.b2FrictionJoint;
  private readonly centre = { x: NaN, y: NaN };
  /** N */
  private force = NaN;

  constructor(
    private readonly space: Space,
    readonly body: RigidBody,
    private readonly coefficient: number,
  ) {
    const { box2d } = space;
    const definition = new box2d.b2FrictionJointDef();
    definition.Initialize(space.background, body.native, body.native.GetWorldCenter());
    this.joint = box2d.castObject(space.createJoint(definition), box2d.b2FrictionJoint);
  }

  /** Of two regions, the later one counts. */
  follow(regions: readonly Rectangle[], field: { readonly gravity: number }): void {
    const { body, centre } = this;
    centre.x = body.centreX;
    centre.y = body.centreY;
    let { coefficient } = this;
    for (let index = 0; index < regions.length; index++) {
      const { friction } = regions[index];
      if (friction !== undefined && regions[index].contains(centre)) coefficient = friction;
    }
    const force = coefficient * body.mass * Math.abs(field.gravity);
    if (force === this.force) return;
    if (!(force >= 0))
      throw new RangeError(`a region's friction is ${coefficient}, and not 0 or more`);
    this.force = force;
    const { lengthScale } = this.space;
    const arm = MEAN_RADIUS * Math.sqrt(body.inertia / body.mass);
    this.joint.SetMaxForce(force / lengthScale);
    this.joint.SetMaxTorque((force * arm) / lengthScale ** 2);
  }
}
