/** What a student starts from. */
import { resolveParams, type ParamOverrides } from '../../core/param-values.ts';
import { solidStarter } from './solids/starter.ts';
import { findTask } from './task-list.ts';
import type { Assignment, StarterParts, Values } from './tasks.ts';

const AXIS_STARTER: StarterParts = {
  maker: 'linearAxis',
  options: '{ travel: 0.1 }',
  start: `start({ params, dt }) {
    // Declare here whatever must last from one tick to the next. A tick lasts dt seconds.
    return {
      step({ handle }) {
        const x = handle.position; // m, to the right
        const v = handle.velocity; // m/s
        const force = 0; // N, to the right: work it out from x, v and params
        handle.push({ force });
      },
    };
  },`,
};

export function valuesOf(task: Assignment, settings: ParamOverrides): Values {
  return resolveParams(task.params, settings);
}

/** A lab's law, and on a second line its values. */
export function taskText(lab: string, settings: ParamOverrides = {}): string {
  const task = findTask(lab);
  const values = Object.entries(valuesOf(task, settings)).map(([name, value]) => {
    return `${name} = ${value} ${task.params[name].unit}`;
  });
  return `${task.brief}\nUse ${values.join(', ')}.`;
}

/** A scene file that runs, states the task, and lacks only the force. */
export function starterFile(lab: string, settings: ParamOverrides = {}): string {
  const task = findTask(lab);
  const comment = taskText(lab, settings).match(/\S.{0,90}(?=\s|$)/g) ?? [];
  const params = Object.entries(valuesOf(task, settings)).map(([name, value]) => {
    const { min, max, unit } = task.params[name];
    const range = `default: ${value}, min: ${min}, max: ${max}`;
    return `    ${name}: number({ ${range}, unit: '${unit}', live: true }),`;
  });
  const { maker, options, start } = 'solid' in task ? solidStarter(task) : AXIS_STARTER;
  return `${comment.map((line) => `// ${line}`).join('\n')}
import { defineScene, ${[maker, 'number'].sort().join(', ')} } from 'tactum';

export default defineScene({
  controls: { handle: ${maker}(${options}) },
  params: {
${params.join('\n')}
  },
  ${start}
});
`;
}
