import { RESULTS_FORMAT, RESULTS_VERSION, type Results } from './results.ts';
import { summarise } from './summary.ts';

/** The results file. Its summary is for people, and is worked out afresh when the file is read. */
export function resultsJson(results: Results, unflagged = false): Record<string, unknown> {
  const summary = summarise(results, unflagged);
  const only = summary.length === 1 ? summary[0] : undefined;
  return {
    format: RESULTS_FORMAT,
    version: RESULTS_VERSION,
    simulated: results.participants.some(({ simulated }) => simulated),
    weber: only?.outcomes.find(({ kind }) => kind === 'fraction')?.rows[0].estimate,
    unflagged,
    summary,
    ...results,
  };
}
