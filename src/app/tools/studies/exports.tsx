import type { JSX } from 'preact';
import { resultsCsv } from '../../../studies/results/results-csv.ts';
import { resultsJson } from '../../../studies/results/results-json.ts';
import { merge, type Results } from '../../../studies/results/results.ts';
import { download } from '../../storage/download.ts';
import { loadResults } from './archive.ts';

/** They export what is stored now, with whatever of `results` is not. */
export function ExportButtons({ results }: { results: Results }): JSX.Element {
  const save = async (ending: string, format: (all: Results) => string): Promise<void> => {
    const all = merge(await loadResults(results), results).results;
    const day = new Date().toISOString().slice(0, 10);
    download(`${all.study.name}-results-${day}.${ending}`, format(all));
  };
  return (
    <>
      <button onClick={() => void save('csv', resultsCsv)}>Export CSV</button>
      <button onClick={() => void save('json', (all) => `${JSON.stringify(resultsJson(all))}\n`)}>
        Export JSON
      </button>
    </>
  );
}

export function UnsavedAlert(props: { why?: string; results: Results }): JSX.Element | null {
  if (props.why === undefined) return null;
  return (
    <p class="alert" role="alert">
      <span>Results are not being saved: {props.why}. Export them before you close this page.</span>
      <ExportButtons results={props.results} />
    </p>
  );
}
