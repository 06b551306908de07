import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import type { DriverOptions, OptionsForm } from '../../../devices/driver.ts';
import {
  EXTRAS_HINT,
  optionsOfFile,
  optionsOfModel,
} from '../../../runtime/browser/device-choices.ts';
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
  const choose = (model: string): void =>
    onChoose(optionsOfModel(model, fields.current ?? undefined));
  const read = async (input: HTMLInputElement, maxBytes: number): Promise<void> => {
    try {
      const options = await optionsOfFile(input, maxBytes);
      if (options) onChoose(options);
      setProblem(undefined);
    } catch (thrown) {
      setProblem(messageOf(thrown));
    }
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
          <small>{EXTRAS_HINT}</small>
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
