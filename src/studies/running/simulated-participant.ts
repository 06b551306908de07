/** A stand-in for a person, to pilot a study. How it judges and rates is assumed, and no finding. */
import { toFileValue } from '../../core/file-values.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import { number, type ParamValues } from '../../core/params.ts';
import { Random } from '../../core/random.ts';
import type { Scene } from '../../core/scene.ts';
import { playInterval, type Felt } from './headless.ts';
import { ordersOf } from './orders.ts';
import type { Entry, Participant, Results } from '../results/results.ts';
import { mean } from '../../analysis/statistics.ts';
import { nextStep, STIMULUS_SEED, surveyEntry, type SurveyStep, type TrialStep } from './steps.ts';
import { INTERVAL_NAMES, studyIdOf, type Condition, type Study } from '../definition/study.ts';
import { optionsOf, type Answer, type Answers } from '../definition/survey.ts';
import { trialEntry } from './trial.ts';

export const ASSUMPTIONS = {
  /** The fraction at which it tells two stimuli apart 70.7% of the time. */
  weber: number({ default: 0.2, min: 0.005, max: 2 }),
  /** How far its hand strays from the autopilot's aim, outside forced choices. */
  wobble: number({ default: 0.001, min: 0, max: 0.02, unit: 'm' }),
  /** How much higher it rates a condition with force than one without. */
  ratingShift: number({ default: 1, min: -4, max: 4 }),
};

export type Assumptions = ParamValues<typeof ASSUMPTIONS>;

/** Φ(0.545) = √½ = 70.7%. */
const THRESHOLD_DEVIATE = 0.544952;

/** A cue this weak is lost in the noise, so that with no force it guesses. */
const FAINTEST_CUE = 1e-6;

/** One push shows a slope, so it lets go after this long, s. */
const SLOPE_S = 0.6;

/** Plays a scene for simulated participants. A stimulus is the same each time, so it plays once. */
export class Pilot {
  private readonly stimuli = new Map<string, Felt>();

  constructor(
    private readonly study: Study,
    private readonly scene: Scene,
  ) {}

  /** The same seed gives the same participants, ids included. */
  async run(
    seed: number,
    count: number,
    assumptions: Assumptions,
    progress?: (share: number) => void,
  ): Promise<Results> {
    const { study } = this;
    const participants: Participant[] = [];
    const entries: Entry[] = [];
    for (let at = 0; at < count; at++) {
      const random = new Random(seed, at);
      const participant = {
        id: `sim-${toFileValue('', [seed, at, assumptions]).id}`,
        code: `SIM-${seed}-${at + 1}`,
        order: 1 + ((seed + at) % ordersOf(study).length),
        seed: random.bits(),
        simulated: true,
        simulatedDevice: true,
        assumptions,
      };
      const done = new Map<string, Entry>();
      const watch = (step: TrialStep) => (seconds: number) =>
        progress?.((at + shareDone(study, participant, step, seconds)) / count);
      for (let step; (step = nextStep(study, participant, done));) {
        const entry =
          step.kind === 'trial'
            ? await this.play(step, assumptions, random, watch(step))
            : surveyEntry(step, answer(step, assumptions, random));
        done.set(entry.id, entry);
        entries.push(entry);
      }
      participants.push(participant);
    }
    return { studyId: studyIdOf(study), study, participants, entries };
  }

  private async play(
    step: TrialStep,
    assumed: Assumptions,
    random: Random,
    onFrame: (seconds: number) => void,
  ): Promise<Entry> {
    const { condition, intervals, seed } = step;
    onFrame(0);
    if (condition.ask === undefined) {
      const options = { params: intervals[0], seed, wobble: assumed.wobble };
      const felt = await playInterval(this.scene, condition, options, onFrame);
      return trialEntry(step, felt, { device: felt.device, gain: 1 });
    }
    const all = await this.feel(condition, intervals);
    const played = all.reduce((before, felt) => ({
      ...felt,
      ticks: before.ticks + felt.ticks,
      clippedTicks: before.clippedTicks + felt.clippedTicks,
      cutShort: before.cutShort ?? felt.cutShort,
      fault: before.fault ?? felt.fault,
    }));
    const noise = (normal(random) * Math.log1p(assumed.weber)) / THRESHOLD_DEVIATE;
    const response = played.cutShort ? undefined : await this.judge(condition, all, noise);
    return trialEntry(step, played, { device: played.device, gain: 1, response });
  }

  /** On a staircase, it is right with the chance Φ(0.545 · ln(1 + fraction) / ln(1 + weber)). */
  private async judge(condition: Condition, felt: Felt[], noise: number): Promise<string> {
    const { cases, params } = condition;
    if (!cases) return INTERVAL_NAMES[Number(evidenceOf(felt) + noise > 0)];
    // It knows how each case feels, as after practice, and names the nearest.
    const known: number[] = [];
    for (const { intervals } of cases) {
      const whole = intervals.map((changes) => ({ ...params, ...changes }));
      known.push(evidenceOf(await this.feel(condition, whole)));
    }
    const scale = felt.length > 1 ? 1 : mean(known.map(Math.abs)) + FAINTEST_CUE;
    const sensed = evidenceOf(felt) + scale * noise;
    const distances = known.map((evidence) => Math.abs(evidence - sensed));
    const nearest = cases.filter((_, at) => distances[at] === Math.min(...distances));
    // The noise's low digits are as good as a die, for cases that feel alike.
    return nearest[Math.floor(Math.abs(noise) * 1e6) % nearest.length].answer;
  }

  private async feel(condition: Condition, intervals: readonly ParamOverrides[]): Promise<Felt[]> {
    const seconds = Math.min(condition.seconds, condition.cue === 'slope' ? SLOPE_S : Infinity);
    const all: Felt[] = [];
    for (const params of intervals) {
      const key = JSON.stringify([condition.name, params]);
      const felt =
        this.stimuli.get(key) ??
        (await playInterval(
          this.scene,
          { ...condition, seconds },
          { params, seed: STIMULUS_SEED, wobble: 0 },
        ));
      this.stimuli.set(key, felt);
      all.push(felt);
    }
    return all;
  }
}

/** How much of a participant's time has passed, `into_s` into a trial, if no staircase ends early. */
function shareDone(study: Study, { order }: Participant, step: TrialStep, into_s: number): number {
  const lengths = ordersOf(study)[order - 1].map(({ trials, seconds }) => trials * seconds);
  const sum = (parts: number[]): number => parts.reduce((total, part) => total + part, 0);
  const before = sum(lengths.slice(0, step.part - 1)) + (step.trial - 1) * step.condition.seconds;
  return (before + into_s) / sum(lengths);
}

/** One interval's cue, or the logarithm of the ratio of two, as Weber's law has it. */
function evidenceOf(felt: readonly Felt[]): number {
  if (felt.length === 1) return felt[0].cue;
  const [first, second] = felt.map(({ cue }) => Math.abs(cue) + FAINTEST_CUE);
  return Math.log(second / first);
}

function answer(step: SurveyStep, { ratingShift }: Assumptions, random: Random): Answers {
  const shift = step.condition ? ratingShift * (step.condition.force ? 0.5 : -0.5) : 0;
  return Object.fromEntries(
    step.questions.map((question): [string, Answer] => {
      if (question.type === 'text') return [question.id, 'Simulated answer'];
      const options = optionsOf(question);
      const rating = Math.min(Math.max(Math.round(3 + shift + normal(random)), 1), 5);
      const any = options[random.bits() % options.length];
      return [question.id, question.type === 'rating' ? rating : any];
    }),
  );
}

/** Box and Muller's standard normal deviate. */
function normal(random: Random): number {
  const radius = Math.sqrt(-2 * Math.log(1 - random.between(0, 1)));
  return radius * Math.cos(random.between(0, 2 * Math.PI));
}
