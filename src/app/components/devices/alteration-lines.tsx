import type { JSX } from 'preact';
import type { History } from '../../client/history.ts';
import { FindingLine } from './finding-line.tsx';
import { useTicker } from '../hooks.ts';

/** Says so while the force that is felt is not the one that the scene asks for. */
export function AlterationLines({ history }: { history?: History }): JSX.Element {
  useTicker(250);
  // Clipping comes and goes with every hard push, and has its own meter.
  const lasting = Object.entries(history?.altered ?? {}).filter(([id]) => id !== 'clipped');
  return (
    <>
      {lasting.map(([id, text]) => (
        <FindingLine key={id} finding={{ id, level: 'warning', text }} />
      ))}
    </>
  );
}
