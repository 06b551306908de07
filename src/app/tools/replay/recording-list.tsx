import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import { downloadRecording } from '../../components/record-panel.tsx';
import { undo } from '../../shell/undo.ts';
import { download } from '../../storage/download.ts';
import { isStored, remove, type Entry } from '../../storage/recording-library.ts';
import { holdFile } from '../../client/page-recorder.ts';
import { toCsv } from './loaded.ts';

export interface RecordingListProps {
  readonly entries: readonly Entry[];
  readonly shown: Entry | undefined;
  readonly overlaid: Entry | undefined;
  readonly show: (entry: Entry) => void;
  readonly overlay: (entry: Entry | undefined) => void;
  /** An entry has come or gone. */
  readonly changed: () => void;
}

/** The recordings of this browser, and files that were opened. */
export function RecordingList(props: RecordingListProps): JSX.Element {
  const { entries, shown, overlaid, show, overlay, changed } = props;
  const [problem, setProblem] = useState<string>();
  const heading = useRef<HTMLElement>(null);
  const attempt = (work: Promise<void>): void => {
    setProblem(undefined);
    work.catch((thrown: unknown) => setProblem(messageOf(thrown)));
  };
  const picker = (label: string, use: (entry: Entry) => void): JSX.Element => (
    <label class="file-button">
      {label}
      <input
        type="file"
        accept=".mcap"
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.item(0);
          if (file) use(holdFile(file));
          currentTarget.value = '';
          changed();
        }}
      />
    </label>
  );
  const saveCsv = async (entry: Entry): Promise<void> =>
    download(`${entry.name.replace(/\.mcap$/i, '')}.csv`, await toCsv(entry));
  const discard = (entry: Entry): void => {
    if (!isStored(entry) || confirm(`Delete ${entry.name} from this browser?`)) {
      if (entry.id === overlaid?.id) overlay(undefined);
      // Its buttons are about to go, and the focus would be lost with them.
      heading.current?.focus({ preventScroll: true });
      attempt(
        remove(entry).then((restore) => {
          changed();
          undo.offer(`Removed ${entry.name}.`, () => restore().then(changed));
        }),
      );
    }
  };
  return (
    <details class="panel recordings" open>
      <summary ref={heading}>Recordings</summary>
      <div>
        {picker('Open a file', show)}
        {shown && picker('Overlay a file', overlay)}
      </div>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <ul>
        {entries.map((entry) => (
          <li key={entry.id} aria-current={entry.id === shown?.id || undefined}>
            <p>
              {entry.name}{' '}
              <span class="help">
                {(entry.bytes / 2 ** 20).toFixed(1)} MB{isStored(entry) ? '' : ', not stored here'}
              </span>
            </p>
            <div role="group" aria-label={entry.name}>
              {entry.id === shown?.id ? (
                <button key="csv" onClick={() => attempt(saveCsv(entry))}>
                  CSV
                </button>
              ) : (
                <button key="view" onClick={() => show(entry)}>
                  View
                </button>
              )}
              {shown && entry.id !== shown.id && (
                <button
                  aria-pressed={entry.id === overlaid?.id}
                  onClick={() => overlay(entry.id === overlaid?.id ? undefined : entry)}
                >
                  Overlay
                </button>
              )}
              <button onClick={() => downloadRecording(entry)}>Download</button>
              <button onClick={() => discard(entry)}>{isStored(entry) ? 'Delete' : 'Close'}</button>
            </div>
          </li>
        ))}
      </ul>
    </details>
  );
}
