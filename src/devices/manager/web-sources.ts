/** The devices that a person has let this site use. It works in a worker. */
import { labelOf } from '../../core/params.ts';
import type { HidDriver, Transport } from '../driver.ts';
import { driversOn } from '../drivers.ts';
import { webPort } from '../transport/web-port.ts';
import type { Source } from './source.ts';

/** Those that this thread has. A worker may lack one that its window has. */
export function webTransports(): Transport[] {
  return [...(['serial', 'hid'] as const).filter((transport) => transport in navigator), 'hosted'];
}

/** Each with the driver that accepts it. */
export async function findHidDevices(): Promise<{ device: HIDDevice; driver: HidDriver }[]> {
  const { hid } = navigator as Partial<Navigator>;
  // A frame that is not allowed them has the function, and it refuses.
  const devices = (await hid?.getDevices().catch(() => [])) ?? [];
  return devices.flatMap((device) => {
    const driver = driversOn('hid').find((each) => each.accepts(device));
    return driver ? { device, driver } : [];
  });
}

export async function findWebSources(): Promise<Source[]> {
  const { serial } = navigator as Partial<Navigator>;
  const ports = (await serial?.getPorts().catch(() => [])) ?? [];
  return [
    ...ports.map((id): Source => {
      const port = webPort(id);
      return { id, name: port.name, port, forget: async () => id.forget?.() };
    }),
    ...(await findHidDevices()).map(({ device, driver }): Source => {
      const opener = { driver, open: () => driver.open(device) };
      return {
        id: device,
        name: labelOf(driver.noun),
        opener,
        forget: async () => device.forget?.(),
      };
    }),
  ];
}

export function onPluggedIn(listener: () => void): void {
  const { serial, hid } = navigator as Partial<Navigator>;
  serial?.addEventListener('connect', listener);
  hid?.addEventListener('connect', listener);
}
