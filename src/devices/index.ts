import type { ControlSpecs } from '../core/controls.ts';
import { InputError, matchName, unknownName } from '../core/errors.ts';
import type { RigPlan, RigSettings } from '../core/rig.ts';
import { openIdeal } from './ideal/index.ts';
import { openSimulated } from './simulated-rig.ts';

type OpenRig = (
  controls: ControlSpecs,
  settings: RigSettings,
  seed: number,
) => RigPlan | Promise<RigPlan>;

/** The devices that are not real. The real ones are in the dock. */
const DEVICES: Record<string, OpenRig> = {
  sim: openSimulated,
  ideal: openIdeal,
  emulated: async (...rig) => (await import('./hapkit/emulator/index.ts')).openEmulated(...rig),
};

export const DEVICE_NAMES = Object.keys(DEVICES);

export async function openDevice(given: string, ...rest: Parameters<OpenRig>): Promise<RigPlan> {
  const name = matchName(given, DEVICE_NAMES);
  if (name === undefined) throw new InputError(unknownName('device', given, DEVICE_NAMES));
  return DEVICES[name](...rest);
}
