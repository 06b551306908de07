import type { ControlSpecs } from '../core/controls.ts';
import type { Device } from '../core/device.ts';
import { Random } from '../core/random.ts';
import type { RigPlan, RigSettings } from '../core/rig.ts';
import { bindInOrder } from './bind.ts';
import { SimulatedHaply } from './haply/simulated-haply.ts';
import { IdealDevice } from './ideal/index.ts';
import { SimulatedPhantom } from './phantom/simulated-phantom.ts';
import { handleOf } from './hapkit/simulation/hapkit-model.ts';
import { HANDS } from './plant/mechanics.ts';
import { SimulatedHapkit } from './hapkit/simulation/simulated-hapkit.ts';

/** As many simulated Hapkits, Haplys and Phantoms as a scene needs. Spare buttons are ideal. */
export function openSimulated(
  controls: ControlSpecs,
  settings: RigSettings,
  seed: number,
): RigPlan {
  const entries = Object.entries(controls);
  const points = entries.flatMap(([, spec]): Device | [] => {
    if (spec.kind !== 'point') return [];
    const { dimensions } = spec;
    const options = { ...settings, dimensions, hand: HANDS[settings.grip] };
    return dimensions === 2 ? new SimulatedHaply(options) : new SimulatedPhantom(options);
  });
  const hapkits = Array.from({ length: entries.length }, (_, index) => {
    const random = new Random(seed, index + 1);
    const [handle, hand] = [handleOf(settings), HANDS[settings.grip]];
    return new SimulatedHapkit({ ...settings, handle, hand, random });
  });
  const buttons = Object.fromEntries(entries.filter(([, spec]) => spec.kind === 'button'));
  return bindInOrder(controls, [...hapkits, ...points, new IdealDevice(buttons)]);
}
