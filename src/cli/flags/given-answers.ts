/** Answers to a set-up task that come from flags, and not from standard input. */
import { InputError, matchName, quote, unknownName } from '../../core/errors.ts';
import type { Finding, Guide, Prompt } from '../../devices/setup/guide.ts';

/**
 * A pipe is never asked these, so that each of its lines still answers the question that it did
 * before they were added. An empty answer takes what is offered.
 */
const PIPE_ANSWERS: Readonly<Record<string, string | undefined>> = {
  'slow-usb-timer': '',
  scope: 'everything',
  'vibration-volts': '',
  kit: '',
  'handle-length': '',
  'full-force': '',
};

const QUESTIONS = [
  ...['scope', 'role', 'name', 'parts', 'sensor', 'swing', 'rail', 'rail-length', 'vibration'],
  ...['vibration-volts', 'kit', 'handle-length', 'full-force'],
];

/** Reads each `--answer id=text`. */
export function readAnswers(assignments: readonly string[]): Map<string, string> {
  return new Map(
    assignments.map((assignment) => {
      const at = assignment.indexOf('=');
      if (at < 0) throw new InputError(`--answer ${quote(assignment)} must be written as id=text`);
      const name = assignment.slice(0, at).trim();
      const id = matchName(name, QUESTIONS);
      if (id === undefined) throw new InputError(unknownName('question', name, QUESTIONS));
      return [id, assignment.slice(at + 1).trim()];
    }),
  );
}

export interface AnsweredGuide extends Guide {
  /** A warning for each given answer whose question has not come up. */
  unused(): Finding[];
}

/** A guide that asks only what `given` does not answer. */
export function withAnswers(
  guide: Guide,
  given: ReadonlyMap<string, string>,
  isPiped = !process.stdin.isTTY,
): AnsweredGuide {
  const unasked = new Set(given.keys());
  return {
    signal: guide.signal,
    isGiven: (id) => given.has(id),
    unused: () =>
      [...unasked].map((id) => ({
        id: 'answer-unused',
        level: 'warning',
        text: `--answer ${id} was not used, because the other answers did not lead to that question.`,
      })),
    say: (text, progress) => guide.say(text, progress),
    async ask(prompt) {
      const text = given.get(prompt.id) ?? (isPiped ? PIPE_ANSWERS[prompt.id] : undefined);
      if (text === undefined) return guide.ask(prompt);
      guide.signal.throwIfAborted();
      unasked.delete(prompt.id);
      const answer = answerTo(prompt, text);
      guide.say(`\n${prompt.text} ${answer}`.trimEnd());
      return answer;
    },
  };
}

function answerTo({ choices, offered, assumed, typed }: Prompt, text: string): string {
  if (text === '') return offered ?? assumed ?? typed ?? '';
  const ids = choices?.map(({ id }) => id) ?? [];
  return matchName(text, ids) ?? text;
}
