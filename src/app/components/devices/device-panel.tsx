import type { JSX } from 'preact';
import { labelOf } from '../../../core/params.ts';
import { fitsPlane } from '../../../core/controls.ts';
import type { Parts } from '../../shell/page.ts';
import { AlterationLines } from './alteration-lines.tsx';
import { ConnectButtons } from './connect-buttons.tsx';
import { FindingLine } from './finding-line.tsx';
import { FiveBarForm } from './five-bar-form.tsx';
import { MotorBars } from './motor-bars.tsx';
import { ConnectionCard } from './connection-card.tsx';

export type DevicePanelParts = Parts<'current' | 'run' | 'devices'>;

/** The rig that is in use, and the real devices that are connected. */
export function DevicePanel({ current, run, devices }: DevicePanelParts): JSX.Element {
  const { opened, history } = run;
  const controls = Object.entries(current.shown?.scene.controls ?? {});
  const unserved = controls
    .filter(([name, { kind }]) => kind !== 'rumble' && opened && !opened.servedBy[name])
    .map(([name]) => labelOf(name).toLowerCase());
  return (
    <details class="panel" open>
      <summary>Device</summary>
      <p class="device-name">{[...new Set(opened?.devices)].join(', ') || 'Opening…'}</p>
      <MotorBars run={run} />
      <AlterationLines history={history} />
      {opened?.warnings.map((text) => (
        <FindingLine key={text} finding={{ id: 'short-travel', level: 'warning', text }} />
      ))}
      <p class="help">
        {opened?.real === false &&
          'You steer a simulated hand. The force pushes it off where you want it. '}
        {unserved.length > 0 && `The autopilot works the ${unserved.join(' and ')}.`}
      </p>
      {devices.connections.map((connection) => (
        <ConnectionCard key={connection.key} connection={connection} devices={devices} />
      ))}
      <ConnectButtons devices={devices} />
      {controls.some(([, spec]) => fitsPlane(spec)) && <FiveBarForm devices={devices} />}
      <p class="own-board">
        For a board of your own:{' '}
        <a href="Tactum.zip" download="Tactum.zip">
          Arduino library
        </a>
      </p>
    </details>
  );
}
