import { POLARITY, READING, type Channel } from '../core/device.ts';
import { createFeel, FEEL, WALL, type Feel } from '../core/feel.ts';
import { ALTERATION } from '../core/alterations.ts';
import { maths } from '../core/maths/index.ts';
import { Guard } from './guard.ts';
import { HostRendering } from './host-rendering.ts';
import { FADE_TICKS, FRESH_FEEL_TICKS, RAMP_TICKS, rampLimit, RELEASE_TICKS } from './ramp.ts';
import { RunawayWatch } from './runaway.ts';
import { Softener, type LoopLimits } from './softening.ts';

/** A device whose newest reading is older than this is lost, s. */
export const STALE_READING_S = 0.1;

/** After the host itself has stalled, a device gets this long to be heard again. */
const RECOVERY_TICKS = 100;

/** A motor that gives less than this share of its force needs no fade. */
const UNFELT_SHARE = 0.01;

/** No real quantity is this large, and products of such numbers stay finite. */
const ABSURD = 1e15;

const NO_LIMITS: LoopLimits = {
  maxStiffness: Infinity,
  dampedLimits: [],
  maxNegativeStiffness: Infinity,
  maxDamping: Infinity,
  frictionStretch: Infinity,
};

export interface Output {
  readonly channel: Channel;
  /** What the rig would like to send, in the device's units. */
  readonly wanted: Feel;
  /** An effect has already made `wanted` less than the scene asked for, to suit the device. */
  readonly isWeakened?: boolean;
  /** Unless this is false, its motor may be wired backwards. */
  readonly isReal?: boolean;
}

export interface SafetySettings {
  /** Only a simulated rig may switch the guards off. They go on watching. */
  readonly guard: boolean;
  /** `host` turns each Feel into one force here. `unlimited host` lets that go unstable, to teach. */
  readonly render: 'servo' | 'host' | 'unlimited host';
}

/** What the stage keeps for one output. */
export class GuardedOutput {
  readonly channel: Channel;
  readonly wanted: Feel;
  /** What is being rendered: `wanted` within the limits, or during a release the last of it. */
  readonly model = createFeel();
  readonly softener = new Softener();
  readonly runaway: RunawayWatch;
  readonly guard: Guard;
  readonly host: HostRendering;
  /** The bits of `ALTERATION` that held in the last tick. */
  alterations = 0;

  constructor(readonly source: Output) {
    const { channel, wanted } = source;
    this.channel = channel;
    this.wanted = wanted;
    this.runaway = new RunawayWatch(channel, source.isReal === false);
    this.guard = new Guard(channel);
    this.host = new HostRendering(channel);
  }
}

/**
 * The one way to a motor: nothing else writes a channel's `command`. It starts disarmed, and
 * every fault disarms all of its outputs until someone arms it again.
 */
export class SafetyStage {
  armed = false;
  /** Why it disarmed itself. Arming clears it. */
  fault: string | undefined;
  /** The bits of `ALTERATION` that held for any output in the last tick. */
  alterations = 0;
  /** Ticks in which a motor was asked for more than it has, or may give while it is hot. */
  clippedTicks = 0;
  /** Ticks in which a stiffness, damping, friction or table was reduced to suit the device. */
  softenedTicks = 0;
  /** Ticks in which the guard changed the force. */
  guardedTicks = 0;
  /** From `fadeOut` until it has disarmed. */
  isFadingOut = false;
  settings: SafetySettings = { guard: true, render: 'servo' };
  readonly outputs: readonly GuardedOutput[];

  private rampTicks = 0;
  private releasing = false;
  /** A force fades as it was rendered, so that a new setting begins from zero. */
  private releasedRender = this.settings.render;
  private recoveryTicks = 0;
  /** Until the force has ramped in again. */
  private isAfterStall = false;

  constructor(outputs: readonly Output[]) {
    this.outputs = outputs.map((output) => new GuardedOutput(output));
  }

  arm(): void {
    this.isFadingOut = false;
    if (this.armed) return;
    this.armed = true;
    this.fault = undefined;
    this.isAfterStall = false;
    this.restartRamp();
    for (const { runaway, guard } of this.outputs) {
      runaway.reset();
      guard.reset();
    }
  }

  /** Zeroes every command at once. The first fault is the one that is kept. */
  disarm(fault?: string): void {
    this.armed = this.isFadingOut = false;
    this.fault ??= fault;
    this.alterations = 0;
    for (let index = 0; index < this.outputs.length; index++) {
      this.outputs[index].channel.command.fill(0);
      this.outputs[index].alterations = 0;
    }
  }

  /** For when the world jumps. The force that is on fades, and then the new one ramps in. */
  release(): void {
    this.releasedRender = this.render;
    this.releasing = this.rampTicks > 0 && this.outputs.some(isFelt);
    if (!this.releasing) this.rampTicks = 0;
  }

  /** Fades the force over the next ticks, and then disarms. */
  fadeOut(): void {
    this.isFadingOut = this.armed;
    this.release();
    if (!this.releasing) this.disarm();
  }

  /** The host did not run for a while. The force ramps in again, once the readings are fresh. */
  noteStall(): void {
    this.restartRamp();
    this.recoveryTicks = RECOVERY_TICKS;
    this.isAfterStall = true;
  }

  /** A simulated hand is about to be put elsewhere. The force ends at once, and ramps in again. */
  noteJump(): void {
    this.restartRamp();
    for (const { channel, runaway, guard } of this.outputs) {
      channel.command.fill(0);
      runaway.reset();
      guard.reset();
    }
  }

  /** Turns what is wanted into commands. Call it once a tick, with the age of the newest Feel. */
  pass(feelAgeTicks: number): void {
    if (!this.armed) return;
    const { outputs } = this;
    // A fade winds the ramp down, so that force also returns gently when Feels do. A run that is
    // being left sends no more Feels, and keeps its slow fade.
    if (feelAgeTicks > FRESH_FEEL_TICKS && !this.isFadingOut) this.fade(FADE_TICKS);
    else if (this.releasing) this.fade(RELEASE_TICKS);
    if (this.isFadingOut && !this.releasing) return this.disarm();

    this.alterations = 0;
    for (let index = 0; index < outputs.length; index++) {
      const problem = this.problemOf(outputs[index]) ?? this.shape(outputs[index]);
      if (problem !== undefined) {
        this.disarm(`The ${outputs[index].channel.spec.name} ${problem}.`);
        return;
      }
      this.alterations |= outputs[index].alterations;
    }
    for (let index = 0; index < outputs.length; index++) this.command(outputs[index]);

    // A run's last fade comes after its last tick.
    const counted = this.isFadingOut ? 0 : this.alterations;
    if (counted & ALTERATION.clipped) this.clippedTicks++;
    if (counted & ALTERATION.softened) this.softenedTicks++;
    if (counted & ALTERATION.guarded) this.guardedTicks++;
    if (this.recoveryTicks > 0) this.recoveryTicks--;
    if (this.rampTicks === RAMP_TICKS) this.isAfterStall = false;
    if (!this.releasing && feelAgeTicks <= FRESH_FEEL_TICKS) {
      this.rampTicks = Math.min(this.rampTicks + 1, RAMP_TICKS);
    }
  }

  /** What the loop that renders an output holds. */
  limitsOf({ channel, host }: GuardedOutput): LoopLimits {
    const { render } = this;
    return render === 'servo' ? channel.spec : render === 'host' ? host.limits : NO_LIMITS;
  }

  private get render(): SafetySettings['render'] {
    return this.releasing ? this.releasedRender : this.settings.render;
  }

  private restartRamp(): void {
    this.rampTicks = 0;
    this.releasing = false;
  }

  private fade(ticksFromFull: number): void {
    this.rampTicks -= RAMP_TICKS / ticksFromFull;
    if (this.rampTicks < 1e-9) this.restartRamp();
  }

  private problemOf({ channel: { reading }, wanted, runaway }: GuardedOutput): string | undefined {
    if (!(reading[READING.age] <= STALE_READING_S)) {
      if (this.recoveryTicks === 0) return 'stopped sending its position';
      this.restartRamp();
    } else if (firstUnusable(reading) >= 0) return 'sent a reading that is not a number';
    if (firstUnusable(wanted) >= 0) return 'was asked for a force that is not a finite number';
    if (reading[READING.polarity] === POLARITY.stranded) {
      return (
        'stayed at the end of its reach, where its motors cannot move it. Bring it back, and turn ' +
        "the force on again. If no hand took it there, check its motors' polarity"
      );
    }
    if (reading[READING.polarity] === POLARITY.reversed) {
      return (
        "went to its stop against its force, so its motor's polarity is probably reversed. If you " +
        'wired it, swap the two wires. Otherwise set the device up again'
      );
    }
    return runaway.check();
  }

  /** Makes the output's model, and has the guard judge it. Returns why it must be cut, if so. */
  private shape(output: GuardedOutput): string | undefined {
    const { channel, wanted, model, softener, guard } = output;
    const { reading, spec } = channel;
    if (!this.releasing) model.set(wanted);
    else for (let at = FEEL.walls; at < FEEL.kicks; at += WALL.size) model[at + WALL.speed] = 0;
    const isSoftened =
      spec.maxForce > 0 &&
      (softener.soften(model, this.limitsOf(output), reading) || output.source.isWeakened);
    if (this.isAfterStall || reading[READING.guarded] !== 0) guard.lookAway();
    const problem = guard.check(model, this.settings.guard);
    output.alterations =
      (reading[READING.clipped] !== 0 ? ALTERATION.clipped : 0) |
      (isSoftened ? ALTERATION.softened : 0) |
      (guard.isActing || reading[READING.guarded] !== 0 ? ALTERATION.guarded : 0) |
      (reading[READING.hot] !== 0 ? ALTERATION.hot : 0);
    return problem;
  }

  private command({ channel, model, softener, guard, host }: GuardedOutput): void {
    const { command, spec } = channel;
    const gain = this.rampTicks / RAMP_TICKS;
    command.set(model);
    const { render } = this;
    if (render !== 'servo' && spec.kind === 'motion') host.collapse(command, render === 'host');
    command[FEEL.gain] = gain;
    command[FEEL.maxForce] = rampLimit(spec.maxForce, gain);
    command[FEEL.friction] = Math.min(command[FEEL.friction], spec.maxForce);
    command[FEEL.rumble] = gain * Math.min(Math.max(model[FEEL.rumble], 0), 1);
    if (!guard.isActing) return;
    guard.apply(command);
    softener.limitDamping(command, spec, channel.reading);
  }
}

function isFelt({ channel: { reading, spec } }: GuardedOutput): boolean {
  const force = maths.hypot(...reading.subarray(READING.force, READING.force + 3));
  return (
    spec.kind === 'motion' && force > (spec.maxForce < Infinity ? UNFELT_SHARE * spec.maxForce : 0)
  );
}

/** The index of the first NaN, infinite or absurdly large value, or −1. */
export function firstUnusable(values: Float64Array): number {
  // Every tick checks some thousand values. A NaN spoils a sum, and four sums run side by side.
  const { length } = values;
  let a = 0,
    b = 0,
    c = 0,
    d = 0;
  let at = 0;
  for (; at < length - 7; at += 8) {
    a += Math.abs(values[at]) + Math.abs(values[at | 4]);
    b += Math.abs(values[at | 1]) + Math.abs(values[at | 5]);
    c += Math.abs(values[at | 2]) + Math.abs(values[at | 6]);
    d += Math.abs(values[at | 3]) + Math.abs(values[at | 7]);
  }
  for (; at < length; at++) a += Math.abs(values[at]);
  if (a + b + c + d < ABSURD) return -1;
  for (let index = 0; index < values.length; index++) {
    if (!(Math.abs(values[index]) < ABSURD)) return index;
  }
  return -1;
}
