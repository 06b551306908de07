const ADVICE = [
  [
    /^win32$|Windows/,
    "On Windows, set the timer to 1 ms in Device Manager, under the port's advanced settings.",
  ],
  [/^linux$|X11.*Linux/, 'On Linux, write 1 to /sys/bus/usb-serial/devices/ttyUSB0/latency_timer.'],
  [/^darwin$|Macintosh/, 'macOS has no setting for this timer.'],
] as const;

/** @param system Node's name for it, or a browser's user agent. An unknown one gets all the advice. */
export function usbTimerAdvice(system: string): string {
  const own = ADVICE.find(([pattern]) => pattern.test(system));
  return own?.[1] ?? ADVICE.map(([, text]) => text).join(' ');
}

/** An FTDI chip holds a board's bytes back until its timer ends, which is 16 ms unless it is changed. */
export const USB_TIMER_ADVICE = usbTimerAdvice(
  globalThis.process?.platform ?? globalThis.navigator?.userAgent,
);
