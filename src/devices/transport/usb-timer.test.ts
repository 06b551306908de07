import { expect, test } from 'vitest';
import { usbTimerAdvice } from './usb-timer.ts';

test.each([
  ['win32', ['Windows']],
  ['linux', ['Linux']],
  ['darwin', ['macOS']],
  ['Mozilla/5.0 (Windows NT 10.0; Win64; x64)', ['Windows']],
  ['Mozilla/5.0 (X11; Ubuntu; Linux x86_64; rv:140.0)', ['Linux']],
  ['Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)', ['macOS']],
  ['freebsd', ['Windows', 'Linux', 'macOS']],
])('the advice for %s names %j', (system, names) => {
  expect(usbTimerAdvice(system).match(/Windows|Linux|macOS/g)).toEqual(names);
});
