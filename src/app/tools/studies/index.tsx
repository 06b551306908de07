import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isBrowserShortcut, isForField } from '../../../devices/manual/keyboard.ts';
import { Header } from '../../components/header.tsx';
import { useFramesWithoutPicture, useRedraw } from '../../components/hooks.ts';
import { useDroppedFiles } from '../../components/params/file-import.tsx';
import { SHORTCUTS } from '../../shell/shortcuts.ts';
import { StudyListSheet } from './study-list-sheet.tsx';
import { StudyList } from './study-list.ts';
import type { SessionParts } from './participant-session.ts';
import { SessionSheet } from './session-sheet.tsx';
import './studies.css';

export default function Studies(parts: SessionParts): JSX.Element {
  const { router, current, run } = parts;
  const redraw = useRedraw();
  const [list] = useState(() => new StudyList({ router, run }, redraw));
  const { opened } = run;
  useDroppedFiles('study', ([file]) => list.addStudy(file));
  useDroppedFiles('results', (files) => list.addResults(files));
  useEffect(() => void list.refresh(), [list, current.shown]);
  useEffect(() => {
    const abort = new AbortController();
    addEventListener('keydown', holdBackShortcuts, { capture: true, signal: abort.signal });
    return () => abort.abort();
  }, []);
  useFramesWithoutPicture(run);
  // A paused scene asks for no force.
  useEffect(() => opened && run.pause(true), [run, opened]);

  const { results, participant } = list;
  if (results && participant) {
    return <SessionSheet key={participant.id} {...{ parts, list, results, participant }} />;
  }
  return (
    <>
      <Header {...parts} />
      <StudyListSheet {...parts} list={list} />
    </>
  );
}

/** No key may arm, pause or restart a trial, and a key that is held down presses no button. */
function holdBackShortcuts(event: KeyboardEvent): void {
  if (event.repeat && event.key === 'Enter' && event.target instanceof HTMLButtonElement) {
    event.preventDefault();
  }
  if (isForField(event) || isBrowserShortcut(event)) return;
  if (SHORTCUTS.some(({ key }) => key === event.key.toUpperCase())) event.stopPropagation();
}
