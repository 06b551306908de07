import { maths } from '../../core/maths/index.ts';
import { scalar, type Scalar } from '../../core/scalar.ts';

/** A five-bar linkage. Joint 1 is at the origin, joint 2 at (base, 0), and the handle at y > 0. */
export interface Linkage {
  /** From a motor to its elbow, m. */
  readonly upperArm: number;
  /** From an elbow to the handle, m. */
  readonly forearm: number;
  /** Between the motors, m. */
  readonly base: number;
}

export const RAD_PER_DEGREE = Math.PI / 180;

/** Force is whole while the sine of the angle between the forearms is above this, and gone at half. */
const SAFE_SINE = 0.2;

/** An arm is straight, or folded, while the sine of its elbow's angle is below this. */
const STRAIGHT_SINE = 0.3;

/** Its kinematics. Angles are in degrees, as on the wire, anticlockwise from +x. */
export class Pantograph {
  /** The handle, m. */
  readonly position = new Float64Array(2);
  /** ∂x/∂θ1, ∂y/∂θ1, ∂x/∂θ2, ∂y/∂θ2, m/rad. */
  readonly jacobian = new Float64Array(4);
  /**
   * The share of a force that this pose may get. With the forearms in line the Jacobian is
   * unbounded, and one encoder step can turn the force round.
   */
  trust = 0;
  /** Whether the motors have little leverage in some direction, as at the end of the reach. */
  isSingular = false;

  /** A copy of one shape, since V8 boxes numbers that it reads from objects of several. */
  private readonly linkage: Linkage;

  constructor({ upperArm, forearm, base }: Linkage) {
    this.linkage = { upperArm, forearm, base };
  }

  /** Returns false for angles that the arms cannot take, and then keeps the last position. */
  pose(degrees: ArrayLike<number>): boolean {
    const { upperArm, forearm, base } = this.linkage;
    const { jacobian } = this;
    // Each upper arm, from its motor to its elbow.
    const ax = upperArm * maths.cos(degrees[0] * RAD_PER_DEGREE);
    const ay = upperArm * maths.sin(degrees[0] * RAD_PER_DEGREE);
    const bx = upperArm * maths.cos(degrees[1] * RAD_PER_DEGREE);
    const by = upperArm * maths.sin(degrees[1] * RAD_PER_DEGREE);
    const spanX = base + bx - ax;
    const spanY = by - ay;
    // The handle is on the left of the span between the elbows, this many spans from its middle.
    const rise = Math.sqrt(forearm ** 2 / (spanX ** 2 + spanY ** 2) - 0.25);
    // The forearms u and v, from each elbow to the handle.
    const ux = spanX / 2 - rise * spanY;
    const uy = spanY / 2 + rise * spanX;
    const vx = ux - spanX;
    const vy = uy - spanY;
    this.trust = 0;
    if (!(rise > 0 && rise < Infinity && ay + uy > 0)) return false;
    this.position[0] = ax + ux;
    this.position[1] = ay + uy;

    // A forearm keeps its length: u·dP = u·dA and v·dP = v·dB.
    const cross = ux * vy - uy * vx;
    const first = (ax * uy - ay * ux) / cross;
    const second = (bx * vy - by * vx) / cross;
    jacobian[0] = first * vy;
    jacobian[1] = -first * vx;
    jacobian[2] = -second * uy;
    jacobian[3] = second * ux;
    this.trust = Math.min(Math.max((2 * cross) / (SAFE_SINE * forearm ** 2) - 1, 0), 1);
    const straighter = Math.min(Math.abs(first * cross), Math.abs(second * cross));
    this.isSingular = this.trust < 1 || straighter < STRAIGHT_SINE * upperArm * forearm;
    return true;
  }

  /**
   * τ = Jᵀ·F, with both torques scaled together so that neither passes `maxTorque` and the force
   * keeps its direction. Returns the share of the force that is left.
   */
  torquesFor(
    force: ArrayLike<number>,
    { value: maxTorque }: Scalar,
    torques: Float64Array,
  ): Scalar {
    const { jacobian } = this;
    const first = jacobian[0] * force[0] + jacobian[1] * force[1];
    const second = jacobian[2] * force[0] + jacobian[3] * force[1];
    const share = Math.min(this.trust, maxTorque / Math.max(Math.abs(first), Math.abs(second)));
    torques[0] = share > 0 ? share * first : 0;
    torques[1] = share > 0 ? share * second : 0;
    return scalar(share > 0 ? share : 0);
  }

  /** The angles, elbows out, that put the handle at a place, m. Returns false if it is out of reach. */
  anglesFor(place: ArrayLike<number>, degrees: Float64Array): boolean {
    const y = place[1];
    const { upperArm, forearm, base } = this.linkage;
    for (let joint = 0; joint < 2; joint++) {
      const across = place[0] - joint * base;
      const distance = Math.sqrt(across ** 2 + y ** 2);
      const bend = maths.acos(
        (upperArm ** 2 + distance ** 2 - forearm ** 2) / (2 * upperArm * distance),
      );
      degrees[joint] = (maths.atan2(y, across) + (joint === 0 ? bend : -bend)) / RAD_PER_DEGREE;
    }
    return y > 0 && Number.isFinite(degrees[0] + degrees[1]);
  }
}
