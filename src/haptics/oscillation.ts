import type { Channel } from '../core/device.ts';
import type { Feel } from '../core/feel.ts';
import { TICK_S } from '../core/time.ts';
import { Drive } from './drive.ts';
import { PassivityObserver } from './passivity.ts';
import { RelayWatch } from './relay.ts';
import { Swings } from './swings.ts';

/** Smaller swings are a texture or a buzz, m. Longer cycles are a hand's own, ticks. */
const LEAST_SWING_M = 0.0005;
const LONGEST_CYCLE_TICKS = 1000;

/** A hand can make a cycle this slow, ticks, so it takes more of those in a row to convince. */
const HAND_CYCLE_TICKS = 250;
const FAST_RUN = 2;
const SLOW_RUN = 5;

/** A cycle is fed when it gains this share of what the device's own damping and friction take. */
const LOSS_SHARE = 0.75;
/** Its force must also be late by this phase, rad, and by more where those are not known. */
const LEAST_PHASE = 0.015;
const LEAST_PHASE_UNKNOWN = 0.15;
const VIOLENT_PHASE = 0.3;

/** A swing under this share of the one before is ringing down by itself. */
const SUSTAINED = 0.99;

/** The scene drives a cycle when its own pushes make this share of the force's swing. */
const DRIVEN_SHARE = 0.25;
/** A driven oscillation has grown when motion and drive are both this many times their first size. */
const GROWTH = 1.6;

/** A relay is unstable when it keeps up swings this long, m, each at least this share of the last. */
const RELAY_SWING_M = 0.004;
const RELAY_KEPT = 0.85;
/** Its pushes must make this share of the force's swing, for at least this many swings. */
const RELAY_SHARE = 0.5;
const RELAY_RUN = 4;
/** For this long after one was found, fewer and shorter swings show that it goes on. */
const RELAY_SUSPECT_TICKS = 1500;

/** A clipped cycle saturates the motor when its force swings by this share of the motor's. */
const SATURATED_SHARE = 0.8;

/**
 * Tells an unstable loop from what a scene means. Both feed energy into the handle, cycle after
 * cycle. Springs and walls that stand still never should. A scene's pushes, kicks and moving
 * anchors may, unless they grow with the motion, are switched by it, or saturate the motor.
 */
export class OscillationWatch {
  readonly observer: PassivityObserver;
  /** The damping that would take up the newest unstable cycle's gain, N·s/m. Clipping hides it. */
  missingDamping = 0;
  /** Whether the newest unstable cycle was a relay's. */
  foundRelay = false;

  private readonly swings: Swings;
  private readonly drive: Drive;
  private readonly relay = new RelayWatch();
  private relayRun = 0;
  private suspectTicks = 0;
  /** Fed cycles in a row, and the sizes at which they began. */
  private run = 0;
  private firstLength = 0;
  private firstDriveSpan = 0;
  private driven = false;
  private lastLength = 0;

  constructor(private readonly channel: Channel) {
    this.observer = new PassivityObserver(channel);
    this.drive = new Drive(channel);
    this.swings = new Swings(channel, this.observer);
  }

  reset(): void {
    this.observer.reset();
    this.forgetSwings();
    this.suspectTicks = 0;
  }

  /** No verdict will rest on the motion so far. */
  forgetSwings(): void {
    this.swings.reset();
    this.run = this.relayRun = 0;
  }

  /** Call it every tick with what is rendered. Returns whether an unstable cycle just ended. */
  check(model: Feel): boolean {
    if (this.suspectTicks > 0) this.suspectTicks--;
    this.observer.observe();
    this.relay.follow(model, this.channel.reading);
    this.drive.follow(model);
    const event = this.swings.follow(this.drive.force, model);
    if (!event) return false;
    const isRelay = event === 'turned' && this.hasRelayLasted();
    if (!(event === 'turned' ? this.hasLasted() : this.isViolent()) && !isRelay) return false;
    const { cycle } = this.swings;
    this.foundRelay = isRelay;
    if (isRelay) this.suspectTicks = RELAY_SUSPECT_TICKS;
    // More damping only makes a relay's swing shorter.
    const isHidden = cycle.clipped || isRelay;
    this.missingDamping = isHidden ? Infinity : cycle.gained / cycle.speedSquaredTime;
    // The next verdict rests on swings that came after this one.
    this.run = this.relayRun = 0;
    return true;
  }

  private hasRelayLasted(): boolean {
    const isSuspect = this.suspectTicks > 0;
    const { cycle } = this.swings;
    const { relay } = this;
    const isKeptUp =
      relay.isRelay &&
      this.drive.kickSpan === 0 &&
      relay.span > RELAY_SHARE * cycle.forceSpan &&
      this.isFed(this.leastPhase, -cycle.doubt) &&
      (isSuspect || cycle.length > Math.max(RELAY_SWING_M, RELAY_KEPT * this.lastLength));
    this.relayRun = isKeptUp ? this.relayRun + 1 : Math.max(this.relayRun - 1, 0);
    return this.relayRun >= (isSuspect ? FAST_RUN : Math.max(this.neededRun, RELAY_RUN));
  }

  private get leastPhase(): number {
    return this.channel.spec.dynamics ? LEAST_PHASE : LEAST_PHASE_UNKNOWN;
  }

  private get neededRun(): number {
    return this.swings.cycle.ticks < HAND_CYCLE_TICKS ? FAST_RUN : SLOW_RUN;
  }

  /** Some loops triple in a swing, and there is no time to see that twice. */
  private isViolent(): boolean {
    const { ticks, driveSpan, forceSpan } = this.swings.cycle;
    const isDriven = driveSpan > DRIVEN_SHARE * forceSpan || (this.run > 0 && this.driven);
    return !isDriven && ticks < HAND_CYCLE_TICKS && this.isFed(VIOLENT_PHASE);
  }

  private hasLasted(): boolean {
    const { cycle } = this.swings;
    const { lastLength } = this;
    this.lastLength = cycle.length;
    if (!this.isFed(this.leastPhase)) {
      this.run = 0;
      return false;
    }
    if (this.run++ === 0) this.driven = false;
    // The first cycle may hold only the beginning of a vibration, so growth counts from the second.
    if (this.run <= 2) {
      this.firstLength = cycle.length;
      this.firstDriveSpan = cycle.driveSpan;
    }
    this.driven ||= cycle.driveSpan > DRIVEN_SHARE * cycle.forceSpan;
    const needed = this.neededRun;
    const hasGrown =
      cycle.length > GROWTH * this.firstLength &&
      cycle.driveSpan > GROWTH * this.firstDriveSpan + this.drive.kickSpan;
    if (!this.driven) return this.run >= needed && cycle.length > SUSTAINED * lastLength;
    // A heavy load clips too, and then hardly changes.
    const { maxForce } = this.channel.spec;
    const saturates = cycle.clipped && cycle.forceSpan > SATURATED_SHARE * maxForce;
    if (hasGrown && saturates) return true;
    return this.run > needed && (hasGrown || (saturates && this.drive.kickSpan === 0));
  }

  /** @param doubt What is taken off the cycle's gain, J. A relay has other signs, so it is added then. */
  private isFed(phase: number, doubt = this.swings.cycle.doubt): boolean {
    const { cycle } = this.swings;
    const { dynamics, reportsSentForce, maxStiffness, delay } = this.channel.spec;
    if (cycle.length < LEAST_SWING_M || cycle.ticks > LONGEST_CYCLE_TICKS) return false;
    // A spring K that acts T late is a damper of −K·T, and the device takes that up at its limit.
    const declared = reportsSentForce ? maxStiffness * (delay + TICK_S) : 0;
    const allowed = dynamics
      ? LOSS_SHARE * (dynamics.damping * cycle.speedSquaredTime + dynamics.friction * cycle.path)
      : declared * cycle.speedSquaredTime;
    // An ellipse of these spans has the area (π/4)·ΔF·Δx·sin(phase).
    return (
      cycle.gained - doubt >
      Math.max(allowed, (Math.PI / 4) * cycle.forceSpan * cycle.length * phase)
    );
  }
}
