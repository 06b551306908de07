/** A study, once read: every default is filled in. As JSON it is still a valid study file. */
import { toFileValue } from '../../core/file-values.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import type { StaircaseSpec } from '../running/staircase.ts';
import type { Question } from './survey.ts';

export const STUDY_VERSION = 1;
export const ORDERS = ['balanced', 'fixed'] as const;
export const CUES = ['mean', 'peak', 'slope'] as const;

/** The answers to a staircase's question. */
export const INTERVAL_NAMES = ['first', 'second'] as const;

/** One stimulus of a forced choice, and the right answer to it. */
export interface Case {
  readonly answer: string;
  /** What is played in turn, over the condition's parameters. */
  readonly intervals: readonly ParamOverrides[];
}

/** A block of trials. */
export interface Condition {
  readonly name: string;
  readonly instructions?: string;
  /** It comes first, and is left out of the statistics. */
  readonly practice: boolean;
  readonly force: boolean;
  /** No picture and no sound. */
  readonly blind: boolean;
  readonly params: ParamOverrides;
  /** With a staircase, the most. */
  readonly trials: number;
  /** The length of a trial, or of each of its intervals. */
  readonly seconds: number;
  /** A result of the scene that ends the trial early, once it is true. */
  readonly until?: string;
  /** Results of the scene to keep, each with its label. */
  readonly measures: Readonly<Record<string, string>>;
  /** The question of a forced choice, which has either cases or a staircase. */
  readonly ask?: string;
  readonly cases?: readonly Case[];
  readonly staircase?: StaircaseSpec;
  /** What a simulated participant judges the force by. */
  readonly cue: (typeof CUES)[number];
  /** Asked after its last trial. */
  readonly questions: readonly Question[];
}

export interface Study {
  readonly version: typeof STUDY_VERSION;
  readonly name: string;
  readonly title: string;
  readonly instructions?: string;
  readonly scene: string;
  readonly order: (typeof ORDERS)[number];
  readonly conditions: readonly Condition[];
  /** Asked at the end. */
  readonly survey: readonly Question[];
}

/** A hash of all that the study says, so that results of different designs never mix. */
export function studyIdOf(study: Study): string {
  return toFileValue(study.name, study).id;
}

/** The answers that a condition's trials offer. */
export function choicesOf({ staircase, cases = [] }: Condition): readonly string[] {
  return staircase ? INTERVAL_NAMES : [...new Set(cases.map(({ answer }) => answer))];
}
