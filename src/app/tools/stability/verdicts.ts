import { LONGEST_TRIAL_S, type WallFault } from '../../../analysis/stability/wall-trial.ts';
import type { RecordedTrial } from '../../../analysis/stability/z-width.ts';
import { significant } from '../../../core/significant.ts';
import { MAX_RIPPLE } from '../../../haptics/wall-theory.ts';

/** What the map shows of a trial, by the class that colours it. */
export const OUTCOMES = {
  holds: 'Stable',
  buzzes: 'Buzzes',
  undecided: 'Too slow to tell',
  fails: 'Unstable',
} as const;

export type Outcome = keyof typeof OUTCOMES;

export function outcomeOf(fault: WallFault | undefined): Outcome {
  if (fault === undefined) return 'holds';
  if (fault === 'the force ripples') return 'buzzes';
  return fault === 'the handle was still coming to rest' ? 'undecided' : 'fails';
}

/** What happened in a trial, in one sentence. */
export function describeTrial({ fault, motion, ripple, depths }: RecordedTrial): string {
  const mm = (length: number): string => `${significant(1000 * length, 2)} mm`;
  switch (fault) {
    case undefined:
      return `The handle comes to rest, ${mm(depths[depths.length - 1])} into the wall.`;
    case 'the handle left the wall':
      return `The wall throws the handle out, and it keeps moving by ${mm(motion)}.`;
    case 'the handle kept moving':
      return `The handle stays in the wall, but keeps swinging by ${mm(motion)}.`;
    case 'the force ripples':
      return `The handle is nearly still, but the force ripples by ${significant(ripple)} N. Up to ${MAX_RIPPLE} N passes.`;
    case 'the handle was still coming to rest':
      return `After ${LONGEST_TRIAL_S} s, the handle is still coming to rest.`;
    case 'it is not as stiff as it claims':
    case 'it was not tried':
    case 'its samples are not numbers':
      return `This wall fails because ${fault}.`;
  }
}
