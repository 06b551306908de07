import { useEffect, useMemo } from 'preact/hooks';
import { resolveParams, type ParamOverrides } from '../../../core/param-values.ts';
import { RIG_PARAMS } from '../../../core/rig.ts';
import {
  StabilityWarnings,
  type Setting,
  type Warning,
} from '../../../analysis/stability/warnings.ts';
import type { Run } from '../../client/run.ts';
import { useTicker } from '../hooks.ts';

const REDRAW_MS = 250;

export type Warn = (setting: Setting) => Warning | undefined;

export interface RunningRig {
  readonly run: Run;
  /** The rig's settings that differ from their defaults. */
  readonly rig: ParamOverrides;
}

/** Keeps a component's stability warnings up with the scene that is running. */
export function useWarnings(running: RunningRig | undefined): Warn {
  const { run, rig: given = {} } = running ?? {};
  useTicker(REDRAW_MS);
  const warnings = useMemo(() => new StabilityWarnings(), [run?.opened]);
  useEffect(() => run?.frames.add(({ motors = [] }) => warnings.add(motors)), [run, warnings]);
  const rig = resolveParams(RIG_PARAMS, given);
  // A real kit that has been given a twin is judged as that twin.
  const hasTwin = run?.opened?.real && 'handleMass' in given;
  const twin = hasTwin ? { mass: rig.handleMass, damping: rig.handleDamping } : undefined;
  return (setting) => warnings.about(setting, rig, twin);
}
