import type { ControlLimits } from '../../core/live-controls.ts';
import { TICK_S } from '../../core/time.ts';
import { by, Vector3 } from '../../effects/vector.ts';
import type { Texture } from '../material.ts';
import type { Pose } from '../shapes/pose.ts';

/** Between the samples of a slope, m. */
const SPACING = 5e-5;

/**
 * A texture's valley is a spring K that acts one delay T late, and so a damper of −K·T. That is kept
 * below this, N·s/m, which is half the damping of a relaxed hand.
 */
const SPARE_DAMPING = 2;

/** The steepest valley is forgotten with this time constant, s. */
const FORGET_S = 0.2;

/** Makes `into` a unit vector at right angles to a unit `normal`. It lies in the plane if it can. */
export function perpendicular(normal: Vector3, into: Vector3): Vector3 {
  if (Math.abs(normal.z) > 0.9) into.set(0, -normal.z, normal.y);
  else into.set(-normal.y, normal.x, 0);
  return into.normalise();
}

/** The sideways force of a texture: −N · ∇h. */
export class Relief {
  normalForce = NaN;
  isWeakened = false;

  private readonly force = new Vector3();
  private readonly at = new Vector3();
  private readonly normal = new Vector3();
  private readonly along = new Vector3();
  private readonly sample = new Vector3();
  /** 1/m */
  private curvature = 0;

  forceAt(
    height: Texture,
    pose: Pose,
    contact: { readonly point: Vector3; readonly normal: Vector3 },
    { delay }: ControlLimits,
    inPlane: boolean,
  ): Vector3 {
    const { force, at, normal, along, sample } = this;
    pose.turnToOwn(at.setTo(contact.point).subtract(pose.position));
    pose.turnToOwn(normal.setTo(contact.normal));
    pose.turnToOwn(perpendicular(contact.normal, along));
    const middle = height(at, normal);
    force.set(0, 0, 0);
    this.curvature *= 1 - TICK_S / FORGET_S;
    for (let axis = inPlane ? 1 : 0; axis < 2; axis++) {
      const ahead = height(sample.setTo(at).addScaled(along, by(SPACING)), normal);
      const behind = height(sample.setTo(at).addScaled(along, by(-SPACING)), normal);
      force.addScaled(along, by((behind - ahead) / (2 * SPACING)));
      this.curvature = Math.max(
        this.curvature,
        Math.abs(ahead + behind - 2 * middle) / SPACING ** 2,
      );
      along.cross(normal);
    }
    if (Number.isNaN(this.curvature)) throw new RangeError("a texture's height is not a number");
    const late = this.normalForce * this.curvature * delay;
    this.isWeakened = late > SPARE_DAMPING;
    force.scale(by(this.normalForce * (this.isWeakened ? SPARE_DAMPING / late : 1)));
    return pose.turnToWorld(force);
  }
}
