import {
  dimensionsOf,
  isEndless,
  type ControlSpec,
  type ControlSpecs,
  type MotionSpec,
} from '../core/controls.ts';
import { isKnob, type Channel, type Device } from '../core/device.ts';
import { counted, looseName } from '../core/errors.ts';
import type { RigPlan } from '../core/rig.ts';

/**
 * Gives each control the first free channel that can serve it. A control that is only read takes
 * a plain sensor when there is one, so that motors are left for those that push. Endless knobs
 * go to endless controls first, and to others last. Devices that serve nothing are left out of the plan.
 */
export function bindInOrder(controls: ControlSpecs, devices: readonly Device[]): RigPlan {
  const free = new Set(devices.flatMap((device) => device.channels));
  const bindings: Record<string, Channel[]> = {};
  const inputOnlyLast = Object.entries(controls).sort(
    ([, a], [, b]) =>
      Number(isInputOnly(a)) - Number(isInputOnly(b)) ||
      Number(isEndless(b)) - Number(isEndless(a)),
  );
  // A point with `orPlane` that is still unserved then tries again, as a point in a plane.
  const flattened = inputOnlyLast.flatMap<[string, ControlSpec]>(([name, spec]) =>
    spec.kind === 'point' && spec.orPlane ? [[name, { ...spec, dimensions: 2 }]] : [],
  );
  for (const [name, spec] of [...inputOnlyLast, ...flattened]) {
    if (Object.hasOwn(bindings, name)) continue;
    const able = [...free].filter((channel) => canServe(channel, spec));
    const alike = able.filter((channel) => isKnob(channel.spec) === isEndless(spec));
    const fitting = alike.length > 0 ? alike : able;
    const channel =
      [...free].find((each) => isSensorFor(each, name, spec)) ??
      fitting.find(({ spec }) => spec.maxForce === 0) ??
      fitting.at(0);
    if (!channel) continue;
    free.delete(channel);
    bindings[name] = [channel];
  }
  const used = devices.filter(({ channels }) => channels.some((channel) => !free.has(channel)));
  return { devices: used, bindings };
}

function isInputOnly(spec: ControlSpec): boolean {
  return 'inputOnly' in spec && spec.inputOnly === true;
}

function isSensorFor({ spec }: Channel, name: string, control: ControlSpec): boolean {
  const isReadAxis = isInputOnly(control) && control.kind !== 'point';
  return spec.kind === 'sensor' && isReadAxis && looseName(spec.name) === looseName(name);
}

function canServe(channel: Channel, control: ControlSpec): boolean {
  const { kind } = channel.spec;
  if (control.kind === 'button' || control.kind === 'rumble') return kind === control.kind;
  return kind === 'motion' && misfitOf(channel, control) === undefined;
}

/** Why a handle cannot serve a control, if it cannot: what the one needs, and what the other has. */
export function misfitOf(
  { spec }: Channel,
  control: MotionSpec,
): { needs: string; has: string } | undefined {
  const dimensions = dimensionsOf(control);
  if (spec.dimensions !== dimensions) {
    return { needs: counted(dimensions, 'dimension'), has: `has ${spec.dimensions}` };
  }
  if (control.kind === 'rotary' && spec.radius === undefined) {
    return { needs: 'a handle that turns', has: 'does not turn' };
  }
  if (spec.maxForce > 0 || isInputOnly(control)) return undefined;
  return { needs: 'force', has: 'has no motor' };
}
