import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { decodeText } from '../../../io/decode-text.ts';
import { messageOf } from '../../../core/errors.ts';
import type { DriverOptions, OptionsForm } from '../../../devices/driver.ts';
import { FindingLine } from './finding-line.tsx';

interface Props {
  readonly form: OptionsForm;
  readonly onChoose: (options: DriverOptions) => void;
}

/** Lets a person say that a port holds one of a driver's devices, and which. */
export function DriverChoice({ form, onChoose }: Props): JSX.Element {
  const { heading, models, extras = [], file } = form;
  const fields = useRef<HTMLFormElement>(null);
  const [problem, setProblem] = useState<string>();
  const choose = (model: string): void => {
    const given = [...new FormData(fields.current ?? undefined)] as [string, string][];
    const parts = given
      .filter(([, value]) => value.trim() !== '')
      .map(([id, value]) => (value === id ? id : `${id}=${value.trim()}`));
    onChoose({ text: [model, ...parts].join() });
  };
  const read = async (input: HTMLInputElement, maxBytes: number): Promise<void> => {
    const chosen = input.files?.item(0);
    try {
      if (!chosen) return;
      const { name, size } = chosen;
      if (size > maxBytes) throw new Error(`${name} is larger than ${maxBytes / 2 ** 20} MB`);
      onChoose({ text: decodeText(new Uint8Array(await chosen.arrayBuffer()), name), file: name });
      setProblem(undefined);
    } catch (thrown) {
      setProblem(messageOf(thrown));
    }
    // So that the same file, once mended, can be chosen again.
    input.value = '';
  };
  return (
    <details class="driver-choice">
      <summary>{heading}</summary>
      <div class="choices">
        {models.map(({ id, label }) => (
          <button key={id} onClick={() => choose(id)}>
            {label}
          </button>
        ))}
      </div>
      {extras.length > 0 && (
        <form ref={fields} onSubmit={(event) => event.preventDefault()}>
          <small>If your unit differs, say how before you choose its model:</small>
          {extras.map(({ id, label, example }) =>
            example === undefined ? (
              <label key={id}>
                <input type="checkbox" name={id} value={id} /> {label}
              </label>
            ) : (
              <label key={id}>
                {label}
                <input type="text" name={id} placeholder={`such as ${example}`} />
              </label>
            ),
          )}
        </form>
      )}
      {file && (
        <label>
          {file.label}
          <input
            type="file"
            accept={file.extension}
            onChange={(event) => void read(event.currentTarget, file.maxBytes)}
          />
        </label>
      )}
      {problem && <FindingLine finding={{ id: 'bad-file', level: 'problem', text: problem }} />}
    </details>
  );
}
