/** A report's findings in words, for the terminal and for the top of the page. */
import { significant } from '../../core/significant.ts';
import type { Corner, Limit, Report } from './report.ts';

/** A handle that moves more than this at the end of a corner case has not come to rest, m. */
const RESTLESS_M = 0.001;

export const percent = (share: number): string =>
  `${significant(Number((100 * share).toFixed(3)), 2)}%`;

export function amount(value: number | null, unit: string, scale = 1): string {
  if (value === null) return 'not measured';
  return `${significant(Number((scale * value).toFixed(6)))} ${unit}`.trim();
}

export function verdictOf({ fault, oscillated, lastMotion_m }: Corner): string {
  if (fault !== null) return `cut off (${fault})`;
  if (oscillated) return 'the loop oscillated';
  return lastMotion_m > RESTLESS_M ? 'still moving at the end' : 'came to rest';
}

function describeLimit({ name, unit, stableAt, unstableAt, trials }: Limit): string {
  if (trials.length === 0) return `No value of ${name} fits the other parameters.`;
  const stable = `Stable with ${name} at ${amount(stableAt, unit)}`;
  if (unstableAt === null) return `${stable}, the most that was tried.`;
  const outcome = trials.find(({ value }) => value === unstableAt)?.outcome;
  const fails = `${outcome} at ${amount(unstableAt, unit)}`;
  return stableAt === null
    ? `It ${fails}, the least ${name} that was tried.`
    : `${stable}; it ${fails}.`;
}

export function summarise(report: Report): Record<string, string | undefined> {
  const { repeatability, load, linkDelay, delays, corners, clipping, handles, drift, marks } =
    report;
  const list = (parts: readonly string[] | undefined): string | undefined =>
    parts?.length ? `${parts.join('; ')}.` : undefined;
  return {
    Repeatability: list(
      repeatability?.motors.map(({ name, spread_N, spreadShare }) => {
        return `${name} varies by ${amount(spread_N, 'N')}, ${percent(spreadShare)} of its force`;
      }),
    ),
    Load: load ? describeLimit(load) : undefined,
    Link: linkDelay ? describeLimit(linkDelay) : undefined,
    Delay:
      `Event to force: ${amount(delays.eventToForce_s, 'ms', 1000)}. ` +
      `Event to picture: ${amount(delays.modelledEventToPicture_s, 'ms', 1000)} (modelled).`,
    'Corner cases': list(corners.map((corner) => `${corner.name}: ${verdictOf(corner)}`)),
    Clipping: `In ${percent(clipping.share)} of the ticks.`,
    Friction: list(
      handles.map(({ control, friction_N }) => `${control}: ${amount(friction_N, 'N')}`),
    ),
    Drift: list(
      drift?.handles.map(
        ({ control, drifted }) => `${control} has ${drifted ? '' : 'not '}drifted`,
      ),
    ),
    'Felt wrong': marks
      ? (list(marks.times_s.map((time) => `at ${time} s`)) ?? 'Never.')
      : undefined,
    'Left out': report.leftOut.join(' ') || undefined,
  };
}
