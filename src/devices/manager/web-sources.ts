/** The devices that a person has let this site use. It works in a worker. */
import { isWheel, openWheel } from '../logitech/index.ts';
import { webPort } from '../transport/web-port.ts';
import type { Source } from './device-connection.ts';

export async function findWebSources(): Promise<Source[]> {
  const { serial, hid } = navigator as Partial<Navigator>;
  // A frame that is not allowed them has the functions, and they refuse.
  const ports = (await serial?.getPorts().catch(() => [])) ?? [];
  const wheels = ((await hid?.getDevices().catch(() => [])) ?? []).filter(isWheel);
  return [
    ...ports.map((id): Source => {
      const port = webPort(id);
      return { id, name: port.name, port, forget: async () => id.forget?.() };
    }),
    ...wheels.map((id): Source => {
      return { id, name: 'Wheel', open: () => openWheel(id), forget: async () => id.forget?.() };
    }),
  ];
}

export function onPluggedIn(listener: () => void): void {
  const { serial, hid } = navigator as Partial<Navigator>;
  serial?.addEventListener('connect', listener);
  hid?.addEventListener('connect', listener);
}
