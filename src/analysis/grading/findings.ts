/** The mistakes that a check can name, with their headings. */
export const MISTAKES = {
  'wrong-sign': 'Wrong sign',
  'wrong-units': 'Wrong units',
  'no-force': 'Force never applied',
  'wall-pulls': 'The wall pulls',
  'transient-restarts': 'The transient never plays out',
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
