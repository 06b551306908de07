/** A model of aiming. Its numbers are assumptions, and it makes no use of the guiding force. */
import { maths } from '../../index.ts';
import { difficultyOf } from './measures.ts';
import type { Sequence } from './sequence.ts';

/** From the change of target to the start of the movement, s. */
const REACTION_S = 0.2;
/** A movement lasts a + b · ID, in s and s/bit, times e^(spread · a normal number). */
const FITTS = { a: 0.25, b: 0.2, spread: 0.1 };
/** The endpoints' standard deviation, as a share of the target's width. It misses about 4%. */
const SCATTER = 0.24;
/** It aims again if the target has not changed this long after the dwell should have ended, s. */
const PATIENCE_S = 1;

export class Autopilot {
  /** Where the hand wants to be, m. */
  aim = 0;

  private movement = -1;
  /** m */
  private from = 0;
  private to = 0;
  /** s */
  private elapsed = 0;
  private duration = 1;

  constructor(
    private readonly sequence: Sequence,
    private readonly random: (min: number, max: number) => number,
  ) {}

  /** Advances by one tick. */
  step(): void {
    const { movement, isComplete, params, dt } = this.sequence;
    this.elapsed += dt;
    const isStuck = this.elapsed > this.duration + params.dwell + PATIENCE_S;
    if (!isComplete && (movement !== this.movement || isStuck)) {
      this.followPath();
      this.from = this.aim;
      this.to = this.sequence.targetOf(movement) + SCATTER * params.width * this.normal();
      const usual = FITTS.a + FITTS.b * difficultyOf(params.distance, params.width);
      this.duration = usual * maths.exp(FITTS.spread * this.normal());
      this.elapsed = -REACTION_S;
      this.movement = movement;
    }
    this.followPath();
  }

  /** The path of minimum jerk covers 10τ³ − 15τ⁴ + 6τ⁵ of the way in the share τ of its time. */
  private followPath(): void {
    const share = Math.min(Math.max(this.elapsed / this.duration, 0), 1);
    this.aim =
      this.from + (this.to - this.from) * maths.pow(share, 3) * (10 - 15 * share + 6 * share ** 2);
  }

  /** A standard normal number, by the Box–Muller transform. */
  private normal(): number {
    const radius = Math.sqrt(-2 * maths.log(1 - this.random(0, 1)));
    return radius * maths.cos(this.random(0, 2 * Math.PI));
  }
}
