import type { Evidence } from './fit.ts';
import type { Sample } from './sweep.ts';
import type { Task, Values } from './tasks.ts';

/** A force may be off by this share of itself, plus this much, N. */
export const RELATIVE_SLACK = 0.03;
export const SLACK_N = 0.01;

/** An answer may be this many ticks early or late, as when it counts time after using it. */
const TICK_SLACK = 2;

/** A lab's law along a path: the force that it gives, and the band of forces that pass. */
export class Comparison {
  readonly expected: number[];
  /** The samples that count. */
  readonly judged: number[];
  private readonly lows: number[] = [];
  private readonly highs: number[] = [];

  constructor(
    readonly task: Task,
    readonly values: Values,
    readonly path: readonly Sample[],
  ) {
    this.expected = path.map((sample) => task.law(sample, values));
    this.judged = [...path.keys()].filter((tick) => path[tick].settled);
    path.forEach((sample, tick) => {
      const others = task.alsoRight?.(sample, values) ?? [];
      this.lows.push(Math.min(this.expected[tick], ...others));
      this.highs.push(Math.max(this.expected[tick], ...others));
    });
  }

  /** How far a force is outside the band, N. */
  private excess(tick: number, force: number): number {
    let low = Infinity;
    let high = -Infinity;
    const last = Math.min(tick + TICK_SLACK, this.path.length - 1);
    for (let near = Math.max(0, tick - TICK_SLACK); near <= last; near++) {
      low = Math.min(low, this.lows[near]);
      high = Math.max(high, this.highs[near]);
    }
    const slack = SLACK_N + RELATIVE_SLACK * Math.max(-low, high);
    return Math.max(0, low - slack - force, force - high - slack);
  }

  /** The sample that is furthest off, if any is off. */
  worst(forces: readonly number[], ticks = this.judged): number | undefined {
    let [worst, most]: [number | undefined, number] = [undefined, 0];
    for (const tick of ticks) {
      const excess = this.excess(tick, forces[tick]);
      if (excess > most) [worst, most] = [tick, excess];
    }
    return worst;
  }

  evidence(forces: readonly number[], ticks: readonly number[]): Evidence {
    return ticks.map((tick) => ({ state: this.path[tick], force: forces[tick] }));
  }

  /** For example: "at x = 20 mm and v = 0 m/s the force is 2 N, and should be −2 N". */
  describe(tick: number, forces: readonly number[]): string {
    const { x, v } = this.path[tick];
    return (
      `at x = ${figure(1000 * x)} mm and v = ${figure(v)} m/s the force is ` +
      `${figure(forces[tick])} N, and should be ${figure(this.expected[tick])} N`
    );
  }
}

export function figure(value: number, digits = 3): string {
  return String(Number(value.toPrecision(digits))).replace(/^-/, '−');
}
