import { resolve } from 'node:path';
import type { HostedDriver } from '../../devices/driver.ts';
import { inTime } from '../../devices/hosted/in-time.ts';
import { checkDriver } from '../../devices/hosted/check-driver.ts';
import { hostedDriver } from '../../devices/hosted/index.ts';
import { nodePort } from '../../devices/transport/node-port.ts';
import { locate } from '../../engine/scene/locate.ts';
import { loadUserFile } from './scene-file.ts';

/** The default export of a user's `.ts` or `.js` file, as a driver. Its errors name their lines. */
export function loadDriver(file: string): Promise<HostedDriver> {
  const listing = { id: resolve(file), manual: 'adding-a-device.md', testedAgainst: '' };
  const loading = loadUserFile(file, (given, places) =>
    hostedDriver(checkDriver(given, 'the default export'), listing, {
      openSerial: (path, baud) => nodePort(path).open(baud),
      locate: (thrown) => locate(thrown, places),
    }),
  );
  return inTime(loading, `${file} did not finish loading`);
}
