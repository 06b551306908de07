import { mean } from '../../core/statistics.ts';
import { peakOf, runTrial, strongest, type Bench } from './bench.ts';
import type { TestMotion } from './motion.ts';
import type { Measured, Report } from './report.ts';
import { overTime } from '../../drawing/charts/svg-plot.ts';

/** The same motion and the same scene, each time with other noise in the sensors. */
export async function measureRepeatability(
  bench: Bench,
  { ticks, move, trace: first, source }: TestMotion,
  repeats: number,
): Promise<Measured<Report['repeatability']>> {
  const traces = [first];
  while (traces.length < repeats) {
    const noise = (bench.seed + traces.length) >>> 0;
    traces.push(await runTrial(bench, { ticks, move, noise }));
  }
  const motors = first.motors.map(({ name, forces }, motor) => {
    const runs = traces.map((trace) => trace.motors[motor].forces);
    const usual = forces.map((_, tick) => mean(runs.map((run) => run[tick])));
    const errors = runs.flatMap((run) => run.map((force, tick) => force - usual[tick]));
    const rms_N = Math.sqrt(mean(usual.map((force) => force ** 2)));
    // The standard deviation of a sample, pooled over the ticks.
    const spread_N = Math.sqrt((mean(errors.map((error) => error ** 2)) * repeats) / (repeats - 1));
    const spreadShare = rms_N > 0 ? spread_N / rms_N : 0;
    return { name, rms_N, spread_N, spreadShare, worst_N: peakOf(errors) };
  });
  const shown = first.motors.indexOf(strongest(first));
  const runs = traces.map((trace, at) => [`Run ${at + 1}`, trace.motors[shown].forces] as const);
  return {
    figures: { motion: source, repeats, motors },
    plots: [overTime(`The force on ${motors[shown].name}, in each run`, 'N', runs)],
  };
}
