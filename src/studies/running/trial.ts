/** The rules of one trial, in real or in virtual time: when it ends, its flags and its entry. */
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { RAMP_TICKS } from '../../haptics/ramp.ts';
import { isKept, type Flag, type TrialEntry } from '../results/results.ts';
import { mean } from '../../analysis/statistics.ts';
import type { TrialStep } from './steps.ts';
import type { Condition } from '../definition/study.ts';

/** A trial is late when it lost more than this share of its ticks, or more than this many. */
const LATE = { share: 0.01, ticks: 100 };

export type SceneResults = Readonly<Record<string, unknown>>;

/** How a trial went, over all of its intervals. */
export interface Played {
  readonly ticks: number;
  readonly lateTicks: number;
  readonly clippedTicks: number;
  /** Of the last interval. */
  readonly results: SceneResults;
  readonly cutShort?: 'stopped' | 'dropout';
  readonly fault?: string;
}

/** A scene on its own thread reports its last run for a moment, so `until` waits out the ramp. */
export function isOver({ seconds, until }: Condition, ticks: number, now: SceneResults): boolean {
  if (ticks >= seconds * TICKS_PER_SECOND) return true;
  if (until === undefined || ticks < RAMP_TICKS) return false;
  return Boolean(measureOf(now[until]));
}

/** A list, such as of lap times, gives its mean, and an empty one gives nothing. */
export function measureOf(result: unknown): number | boolean | undefined {
  if (typeof result === 'boolean') return result;
  const value = Array.isArray(result) ? mean(result as number[]) : result;
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}

export function flagsOf({ ticks, lateTicks, clippedTicks, cutShort }: Played): Flag[] {
  const flags: Flag[] = [];
  if (clippedTicks > 0) flags.push('clipped');
  if (lateTicks > Math.min(LATE.share * ticks, LATE.ticks)) flags.push('late');
  return cutShort ? [...flags, cutShort] : flags;
}

export function trialEntry(
  step: TrialStep,
  played: Played,
  { device, gain, response }: Pick<TrialEntry, 'device' | 'gain' | 'response'>,
): TrialEntry {
  const { id, participant, condition, trial, attempt, fraction, expected } = step;
  const { ticks, lateTicks, clippedTicks, fault } = played;
  const flags = flagsOf(played);
  const names = isKept({ flags }) ? Object.keys(condition.measures) : [];
  const measures = names.flatMap((name) => {
    const value = measureOf(played.results[name]);
    return value === undefined ? [] : [[name, value] as const];
  });
  return {
    kind: 'trial',
    ...{ id, participant, condition: condition.name, trial, attempt },
    ...{ device, gain: condition.force ? gain : 0, flags, fault, ticks, lateTicks, clippedTicks },
    measures: Object.fromEntries(measures),
    ...{ case: step.case, fraction, expected, response },
  };
}
