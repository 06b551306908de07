import type { JSX } from 'preact';
import { resolveParams, type ParamOverrides } from '../../../core/param-values.ts';
import type { Params } from '../../../core/params.ts';
import type { ParamChanges } from '../../client/param-changes.ts';
import { undo } from '../../shell/undo.ts';
import { ParamField } from './param-field.tsx';
import { useWarnings, type RunningRig } from './use-warnings.ts';

interface Props {
  readonly params: Params;
  readonly overrides: ParamOverrides;
  /** For parameters that name no group. */
  readonly heading: string;
  readonly firstOpen?: boolean;
  /** With it, sliders warn when they take the running scene near the limit of stability. */
  readonly warnAbout?: RunningRig;
  /** Returns why not, if the change is refused. */
  readonly onChange: (changes: ParamChanges) => string | undefined;
}

/** A panel for each group of declarations. */
export function ParamPanels({
  params,
  overrides,
  heading,
  firstOpen,
  warnAbout,
  onChange,
}: Props): JSX.Element {
  const warn = useWarnings(warnAbout);
  const values = resolveParams(params, overrides);
  const groups = new Map<string, string[]>();
  for (const [name, { group = heading }] of Object.entries(params)) {
    groups.set(group, [...(groups.get(group) ?? []), name]);
  }
  return (
    <>
      {[...groups].map(([group, names], index) => {
        const changed = names.filter((name) => Object.hasOwn(overrides, name));
        const defaults = Object.fromEntries(changed.map((name) => [name, undefined]));
        const reset = (): void => {
          const before = Object.fromEntries(changed.map((name) => [name, overrides[name]]));
          if (onChange(defaults) === undefined)
            undo.offer(`${group}: reset to defaults.`, () => onChange(before));
        };
        return (
          <details class="panel" key={group} open={firstOpen && index === 0}>
            <summary>
              {group}
              {changed.length > 0 && <small>{changed.length} changed</small>}
            </summary>
            {names.map((name) => (
              <ParamField
                key={name}
                name={name}
                param={params[name]}
                value={values[name]}
                warn={warn}
                onChange={(value) => onChange({ [name]: value })}
              />
            ))}
            <button disabled={changed.length === 0} onClick={reset}>
              Reset to defaults
            </button>
          </details>
        );
      })}
    </>
  );
}
