/** What a person does with a board that is built with the Arduino library. */
import type { Finding, Guide } from '../setup/guide.ts';
import { checkPolarity } from './nudge.ts';
import type { SketchBoard } from './sketch-board.ts';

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

/** It needs no person, and moves nothing. */
export function summarise(board: SketchBoard): Finding[] {
  const shown = (value: number): number => Number(value.toPrecision(3));
  const names = board.channels.map(({ spec }) => spec.name).join(', ');
  const text = `${board.name} runs its servo at ${shown(board.rate)} Hz. Its parts are: ${names}.`;
  const limits = board.handles
    .filter(({ motor }) => motor)
    .map(({ channel: { spec } }): Finding => {
      const best = spec.dampedLimits.reduce((a, b) => (b.stiffness > a.stiffness ? b : a));
      const text =
        `At the hand, the ${spec.name} gives up to ${shown(spec.maxForce)} N. Its walls may ` +
        `have ${shown(spec.maxStiffness)} N/m, or ${shown(best.stiffness)} N/m with ` +
        `${best.damping} N·s/m of damping.`;
      return { id: 'limits', level: 'good', text };
    });
  return [{ id: 'described', level: 'good', text }, ...limits, ...board.warnings];
}
