import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Param } from '../../core/params.ts';
import { RIG_PARAMS } from '../../core/rig.ts';
import type { Model } from '../model.ts';
import { DevicePanel } from './devices/device-panel.tsx';
import { HowToPanel } from './stage/how-to.tsx';
import { ParamPanels } from './params/param-panels.tsx';
import { RecordPanel } from './record-panel.tsx';
import { Plots } from './stage/plots.tsx';
import { Stage } from './stage/stage.tsx';

/** The scene with its plots and settings. `children` go at the top of the settings. */
export function Play(props: { model: Model; children?: ComponentChildren }): JSX.Element {
  const { model, children } = props;
  const { history } = model;
  return (
    <>
      <main>
        <Stage model={model} />
        {history ? <Plots history={history} /> : <section class="plots" />}
      </main>
      <Settings model={model}>{children}</Settings>
    </>
  );
}

/** The side of the page: `children`, the device, and the scene's and the rig's settings. */
export function Settings(props: { model: Model; children?: ComponentChildren }): JSX.Element {
  const { model, children } = props;
  const { shown, address, opened } = model;
  // It is kept while a scene opens again, so that the panels do not jump.
  const idle = useRef<readonly string[]>([]);
  if (opened) idle.current = opened.idleSettings;
  const rigParams = Object.entries(RIG_PARAMS).flatMap(([name, param]): [string, Param][] => {
    if (!idle.current.includes(name)) return [[name, param]];
    const help = 'This does nothing for the device that is in use.';
    return name in address.rig ? [[name, { ...param, help }]] : [];
  });
  return (
    <aside aria-label="Settings">
      {children}
      {shown && (
        <>
          <DevicePanel model={model} />
          <RecordPanel model={model} />
          <HowToPanel model={model} />
          <ParamPanels
            key={address.scene}
            params={shown.scene.params ?? {}}
            overrides={address.overrides}
            heading="Parameters"
            firstOpen
            model={model}
            onChange={(changes) => model.setParams(changes)}
          />
          <ParamPanels
            params={Object.fromEntries(rigParams)}
            overrides={address.rig}
            heading="Rig"
            model={model}
            onChange={(changes) => model.setRig(changes)}
          />
        </>
      )}
    </aside>
  );
}
