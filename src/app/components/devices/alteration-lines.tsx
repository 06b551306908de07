import type { JSX } from 'preact';
import type { Model } from '../../model.ts';
import { FindingLine } from './finding-line.tsx';
import { useTicker } from '../hooks.ts';

/** Says so while the force that is felt is not the one that the scene asks for. */
export function AlterationLines({ model }: { model: Model }): JSX.Element {
  useTicker(250);
  // Clipping comes and goes with every hard push, and has its own meter.
  const lasting = Object.entries(model.history?.altered ?? {}).filter(([id]) => id !== 'clipped');
  return (
    <>
      {lasting.map(([id, text]) => (
        <FindingLine key={id} finding={{ id, level: 'warning', text }} />
      ))}
    </>
  );
}
