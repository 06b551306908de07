import { InputError } from '../../core/errors.ts';
import type { Driver, DriverOptions, HostedDriver, SerialDriver } from '../driver.ts';
import { driversOn } from '../drivers.ts';
import type { RealDevice } from '../real-device.ts';
import type { SerialPortRef } from '../transport/link.ts';

/** A driver, with all that it needs to open a device. */
export interface Opener {
  readonly driver: Driver;
  open(port: SerialPortRef | undefined): Promise<RealDevice>;
}

/** A place where a real device may be. */
export interface Source {
  /** The same value each time that this place is found: a path, or the browser's own object. */
  readonly id: unknown;
  readonly name: string;
  readonly port?: SerialPortRef;
  /** Without it, `port` is opened by the default driver. */
  readonly opener?: Opener;
  /** How the command line says that its devices are joined: what follows `five-bar=`. */
  readonly linkage?: string;
  /** Gives up the browser's permission. */
  readonly forget?: () => Promise<void>;
}

/** For a port that nobody has said anything about: the serial driver that needs no options. */
export const [DEFAULT_DRIVER] = driversOn('serial').filter(({ options }) => !options);

/** Nothing is contacted until the device manager opens it. */
export function hostedSource(driver: HostedDriver, address = driver.address): Source {
  return {
    id: address ?? driver.id,
    name: address === undefined ? driver.label : `${driver.label} on ${address}`,
    opener: { driver, open: () => driver.open(address) },
  };
}

/** Wrong options are refused here. */
export async function serialOpener(driver: SerialDriver, options: DriverOptions): Promise<Opener> {
  const open = await driver.prepare(options);
  return {
    driver,
    async open(port) {
      if (!port) throw new InputError(`${driver.label} needs a serial port`);
      return open(port);
    },
  };
}
