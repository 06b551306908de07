import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isBrowserShortcut, isForField } from '../../../devices/manual/keyboard.ts';
import { Header } from '../../components/header.tsx';
import type { Model } from '../../model.ts';
import { SHORTCUTS } from '../../shell/shortcuts.ts';
import { StudyListSheet } from './study-list-sheet.tsx';
import { StudyList } from './study-list.ts';
import { SessionSheet } from './session-sheet.tsx';
import './studies.css';

/** Outside trials nothing draws the scene, and the header still wants news of the force, ms. */
const IDLE_POLL_MS = 250;

export default function Studies({ model }: { model: Model }): JSX.Element {
  const [, setChanges] = useState(0);
  const [list] = useState(() => new StudyList(model, () => setChanges((count) => count + 1)));
  const { shown, opened } = model;
  useEffect(() => void list.refresh(), [list, shown]);
  useEffect(() => {
    const abort = new AbortController();
    addEventListener('keydown', holdBackShortcuts, { capture: true, signal: abort.signal });
    const timer = setInterval(() => model.send({ type: 'poll' }), IDLE_POLL_MS);
    return () => {
      abort.abort();
      clearInterval(timer);
    };
  }, [model]);
  // A paused scene asks for no force.
  useEffect(() => opened && model.pause(true), [model, opened]);

  const { results, participant } = list;
  if (results && participant) {
    return <SessionSheet key={participant.id} {...{ model, list, results, participant }} />;
  }
  return (
    <>
      <Header model={model} />
      <StudyListSheet model={model} list={list} />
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
