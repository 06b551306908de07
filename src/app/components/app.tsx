import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Page } from '../shell/page.ts';
import { toolEntry } from '../shell/tool-list.ts';
import { loadedTools } from '../tools/index.ts';
import { FileImport } from './params/file-import.tsx';
import { Header } from './header.tsx';
import { useChanges } from './hooks.ts';
import { Layout } from './layout/layout.tsx';
import { Play } from './play.tsx';
import { TaskDialog } from './devices/task-dialog.tsx';

export function App(page: Page): JSX.Element {
  useChanges(page.changes);
  const { router, current, devices } = page;
  const { tool } = router.address;
  const entry = toolEntry(tool);
  const Body = (tool && loadedTools[tool]) ?? Play;
  const title = entry?.label ?? current.shown?.scene.title;
  useEffect(() => {
    document.title = title ? `${title} · Tactum` : 'Tactum';
  }, [title]);
  return (
    <FileImport {...page}>
      <Layout place={`${tool} ${router.address.scene}`}>
        {!entry?.ownHeader && <Header {...page} />}
        <Body {...page} />
      </Layout>
      {devices.task && <TaskDialog {...page} task={devices.task} />}
    </FileImport>
  );
}
