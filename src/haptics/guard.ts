import type { Channel } from '../core/device.ts';
import { FEEL, TABLE, WALL, type Feel } from '../core/feel.ts';
import { TICK_S } from '../core/time.ts';
import { OscillationWatch } from './oscillation.ts';

/** Each step adds this many times the missing damping: the oscillation must die, not just stop growing. */
const DAMPING_MARGIN = 3;
/** A device that declares no limit gets the damping that takes its full force at this speed, m/s. */
const FULL_FORCE_SPEED = 0.3;

/** When damping is used up, each step keeps this share of the scene's force. Below the least, it cuts. */
const SOFTENING = 0.5;
const LEAST_STRENGTH = 0.01;

/** After this many calm ticks the strength returns, and then the damping goes, with these time constants, s. */
const CALM_TICKS = 2000;
const STRENGTH_RETURN_S = 1;
const DAMPING_RELEASE_S = 5;
/** A relay lies still while it is weak, and starts again as soon as it can. So it waits longer. */
const RELAY_CALM_TICKS = 60_000;
/** N·s/m */
const NEGLIGIBLE_DAMPING = 0.01;

/**
 * Answers an unstable loop, a step for each verdict of its watch: with damping in the servo, which
 * leaves every force at rest as it was; then with a weaker scene; and last with a cut.
 */
export class Guard {
  readonly watch: OscillationWatch;
  /** What it adds now, N·s/m. */
  damping = 0;
  /** The share of the scene's force that it lets through. */
  strength = 1;
  /** How many unstable cycles it has seen since it was made, whether or not it was on. */
  verdicts = 0;

  /** Since its last step. */
  private calmTicks = CALM_TICKS;
  private neededCalmTicks = CALM_TICKS;
  private blindTicks = 0;

  constructor(private readonly channel: Channel) {
    this.watch = new OscillationWatch(channel);
  }

  /** Whether it changes the force. */
  get isActing(): boolean {
    return this.damping > 0 || this.strength < 1;
  }

  reset(): void {
    this.watch.reset();
    this.calmTicks = this.neededCalmTicks = CALM_TICKS;
    this.damping = 0;
    this.strength = 1;
  }

  /** A force that dips, for a stall or a trial, does work on the handle. That is no oscillation. */
  lookAway(): void {
    this.blindTicks = this.settlingTicks + 1;
  }

  /** Call it every tick. Switched off, it only watches. Returns what went wrong, if it gives up. */
  check(model: Feel, isOn: boolean): string | undefined {
    const { maxForce } = this.channel.spec;
    // No force moves a sensor, or an ideal device.
    if (maxForce === 0 || maxForce === Infinity) return undefined;
    if (this.blindTicks > 0) {
      this.blindTicks--;
      this.watch.forgetSwings();
    }
    const isUnstable = this.watch.check(model);
    if (isUnstable) this.verdicts++;
    if (!isOn) {
      this.damping = 0;
      this.strength = 1;
    } else if (isUnstable) {
      if (this.calmTicks > this.settlingTicks) this.tighten();
    } else if (this.calmTicks >= this.neededCalmTicks) this.relax();
    if (this.calmTicks < this.neededCalmTicks) this.calmTicks++;
    return this.strength < LEAST_STRENGTH ? 'kept oscillating, so the guard cut it' : undefined;
  }

  /** Weakens a command, and adds its damping. */
  apply(command: Feel): void {
    const { strength } = this;
    if (strength < 1) {
      for (let axis = 0; axis < 3; axis++) command[FEEL.bias + axis] *= strength;
      command[FEEL.stiffness] *= strength;
      for (let at = FEEL.walls; at < FEEL.kicks; at += WALL.size) {
        command[at + WALL.stiffness] *= strength;
        command[at + WALL.damping] *= strength;
      }
      for (let at = FEEL.table + TABLE.forces; at < FEEL.size; at++) command[at] *= strength;
    }
    command[FEEL.damping] += this.damping;
  }

  /** A step shows in the readings only after a round trip. */
  private get settlingTicks(): number {
    return this.channel.spec.delay / TICK_S;
  }

  private tighten(): void {
    const { spec, command } = this.channel;
    const most = spec.maxDamping < Infinity ? spec.maxDamping : spec.maxForce / FULL_FORCE_SPEED;
    this.neededCalmTicks = this.watch.foundRelay ? RELAY_CALM_TICKS : CALM_TICKS;
    this.calmTicks = 0;
    if (command[FEEL.damping] >= most) this.strength *= SOFTENING;
    this.damping = Math.min(most, 2 * this.damping + DAMPING_MARGIN * this.watch.missingDamping);
  }

  private relax(): void {
    if (this.strength < 1) {
      this.strength = Math.min(1, this.strength * (1 + TICK_S / STRENGTH_RETURN_S));
    } else if (this.damping < NEGLIGIBLE_DAMPING) this.damping = 0;
    else this.damping *= 1 - TICK_S / DAMPING_RELEASE_S;
  }
}
