/** Runs an answer to a lab on one axis, and judges its forces. */
import { Comparison, figure } from './comparison.ts';
import { diagnose } from './diagnose.ts';
import { SI_UNITS } from './explain.ts';
import { finding, type Finding } from './findings.ts';
import type { Answer } from './probe.ts';
import { RESTART_ADVICE } from './ringing.ts';
import { farPath, sweep, sweepPath, type Sweep } from './sweep.ts';
import type { Task, Values } from './tasks.ts';

/** No two events come this close together on the check's path. */
const RESTARTING_TICKS = 5;

/** No lab puts anything this far out, m, unless a length is in another unit. */
const FAR_M = 0.1;

/** Throws what the scene threw. */
export async function judgeAxis(answer: Answer, task: Task, values: Values): Promise<Finding[]> {
  const law = new Comparison(task, values, sweepPath(task, values.position));
  const run: Sweep = (...along) => sweep(answer, ...along);
  const { forces, kicksInARow } = await run(law.path);
  if (kicksInARow >= RESTARTING_TICKS) {
    const seen = `kick was called in ${kicksInARow} ticks in a row, and each call starts it again.`;
    const advice = law.task.rings ? RESTART_ADVICE : 'For a steady force, call push.';
    return [finding('transient-restarts', `${seen} ${advice}`)];
  }
  if (forces.some((force) => force !== 0)) return diagnose(law, forces, run);
  const far = farPath();
  const farForces = (await run(far)).forces;
  const felt = far.find((_, tick) => farForces[tick] !== 0);
  if (!felt) {
    const advice = `See that step calls ${answer.control}.push({ force }), with a force that is not 0.`;
    return [finding('no-force', `the handle felt nothing at any position or speed. ${advice}`)];
  }
  const seen = `there is no force until x is about ${figure(felt.x, 2)} m`;
  return Math.abs(felt.x) > FAR_M
    ? [finding('wrong-units', `${seen}, far beyond the handle's travel. ${SI_UNITS}`)]
    : [finding('wrong-law', `${seen}.`)];
}
