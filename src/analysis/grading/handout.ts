/** What a student starts from. */
import { resolveParams, type ParamOverrides } from '../../core/param-values.ts';
import { findTask, type Task, type Values } from './tasks.ts';

export function valuesOf(task: Task, settings: ParamOverrides): Values {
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
  return `${comment.map((line) => `// ${line}`).join('\n')}
import { defineScene, linearAxis, number } from 'tactum';

export default defineScene({
  controls: { handle: linearAxis({ travel: 0.1 }) },
  params: {
${params.join('\n')}
  },
  start({ params, dt }) {
    // Declare here whatever must last from one tick to the next. A tick lasts dt seconds.
    return {
      step({ handle }) {
        const x = handle.position; // m, to the right
        const v = handle.velocity; // m/s
        const force = 0; // N, to the right: work it out from x, v and params
        handle.push({ force });
      },
    };
  },
});
`;
}
