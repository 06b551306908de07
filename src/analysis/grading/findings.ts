import { messageOf } from '../../core/errors.ts';

/** The mistakes that a check can name, with their headings. */
export const MISTAKES = {
  'wrong-sign': 'Wrong sign',
  'wrong-units': 'Wrong units',
  'no-force': 'Force never applied',
  'wall-pulls': 'The wall pulls',
  'transient-restarts': 'The transient never plays out',
  'not-normalised': 'The direction is not normalised',
  'wrong-size': 'Wrong size',
  'wrong-centre': 'Wrong centre',
  'force-outside': 'A force outside the solid',
  'missing-axis': 'An axis is missing',
  'wrong-face': 'Wrong face',
  'pops-through': 'The handle pops through',
  'proxy-sticks': 'The proxy sticks',
  'fails-at-centre': 'It fails at the centre',
  'uses-library': 'The library does the work',
  'wrong-law': 'Not the law of this lab',
  'does-not-run': 'It does not run',
} as const;

export interface Finding {
  readonly mistake: keyof typeof MISTAKES;
  /** Starts with the heading, and says what was seen and what to look at. */
  readonly message: string;
}

export function finding(mistake: Finding['mistake'], explanation: string): Finding {
  return { mistake, message: `${MISTAKES[mistake]}: ${explanation}` };
}

/** Why an answer stopped, as a part of a sentence. */
export function failureOf(thrown: unknown): string {
  return messageOf(thrown).replace(/^The scene failed: |\.$/g, '');
}
