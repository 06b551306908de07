import type { JSX } from 'preact';
import type { Finding } from '../../../devices/setup/guide.ts';

export function FindingLine({ finding: { id, level, text } }: { finding: Finding }): JSX.Element {
  return (
    <p
      class={`finding ${level}`}
      data-finding={id}
      role={level === 'problem' ? 'alert' : undefined}
    >
      {text}
    </p>
  );
}
