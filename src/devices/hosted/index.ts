/** Gives a `tactum/driver` driver, built in or a user's, its place among Tactum's drivers. */
import { InputError } from '../../core/errors.ts';
import type { DriverDefinition } from '../../driver/driver.ts';
import type { HostedDriver } from '../driver.ts';
import { REAL_CLOCK } from '../transport/link.ts';
import { openSocket } from '../transport/socket.ts';
import type { Surroundings } from './connections.ts';

/** @param surroundings Without them, it has the real clock and WebSockets, but no serial port. */
export function hostedDriver(
  definition: DriverDefinition,
  listing: Pick<HostedDriver, 'id' | 'manual' | 'testedAgainst'>,
  surroundings: Partial<Surroundings> = {},
): HostedDriver {
  const openSerial = (): Promise<never> =>
    Promise.reject(new InputError(`${definition.name} cannot open a serial port here`));
  const usual = { clock: REAL_CLOCK, openSerial, openSocket };
  return {
    ...listing,
    label: definition.name,
    transport: 'hosted',
    address: definition.address,
    async open(address) {
      const { openHosted } = await import('./hosted-device.ts');
      return openHosted(definition, { ...usual, ...surroundings, address });
    },
  };
}
