/** The rigs that run in virtual time. The real devices belong to the device manager. */
import type { ControlSpecs } from '../core/controls.ts';
import { InputError, matchName, unknownName } from '../core/errors.ts';
import type { RigPlan, RigSettings } from '../core/rig.ts';
import { bindInOrder } from './bind.ts';
import type { VirtualRig } from './driver.ts';
import { DRIVERS } from './drivers.ts';
import { IdealDevice, openIdeal } from './ideal/index.ts';
import { simulatedKnobs } from './knob/index.ts';

const SIMULATED = DRIVERS.filter(({ simulation }) => simulation).map(({ label }) => label);

export const VIRTUAL_RIGS: readonly VirtualRig[] = [
  {
    id: 'sim',
    label: `Simulated: ${SIMULATED.join(', ')}, knob`,
    testedAgainst: 'closed forms; their masses and frictions are estimates',
    open: openSimulated,
  },
  {
    id: 'ideal',
    label: 'Ideal: no limit or delay',
    testedAgainst: 'closed forms',
    open: (controls) => Promise.resolve(openIdeal(controls)),
  },
  ...DRIVERS.flatMap(({ virtualRigs = [] }) => virtualRigs),
];

export const DEVICE_NAMES = VIRTUAL_RIGS.map(({ id }) => id);

export async function openDevice(
  given: string,
  ...rest: Parameters<VirtualRig['open']>
): Promise<RigPlan> {
  const rig = VIRTUAL_RIGS.find(({ id }) => id === matchName(given, DEVICE_NAMES));
  if (!rig) throw new InputError(unknownName('device', given, DEVICE_NAMES));
  return rig.open(...rest);
}

/** Each control gets the first driver's simulation that can serve it. Spare buttons are ideal. */
async function openSimulated(
  controls: ControlSpecs,
  settings: RigSettings,
  seed: number,
): Promise<RigPlan> {
  const made = await Promise.all(
    [...DRIVERS.flatMap(({ simulation }) => simulation ?? []), simulatedKnobs].map(
      async (simulation) => {
        return { simulation, devices: await simulation.create(controls, settings, seed) };
      },
    ),
  );
  const buttons = Object.entries(controls).filter(([, spec]) => spec.kind === 'button');
  const keys = new IdealDevice(Object.fromEntries(buttons));
  const plan = bindInOrder(controls, [...made.flatMap(({ devices }) => devices), keys]);
  const used = made.filter(({ devices }) => devices.some((each) => plan.devices.includes(each)));
  return { ...plan, settings: used.flatMap(({ simulation }) => simulation.settings) };
}
