import { isKnob, READING, type Channel } from '../core/device.ts';
import { SpinWatch } from './spin.ts';

/** A hand may move a handle fast. It is a runaway only if the motor pushes this hard along. */
const DRIVING_SHARE = 0.25;
const OVERSPEED_TICKS = 3;

/** Full force that reverses this often, each time within the gap, is a loop gone unstable. */
const MAX_REVERSALS = 8;
const REVERSAL_GAP_TICKS = 120;

/** Watches one motor for the ways a force loop runs away: a bolt, a violent oscillation and a spin. */
export class RunawayWatch {
  private overspeedTicks = 0;
  private reversals = 0;
  private ticksSinceReversal = 0;
  private readonly lastClippedForce = new Float64Array(3);
  private readonly spin: SpinWatch | undefined;

  constructor(
    private readonly channel: Channel,
    isSimulated = false,
  ) {
    const canSpin = isKnob(channel.spec) && channel.spec.maxForce > 0;
    this.spin = canSpin ? new SpinWatch(channel, isSimulated) : undefined;
  }

  reset(): void {
    this.overspeedTicks = this.reversals = 0;
    this.spin?.reset();
  }

  /** Call it every tick. Returns what went wrong, if anything has. */
  check(): string | undefined {
    const { reading, spec } = this.channel;
    let speedSquared = 0;
    let power = 0;
    let alongLastClip = 0;
    for (let axis = 0; axis < spec.dimensions; axis++) {
      const force = reading[READING.force + axis];
      speedSquared += reading[READING.velocity + axis] ** 2;
      power += force * reading[READING.velocity + axis];
      alongLastClip += force * this.lastClippedForce[axis];
    }
    const speed = Math.sqrt(speedSquared);
    const bolting = speed > spec.maxSpeed && power > DRIVING_SHARE * spec.maxForce * speed;
    this.overspeedTicks = bolting ? this.overspeedTicks + 1 : 0;
    if (this.overspeedTicks >= OVERSPEED_TICKS) return 'ran away: the motor drove it too fast';

    if (this.ticksSinceReversal < REVERSAL_GAP_TICKS) this.ticksSinceReversal++;
    else this.reversals = 0;
    if (reading[READING.clipped] !== 0) {
      if (alongLastClip < 0) {
        this.reversals++;
        this.ticksSinceReversal = 0;
      }
      for (let axis = 0; axis < spec.dimensions; axis++) {
        this.lastClippedForce[axis] = reading[READING.force + axis];
      }
    }
    return this.reversals >= MAX_REVERSALS
      ? 'ran away: it oscillated at full force'
      : this.spin?.check();
  }
}
