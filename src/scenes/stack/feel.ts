import { maths, type SceneContext } from '../../index.ts';
import type { CONTROLS, StackParams } from './declarations.ts';
import type { Pile } from './pile.ts';

export type StackControls = SceneContext<typeof CONTROLS, never, never, never>['controls'];

/** The weight's floor is fully in when the centre of mass is this far from the pivot, m. */
const FLOOR_RAMP_M = 0.05;
/** A floor that fades in over this much torque never comes. */
const ENDLESS_RAMP_NM = 1e12;

/**
 * A landing hands over its momentum m·v as a torque (m·v·lever/τ)·e^(−t/τ). The lever is the same
 * wherever it lands, so that the size tells the speed, and a centred landing kicks too.
 */
const IMPACT_LEVER_M = 0.125;
const IMPACT_DECAY_S = 0.04;

/** The empty platform is damped like this many blocks. */
const PLATFORM_IN_BLOCKS = 5 / 3;

/** Slower collisions and rubbing than these are a stack at rest, m/s. */
const QUIET_COLLISION = 0.42;
const QUIET_SLIP = 0.15;

/** Vibration is tanh(m·v/this), kg·m/s: 0.95 for a default block from 4 m, and always rising. */
const FULL_RUMBLE_MOMENTUM = 4.8;

/** Rubbing counts as a collision at this share of its speed. */
const SLIP_SHARE = 0.3;

/** A collision buzzes this long, s: a vibration motor takes about that to spin up. */
const BUZZ_S = 0.1;

/** The four things that the player feels. */
export class StackFeel {
  // The arguments are kept and refilled, and both pushes have one form, so a tick makes no garbage.
  private readonly balance = {
    term: 'weight' as const,
    force: 0,
    floorRamp: 0,
    negativeStiffness: 0,
  };
  private readonly lean = { term: 'weight' as const, force: 0, floorRamp: 0, negativeStiffness: 0 };
  private readonly damper = { term: 'damping' as const, damping: 0 };
  private buzz = 0;
  private buzzLeft = 0;

  constructor(
    private readonly pile: Pile,
    private readonly params: StackParams,
    private readonly dt: number,
  ) {}

  answer({ tilt, rumble }: StackControls): void {
    const { pile, params } = this;
    this.weigh();
    tilt.push(this.balance);
    tilt.push(this.lean);

    if (pile.landings > 0) {
      const size = (params.blockMass * pile.landingSpeed * IMPACT_LEVER_M) / IMPACT_DECAY_S;
      const force = pile.landingMoment < 0 ? size : -size;
      tilt.kick({ term: 'impact', force, decayTime: IMPACT_DECAY_S });
    }

    this.damper.damping = params.damping * (PLATFORM_IN_BLOCKS + pile.load);
    tilt.damper(this.damper);

    this.vibrate();
    if (this.buzz > 0) rumble.play(this.buzz);
  }

  /**
   * −Σ m·g·x, with x = along·cos θ − up·sin θ. The second part is a negative spring, which for ten
   * blocks is more than a hand can hold, so it is given apart for the device to soften.
   */
  private weigh(): void {
    const { pile, params, balance, lean } = this;
    const weight = params.blockMass * pile.gravity;
    balance.force = -weight * pile.sumAlong * pile.platform.cos;
    balance.floorRamp = weight * Math.max(pile.load, 1) * FLOOR_RAMP_M;
    if (!params.weightFloor) balance.floorRamp = ENDLESS_RAMP_NM;
    lean.force = weight * pile.sumUp * pile.platform.sin;
    lean.negativeStiffness = (weight * pile.sumUp) / params.controlDisplayRatio;
  }

  /** The strongest collision of the moment wins, and holds until it is over or beaten. */
  private vibrate(): void {
    const { collisionSpeed, slipSpeed } = this.pile;
    this.buzzLeft -= this.dt;
    if (this.buzzLeft <= 0) this.buzz = this.buzzLeft = 0;
    const speed = Math.max(
      collisionSpeed > QUIET_COLLISION ? collisionSpeed : 0,
      slipSpeed > QUIET_SLIP ? SLIP_SHARE * slipSpeed : 0,
    );
    if (speed === 0) return;
    const level = maths.tanh((this.params.blockMass * speed) / FULL_RUMBLE_MOMENTUM);
    if (level > this.buzz) {
      this.buzz = level;
      this.buzzLeft = BUZZ_S;
    }
  }
}
