/** The rigs that run in virtual time. The real devices belong to the device manager. */
import type { ControlSpecs } from '../core/controls.ts';
import { InputError, matchName, unknownName } from '../core/errors.ts';
import type { RigPlan, RigSettings } from '../core/rig.ts';
import { bindInOrder } from './bind.ts';
import type { VirtualRig } from './driver.ts';
import { DRIVERS } from './drivers.ts';
import { IdealDevice, openIdeal } from './ideal/index.ts';
import { simulatedKnobs } from './knob/index.ts';
import { openSimulatedFiveBars } from './linkage/index.ts';
import { FIVE_BAR } from './linkage/settings.ts';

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
  {
    id: FIVE_BAR,
    label: '[Two Hapkits as a five-bar](linkages.md)',
    testedAgainst: "closed forms; two simulated kits, and two of the firmware's twins",
    takesOptions: true,
    open: openWithFiveBars,
  },
];

export const DEVICE_NAMES = VIRTUAL_RIGS.map(({ id }) => id);

/** The rig that `given` names, with any options after its name. */
export function findVirtualRig(given: string): VirtualRig | undefined {
  const [name, ...options] = given.split('=');
  const rig = VIRTUAL_RIGS.find(({ id }) => id === matchName(name, DEVICE_NAMES));
  return options.length === 0 || rig?.takesOptions ? rig : undefined;
}

export async function openDevice(
  given: string,
  controls: ControlSpecs,
  settings: RigSettings,
  seed: number,
): Promise<RigPlan> {
  const rig = findVirtualRig(given);
  if (!rig) throw new InputError(unknownName('device', given, DEVICE_NAMES));
  return rig.open(controls, settings, seed, given.split(/=(.*)/s).at(1));
}

/** What a five-bar cannot serve is simulated as usual. */
async function openWithFiveBars(...rig: Parameters<VirtualRig['open']>): Promise<RigPlan> {
  const [controls, settings, seed] = rig;
  const linked = await openSimulatedFiveBars(...rig);
  const others = Object.entries(controls).filter(([name]) => !linked.bindings[name]);
  const rest = await openSimulated(Object.fromEntries(others), settings, seed);
  return {
    devices: [...linked.devices, ...rest.devices],
    bindings: { ...linked.bindings, ...rest.bindings },
    settings: [linked, rest].flatMap((plan) => plan.settings ?? []),
  };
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
