/** Refuses a sketch whose loop() is too slow for any limits to be safe. */
import type { Connection } from '../hapkit/driver/connection.ts';
import { SetupError } from '../setup/setup-error.ts';
import { SLOWDOWNS } from './handle.ts';
import { LOWEST_RATE } from './mistakes.ts';

/** A servo is slow once its period is this much over the one that its limits are for. */
export const SLOWER = 1.1;

/** A report cannot hold a longer period, µs. */
const LONGEST_PERIOD = 0xffff;

/** @param stated The rate that the sketch states, Hz. Leave it out until that is known. */
export function refuseSlowLoop({ periodMicros, link }: Connection, stated = LOWEST_RATE): void {
  const rate = 1e6 / periodMicros;
  const needed = Math.max(LOWEST_RATE, stated / Math.max(...SLOWDOWNS));
  if (rate > needed || rate * SLOWER >= stated) return;
  const about = periodMicros < LONGEST_PERIOD ? 'about' : 'at most';
  const orState = rate > LOWEST_RATE ? ', or state a lower rate' : '';
  throw new SetupError(
    'slow-loop',
    `The sketch on ${link.name} runs its servo at ${about} ${Number(rate.toPrecision(2))} Hz, ` +
      `and needs more than ${needed} Hz, so it gets no force. Something in its loop() waits: take ` +
      `out any delay(), printing or slow reading of a sensor${orState}.`,
  );
}
