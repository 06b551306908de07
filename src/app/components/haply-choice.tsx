import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Sketch } from '../../devices/manager/sketch.ts';
import { HAPLY_CHANGES, HAPLY_VERSIONS } from '../../devices/haply/versions.ts';

/** The Haply versions, and how a unit differs from its version. */
export function HaplyChoice({ onChoose }: { onChoose: (sketch: Sketch) => void }): JSX.Element {
  const form = useRef<HTMLFormElement>(null);
  const choose = (version: string): void => {
    const fields = new FormData(form.current ?? undefined);
    const changes = Object.keys(HAPLY_CHANGES).filter((name) => fields.has(name));
    const counts = (fields.get('counts') as string).trim();
    onChoose({ haply: [version, ...changes, counts && `counts=${counts}`].join() });
  };
  return (
    <details class="sketch">
      <summary>It is a Haply</summary>
      <div class="choices">
        {Object.entries(HAPLY_VERSIONS).map(([version, { label }]) => (
          <button key={version} onClick={() => choose(version)}>
            {label}
          </button>
        ))}
      </div>
      <form ref={form} onSubmit={(event) => event.preventDefault()}>
        <small>If your unit differs, say how before you choose its version:</small>
        {Object.entries(HAPLY_CHANGES).map(([name, { label }]) => (
          <label key={name}>
            <input type="checkbox" name={name} /> {label}
          </label>
        ))}
        <label>
          Counts per turn
          <input type="text" name="counts" placeholder="such as 5300/5219" />
        </label>
      </form>
    </details>
  );
}
