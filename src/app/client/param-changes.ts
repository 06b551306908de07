import {
  formatParam,
  readParam,
  resolveParams,
  type ParamOverrides,
} from '../../core/param-values.ts';
import type { Params, ParamValue } from '../../core/params.ts';

/** `undefined` takes a parameter back to its default. */
export type ParamChanges = Readonly<Record<string, ParamValue | undefined>>;

/** Checks the changes, and applies them. Choosing a preset drops the values that it would set. */
export function withChanges(
  params: Params,
  overrides: ParamOverrides,
  changes: ParamChanges,
): ParamOverrides {
  const next = new Map(Object.entries(overrides));
  for (const name of Object.keys(changes)) {
    const param = params[name] as Params[string] | undefined;
    if (param?.kind !== 'choice') continue;
    for (const preset of Object.values(param.presets ?? {})) {
      for (const governed of Object.keys(preset ?? {})) next.delete(governed);
    }
  }
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) next.delete(name);
    else next.set(...readParam(params, name, value));
  }
  // A value that it would have anyway is no change, and would split the best scores.
  for (const [name, value] of next) {
    const others = Object.fromEntries([...next].filter(([other]) => other !== name));
    if (formatParam(value) === formatParam(resolveParams(params, others)[name])) next.delete(name);
  }
  return Object.fromEntries(next);
}
