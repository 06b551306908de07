/** Checks an answer to a lab. It needs neither Node nor a page. */
import { looseName, matchName, messageOf } from '../../core/errors.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import type { Scene } from '../../core/scene.ts';
import { Comparison } from './comparison.ts';
import { diagnose, RESTART_ADVICE, SI_UNITS } from './diagnose.ts';
import { finding, type Finding } from './findings.ts';
import { valuesOf } from './handout.ts';
import { farPath, sweep, sweepPath } from './sweep.ts';
import { findTask } from './tasks.ts';

export type { Finding } from './findings.ts';
export { starterFile, taskText } from './handout.ts';
export { CHECKED_LABS } from './tasks.ts';

/** No two events come this close together on the check's path. */
const RESTARTING_TICKS = 5;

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
  const law = new Comparison(task, values, sweepPath(values.position));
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
  const { forces, kicksInARow } = await sweep(scene, control, overrides, law.path);
  if (kicksInARow >= RESTARTING_TICKS) {
    const seen = `kick was called in ${kicksInARow} ticks in a row, so it never plays out.`;
    return [finding('transient-restarts', `${seen} ${RESTART_ADVICE}`)];
  }
  if (forces.some((force) => force !== 0)) return diagnose(law, forces);
  const far = farPath();
  const felt = (await sweep(scene, control, overrides, far)).forces.some((force) => force !== 0);
  const advice = `Working a force out is not enough: call ${control}.push({ force }) in step.`;
  return felt
    ? [finding('wrong-units', `the force begins far beyond the handle's travel. ${SI_UNITS}`)]
    : [finding('no-force', `the handle felt nothing at any position or speed. ${advice}`)];
}
