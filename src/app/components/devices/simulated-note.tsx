import type { JSX } from 'preact';
import type { Parts } from '../../shell/page.ts';
import { describeStandIn } from './wording.ts';

/** Says so when a device is connected, and the force will go to a simulated one all the same. */
export function SimulatedNote({ run, devices }: Parts<'run' | 'devices'>): JSX.Element | null {
  const text = run.opened?.real === false && !devices.task && describeStandIn(devices);
  return text ? <p class="stand-in">{text}</p> : null;
}
