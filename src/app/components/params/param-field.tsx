import type { JSX } from 'preact';
import { useEffect, useId, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import { withLabels } from '../../../core/param-labels.ts';
import { formatParam, readParam } from '../../../core/param-values.ts';
import { labelOf, type NumberParam, type Param, type ParamValue } from '../../../core/params.ts';
import { FileOptions } from './file-options.tsx';
import type { Warn } from './use-warnings.ts';

interface Props {
  readonly name: string;
  readonly param: Param;
  readonly value: ParamValue;
  /** Returns why not, if the value is refused. */
  readonly onChange: (value: ParamValue) => string | undefined;
  readonly warn?: Warn;
}

/** A power of ten that gives a slider 100 to 1000 steps. */
export function sliderStep({ min, max, slider = [min, max], integer }: NumberParam): number {
  const step = Number(`1e${Math.floor(Math.log10((slider[1] - slider[0]) / 100))}`);
  return integer ? Math.max(1, step) : step;
}

/** The control for one declared parameter. What is typed is checked as `--set` checks it. */
export function ParamField({ name, param, value, onChange, warn }: Props): JSX.Element {
  const id = useId();
  const [problem, setProblem] = useState<string>();
  /** What is being typed or dragged, until it is accepted. */
  const [draft, setDraft] = useState<string>();
  const text = formatParam(value);
  useEffect(() => {
    setProblem(undefined);
    setDraft(undefined);
  }, [text]);

  const commit = (given: string | boolean): void => {
    let refusal: string | undefined;
    try {
      refusal = onChange(readParam({ [name]: param }, name, given)[1]);
    } catch (thrown) {
      refusal = withLabels(messageOf(thrown), { [name]: param });
    }
    setProblem(refusal);
    if (refusal === undefined) setDraft(undefined);
  };
  const label = labelOf(name, param);
  const shown = draft && Number.isFinite(Number(draft)) ? Math.max(0, Number(draft)) : value;
  const warning = warn?.({ name, param, value, shown });
  const described = { 'aria-describedby': `${id}-help`, 'aria-invalid': problem !== undefined };
  type Edited = { currentTarget: { value: string } };
  const typed = {
    ...described,
    value: draft ?? text,
    onInput: ({ currentTarget }: Edited) => setDraft(currentTarget.value),
    onChange: ({ currentTarget }: Edited) => commit(currentTarget.value),
  };
  return (
    <div class={`field ${param.kind}`} data-param={name}>
      <label for={id}>{label}</label>
      {param.kind === 'number' && (
        <>
          <input {...typed} class="figure" aria-label={`${label} value`} inputMode="decimal" />
          <span class="unit">{param.unit}</span>
          <input
            {...typed}
            id={id}
            type="range"
            min={param.slider?.[0] ?? param.min}
            max={param.slider?.[1] ?? param.max}
            step={sliderStep(param)}
            // One that restarts the scene waits until the slider is let go.
            onInput={param.live ? typed.onChange : typed.onInput}
          />
        </>
      )}
      {(param.kind === 'choice' || param.kind === 'file') && (
        <div class="options" role="group" id={id} aria-label={label}>
          {param.options.map((option) => (
            <button key={option} aria-pressed={option === value} onClick={() => commit(option)}>
              {labelOf(option)}
            </button>
          ))}
          {param.kind === 'file' && <FileOptions name={name} chosen={text} />}
        </div>
      )}
      {param.kind === 'toggle' && (
        <input
          {...described}
          id={id}
          type="checkbox"
          checked={value === true}
          onChange={({ currentTarget }) => commit(currentTarget.checked)}
        />
      )}
      {param.kind === 'list' && <textarea {...typed} id={id} rows={2} spellcheck={false} />}
      <p
        id={`${id}-help`}
        class={problem ? 'help problem' : 'help'}
        role={problem ? 'alert' : undefined}
      >
        {problem ?? [param.help, !param.live && 'A change restarts.'].filter(Boolean).join(' ')}
      </p>
      {warning && (
        <p class={`help stability-${warning.level}`} data-warning={warning.level}>
          {warning.text}
        </p>
      )}
    </div>
  );
}
