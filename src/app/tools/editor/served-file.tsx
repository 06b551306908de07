import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { useRedraw } from '../../components/hooks.ts';
import { Play, type PlayParts } from '../../components/play.tsx';
import { RecordingEnded } from '../../components/record-panel.tsx';
import { LiveScene } from '../../sandbox/live-scene.ts';
import { SERVED_FILE_PATH, type ServedFile } from '../../../runtime/sandbox/served-file.ts';
import { Verdict } from './verdict.tsx';

const POLL_MS = 250;

/** The scene of `tactum serve FILE`, which follows the file as it is saved. */
export function ServedScene(parts: PlayParts): JSX.Element {
  const redraw = useRedraw();
  const live = useMemo(() => new LiveScene(parts, redraw), []);
  const [name, setName] = useState('The file');
  useEffect(() => {
    const leaving = new AbortController();
    void follow(live, setName, leaving.signal);
    return () => {
      leaving.abort();
      live.refuse(undefined);
    };
  }, [live]);
  const panel = (
    <section class="panel served-file" aria-label="The file">
      <h2>{name}</h2>
      <Verdict live={live} />
      <p class="help">It reloads when you save it.</p>
    </section>
  );
  return parts.current.userScene ? (
    <Play {...parts} openAtFirst={live.problem !== undefined}>
      {panel}
    </Play>
  ) : (
    <main class="sheet">
      <RecordingEnded {...parts} />
      {panel}
    </main>
  );
}

async function follow(
  live: LiveScene,
  setName: (name: string) => void,
  signal: AbortSignal,
): Promise<void> {
  let version = '';
  while (!signal.aborted) {
    const response = await fetch(`.${SERVED_FILE_PATH}?have=${version}`).catch(() => undefined);
    const news = response?.status === 200 ? response.json().catch(() => undefined) : undefined;
    const file = (await news) as ServedFile | undefined;
    if (signal.aborted) return;
    if (file) {
      ({ version } = file);
      setName(file.name);
      if ('problem' in file) live.refuse(file.problem);
      else void live.update(file.code, file.origins);
    } else if (response?.status !== 204) {
      version = '';
      live.refuse('no file is being served; start "tactum serve FILE"');
    }
    await new Promise((resolve) => setTimeout(resolve, response?.ok ? POLL_MS : 8 * POLL_MS));
  }
}
