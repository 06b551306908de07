import { createContext, type JSX, type RenderableProps } from 'preact';
import { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { FileImporter, type Taker } from '../../shell/file-importer.ts';
import type { FileKind } from '../../shell/file-kinds.ts';
import type { ImportStatus } from '../../shell/import-report.ts';
import type { Parts } from '../../shell/page.ts';
import type { Router } from '../../shell/router.ts';
import { isLentOut } from '../../shell/tool-list.ts';
import { undo } from '../../shell/undo.ts';
import { useChanges } from '../hooks.ts';
import {
  followKeyboard,
  isByKeyboard,
  Message,
  MessageStrip,
  UndoMessage,
} from '../message-strip.tsx';
import '../../styles/files.css';

export const ImporterContext = createContext<FileImporter | undefined>(undefined);

/** Has a tool take the files of this kind that are dropped anywhere on the page. */
export function useDroppedFiles(kind: FileKind, take: Taker): void {
  const importer = useContext(ImporterContext);
  useEffect(() => importer?.addTaker(kind, take), [importer, kind, take]);
}

type Props = RenderableProps<Parts<'router' | 'current' | 'arming' | 'notice'>>;

/** Takes files that are dropped anywhere on the page, says how that went, and offers to undo. */
export function FileImport({ router, current, arming, notice, children }: Props): JSX.Element {
  const importer = useMemo(() => new FileImporter({ router, current, arming, notice }), []);
  useChanges(importer.changes);
  useChanges(undo.changes);
  const lentOut = isLentOut(router.address);
  const dragging = useDrop(importer, router);
  const { status } = importer;
  const { newest } = undo;
  useLayoutEffect(() => undo.clear(), [router.visits]);
  // The strip has room for one message, and a visitor is shown none.
  useLayoutEffect(() => {
    if (lentOut || (newest && (status?.stage === 'done' || status?.stage === 'failed')))
      importer.dismiss();
  }, [lentOut, newest]);
  return (
    <ImporterContext.Provider value={importer}>
      {children}
      {dragging && (
        <div class="drop-hint">{lentOut ? 'Files are not taken now' : 'Drop to import'}</div>
      )}
      <MessageStrip>
        {status ? (
          <Status status={status} dismiss={() => importer.dismiss()} />
        ) : (
          newest && <UndoMessage text={newest.text} />
        )}
      </MessageStrip>
    </ImporterContext.Provider>
  );
}

/** Returns whether files are being dragged over the page. */
function useDrop(importer: FileImporter, router: Router): boolean {
  const [dragging, setDragging] = useState(false);
  useLayoutEffect(() => {
    const abort = new AbortController();
    followKeyboard(abort.signal);
    // Entering one element comes before leaving the last, so only leaving the page gives 0.
    let depth = 0;
    const listen = (
      type: `drag${'enter' | 'over' | 'leave'}` | 'drop',
      next: () => number,
    ): void => {
      const handle = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        // Or the browser would leave the page for the file, and the editor would paste it in.
        event.preventDefault();
        event.stopPropagation();
        depth = Math.max(0, next());
        setDragging(depth > 0);
        if (type !== 'drop' || isLentOut(router.address)) return;
        void importer.importFiles([...event.dataTransfer.files]);
      };
      document.addEventListener(type, handle, { capture: true, signal: abort.signal });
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
  const isPlain = status.stage === 'done' && !status.more?.length;
  useEffect(() => {
    if (!isPlain) return undefined;
    const timer = setTimeout(dismiss, PLAIN_NEWS_MS);
    return () => clearTimeout(timer);
  }, [status]);
  if (status.stage === 'choosing') {
    const { text, names, pick } = status;
    return (
      <Message key="choosing" lines={[text]} takesFocus>
        <select ref={select} aria-label="Which one">
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <button class="primary" onClick={() => pick(names[select.current?.selectedIndex ?? 0])}>
          Import
        </button>
        <button onClick={() => pick(undefined)}>Cancel</button>
      </Message>
    );
  }
  const { stage, text, more = [], share } = status;
  const takesFocus = stage !== 'reading' && !isPlain && isByKeyboard();
  return (
    <Message
      key={stage}
      lines={[text, ...more]}
      failed={stage === 'failed'}
      takesFocus={takesFocus}
    >
      {share !== undefined && <progress aria-label="Reading the file" value={share} />}
      <button onClick={dismiss}>{stage === 'reading' ? 'Cancel' : 'Dismiss'}</button>
    </Message>
  );
}
