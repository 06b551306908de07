/** Looks at recordings. No engine runs meanwhile, so nothing here can drive a motor. */
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Panel } from '../../components/layout/panel.tsx';
import { messageOf } from '../../../core/errors.ts';
import { viewRecording } from '../../components/record-panel.tsx';
import type { Parts } from '../../shell/page.ts';
import { listEntries, type Entry } from '../../storage/recording-library.ts';
import { About } from './about.tsx';
import { load, type Loaded } from './loaded.ts';
import { Playhead } from './playhead.ts';
import './replay.css';
import { RecordingList } from './recording-list.tsx';
import { Viewer } from './viewer.tsx';

interface Loading {
  readonly loaded?: Loaded;
  readonly problem?: string;
  /** How much has been read so far, s. */
  readonly seconds?: number;
}

function useLoaded(entry: Entry | undefined): Loading {
  const [loading, setLoading] = useState<Loading>({});
  useEffect(() => {
    setLoading(entry ? { seconds: 0 } : {});
    if (!entry) return undefined;
    const abort = new AbortController();
    const settle = (next: Loading): void => {
      if (!abort.signal.aborted) setLoading(next);
    };
    load(entry, abort.signal, (seconds) => settle({ seconds })).then(
      (loaded) => settle({ loaded }),
      (thrown: unknown) => settle({ problem: `${messageOf(thrown)}.` }),
    );
    return () => abort.abort();
  }, [entry?.id, entry?.bytes]);
  return loading;
}

export default function Replay({ router, recorder }: Parts<'router' | 'recorder'>): JSX.Element {
  const wanted = router.address.toolOptions?.open;
  const [entries, setEntries] = useState<Entry[]>();
  const [overlayId, setOverlayId] = useState<string>();
  const refresh = (): void => void listEntries().then(setEntries);
  useEffect(refresh, [wanted, recorder.newest]);
  const shown = entries?.find(({ id }) => id === wanted);
  const overlaid = entries?.find(({ id }) => id === overlayId && id !== wanted);
  const { loaded, problem, seconds } = useLoaded(shown);
  const other = useLoaded(overlaid);
  const playhead = useMemo(() => loaded && new Playhead(loaded.ticks), [loaded]);
  const otherScene = loaded && other.loaded && other.loaded.run.scene !== loaded.run.scene;
  const otherWarning = otherScene
    ? 'It is of another scene, so only signals of the same name are drawn.'
    : (other.problem ?? other.loaded?.warning);
  const warnings = [loaded?.warning, otherWarning && `The overlay: ${otherWarning}`];
  const gone = wanted !== undefined && entries !== undefined && !shown;
  return (
    <>
      {loaded && playhead ? (
        <Viewer key={loaded.entry.id} loaded={loaded} overlay={other.loaded} playhead={playhead} />
      ) : (
        <main class="replay-empty">
          {problem ? (
            <p class="alert" role="alert">
              {problem}
            </p>
          ) : seconds !== undefined ? (
            <p>{`Reading: ${Math.floor(seconds)} s`}</p>
          ) : (
            <p>
              {gone && 'That recording is not in this browser. '}
              Choose a recording, or drop an .mcap file here. To make one, press Record beside any
              scene.
            </p>
          )}
        </main>
      )}
      <Panel label="Recordings" icon="list" openAtFirst={wanted === undefined}>
        {warnings.filter(Boolean).map((warning) => (
          <p class="alert" role="alert" key={warning}>
            {warning}
          </p>
        ))}
        {loaded && playhead && <About loaded={loaded} seek={playhead.seek} />}
        <RecordingList
          entries={entries ?? []}
          shown={shown}
          overlaid={overlaid}
          show={(entry) => viewRecording(router, entry)}
          overlay={(entry) => setOverlayId(entry?.id)}
          changed={refresh}
        />
      </Panel>
    </>
  );
}
