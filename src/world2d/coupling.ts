import type { ControlLimits } from '../core/live-controls.ts';
import { TICK_S } from '../core/time.ts';

/** For a device that has no limit, N/m and N·s/m. */
const UNLIMITED = { stiffness: 1000, damping: 10 };

/** The rest of the device's damping is left for regions, and for the scene. */
const DAMPING_SHARE = 0.4;

/**
 * A mass swings on its spring by at most this, rad, in the link's delay and three steps. Its
 * resonance then feeds the hand no more than a wall would. The step itself diverges at 2 rad a step.
 */
const PHASE = 0.8;

/** The spring and the damper between the hand and one body. */
export class Coupling {
  /** N/m */
  stiffness = NaN;
  /** N·s/m */
  damping = NaN;
  /** The least with which the body resists a push at the place of contact, kg. */
  mass = NaN;

  constructor(private readonly hardness: number) {}

  tune({ maxStiffness, maxDamping, delay }: ControlLimits): void {
    const { mass } = this;
    const stiffest =
      maxStiffness > 0 && maxStiffness < Infinity ? maxStiffness : UNLIMITED.stiffness;
    const thickest = maxDamping < Infinity ? maxDamping : UNLIMITED.damping;
    this.stiffness = Math.min(this.hardness * stiffest, mass * (PHASE / (delay + 3 * TICK_S)) ** 2);
    this.damping = Math.min(DAMPING_SHARE * thickest, Math.sqrt(this.stiffness * mass));
  }
}
