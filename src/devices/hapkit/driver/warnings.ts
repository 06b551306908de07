import type { Finding } from '../../setup/guide.ts';
import { USB_TIMER_ADVICE } from '../../transport/usb-timer.ts';
import { FLASH } from './errors.ts';
import type { BoardSettings } from './settings.ts';

export const SLOW_USB_TIMER: Finding = {
  id: 'slow-usb-timer',
  level: 'warning',
  text:
    "The USB adapter's latency timer holds readings back, so scenes lag a little. Walls and " +
    `springs are not affected. ${USB_TIMER_ADVICE}`,
};

const OLDER_FIRMWARE: Finding = {
  id: 'older-firmware',
  level: 'warning',
  text:
    'The board runs older firmware. It clicks where the sensor wraps, vibrates weakly, and ' +
    `cannot store its motor's force law or its wall limits. To update it, ${FLASH}. It keeps ` +
    'its name, role and calibration.',
};

const OLDER_FIRMWARE_LAGS: Finding = {
  ...OLDER_FIRMWARE,
  text:
    'On this computer, readings from older firmware come up to a tenth of a second late. ' +
    `Scenes will lag badly, and may disarm. ${OLDER_FIRMWARE.text}`,
};

const MOTOR_UNMEASURED: Finding = {
  id: 'motor-unmeasured',
  level: 'warning',
  text:
    "The motor's dead band and force law have not been measured with this firmware, so its " +
    'forces may be wrong. Calibrate again.',
};

const WALLS_UNMEASURED: Finding = {
  id: 'walls-unmeasured',
  level: 'warning',
  text:
    'Walls have not been tried on this kit, so their stiffness has a cautious limit. Run ' +
    'Identify, in the page or with "tactum identify", to measure what it can hold.',
};

interface Facts {
  readonly settings: BoardSettings;
  readonly hasOlderFirmware: boolean;
  readonly hasSlowTimer: boolean;
  readonly hasLongGaps: boolean;
}

/** What a board's user should know before playing, the most urgent first. */
export function warningsOf({
  settings,
  hasOlderFirmware,
  hasSlowTimer,
  hasLongGaps,
}: Facts): Finding[] {
  const link = hasSlowTimer ? [SLOW_USB_TIMER] : [];
  // Measuring would not help, since older firmware cannot store the results.
  if (hasOlderFirmware) return [hasLongGaps ? OLDER_FIRMWARE_LAGS : OLDER_FIRMWARE, ...link];
  if (!settings.calibrated || settings.role === 'vibration') return link;
  return [
    ...(settings.motorMeasured ? [] : [MOTOR_UNMEASURED]),
    ...link,
    ...(settings.stiffnessLimits.length > 0 ? [] : [WALLS_UNMEASURED]),
  ];
}
