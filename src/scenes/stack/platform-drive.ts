import type { AxisControl } from '../../index.ts';
import type { StackParams } from './declarations.ts';
import type { Pile } from './pile.ts';

/**
 * How late the platform follows the handle, s. A light one is prompt. A tall stack topples from
 * sensor steps and from its own pull on the hand unless it is smoothed more, and a heavy thing
 * that lags also looks heavy.
 */
const LIGHT = { blocks: 2, lag: 0.03 };
const HEAVY = { blocks: 10, lag: 0.16 };

/** The rail's filter is at 20 rad/s. */
const SLIDE_LAG_S = 0.1;

/** A critically damped filter, x″ = ω²(goal − x) − 2ω·x′. A slow input comes out 2/ω late. */
class Smoother {
  // A field that starts undefined would allocate for every fraction that is stored in it.
  goal = 0;
  value = 0;
  velocity = 0;
  lag = 0;

  constructor(
    value: number,
    lag: number,
    private readonly dt: number,
  ) {
    this.goal = this.value = value;
    this.lag = lag;
  }

  step(): void {
    const rate = 2 / this.lag;
    this.velocity += this.dt * rate * (rate * (this.goal - this.value) - 2 * this.velocity);
    this.value += this.dt * this.velocity;
  }
}

/**
 * Moves the platform after the hand. The blocks cannot push it back: their true contact torque
 * would reflect thousands of times the handle's inertia, and chatter.
 */
export class PlatformDrive {
  private readonly angle: Smoother;
  private readonly x: Smoother;
  private readonly velocity = { vx: NaN, vy: 0, spin: NaN };

  constructor(
    private readonly pile: Pile,
    private readonly params: StackParams,
    private readonly dt: number,
  ) {
    this.angle = new Smoother(pile.platform.angle, LIGHT.lag, dt);
    this.x = new Smoother(pile.platform.x, SLIDE_LAG_S, dt);
  }

  step(tilt: AxisControl, slide: AxisControl): void {
    const { angle, x, pile, params, velocity } = this;
    const heaviness = (pile.load - LIGHT.blocks) / (HEAVY.blocks - LIGHT.blocks);
    angle.lag = LIGHT.lag + (HEAVY.lag - LIGHT.lag) * Math.min(Math.max(heaviness, 0), 1);
    angle.goal = tilt.position / params.controlDisplayRatio;
    x.goal = slide.position / params.controlDisplayRatio;
    angle.step();
    x.step();
    const { platform } = pile;
    velocity.spin = (angle.value - platform.angle) / this.dt;
    velocity.vx = (x.value - platform.x) / this.dt;
    platform.setVelocity(velocity);
  }
}
