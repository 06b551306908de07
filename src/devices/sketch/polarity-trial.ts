import { POLARITY, READING, type Channel } from '../../core/device.ts';
import { createFeel, FEEL, KICK, MAX_KICKS, type Feel } from '../../core/feel.ts';
import { scalar } from '../../core/scalar.ts';
import { PolarityCheck } from '../../haptics/polarity.ts';

/** Notices a motor whose wires were swapped after its check, by easing and turning the board's Feel. */
export class PolarityTrial {
  private readonly polarity: PolarityCheck;
  private readonly feel = createFeel();
  private readonly position = new Float64Array(3);
  /** What the motor gave before the trial, and what the trial makes of that, N. */
  private readonly force = new Float64Array(3);
  private readonly given = new Float64Array(3);
  private wasClipped = false;
  private lastMs = NaN;

  /** @param clock Holds the time of the last read. */
  constructor(
    private readonly channel: Channel,
    private readonly clock: { readonly nowMs: number },
  ) {
    this.polarity = new PolarityCheck(channel.spec);
  }

  /** Call it before each write. Returns what to send in place of the channel's command. */
  follow(isSingular: boolean): Feel {
    const { polarity, position, force } = this;
    const { command, reading } = this.channel;
    if (!polarity.isActing) this.wasClipped = reading[READING.clipped] !== 0;
    for (let axis = 0; axis < 3; axis++) {
      position[axis] = reading[READING.position + axis];
      if (!polarity.isActing) force[axis] = reading[READING.force + axis];
    }
    polarity.isSingular = isSingular;
    const elapsed = (this.clock.nowMs - this.lastMs) / 1000 || 0;
    this.lastMs = this.clock.nowMs;
    if (command[FEEL.gain] === 0) polarity.reset();
    else polarity.follow(position, force, this.wasClipped, scalar(elapsed));
    reading[READING.guarded] = polarity.isActing ? 1 : 0;
    reading[READING.polarity] = polarity.verdict;
    const overrides = polarity.isActing || polarity.verdict !== POLARITY.unsuspected;
    return overrides ? this.altered() : command;
  }

  private altered(): Feel {
    const { feel, force, given } = this;
    const { command } = this.channel;
    given.set(force);
    this.polarity.apply(given, scalar(1));
    const along = given[0] * force[0] + given[1] * force[1] + given[2] * force[2];
    feel.set(command);
    if (along >= 0) {
      // It stays just above zero, since a Feel that is off restarts the board's ramp.
      const share = Math.max(along / (force[0] ** 2 + force[1] ** 2 + force[2] ** 2) || 0, 1e-6);
      feel[FEEL.gain] *= share;
      feel[FEEL.maxForce] *= share;
      return feel;
    }
    // The kicks keep their ids, or they would play again after the trial.
    feel.fill(0, FEEL.bias, FEEL.kicks);
    feel.fill(0, FEEL.table);
    for (let slot = 0; slot < MAX_KICKS; slot++) {
      const at = FEEL.kicks + slot * KICK.size + KICK.force;
      feel.fill(0, at, at + 3);
    }
    feel.set(given, FEEL.bias);
    return feel;
  }
}
