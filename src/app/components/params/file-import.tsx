import { createContext, type JSX, type RenderableProps } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { FileImporter, type ImportStatus } from '../../shell/file-importer.ts';
import type { Router } from '../../shell/router.ts';
import { holdFile } from '../../client/page-recorder.ts';
import type { Parts } from '../../shell/page.ts';
import { toolEntry } from '../../shell/tool-list.ts';
import { useChanges } from '../hooks.ts';
import { viewRecording } from '../record-panel.tsx';
import '../../styles/files.css';

export const ImporterContext = createContext<FileImporter | undefined>(undefined);

type Props = RenderableProps<Parts<'router' | 'current' | 'arming' | 'notice'>>;

/** Takes files that are dropped anywhere on the page, and says how reading them went. */
export function FileImport({ router, current, arming, notice, children }: Props): JSX.Element {
  const importer = useMemo(() => new FileImporter({ router, current, arming, notice }), []);
  useChanges(importer.changes);
  const dragging = useDrop(importer, router);
  const { status } = importer;
  return (
    <ImporterContext.Provider value={importer}>
      {children}
      {dragging && <div class="drop-hint">Drop to import</div>}
      <div class="import-status" aria-live="polite">
        {status && <Status status={status} dismiss={() => importer.show(undefined)} />}
      </div>
    </ImporterContext.Provider>
  );
}

/** Returns whether files are being dragged over the page. */
function useDrop(importer: FileImporter, router: Router): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const abort = new AbortController();
    // Entering one element comes before leaving the last, so only leaving the page gives 0.
    let depth = 0;
    const listen = (
      type: `drag${'enter' | 'over' | 'leave'}` | 'drop',
      next: () => number,
    ): void => {
      const handle = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        // Or the browser would leave the page for the file.
        event.preventDefault();
        depth = Math.max(0, next());
        setDragging(depth > 0);
        if (type !== 'drop') return;
        const files = [...event.dataTransfer.files];
        const recordings = files.filter(({ name }) => /\.mcap$/i.test(name)).map(holdFile);
        // A tool that has the whole screen, such as an exhibit, is not left for a dropped file.
        const mayLeave = !toolEntry(router.address.tool)?.ownHeader;
        if (recordings.length > 0 && mayLeave) viewRecording(router, recordings[0]);
        else void importer.importFiles(files);
      };
      addEventListener(type, handle, { signal: abort.signal });
    };
    listen('dragenter', () => depth + 1);
    listen('dragover', () => depth);
    listen('dragleave', () => depth - 1);
    listen('drop', () => 0);
    return () => abort.abort();
  }, [importer]);
  return dragging;
}

/** News with nothing to heed goes away after this long, ms. */
const PLAIN_NEWS_MS = 4000;

function Status({ status, dismiss }: { status: ImportStatus; dismiss: () => void }): JSX.Element {
  const select = useRef<HTMLSelectElement>(null);
  useEffect(() => {
    select.current?.focus();
    if (status.stage !== 'done' || status.warnings.length > 0) return undefined;
    const timer = setTimeout(dismiss, PLAIN_NEWS_MS);
    return () => clearTimeout(timer);
  }, [status]);
  return (
    <div class={status.stage} role={status.stage === 'failed' ? 'alert' : undefined}>
      <div>
        <p>{status.text}</p>
        {status.stage === 'done' &&
          status.warnings.map((warning) => (
            <p class="help" key={warning}>
              {warning}.
            </p>
          ))}
      </div>
      {status.stage === 'choosing' && (
        <>
          <select ref={select} aria-label="Which one">
            {status.names.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          <button
            class="primary"
            onClick={() => status.pick(status.names[select.current?.selectedIndex ?? 0])}
          >
            Import
          </button>
        </>
      )}
      <button onClick={dismiss}>
        {['done', 'failed'].includes(status.stage) ? 'Dismiss' : 'Cancel'}
      </button>
    </div>
  );
}
