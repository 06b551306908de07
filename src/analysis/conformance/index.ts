/**
 * The rules that every driver keeps, built in or a user's. They run the real driver, device manager,
 * engine and real-time loop in virtual time, against a mock that has a handle, a motor and a hand.
 */
import type { Check } from './check.ts';
import { ENDING_CHECKS } from './ending.ts';
import { LIMIT_CHECKS } from './limits.ts';
import { POLARITY_CHECKS } from './polarity.ts';
import { TIMING_CHECKS } from './timing.ts';

export const CHECKS: readonly Check[] = [
  ...ENDING_CHECKS,
  ...TIMING_CHECKS,
  ...POLARITY_CHECKS,
  ...LIMIT_CHECKS,
];
