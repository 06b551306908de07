/** The window's part in using a WebHID device. The worker drives it. */
import { InputError } from '../../core/errors.ts';
import type { HidDriver } from '../../devices/driver.ts';
import { findHidDevices } from '../../devices/manager/web-sources.ts';

let keptOpen: Awaited<ReturnType<typeof findHidDevices>> = [];

/** @param workerHasHid Older browsers have WebHID only in the window, where the engine is not. */
export async function chooseHidDevice(driver: HidDriver, workerHasHid: boolean): Promise<void> {
  const { hid } = navigator as Partial<Navigator>;
  if (!hid || !workerHasHid) {
    const lack = hid ? "This browser's WebHID is too old" : 'This browser has no WebHID';
    throw new InputError(`${lack}. Use Chrome or Edge 131 or later, on a computer.`);
  }
  const { noun, filters, ifUnlisted } = driver;
  // A chooser that is closed gives an empty list, or in some browsers an error.
  const chosen = await hid.requestDevice({ filters: [...filters] }).catch(({ name }: Error) => {
    if (name === 'NotFoundError' || name === 'AbortError') return [];
    throw new InputError(
      `The browser does not let this page ask for a ${noun}. Open the page in its own tab, ` +
        'allow HID devices in its site settings, and click the button again.',
    );
  });
  if (chosen.length === 0) throw new InputError(`No ${noun} was chosen. ${ifUnlisted}`);
}

/** Such a device keeps its last force, and a closing page has no time to open it. */
export async function keepHidDevicesOpen(): Promise<void> {
  keptOpen = await findHidDevices();
  await Promise.allSettled(keptOpen.map(async ({ device }) => device.opened || device.open()));
}

/** For when the worker cannot do it: it has died, or the page is closing. */
export function stopHidDevices(): void {
  for (const { device, driver } of keptOpen) driver.stop(device);
}
