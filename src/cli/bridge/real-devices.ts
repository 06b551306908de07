import { messageOf } from '../../core/errors.ts';
import type { DeviceManager } from '../../devices/manager/device-manager.ts';
import type { OpenDevices } from '../../runtime/simulation.ts';
import { planRealRig } from '../real-rig.ts';
import { BridgeError } from './protocol.ts';

/** Lends the connected devices to each client. No simulated one ever stands in for them. */
export function lendDevices(manager: DeviceManager): OpenDevices {
  return (controls) => {
    const unzeroed = manager.connections.find(({ state }) => state === 'unzeroed');
    if (unzeroed) {
      const cause = `${unzeroed.name} was connected again, and has lost its zero`;
      throw new BridgeError('no-device', `${cause}; start "tactum bridge" again to set it`);
    }
    try {
      return planRealRig(manager, controls, 'program');
    } catch (thrown) {
      throw new BridgeError('no-device', messageOf(thrown).replace(/\.$/, ''));
    }
  };
}
