import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Model } from '../model.ts';
import { TOOLS } from '../tools/index.ts';
import { FileImport } from './params/file-import.tsx';
import { Header } from './header.tsx';
import { useModel } from './hooks.ts';
import { Play } from './play.tsx';
import { TaskDialog } from './devices/task-dialog.tsx';

export function App({ model }: { model: Model }): JSX.Element {
  useModel(model);
  const { shown, address, devices } = model;
  const entry = address.tool === undefined ? undefined : TOOLS[address.tool];
  const Body = shown?.tool ?? Play;
  const title = entry?.label ?? shown?.scene.title;
  useEffect(() => {
    document.title = title ? `${title} · Tactum` : 'Tactum';
  }, [title]);
  return (
    <FileImport model={model}>
      {!entry?.ownHeader && <Header model={model} />}
      <Body model={model} />
      {devices.task && <TaskDialog task={devices.task} model={model} />}
    </FileImport>
  );
}
