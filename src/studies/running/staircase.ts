import { mean } from '../../analysis/statistics.ts';

export interface StaircaseSpec {
  /** One interval has `reference`, and the other `reference` × (1 + fraction). */
  readonly param: string;
  readonly reference: number;
  /** The first fraction, and the largest. */
  readonly start: number;
  readonly max: number;
  /** A step multiplies or divides the fraction by this. */
  readonly step: number;
  readonly reversals: number;
}

/** Up to this many reversals, steps are larger, and the estimate leaves them out. */
export const EARLY_REVERSALS = 4;
const EARLY_STEPS = 2;

/**
 * Two right answers in a row make it harder, and one wrong answer makes it easier. It settles where
 * the two are as likely, p² = ½: at 70.7% right (Levitt 1971, J. Acoust. Soc. Am. 49, 467).
 */
export class Staircase {
  /** The fractions at which it turned. */
  readonly reversals: number[] = [];

  /** How many steps it stands above the start. */
  private level = 0;
  private direction = 0;
  private rightInARow = 0;

  constructor(private readonly spec: StaircaseSpec) {}

  get fraction(): number {
    return Math.min(this.spec.start * this.spec.step ** this.level, this.spec.max);
  }

  get finished(): boolean {
    return this.reversals.length >= this.spec.reversals;
  }

  /** The geometric mean of the late reversals: an even number, so as many peaks as valleys. */
  get estimate(): number | undefined {
    const late = this.reversals.slice(EARLY_REVERSALS + (this.reversals.length % 2));
    return late.length > 0 ? Math.exp(mean(late.map(Math.log))) : undefined;
  }

  answer(correct: boolean): void {
    if (correct && ++this.rightInARow < 2) return;
    this.rightInARow = 0;
    const direction = correct ? -1 : 1;
    if (direction === -this.direction) this.reversals.push(this.fraction);
    this.direction = direction;
    const { start, step, max } = this.spec;
    const top = Math.ceil(Math.log(max / start) / Math.log(step));
    const steps = this.reversals.length < EARLY_REVERSALS ? EARLY_STEPS : 1;
    this.level = Math.min(this.level + direction * steps, top);
  }
}
