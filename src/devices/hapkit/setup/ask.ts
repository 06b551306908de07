/** Questions whose answers are checked. */
import { InputError, messageOf, quote } from '../../../core/errors.ts';
import { parseTypedNumber } from '../../../core/number-text.ts';
import type { Guide } from '../../setup/guide.ts';

export const YES_NO = [
  { id: 'yes', label: 'Yes' },
  { id: 'no', label: 'No' },
] as const;

/** The values that a typed number may have, and the unit that may follow it. */
export interface NumberRule {
  readonly least: number;
  readonly most: number;
  readonly unit: string;
  readonly spellings: RegExp;
}

export const MILLIMETRES = { unit: 'mm', spellings: /(mm|millimet(re|er)s?)$/i };

const TRIES = 3;

export async function choose<Id extends string>(
  guide: Guide,
  id: string,
  text: string,
  choices: readonly { readonly id: Id; readonly label: string }[],
  usual: Id,
  as: 'offered' | 'assumed' = 'offered',
): Promise<Id> {
  const answer = await guide.ask({ id, text, choices, [as]: usual });
  const choice = choices.find((each) => each.id === answer);
  if (choice) return choice.id;
  const ids = choices.map((each) => each.id).join(', ');
  throw new InputError(`${quote(answer)} is no answer to "${text}" The answers are ${ids}`);
}

/** An empty answer takes what is offered. If `read` throws, it asks again and says why. */
export async function askText<Value>(
  guide: Guide,
  id: string,
  text: string,
  typed: string,
  read: (answer: string) => Value,
): Promise<Value> {
  for (let tries = 1, why = ''; ; tries++) {
    const answer = await guide.ask({ id, text: why + text, typed });
    try {
      return read(answer.trim() || typed);
    } catch (error) {
      if (tries === TRIES || guide.isGiven?.(id)) throw error;
      why = `That will not do: ${messageOf(error)}. `;
    }
  }
}

export function askNumber(
  guide: Guide,
  id: string,
  text: string,
  offered: number,
  rule: NumberRule,
): Promise<number> {
  return askText(guide, id, text, String(offered), (answer) => readNumber(answer, rule));
}

export function readNumber(answer: string, { least, most, unit, spellings }: NumberRule): number {
  const value = parseTypedNumber(answer.replace(spellings, '').trim());
  if (value >= least && value <= most) return value;
  throw new InputError(`${quote(answer)} is not a number from ${least} to ${most} ${unit}`);
}
