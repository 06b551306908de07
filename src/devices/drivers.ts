import type { Driver, Transport } from './driver.ts';
import { hapkit } from './hapkit/index.ts';
import { haply } from './haply/index.ts';
import { hostedDriver } from './hosted/index.ts';
import { inverse3 } from './inverse3/index.ts';
import { logitech } from './logitech/index.ts';
import { phantom } from './phantom/index.ts';
import { sketch } from './sketch/index.ts';
import { textLine } from './text-line/index.ts';

/** Every kind of real device. A new one is a folder, and its name in this list. */
export const DRIVERS: readonly Driver[] = [
  hapkit,
  sketch,
  haply,
  textLine,
  logitech,
  phantom,
  hostedDriver(inverse3, {
    id: 'inverse3',
    manual: 'inverse3.md',
    testedAgainst: "a mock of Haply's service, also over a WebSocket",
  }),
];

export function driversOn<Given extends Transport>(
  transport: Given,
): Extract<Driver, { transport: Given }>[] {
  return DRIVERS.filter((driver): driver is Extract<Driver, { transport: Given }> => {
    return driver.transport === transport;
  });
}
