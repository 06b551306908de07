import { maths } from '../../core/maths/index.ts';

/** A handle as the hand meets it. */
export interface HandleModel {
  /** kg */
  readonly mass: number;
  /** N·s/m */
  readonly damping: number;
  /** Coulomb friction, N. */
  readonly friction: number;
  /** Between the hard stops, centred on zero, m. */
  readonly travel: number;
}

/** A hand: a mass on the handle, pulled by a spring and a damper toward where it wants to be. */
export interface HandModel {
  /** kg */
  readonly mass: number;
  /** N·s/m */
  readonly damping: number;
  /** N/m */
  readonly stiffness: number;
}

export const HANDS = {
  /** A pinch grip. */
  firm: { mass: 0.15, damping: 5, stiffness: 500 },
  relaxed: { mass: 0.15, damping: 4, stiffness: 200 },
  none: { mass: 0, damping: 0, stiffness: 0 },
} as const satisfies Record<string, HandModel>;

/**
 * One axis of handle and hand. Mass and damping are integrated exactly while the force is held:
 * semi-implicit Euler at 10 kHz would put the stability limit 11% too high.
 */
export class Mechanics {
  /** m */
  position = 0;
  /** m/s */
  velocity = 0;
  /** The motor's force, with any outside push, N. */
  force = 0;
  /** Where the hand wants to be, m, and how fast that point moves, m/s. */
  aim = 0;
  aimVelocity = 0;

  private mass: number;
  private damping: number;
  // With a = F/m and r = b/m, a step of h gives v' = decay·v + reach·a and x' = x + reach·v + drift·a.
  private decay = 1;
  private reach = 0;
  private drift = 0;

  /** @param step The time that `advance` covers, s. */
  constructor(
    readonly handle: HandleModel,
    private hand: HandModel,
    private step: number,
  ) {
    this.mass = handle.mass + hand.mass;
    this.damping = handle.damping + hand.damping;
    this.setStep(step);
  }

  /** The hand holds it still at `position`, m. */
  place(position: number): void {
    this.position = this.aim = position;
    this.velocity = this.aimVelocity = 0;
  }

  letGo(): void {
    this.hand = HANDS.none;
    this.mass = this.handle.mass;
    this.damping = this.handle.damping;
    this.setStep(this.step);
  }

  setStep(step: number): void {
    this.step = step;
    const rate = this.damping / this.mass;
    const lost = rate * step;
    this.decay = maths.exp(-lost);
    // For small r·h the exact forms cancel to nothing, and their series is exact to rounding.
    this.reach = lost < 1e-5 ? step * (1 - lost / 2) : -maths.expm1(-lost) / rate;
    this.drift = lost < 1e-5 ? step * step * (1 / 2 - lost / 6) : (step - this.reach) / rate;
  }

  advance(): void {
    const { hand, handle, velocity } = this;
    const pull = hand.stiffness * (this.aim - this.position) + hand.damping * this.aimVelocity;
    const drive = this.force + pull;
    if (velocity === 0 && Math.abs(drive) <= handle.friction) return;
    const direction = Math.sign(velocity === 0 ? drive : velocity);
    const acceleration = (drive - direction * handle.friction) / this.mass;
    this.position += this.reach * velocity + this.drift * acceleration;
    this.velocity = this.decay * velocity + this.reach * acceleration;
    // Friction can stop a handle, and cannot turn it round.
    if (handle.friction > 0 && this.velocity * direction < 0) this.velocity = 0;
    if (Math.abs(this.position) > handle.travel / 2) {
      this.position = (Math.sign(this.position) * handle.travel) / 2;
      this.velocity = 0;
    }
  }
}
