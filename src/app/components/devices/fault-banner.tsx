import type { JSX } from 'preact';
import type { Parts } from '../../shell/page.ts';
import { describeFault } from './wording.ts';

/** Why the force has stopped, and what brings it back. */
export function FaultBanner({ run, devices }: Parts<'run' | 'devices'>): JSX.Element | null {
  const { frame, opened } = run;
  if (!frame?.fault) return null;
  return (
    <p class="alert" role="alert">
      {describeFault(
        frame.fault,
        frame.scene === 'failed',
        opened?.real ? devices.connections : [],
      )}
    </p>
  );
}
