import type { HidDriver } from '../driver.ts';
import { isWheel, PS3_MODE_ADVICE, WHEEL_FILTERS } from './models.ts';
import { openWheel, stopWheel } from './open.ts';

export const logitech: HidDriver = {
  id: 'logitech',
  label: 'Logitech wheels',
  manual: 'wheels.md',
  testedAgainst: "a mock of the wheel's reports",
  transport: 'hid',
  noun: 'wheel',
  filters: WHEEL_FILTERS,
  ifUnlisted: PS3_MODE_ADVICE,
  accepts: isWheel,
  open: (device) => openWheel(device),
  stop: stopWheel,
};
