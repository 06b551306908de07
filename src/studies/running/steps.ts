/** What a participant does next. It follows from their entries alone, so resuming needs no state. */
import type { ParamOverrides } from '../../core/param-values.ts';
import { Random } from '../../core/random.ts';
import { ordersOf, shuffled } from './orders.ts';
import { isKept, type Entry, type Participant, type SurveyEntry } from '../results/results.ts';
import { Staircase, type StaircaseSpec } from './staircase.ts';
import { INTERVAL_NAMES, type Condition, type Study } from '../definition/study.ts';
import type { Answers, Question } from '../definition/survey.ts';

/** A trial that is cut short this many times is given up. */
export const MAX_ATTEMPTS = 3;

/** A forced choice starts its scene from this seed, so that a stimulus is the same each time. */
export const STIMULUS_SEED = 1;

interface Stimulus {
  /** All of the scene's parameters, for each interval. */
  readonly intervals: readonly ParamOverrides[];
  readonly seed: number;
  readonly case?: number;
  readonly fraction?: number;
  readonly expected?: string;
}

interface StepBase {
  readonly id: string;
  readonly participant: string;
}

export interface TrialStep extends StepBase, Stimulus {
  readonly kind: 'trial';
  readonly condition: Condition;
  /** These three count from 1. */
  readonly part: number;
  readonly trial: number;
  readonly attempt: number;
}

export interface SurveyStep extends StepBase {
  readonly kind: 'survey';
  readonly condition?: Condition;
  readonly questions: readonly Question[];
}

export type Step = TrialStep | SurveyStep;
export type Done = ReadonlyMap<string, Entry>;

/** Nothing, once they have finished. */
export function nextStep(study: Study, participant: Participant, done: Done): Step | undefined {
  const survey = (questions: readonly Question[], condition?: Condition): Step | undefined => {
    const id = `${placeOf(study, participant, condition)}/survey`;
    if (questions.length === 0 || done.has(id)) return undefined;
    return { kind: 'survey', id, participant: participant.id, condition, questions };
  };
  for (const [at, condition] of ordersOf(study)[participant.order - 1].entries()) {
    const { due, staircase } = progressIn(study, participant, condition, done);
    if (due) {
      const stimulus = stimulusOf(study, participant, condition, due.trial, staircase);
      const part = at + 1;
      return { kind: 'trial', participant: participant.id, condition, part, ...due, ...stimulus };
    }
    const questions = survey(condition.questions, condition);
    if (questions) return questions;
  }
  return survey(study.survey);
}

export function surveyEntry(step: SurveyStep, answers: Answers): SurveyEntry {
  const { id, participant, condition } = step;
  return { kind: 'survey', id, participant, condition: condition?.name, answers };
}

function placeOf(study: Study, { id }: Participant, condition?: Condition): string {
  return `${id}/${condition ? study.conditions.indexOf(condition) + 1 : 'end'}`;
}

/** The trial that is due in a condition, if any, and its staircase as it stands. */
export function progressIn(
  study: Study,
  participant: Participant,
  condition: Condition,
  done: Done,
): { due?: { id: string; trial: number; attempt: number }; staircase?: Staircase } {
  const staircase = condition.staircase && new Staircase(condition.staircase);
  const place = placeOf(study, participant, condition);
  for (let trial = 1; trial <= condition.trials && !staircase?.finished; trial++) {
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const id = `${place}/${trial}/${attempt}`;
      const entry = done.get(id);
      if (entry?.kind !== 'trial') return { due: { id, trial, attempt }, staircase };
      if (!isKept(entry)) continue;
      staircase?.answer(entry.response === entry.expected);
      break;
    }
  }
  return { staircase };
}

function stimulusOf(
  study: Study,
  { seed }: Participant,
  condition: Condition,
  trial: number,
  staircase: Staircase | undefined,
): Stimulus {
  const { params, cases, trials } = condition;
  const stream = 1000 * (study.conditions.indexOf(condition) + 1);
  if (staircase && condition.staircase) {
    const larger = new Random(seed, stream + trial).bits() % 2;
    return pairOf(params, condition.staircase, staircase.fraction, larger);
  }
  // The same trial of each condition gets the same world, so that luck does not favour one.
  if (!cases) return { intervals: [params], seed: new Random(seed, trial).bits() };
  const deck = Array.from({ length: trials }, (_, at) => at % cases.length);
  const drawn = shuffled(deck, new Random(seed, stream))[trial - 1];
  return {
    intervals: cases[drawn].intervals.map((changes) => ({ ...params, ...changes })),
    seed: STIMULUS_SEED,
    case: drawn + 1,
    expected: cases[drawn].answer,
  };
}

function pairOf(
  params: ParamOverrides,
  { param, reference }: StaircaseSpec,
  fraction: number,
  larger: number,
): Stimulus {
  const intervals = INTERVAL_NAMES.map((_, at) => {
    return { ...params, [param]: reference * (at === larger ? 1 + fraction : 1) };
  });
  return { intervals, seed: STIMULUS_SEED, fraction, expected: INTERVAL_NAMES[larger] };
}
