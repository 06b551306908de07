import { POLARITY, READING, type Channel } from '../../../core/device.ts';
import { FEEL } from '../../../core/feel.ts';
import { scalar } from '../../../core/scalar.ts';
import { PolarityCheck } from '../../../haptics/polarity.ts';
import { SOFT_STOP_MARGIN_M } from './protocol.ts';

/** The handle is at a hard stop from this far beyond a scene's travel, m. */
const HARD_STOP_M = SOFT_STOP_MARGIN_M - 0.002;

/**
 * Notices a motor whose wires were swapped after calibration. The board's soft stop then holds the
 * handle against the hard one at full force, whatever the Feel is. So a trial uses the test push.
 */
export class StopCheck {
  private readonly polarity: PolarityCheck;
  /** What the soft stop gives there, and what a trial makes of that, N. */
  private readonly force = new Float64Array(3);
  private readonly given = new Float64Array(3);
  private readonly position = new Float64Array(3);
  private lastMs = NaN;

  constructor(private readonly handle: Channel) {
    this.polarity = new PolarityCheck(handle.spec);
  }

  /** Whether `push` replaces the handle's Feel. */
  get overrides(): boolean {
    return this.polarity.isActing || this.polarity.verdict !== POLARITY.unsuspected;
  }

  /** In the handle's direction, N. */
  get push(): number {
    return this.given[0];
  }

  /** Call it before each write. */
  follow({ nowMs }: { readonly nowMs: number }): void {
    const { polarity, force, position } = this;
    const { command, reading, spec } = this.handle;
    position[0] = reading[READING.position];
    const isAtStop = Math.abs(position[0]) > spec.travel / 2 + HARD_STOP_M;
    if (!polarity.isActing) force[0] = isAtStop ? -Math.sign(position[0]) * spec.maxForce : 0;
    if (command[FEEL.gain] === 0) polarity.reset();
    else polarity.follow(position, force, false, scalar((nowMs - this.lastMs) / 1000 || 0));
    this.lastMs = nowMs;
    this.given.set(force);
    polarity.apply(this.given, scalar(command[FEEL.gain]));
    reading[READING.guarded] = polarity.isActing ? 1 : 0;
    reading[READING.polarity] = polarity.verdict;
  }
}
