/** Checks an answer to a lab. It needs neither Node nor a page. */
import { dimensionsOf, isMotion } from '../../core/controls.ts';
import { looseName, matchName } from '../../core/errors.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import type { Scene } from '../../core/scene.ts';
import { failureOf, finding, type Finding } from './findings.ts';
import { valuesOf } from './handout.ts';
import { judgeAxis } from './judge.ts';
import { judgeSolid } from './solids/judge.ts';
import { findTask } from './task-list.ts';
import type { Assignment, Values } from './tasks.ts';

export type { Finding } from './findings.ts';
export { starterFile, taskText } from './handout.ts';
export { CHECKED_LABS } from './task-list.ts';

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
  const [kind, maker] = 'solid' in task ? ['point', 'point'] : ['linear', 'linearAxis'];
  const handles = Object.entries(scene.controls).flatMap(([name, spec]) =>
    isMotion(spec) && spec.kind === kind ? { name, ...spec } : [],
  );
  const handle = handles.find(({ inputOnly }) => !inputOnly) ?? handles.at(0);
  if (!handle) return [finding('does-not-run', `the lab needs a control made by ${maker}.`)];
  if (handle.inputOnly) return [finding('no-force', 'a control that is inputOnly has no motor.')];
  if (handle.fullScale !== undefined) {
    return [finding('wrong-units', 'fullScale rescales the force. Without it, a newton is one.')];
  }
  if (dimensionsOf(handle) === 2) {
    return [finding('missing-axis', `${handle.name} moves in a plane. Give it dimensions: 3.`)];
  }
  const judge = (overrides: ParamOverrides): Promise<Finding[]> => {
    const answer = { scene, control: handle.name, overrides };
    return 'solid' in task ? judgeSolid(answer, task, values) : judgeAxis(answer, task, values);
  };
  try {
    const asWritten = await judge({});
    const overrides = namesakes(scene, task, values);
    // Other defaults are no mistake, but a default in the wrong unit or with the wrong sign is.
    const named = asWritten.some(({ mistake }) => ['wrong-sign', 'wrong-units'].includes(mistake));
    if (asWritten.length === 0 || named || Object.keys(overrides).length === 0) return asWritten;
    return await judge(overrides);
  } catch (thrown) {
    const message = failureOf(thrown);
    if (!message.endsWith('cannot be negative')) return [finding('does-not-run', `${message}.`)];
    return [finding('wrong-sign', `${message}. The method already pushes against the hand.`)];
  }
}

/** The task's values, for those of the answer's parameters that have their names and units. */
function namesakes({ params = {} }: Scene, task: Assignment, values: Values): ParamOverrides {
  return Object.fromEntries(
    Object.entries(params).flatMap(([own, param]) => {
      const name = matchName(own, Object.keys(values));
      if (name === undefined || param.kind !== 'number') return [];
      const { unit = '' } = task.params[name];
      const isPlace = /^(position|centre)/.test(name);
      const ratio = isPlace ? 1 : param.default / values[name] || 1;
      if (Math.max(ratio, 1 / ratio) > MAX_DEFAULT_RATIO) return [];
      return looseName(param.unit ?? unit) === looseName(unit) ? [[own, values[name]]] : [];
    }),
  );
}
