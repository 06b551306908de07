import { fitsPlane, type ControlSpecs } from '../../core/controls.ts';
import type { RigPlan, RigSettings } from '../../core/rig.ts';
import { HANDS } from '../plant/mechanics.ts';
import { readFiveBar, USUAL_LENGTHS } from './settings.ts';

/** A simulated five-bar for each point that can lie in a plane. `text` is what follows `five-bar=`. */
export async function openSimulatedFiveBars(
  controls: ControlSpecs,
  rig: RigSettings,
  seed: number,
  text = USUAL_LENGTHS,
): Promise<RigPlan> {
  const settings = readFiveBar(text);
  const [{ SimulatedFiveBar }, { handleOf }] = await Promise.all([
    import('./simulated-five-bar.ts'),
    import('../hapkit/simulation/hapkit-model.ts'),
  ]);
  const options = {
    settings,
    handle: handleOf(rig),
    hand: HANDS[rig.grip],
    linkDelay: rig.linkDelay,
  };
  const names = Object.keys(controls).filter((name) => fitsPlane(controls[name]));
  const devices = names.map((_, index) => new SimulatedFiveBar({ ...options, seed: seed + index }));
  return {
    devices,
    bindings: Object.fromEntries(names.map((name, index) => [name, devices[index].channels])),
    settings:
      names.length > 0
        ? ['grip', 'handleMass', 'handleDamping', 'handleFriction', 'linkDelay']
        : [],
  };
}
