import { quote } from '../../core/errors.ts';
import type { Field } from '../../io/field.ts';
import { QUESTION_TYPES, type Question } from './survey.ts';

export const MAX_NAME = 80;
export const MAX_SENTENCE = 500;

/** @param names One for each of `fields`. */
export function refuseRepeats(fields: readonly Field[], names: readonly string[]): void {
  const lower = names.map((name) => name.toLowerCase());
  const at = lower.findIndex((name, index) => lower.indexOf(name) < index);
  if (at < 0) return;
  throw fields[at].error(`${fields[at].name}: ${quote(names[at])} is used twice; rename one`);
}

export function readQuestions(list: Field): Question[] {
  const fields = list.list(0, 50);
  const questions = fields.map(readQuestion);
  refuseRepeats(
    fields,
    questions.map(({ id }) => id),
  );
  return questions;
}

function readQuestion(field: Field): Question {
  const { id, type, text, low, high, options } = field.record([
    'id',
    'type',
    'text',
    'low',
    'high',
    'options',
  ]);
  const question = {
    id: id.text(MAX_NAME),
    type: type.oneOf(QUESTION_TYPES),
    text: text.text(MAX_SENTENCE),
  };
  for (const [owner, only] of [
    ['rating', low],
    ['rating', high],
    ['choice', options],
  ] as const) {
    if (only.given && question.type !== owner) {
      throw only.error(
        `${only.name} belongs to a ${owner}, and this is a ${question.type} question`,
      );
    }
  }
  if (question.type !== 'choice') {
    return { ...question, low: low.given?.text(MAX_NAME), high: high.given?.text(MAX_NAME) };
  }
  const fields = options.list(2, 12);
  const words = fields.map((option) => option.text(MAX_NAME));
  refuseRepeats(fields, words);
  return { ...question, options: words };
}
