/** What a board's settings take on trust. */
import type { Finding } from '../../setup/guide.ts';
import type { Board } from '../driver/board.ts';
import type { BoardSettings } from '../driver/settings.ts';
import { SLOW_USB_TIMER } from '../driver/warnings.ts';
import { roleOf } from './roles.ts';

export const NOMINAL_FORCE: Finding = {
  id: 'force-nominal',
  level: 'warning',
  text:
    'Newtons are nominal: nobody has measured this motor, so a force may be half or twice what is ' +
    'shown. To correct them, measure the full force with a scale and calibrate again.',
};

/** The board's own warnings but for its link's, and one more if its forces are nominal. */
export function unmeasured({ settings, warnings }: Board): Finding[] {
  const own = warnings.filter(({ id }) => id !== SLOW_USB_TIMER.id);
  if (settings.forceMeasured || !settings.calibrated || roleOf(settings) === 'vibration')
    return own;
  return [...own, NOMINAL_FORCE];
}

/** A calibration repeats to well within this share, and the limits' margin covers it. */
const SAME_SHARE = 0.04;

/** Whether limits that were found under the old settings still hold under the new ones. */
export function keepsLimits(old: BoardSettings, next: BoardSettings): boolean {
  const scales = ['metresPerCount', 'radius', 'maxForce'] as const;
  return (
    roleOf(old) === roleOf(next) &&
    old.positionSource === next.positionSource &&
    old.forceLaw === next.forceLaw &&
    scales.every((key) => Math.abs(next[key] / old[key] - 1) <= SAME_SHARE) &&
    Math.abs(next.deadBand - old.deadBand) <= SAME_SHARE * old.maxForce
  );
}
