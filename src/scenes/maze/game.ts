import type { Vector } from '../../index.ts';
import type { MazeParams } from './declarations.ts';
import { GOAL, isIn, START, STARS } from './layout.ts';

/**
 * A real handle may be anywhere at the start. While the game is `away` there is no ball and no
 * force. The ball appears when the handle comes to the start, and the clock runs once it leaves.
 */
export type Phase = 'away' | 'ready' | 'running' | 'finished';

/** The clock, the stars and the goal. */
export class Game {
  phase: Phase = 'away';
  /** Since the scene started, s. */
  time = 0;
  /** Since the ball left the start, s. */
  clock = 0;
  stars = 0;
  /** The `time` at which each star was taken, and the goal was reached. */
  readonly takenAt = STARS.map(() => Infinity);
  finishedAt = Infinity;

  constructor(
    private readonly params: MazeParams,
    private readonly dt: number,
  ) {}

  /** What the stars that were left behind add at the goal, s. */
  get penalty(): number {
    return this.phase === 'finished' ? this.params.penalty * (STARS.length - this.stars) : 0;
  }

  /** @param place Of the ball, or of the handle while there is none. */
  step(place: Readonly<Vector>): 'star' | 'goal' | undefined {
    this.time += this.dt;
    const isAtStart = isIn(START, place);
    if (this.phase === 'away' && isAtStart) this.phase = 'ready';
    if (this.phase === 'ready' && !isAtStart) this.phase = 'running';
    if (this.phase !== 'running') return undefined;
    this.clock += this.dt;
    for (let star = 0; star < STARS.length; star++) {
      if (this.takenAt[star] < Infinity || !isIn(STARS[star], place)) continue;
      this.takenAt[star] = this.time;
      this.stars++;
      return 'star';
    }
    if (!isIn(GOAL, place)) return undefined;
    this.phase = 'finished';
    this.finishedAt = this.time;
    return 'goal';
  }

  results(): Record<string, unknown> {
    const time_s = Math.round(1000 * (this.clock + this.penalty)) / 1000;
    const headline = this.stars === STARS.length ? 'Out, with every star' : 'You found the way out';
    return { time_s, stars: this.stars, gameOver: this.phase === 'finished' && headline };
  }
}
