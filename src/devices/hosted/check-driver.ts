import { InputError } from '../../core/errors.ts';
import { isRecord } from '../../core/stored-format.ts';
import type { DriverDefinition } from '../../driver/driver.ts';
import { readName } from './channels.ts';

/** @param what Where the driver should be, such as "the default export". */
export function checkDriver(given: unknown, what: string): DriverDefinition {
  if (!isRecord(given) || typeof given.open !== 'function') {
    throw new InputError(`${what} must be a driver, as made by defineDriver({ name, open })`);
  }
  readName("the driver's name", given.name);
  if (given.address !== undefined) readName("the driver's address", given.address);
  return given as unknown as DriverDefinition;
}
