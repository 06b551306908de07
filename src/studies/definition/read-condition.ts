import { readParam, type ParamOverrides } from '../../core/param-values.ts';
import type { Scene } from '../../core/scene.ts';
import { checkTogether } from '../../engine/scene/check-scene.ts';
import type { Field } from '../../io/field.ts';
import { resultNamesOf } from '../running/headless.ts';
import { MAX_NAME, MAX_SENTENCE, readQuestions } from './read-questions.ts';
import { EARLY_REVERSALS, type StaircaseSpec } from '../running/staircase.ts';
import { choicesOf, CUES, type Case, type Condition } from './study.ts';

export const MAX_INSTRUCTIONS = 5000;

/** The keys that a study may set once, for all of its conditions. */
export const SHARED_KEYS = [
  'force',
  'blind',
  'params',
  'trials',
  'seconds',
  'until',
  'measures',
  'ask',
  'cases',
  'staircase',
  'cue',
  'questions',
] as const;

type SharedKey = (typeof SHARED_KEYS)[number];

const STAIRCASE_TRIALS = 150;

export async function readCondition(
  field: Field,
  scene: Scene,
  shared: Readonly<Record<SharedKey, Field>>,
): Promise<Condition> {
  const own = field.record(['name', 'instructions', 'practice', ...SHARED_KEYS]);
  const pick = (key: SharedKey): Field => own[key].given ?? shared[key].given ?? own[key];
  const params = sorted({ ...readParams(shared.params, scene), ...readParams(own.params, scene) });
  const check = (where: Field, changes: ParamOverrides): void =>
    where.located(() => checkTogether(scene, { ...params, ...changes }));
  check(pick('params'), {});
  const measured = pick('measures').given ?? pick('until').given;
  const results = measured ? await resultNamesOf(scene, params) : [];

  const cases = pick('cases')
    .given?.list(2, 100)
    .map((item) => readCase(item, scene, check));
  const stairs = pick('staircase').given;
  const staircase = stairs && readStaircase(stairs, scene, check);
  if (cases && stairs) throw stairs.error(`${field.name} has cases and a staircase; keep one`);
  const isChoice = (cases ?? staircase) !== undefined;
  const ask = pick('ask');
  if (ask.given && !isChoice)
    throw ask.error(`${ask.name} needs cases or a staircase to ask about`);

  const condition: Condition = {
    name: own.name.text(MAX_NAME),
    instructions: own.instructions.given?.text(MAX_INSTRUCTIONS),
    practice: own.practice.given?.flag() ?? false,
    force: pick('force').given?.flag() ?? true,
    blind: pick('blind').given?.flag() ?? isChoice,
    params,
    trials:
      pick('trials').given?.number({ min: 1, max: 500, integer: true }) ??
      (staircase ? STAIRCASE_TRIALS : (cases?.length ?? 1)),
    seconds: pick('seconds').number({ min: 0.5, max: 1800, unit: 's' }),
    until: pick('until').given?.oneOf(results),
    measures: readMeasures(pick('measures'), results),
    ask: isChoice ? ask.text(MAX_SENTENCE, 'the question to ask after each trial') : undefined,
    cases,
    staircase,
    cue: pick('cue').given?.oneOf(CUES) ?? (staircase ? 'slope' : 'mean'),
    questions: readQuestions(pick('questions')),
  };
  if (cases) checkCases(condition, cases, pick('cases'), pick('trials'));
  return condition;
}

/** So that the order of the keys in a file does not make it another study. */
function sorted<Value>(record: Readonly<Record<string, Value>>): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));
}

function readParams(field: Field, scene: Scene): ParamOverrides {
  const entries = field.entries().map(([name, value]) => {
    const given = value.plain();
    return value.located(() => readParam(scene.params ?? {}, name, given));
  });
  return sorted(Object.fromEntries(entries));
}

function readMeasures(field: Field, results: readonly string[]): Condition['measures'] {
  const entries = field.entries().map(([given, label]): [string, string] => {
    const name = label.match(given, results, 'result');
    return [name, label.given?.text(MAX_NAME) ?? name];
  });
  return sorted(Object.fromEntries(entries));
}

type Check = (where: Field, changes: ParamOverrides) => void;

function readCase(field: Field, scene: Scene, check: Check): Case {
  const { answer, params, intervals } = field.record(['answer', 'params', 'intervals']);
  if (params.given && intervals.given) {
    throw field.error(`${field.name} has params and intervals; keep one`);
  }
  return {
    answer: answer.text(MAX_NAME),
    intervals: (intervals.given?.list(1, 2) ?? [params]).map((interval) => {
      const changes = readParams(interval, scene);
      check(interval, changes);
      return changes;
    }),
  };
}

function checkCases(condition: Condition, cases: Case[], list: Field, trials: Field): void {
  const choices = choicesOf(condition);
  if (choices.length < 2 || choices.length > 9) {
    throw list.error(`${list.name} must have 2 to 9 different answers, and has ${choices.length}`);
  }
  if (new Set(choices.map((choice) => choice.toLowerCase())).size < choices.length) {
    throw list.error(`${list.name} spells one answer in two ways: ${choices.join(', ')}`);
  }
  if (cases.some(({ intervals }) => intervals.length !== cases[0].intervals.length)) {
    throw list.error(`${list.name} must all have as many intervals, or that gives the answer away`);
  }
  if (condition.trials % cases.length !== 0) {
    throw trials.mustBe(`a multiple of its ${cases.length} cases, so that each comes as often`);
  }
}

function readStaircase(field: Field, scene: Scene, check: Check): StaircaseSpec {
  const keys = field.record(['param', 'reference', 'start', 'max', 'step', 'reversals']);
  const declared = scene.params ?? {};
  const param = keys.param.oneOf(
    Object.entries(declared).flatMap(([name, one]) =>
      one.kind === 'number' && !one.integer ? name : [],
    ),
  );
  const start = keys.start.given?.number({ min: 0.001, max: 10 }) ?? 0.6;
  const spec = {
    param,
    reference: keys.reference.number({ min: 1e-9, max: 1e9 }),
    start,
    max: keys.max.given?.number({ min: start, max: 10 }) ?? Math.max(start, 2),
    step: keys.step.given?.number({ min: 1.01, max: 4 }) ?? 1.25,
    reversals:
      keys.reversals.given?.number({ min: EARLY_REVERSALS + 2, max: 100, integer: true }) ?? 30,
  };
  for (const value of [spec.reference, spec.reference * (1 + spec.max)]) {
    const why = `${field.name} goes from reference to reference × (1 + max): `;
    keys.reference.located(() => readParam(declared, param, value), why);
    check(field, { [param]: value });
  }
  return spec;
}
