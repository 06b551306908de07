import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { distinctCodes, entriesByParticipant } from '../../../studies/results/results.ts';
import type { Results } from '../../../studies/results/results.ts';
import { stateOf } from '../../../studies/running/steps.ts';
import { DevicePanel } from '../../components/devices/device-panel.tsx';
import { FileButton } from '../../components/file-button.tsx';
import { Panel } from '../../components/layout/panel.tsx';
import type { Parts } from '../../shell/page.ts';
import { DesignSection } from './design-section.tsx';
import { UnsavedAlerts } from './exports.tsx';
import { ResultsSection } from './results-section.tsx';
import type { StudyList } from './study-list.ts';

interface SheetProps extends Parts<'router' | 'current' | 'run' | 'devices' | 'notice'> {
  readonly list: StudyList;
  readonly sceneProblem: string | undefined;
}

export function StudyListSheet(props: SheetProps): JSX.Element {
  const { current, run, devices, notice, list } = props;
  const { results, news } = list;
  return (
    <>
      <main class="study-overview">
        {notice.text && <p class="alert">{notice.text}</p>}
        {news.map(({ text, bad }) => (
          <p key={text} class={bad ? 'alert' : 'news'} role={bad ? 'alert' : 'status'}>
            {text}
          </p>
        ))}
        <UnsavedAlerts />
        {results && (
          <>
            <DesignSection key={results.studyId} {...props} results={results} />
            <ResultsSection results={results} />
            <Participants list={list} results={results} />
          </>
        )}
      </main>
      <Panel label="Studies" icon="list">
        <StudyPicker list={list} />
        <DevicePanel current={current} run={run} devices={devices} />
      </Panel>
    </>
  );
}

function StudyPicker({ list }: { list: StudyList }): JSX.Element {
  return (
    <details class="panel study-list" open>
      <summary>Studies</summary>
      {list.studies.map((one) => (
        <button
          key={one.studyId}
          aria-current={one.studyId === list.results?.studyId || undefined}
          onClick={() => {
            list.news = [];
            list.open(one);
          }}
        >
          {one.study.name} <small>{one.studyId.slice(0, 6)}</small>
        </button>
      ))}
      <div class="choices">
        <FileButton
          label="Load a study"
          multiple
          onPick={(files) => list.attempt(() => list.addStudies(files))}
        >
          Load a study
        </FileButton>
        <FileButton
          label="Import results"
          multiple
          onPick={(files) => list.attempt(() => list.addResults(files))}
        >
          Import results
        </FileButton>
      </div>
    </details>
  );
}

const WHEN = { dateStyle: 'medium', timeStyle: 'short' } as const;

function Participants({
  list,
  results,
}: {
  list: StudyList;
  results: Results;
}): JSX.Element | null {
  const rows = useMemo(() => {
    const entries = entriesByParticipant(results);
    const codes = distinctCodes(results);
    const all = results.participants.map((participant) => {
      const done = entries.get(participant.id) ?? new Map<never, never>();
      const began = [...done.values()].flatMap(({ time }) => time ?? []).sort()[0] as
        | string
        | undefined;
      const state = stateOf(results.study, participant, done);
      return { participant, code: codes(participant), began, count: done.size, state };
    });
    return all.sort((a, b) => a.code.localeCompare(b.code));
  }, [results]);
  if (rows.length === 0) return null;
  return (
    <section class="participants">
      <h2>Participants</h2>
      <table>
        <tr>
          {['Code', 'Kind', 'Order', 'Records', 'State', ''].map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
        {rows.map(({ participant, code, began, count, state }) => {
          const { id, order, simulated, simulatedDevice } = participant;
          const remove = (): void => {
            if (!confirm(`Delete ${code} and all of their results?`)) return;
            list.attempt(() => list.removeParticipant(results, id, code));
          };
          return (
            <tr key={id}>
              <td>
                {code} {began && <small>{new Date(began).toLocaleString([], WHEN)}</small>}
              </td>
              <td>
                {simulated
                  ? 'simulated'
                  : `person, ${simulatedDevice ? 'simulated' : 'real'} device`}
              </td>
              <td>{order}</td>
              <td>{count}</td>
              <td>
                {state === 'under way' ? (
                  <button onClick={() => list.open(results, participant)}>Resume</button>
                ) : (
                  state
                )}
              </td>
              <td>
                <button aria-label={`Delete ${code}`} onClick={remove}>
                  Delete
                </button>
              </td>
            </tr>
          );
        })}
      </table>
      {rows.some(({ state }) => state === 'incomplete') && (
        <p class="help">
          An incomplete participant came to the end, but every trial of some condition was cut
          short. The CSV gives the reasons.
        </p>
      )}
    </section>
  );
}
