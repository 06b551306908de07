/** Checks an answer to a lab. It needs neither Node nor a page. */
import { looseName, matchName, messageOf } from '../../core/errors.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import type { Scene } from '../../core/scene.ts';
import { Comparison, figure } from './comparison.ts';
import { diagnose } from './diagnose.ts';
import { SI_UNITS } from './explain.ts';
import { finding, type Finding } from './findings.ts';
import { valuesOf } from './handout.ts';
import { RESTART_ADVICE } from './ringing.ts';
import { farPath, sweep, sweepPath, type Sweep } from './sweep.ts';
import { findTask } from './tasks.ts';

export type { Finding } from './findings.ts';
export { starterFile, taskText } from './handout.ts';
export { CHECKED_LABS } from './tasks.ts';

/** No two events come this close together on the check's path. */
const RESTARTING_TICKS = 5;

/** No lab puts anything this far out, m, unless a length is in another unit. */
const FAR_M = 0.1;

/** A default that differs from the task's by more than this factor is no mere choice. */
const MAX_DEFAULT_RATIO = 50;

/**
 * What is wrong with an answer: nothing, if it is right. `settings` replace the task's values.
 * It runs the answer's code on this thread, so call it on one that you can end.
 */
export async function checkAnswer(
  lab: string,
  scene: Scene,
  settings: ParamOverrides = {},
): Promise<Finding[]> {
  const task = findTask(lab);
  const values = valuesOf(task, settings);
  const axes = Object.entries(scene.controls).flatMap(([name, spec]) =>
    spec.kind === 'linear' ? { name, ...spec } : [],
  );
  const axis = axes.find(({ inputOnly }) => !inputOnly) ?? axes.at(0);
  if (!axis) return [finding('does-not-run', 'the lab needs a control made by linearAxis.')];
  if (axis.inputOnly) return [finding('no-force', 'a control that is inputOnly has no motor.')];
  if (axis.fullScale !== undefined) {
    return [finding('wrong-units', 'fullScale rescales the force. Without it, a newton is one.')];
  }
  const law = new Comparison(task, values, sweepPath(task, values.position));
  try {
    const asWritten = await judge(scene, axis.name, {}, law);
    const overrides = namesakes(scene, law);
    // Other defaults are no mistake, but a default in the wrong unit or with the wrong sign is.
    const named = asWritten.some(({ mistake }) => ['wrong-sign', 'wrong-units'].includes(mistake));
    if (asWritten.length === 0 || named || Object.keys(overrides).length === 0) return asWritten;
    return await judge(scene, axis.name, overrides, law);
  } catch (thrown) {
    const message = messageOf(thrown).replace(/^The scene failed: |\.$/g, '');
    if (!message.endsWith('cannot be negative')) return [finding('does-not-run', `${message}.`)];
    return [finding('wrong-sign', `${message}. The method already pushes against the hand.`)];
  }
}

/** The task's values, for those of the answer's parameters that have their names and units. */
function namesakes({ params = {} }: Scene, { task, values }: Comparison): ParamOverrides {
  return Object.fromEntries(
    Object.entries(params).flatMap(([own, param]) => {
      const name = matchName(own, Object.keys(values));
      if (name === undefined || param.kind !== 'number') return [];
      const { unit = '' } = task.params[name];
      const ratio = name === 'position' ? 1 : param.default / values[name] || 1;
      if (Math.max(ratio, 1 / ratio) > MAX_DEFAULT_RATIO) return [];
      return looseName(param.unit ?? unit) === looseName(unit) ? [[own, values[name]]] : [];
    }),
  );
}

async function judge(
  scene: Scene,
  control: string,
  overrides: ParamOverrides,
  law: Comparison,
): Promise<Finding[]> {
  const run: Sweep = (...along) => sweep(scene, control, overrides, ...along);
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
    const advice = `See that step calls ${control}.push({ force }), with a force that is not 0.`;
    return [finding('no-force', `the handle felt nothing at any position or speed. ${advice}`)];
  }
  const seen = `there is no force until x is about ${figure(felt.x, 2)} m`;
  return Math.abs(felt.x) > FAR_M
    ? [finding('wrong-units', `${seen}, far beyond the handle's travel. ${SI_UNITS}`)]
    : [finding('wrong-law', `${seen}.`)];
}
