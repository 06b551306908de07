import { clamp } from '../maths.ts';

/** A wheel that is asked for more than these shares of its grip starts to slide, and then has. */
const BREAKS_AWAY = 0.95;
const SLIDES = 1.15;

/** The two tyres of an axle, as one. Set what it is given, call `solve`, and read its forces. */
export class Axle {
  /** N */
  load = 0;
  /** The most force that friction gives, in any direction, N. */
  limit = 0;
  /** N/rad */
  stiffness = 0;
  /** The hub's velocity along the wheel and to its left, m/s. */
  along = 0;
  across = 0;
  /** The engine's push, and the size of the brake's force with rolling resistance, N. */
  drive = 0;
  brake = 0;
  /** Slip divides by at least this speed, m/s, so that a slow tyre is a damper. */
  slowest = 1;
  /** Near rest the brake is a damper too, of this many N·s/m, and so it cannot chatter. */
  holding = 0;

  /** On the car, along the wheel and to its left, N. */
  forward = 0;
  sideways = 0;
  /** The share of the contact patch that slides. */
  sliding = 0;
  /** From 0, rolling, to 1, locked or spinning. */
  skid = 0;
  /** The slope of the side force here, N per m/s of `across`. */
  damping = 0;

  constructor(private readonly linear: boolean) {}

  /**
   * Fiala's brush: with z = C·|tan α| / 3μFz, Fy = μFz·(1 − (1 − z)³). A share u of the grip
   * that is spent along the wheel leaves √(1 − u²) of that, so the sum stays inside μFz.
   */
  solve(): void {
    const { along, across, limit, stiffness } = this;
    const speed = Math.max(Math.abs(along), this.slowest);
    const braking = clamp(this.holding * along, -this.brake, this.brake);
    const asked = (this.drive - braking) / limit;
    const used = clamp(asked, -BREAKS_AWAY, BREAKS_AWAY);
    this.forward = used * limit;
    if (this.linear) {
      this.damping = stiffness / speed;
      this.sideways = -this.damping * across;
      return;
    }
    const left = Math.sqrt(1 - used * used);
    this.sliding = Math.min(1, (stiffness * Math.abs(across)) / (3 * limit * speed));
    const gripping = 1 - this.sliding;
    this.sideways = -Math.sign(across) * left * limit * (1 - gripping * gripping * gripping);
    this.damping = (left * stiffness * gripping * gripping) / speed;
    this.skid = clamp((Math.abs(asked) - BREAKS_AWAY) / (SLIDES - BREAKS_AWAY), 0, 1);
    if (this.skid > 0 && Math.abs(braking) > Math.abs(this.drive)) this.lock();
  }

  /** A locked tyre drags against its motion whichever way it points, and so cannot steer. */
  private lock(): void {
    const { along, across, skid } = this;
    const drag = (BREAKS_AWAY * this.limit) / Math.sqrt(along * along + across * across);
    this.forward += skid * (-drag * along - this.forward);
    this.sideways += skid * (-drag * across - this.sideways);
    this.sliding += skid * (1 - this.sliding);
  }
}
