import { useEffect, useMemo } from 'preact/hooks';
import { resolveParams } from '../../../core/param-values.ts';
import { RIG_PARAMS } from '../../../core/rig.ts';
import type { Frame } from '../../../runtime/server/messages.ts';
import type { Model } from '../../model.ts';
import {
  StabilityWarnings,
  type Setting,
  type Warning,
} from '../../../analysis/stability/warnings.ts';
import { useTicker } from '../hooks.ts';

const REDRAW_MS = 250;

export type Warn = (setting: Setting) => Warning | undefined;

/** Keeps a component's stability warnings up with the scene that is running. */
export function useWarnings(model: Model | undefined): Warn {
  useTicker(REDRAW_MS);
  const warnings = useMemo(() => new StabilityWarnings(), [model?.opened]);
  useEffect(() => {
    const hear = ({ motors = [] }: Frame): void => warnings.add(motors);
    model?.frameListeners.add(hear);
    return () => model?.frameListeners.delete(hear);
  }, [model, warnings]);
  const given = model?.address.rig ?? {};
  const rig = resolveParams(RIG_PARAMS, given);
  // A real kit that has been given a twin is judged as that twin.
  const hasTwin = model?.opened?.real && 'handleMass' in given;
  const twin = hasTwin ? { mass: rig.handleMass, damping: rig.handleDamping } : undefined;
  return (setting) => warnings.about(setting, rig, twin);
}
