import { DeviceManager } from '../../devices/manager/device-manager.ts';
import { findWebSources, onPluggedIn, webTransports } from '../../devices/manager/web-sources.ts';
import type { EngineServerOptions } from '../server/engine-server.ts';

/** Gives this worker the serial ports and wheels that a person has chosen. */
export function manageWebDevices(
  find = findWebSources,
): Pick<EngineServerOptions, 'manager' | 'transports'> {
  const manager = new DeviceManager(find);
  // The page ends this thread on an uncaught error, and a board with no watchdog would keep its force.
  addEventListener('error', () => void manager.close());
  onPluggedIn(() => void manager.scan());
  return { manager, transports: webTransports() };
}
