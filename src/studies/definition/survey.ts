/** Questions to a person, and their answers. Studies and the kiosk share them. */

export const QUESTION_TYPES = ['rating', 'yes-no', 'choice', 'text'] as const;
export const RATINGS = [1, 2, 3, 4, 5] as const;
export const MAX_ANSWER_LENGTH = 1000;

export interface Question {
  /** Names its answers in an export. */
  readonly id: string;
  readonly type: (typeof QUESTION_TYPES)[number];
  readonly text: string;
  /** What the two ends of a rating mean. */
  readonly low?: string;
  readonly high?: string;
  /** Of a choice. */
  readonly options?: readonly string[];
}

/** A rating is a number from 1 to 5. The others are `yes`, `no`, an option, or free text. */
export type Answer = number | string;

/** By question. One that was skipped is left out. */
export type Answers = Readonly<Record<string, Answer>>;

/** Every answer that a question offers. Free text has none. */
export function optionsOf(question: Question): readonly Answer[] {
  switch (question.type) {
    case 'rating':
      return RATINGS;
    case 'yes-no':
      return ['yes', 'no'];
    case 'choice':
      return question.options ?? [];
    case 'text':
      return [];
  }
}
