import { figure, RELATIVE_SLACK, SLACK_N } from '../comparison.ts';
import { AXES, lengthOf, scaled, type Law, type Solid, type Triple } from './laws.ts';
import { TICK_SLACK, type Route } from './route.ts';
import { PROXY_GAP, type SolidTask } from './tasks.ts';

/** An answer's forces along a route, N, and what they are held against. */
export interface Trial {
  readonly task: SolidTask;
  readonly solid: Solid;
  readonly route: Route;
  readonly forces: readonly Triple[];
}

/** Where an answer's forces miss one law. */
export class SolidComparison {
  readonly expected: readonly Triple[];
  /** The ticks in which the force is off, and those of them in which the handle rests. */
  readonly misses: readonly number[];
  readonly missesAtRest: readonly number[];

  constructor(
    readonly trial: Trial,
    law: Law,
  ) {
    const { places, rests } = trial.route;
    const ticks = [...places.keys()];
    this.expected = law(trial.solid, places, ticks);
    // A proxy may need the first ticks to find the handle.
    this.misses = ticks.slice(rests[0]).filter((tick) => this.isMissed(tick));
    this.missesAtRest = rests.filter((tick) => this.isMissed(tick));
  }

  /** How far each component may be off where the force is of this size, N. */
  slackAt(size: number): number {
    const { task, solid } = this.trial;
    return SLACK_N + RELATIVE_SLACK * size + (task.hasProxy ? solid.stiffness * PROXY_GAP : 0);
  }

  /** For example: "at (5, 6, 3) mm the force is (0, −1, 0) N, and should be (0, 1, 0) N". */
  describe(tick: number): string {
    const { route, forces } = this.trial;
    return (
      `at ${inMillimetres(route.places[tick])} the force is ${show(forces[tick])} N, ` +
      `and should be ${show(this.expected[tick])} N`
    );
  }

  private isMissed(tick: number): boolean {
    const { expected } = this;
    const slack = this.slackAt(lengthOf(expected[tick]));
    const last = Math.min(tick + TICK_SLACK, expected.length - 1);
    return AXES.some((axis) => {
      const force = this.trial.forces[tick][axis];
      if (Math.abs(force - expected[tick][axis]) <= slack) return false;
      let [low, high] = [Infinity, -Infinity];
      for (let near = Math.max(0, tick - TICK_SLACK); near <= last; near++) {
        low = Math.min(low, expected[near][axis]);
        high = Math.max(high, expected[near][axis]);
      }
      return force < low - slack || force > high + slack;
    });
  }
}

/** Rounding errors are shown as 0. */
function show(vector: Triple): string {
  return `(${vector.map((each) => figure(Number(each.toFixed(9)))).join(', ')})`;
}

export function inMillimetres(place: Triple): string {
  return `${show(scaled(place, 1000))} mm`;
}
