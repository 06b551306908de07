import type { Driver, Transport } from './driver.ts';
import { hapkit } from './hapkit/index.ts';
import { haply } from './haply/index.ts';
import { logitech } from './logitech/index.ts';
import { phantom } from './phantom/index.ts';
import { textLine } from './text-line/index.ts';

/** Every kind of real device. A new one is a folder, and its name in this list. */
export const DRIVERS: readonly Driver[] = [hapkit, haply, textLine, logitech, phantom];

export function driversOn<Given extends Transport>(
  transport: Given,
): Extract<Driver, { transport: Given }>[] {
  return DRIVERS.filter((driver): driver is Extract<Driver, { transport: Given }> => {
    return driver.transport === transport;
  });
}
