import type { JSX } from 'preact';
import type { ViewStatus } from '../../../drawing/view.ts';

export function Readouts({ readouts }: Required<Pick<ViewStatus, 'readouts'>>): JSX.Element {
  return (
    <dl class="readouts">
      {readouts.map(({ label, value }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd data-readout={label}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
