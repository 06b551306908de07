import { LiveRun } from '../../src/runtime/server/live-run.ts';

/** The host's side of a page, with no real-time loop: the test calls `simulation.step`. */
export function steppedRun(simulation) {
  simulation.start = () => ({ lateTicks: 0, takeLongestGapMs: () => 0 });
  return new LiveRun(1, simulation, { stop() {} }, 'page');
}
