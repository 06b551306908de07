import { Socket } from 'node:net';
import { InputError, matchName, quote } from '../../core/errors.ts';
import type { Guide, Prompt } from '../../devices/setup/guide.ts';
import { tell } from './output.ts';
import { stopSignal } from './way-out.ts';

export interface TerminalGuide extends Guide {
  /** Gives back standard input, so that the program can end. */
  close(): void;
}

/** In characters. */
const LONGEST_ANSWER = 1000;

/** A Guide on standard input and standard error. Answers may also be piped in, one to a line. */
export function terminalGuide(
  input: NodeJS.ReadStream = process.stdin,
  write: (text: string) => void = tell,
  signal: AbortSignal = stopSignal,
): TerminalGuide {
  const lines = new Lines(input, signal);

  const readAnswer = async (prompt: Prompt): Promise<string> => {
    write(`${hintOf(prompt)} `);
    let echoed = false;
    try {
      const line = await lines.next();
      if (line === undefined) {
        throw new InputError(`the input ended with no answer to "${prompt.text}"`);
      }
      echoed = input.isTTY;
      return line.trim();
    } finally {
      if (!echoed) write('\n');
    }
  };

  return {
    signal,
    say: (text) => write(`${text}\n`),
    async ask(prompt) {
      signal.throwIfAborted();
      const { text, choices, typed } = prompt;
      const list = (choices ?? []).map(({ label }, at) => `  ${at + 1}. ${label}\n`);
      write(`\n${text}\n${list.join('')}`);
      for (;;) {
        const answer = await readAnswer(prompt);
        if (!choices) return typed === undefined ? '' : answer || typed;
        const id = answer === '' ? prompt.offered : choiceOf(answer, choices);
        if (id !== undefined) return id;
        const complaint = `${quote(answer)} is not a number from 1 to ${choices.length}`;
        // Every later line of a pipe would answer the wrong question.
        if (!input.isTTY) throw new InputError(`${complaint}, in answer to "${text}"`);
        write(`${complaint}.\n`);
      }
    },
    close: () => lines.close(),
  };
}

function hintOf({ choices, offered, typed }: Prompt): string {
  if (typed !== undefined) return `Type it, or press Enter for ${quote(typed)}:`;
  if (!choices) return 'Then press Enter:';
  const number = choices.findIndex(({ id }) => id === offered) + 1;
  return number > 0 ? `Type a number, or press Enter for ${number}:` : 'Type a number:';
}

/** By its number, its id or its label, or by a start that only one label has, such as "y". */
function choiceOf(answer: string, choices: NonNullable<Prompt['choices']>): string | undefined {
  if (/^\d+\.?$/.test(answer)) return choices.find((_, at) => at + 1 === parseInt(answer))?.id;
  const ids = choices.map(({ id }) => id);
  const begun = choices.filter(({ label }) => label.toLowerCase().startsWith(answer.toLowerCase()));
  return matchName(answer, ids) ?? (begun.length === 1 ? begun[0].id : undefined);
}

/** A pipe's lines wait their turn. A terminal's do not: a double Enter must not start a motor. */
class Lines {
  private text = '';
  private ended = false;
  private wake: (() => void) | undefined;

  constructor(
    private readonly input: NodeJS.ReadStream,
    private readonly signal: AbortSignal,
  ) {
    if (input instanceof Socket) input.ref();
    input.setEncoding('utf8').on('data', this.take).on('end', this.end).on('error', this.end);
    signal.addEventListener('abort', () => this.wake?.());
  }

  /** Undefined at the end of the input. */
  async next(): Promise<string | undefined> {
    if (this.input.isTTY) this.text = '';
    for (;;) {
      this.signal.throwIfAborted();
      const lineEnd = this.text.indexOf('\n');
      const line = lineEnd < 0 ? this.text : this.text.slice(0, lineEnd);
      if (line.length > LONGEST_ANSWER) {
        throw new InputError(`an answer may have at most ${LONGEST_ANSWER} characters`);
      }
      if (lineEnd >= 0 || this.ended) {
        this.text = this.text.slice(line.length + 1);
        return lineEnd >= 0 || line !== '' ? line : undefined;
      }
      this.input.resume();
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
  }

  close(): void {
    this.input.off('data', this.take).off('end', this.end).off('error', this.end).pause();
    // A pipe that is still open would keep the program alive, even when paused.
    if (this.input instanceof Socket) this.input.unref();
  }

  private readonly take = (chunk: string): void => {
    this.text += chunk;
    if (!this.input.isTTY) this.input.pause();
    this.wake?.();
  };

  private readonly end = (): void => {
    this.ended = true;
    this.wake?.();
  };
}
