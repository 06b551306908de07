/** Says how forces differ from a law: in sign, in size, in one of its values, or in shape. */
import { TICK_S } from '../../core/time.ts';
import { figure } from './comparison.ts';
import { finding, type Finding } from './findings.ts';
import { factorOf, nearestValues, type Evidence, type Shape } from './fit.ts';
import type { Lookalike } from './lookalikes.ts';
import { REACH } from './sweep.ts';
import type { Task, Values } from './tasks.ts';

export const SI_UNITS = 'Positions are in m, speeds in m/s, times in s and forces in N.';

/** What a length is multiplied by when millimetres or centimetres are taken for metres. */
const LENGTH_SLIPS = [1000, 100, 0.001, 0.01];

/** Any value but a position is looked for within this factor of the right one. */
const SEARCHED_RATIO = 8;

/** A law, or one term of it, and the answer's forces for it. */
export interface Term {
  /** "the force" or "the ringing". */
  readonly subject: string;
  readonly shape: Shape;
  /** The values that change its shape. The others only scale it. */
  readonly shapedBy: readonly string[];
  readonly lookalikes: readonly Lookalike[];
  readonly evidence: Evidence;
  /** Where the answer is furthest off, in words. */
  readonly seen: string;
}

const isNear = (value: number, other: number): boolean => Math.abs(value / other - 1) < 0.03;

/** Empty if the term is right, and undefined if no guess gives its forces. */
export function explain(term: Term, task: Task, values: Values): Finding[] | undefined {
  const { shape, shapedBy, evidence, seen } = term;
  const factor = factorOf(evidence, shape, values);
  if (factor !== undefined) return explainFactor(term, factor);
  for (const [other, sentence, mistake = 'wrong-law'] of term.lookalikes) {
    if ((factorOf(evidence, other, values) ?? 0) > 0) {
      return [finding(mistake, `${sentence}: ${seen}.`)];
    }
  }
  for (const name of shapedBy) {
    const { unit = '' } = task.params[name];
    const show = (value: number): string =>
      unit === 'm' && Math.abs(value) < 1
        ? `${figure(Math.round(1e7 * value) / 1e4)} mm`
        : `${figure(value)} ${unit}`;
    const actsAs = (value: number): string =>
      `it acts as if ${name} were ${show(value)}, and not ${show(values[name])}`;
    for (const slip of unit === 'm' ? LENGTH_SLIPS : []) {
      const slipped = { ...values, [name]: slip * values[name] };
      // A position that is nearly 0 is more likely to have been left out.
      if (name === 'position' && slip < 1) continue;
      if (isNear(factorOf(evidence, shape, slipped) ?? 0, 1)) {
        return [finding('wrong-units', `${actsAs(slipped[name])}. ${SI_UNITS}`)];
      }
    }
    const nearest = nearestValues(evidence, shape, (share) => {
      return { ...values, [name]: searched(name, values[name], share) };
    });
    const itsFactor = factorOf(evidence, shape, nearest);
    if (itsFactor === undefined) continue;
    const ratio = nearest[name] / values[name];
    const isTurn = name !== 'position' && isNear(Math.max(ratio, 1 / ratio), 2 * Math.PI);
    const hint = isTurn ? ' They differ by a factor of 2π.' : '';
    const misplaced = finding('wrong-law', `${actsAs(nearest[name])}: ${seen}.${hint}`);
    return [misplaced, ...explainFactor(term, itsFactor, true)];
  }
  return undefined;
}

/** The value at a share of the range that is searched. */
function searched(name: string, right: number, share: number): number {
  if (name === 'position') return 0.9 * REACH * (2 * share - 1);
  const value = right * SEARCHED_RATIO ** (2 * share - 1);
  // Ticks cannot tell a higher frequency from a lower one.
  return name === 'frequency' ? Math.min(value, 0.5 / TICK_S) : value;
}

/**
 * @param isSecond Another finding has already said what was seen.
 * @param advice What to tell a student whose force is reversed.
 */
export function explainFactor(
  { subject, seen }: Pick<Term, 'subject' | 'seen'>,
  factor: number,
  isSecond = false,
  advice = 'A positive force pushes the hand to the right.',
): Finding[] {
  const found: Finding[] = [];
  const where = isSecond ? '' : `: ${seen}`;
  if (factor < 0) found.push(finding('wrong-sign', `${subject} is reversed${where}. ${advice}`));
  const size = Math.abs(factor);
  if (isNear(size, 1)) return found;
  const ratio = Math.max(size, 1 / size);
  const times = `${figure(ratio)} times too ${size > 1 ? 'strong' : 'weak'}${where}`;
  const isUnit = [100, 1000, 1e6].some((slip) => isNear(ratio, slip));
  const wrongSize = isUnit
    ? finding('wrong-units', `${subject} is ${times}. ${SI_UNITS}`)
    : finding(
        'wrong-law',
        isSecond
          ? `${subject} is also ${times}.`
          : `the shape is right, but ${subject} is ${times}.`,
      );
  return [...found, wrongSize];
}
