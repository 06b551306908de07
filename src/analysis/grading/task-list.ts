/** Every task that can be checked. */
import { InputError, matchName, unknownName } from '../../core/errors.ts';
import { SOLID_TASKS, type SolidTask } from './solids/tasks.ts';
import { AXIS_TASKS, type Task } from './tasks.ts';

const TASKS = [...AXIS_TASKS, ...SOLID_TASKS];

export const CHECKED_LABS = TASKS.map(({ name }) => name);

export function findTask(lab: string): Task | SolidTask {
  const name = matchName(lab, CHECKED_LABS);
  if (name === undefined) throw new InputError(unknownName('lab to check', lab, CHECKED_LABS));
  return TASKS[CHECKED_LABS.indexOf(name)];
}
