/** An FTDI chip holds a board's bytes back until its timer ends, which is 16 ms unless it is changed. */
export const USB_TIMER_ADVICE =
  "On Windows, set the timer to 1 ms in Device Manager, under the port's advanced settings. On " +
  'Linux, write 1 to /sys/bus/usb-serial/devices/ttyUSB0/latency_timer. macOS has no such setting.';
