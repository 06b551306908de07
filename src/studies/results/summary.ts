import { countOrders } from '../running/orders.ts';
import { outcomeOf, type Observation, type Outcome, type Variable } from './outcomes.ts';
import { entriesByParticipant, FLAGS, groupOf, GROUPS, isKept } from './results.ts';
import type { Entry, Flag, Participant, Results } from './results.ts';
import { nextStep, progressIn, type Done } from '../running/steps.ts';
import { choicesOf, type Condition, type Study } from '../definition/study.ts';
import { optionsOf, type Question } from '../definition/survey.ts';

export interface GroupSummary {
  readonly group: (typeof GROUPS)[number];
  readonly participants: number;
  readonly finished: number;
  /** How many participants had each order. */
  readonly orders: readonly number[];
  /** With practice, and with those that were cut short. */
  readonly trials: number;
  readonly flags: Readonly<Record<Flag, number>>;
  readonly outcomes: readonly Outcome[];
}

interface Member {
  readonly participant: Participant;
  readonly done: Done;
}

const KINDS = { rating: 'rating', 'yes-no': 'options', choice: 'options', text: 'text' } as const;

/**
 * A summary for each group that has anyone in it.
 * @param unflagged Leave out clipped and late trials. A staircase keeps them: they moved it.
 */
export function summarise(results: Results, unflagged = false): GroupSummary[] {
  const { study } = results;
  const entries = entriesByParticipant(results);
  return GROUPS.flatMap((group) => {
    const members = results.participants
      .filter((participant) => groupOf(participant) === group)
      .map((participant): Member => ({
        participant,
        done: entries.get(participant.id) ?? new Map(),
      }));
    if (members.length === 0) return [];
    const trials = members.flatMap(({ done }) =>
      [...done.values()].filter((e) => e.kind === 'trial'),
    );
    const flagged = (flag: Flag): number =>
      trials.filter(({ flags }) => flags.includes(flag)).length;
    const orders = members.map(({ participant }) => participant.order);
    return {
      group,
      participants: members.length,
      finished: members.filter(({ participant, done }) => !nextStep(study, participant, done))
        .length,
      orders: countOrders(study, orders),
      trials: trials.length,
      flags: Object.fromEntries(FLAGS.map((flag) => [flag, flagged(flag)])) as Record<Flag, number>,
      outcomes: outcomesOf(study, members, unflagged),
    };
  });
}

type Seen = [Variable, Observation['value']];

function outcomesOf(study: Study, members: readonly Member[], unflagged: boolean): Outcome[] {
  // Conditions share an outcome only when they ask the very same thing.
  const found = new Map<string, { variable: Variable; lists: Map<string, Observation[]> }>();
  for (const condition of [...study.conditions.filter(({ practice }) => !practice), undefined]) {
    const name = condition?.name ?? '';
    for (const member of members) {
      for (const [variable, value] of seenIn(study, member, condition, unflagged)) {
        const key = JSON.stringify(variable);
        const { lists } = found.get(key) ?? { lists: new Map<string, Observation[]>() };
        const list = lists.get(name) ?? [];
        list.push({ participant: member.participant.id, condition: name, value });
        found.set(key, { variable, lists: lists.set(name, list) });
      }
    }
  }
  return [...found.values()].map(({ variable, lists }) => outcomeOf(variable, [...lists.values()]));
}

function seenIn(
  study: Study,
  { participant, done }: Member,
  condition: Condition | undefined,
  unflagged: boolean,
): Seen[] {
  const own = [...done.values()].filter((entry) => entry.condition === condition?.name);
  const answers = own.flatMap((entry) => answersIn(entry, condition?.questions ?? study.survey));
  if (!condition) return answers;
  const seen = own.flatMap((entry) => measuresIn(entry, condition, unflagged));
  const { due, staircase } = progressIn(study, participant, condition, done);
  const estimate = due ? undefined : staircase?.estimate;
  if (estimate !== undefined) {
    seen.push([{ name: 'weber', label: 'Weber fraction', kind: 'fraction' }, estimate]);
  }
  return [...seen, ...answers];
}

function answersIn(entry: Entry, questions: readonly Question[]): Seen[] {
  if (entry.kind !== 'survey') return [];
  return questions
    .filter(({ id }) => Object.hasOwn(entry.answers, id))
    .map((question) => {
      const { id: name, text: label, type } = question;
      return [
        { name, label, kind: KINDS[type], options: optionsOf(question) },
        entry.answers[name],
      ];
    });
}

function measuresIn(entry: Entry, condition: Condition, unflagged: boolean): Seen[] {
  if (entry.kind !== 'trial' || !isKept(entry) || (unflagged && entry.flags.length > 0)) return [];
  const seen = Object.entries(entry.measures).map(([name, value]): Seen => {
    const kind = typeof value === 'boolean' ? 'share' : 'mean';
    return [{ name, label: condition.measures[name], kind }, value];
  });
  if (!condition.cases) return seen;
  const label = `Right answers to "${condition.ask}"`;
  const chance = 1 / choicesOf(condition).length;
  const correct = entry.response === entry.expected;
  return [...seen, [{ name: 'correct', label, kind: 'share', chance }, correct]];
}
