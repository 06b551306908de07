/** What a person does with a board that is built with the Arduino library. */
import type { Finding, Guide } from '../setup/guide.ts';
import { checkPolarity } from './nudge.ts';
import type { SketchBoard } from './sketch-board.ts';
import { summarise } from './summary.ts';

/** Sets the zero. The first time on each connection, it also checks every motor's polarity. */
export async function setZero(board: SketchBoard, guide: Guide): Promise<Finding[]> {
  const joints = board.isChecked ? [] : board.handles.flatMap(({ nudges }) => nudges);
  const steps = board.handles.map(({ description: { kind, name } }) => {
    if (kind === 'point') return `Put the ${name} in its home pose.`;
    return kind === 'endless'
      ? `Turn the ${name} to where its zero should be.`
      : `Put the ${name} in the middle of its travel.`;
  });
  if (joints.length > 0) steps.push('Then let go: each motor will give a weak nudge both ways.');
  if (steps.length > 0) await guide.ask({ id: 'go-home', text: steps.join(' ') });
  await board.goHome();
  for (const [at, joint] of joints.entries()) {
    guide.say(`Hands off: the motor nudges the ${joint.spec.name}…`, at / joints.length);
    await checkPolarity(board, joint, guide);
  }
  guide.signal.throwIfAborted();
  board.isChecked = true;
  await board.allow();
  const checked = joints.length > 0 ? ' Each motor pushes the right way.' : '';
  return [{ id: 'zeroed', level: 'good', text: `The zero is set.${checked}` }];
}

/** Checks the motors again, and says what the board can do. */
export async function examine(board: SketchBoard, guide: Guide): Promise<Finding[]> {
  board.isChecked = false;
  return [...(await setZero(board, guide)), ...summarise(board)];
}

/** The checks that need no person. It asks nothing, and never drives a motor. */
export function examineAlone(board: SketchBoard): Finding[] {
  if (!board.handles.some(({ motor }) => motor)) return summarise(board);
  const text =
    "The check of each motor's power and direction was left out, because it needs a person and " +
    'there is no terminal. Run "tactum doctor" in a terminal for it.';
  return [...summarise(board), { id: 'checks-left-out', level: 'warning', text }];
}
