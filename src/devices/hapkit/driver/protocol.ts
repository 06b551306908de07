/** The numbers of the wire protocol, which docs/reference/protocol.md describes. */

export const PROTOCOL_VERSION = 1;
/** What a board built with the Arduino library answers to the same hello. */
export const LIBRARY_PROTOCOL_VERSION = 2;
export const BAUD = 500_000;

export const MESSAGE = {
  hello: 0x01,
  feel: 0x02,
  push: 0x03,
  setZero: 0x04,
  readSettings: 0x05,
  writeSettings: 0x06,
  clearExtremes: 0x07,
  pace: 0x08,
  describe: 0x09,
  home: 0x0a,
  allow: 0x0b,
  command: 0x0c,
  nudge: 0x0d,
  state: 0x80,
  reply: 0x81,
  briefState: 0x82,
  report: 0x83,
  starting: 0x84,
} as const;

/** A reply starts with the request's type, its sequence number and one of these. */
export const RESULT = { done: 0, unknown: 1, invalid: 2, failed: 3 } as const;
export const REPLY_HEADER_BYTES = 3;

export const FLAG = {
  greeted: 1 << 0,
  calibrated: 1 << 1,
  zeroed: 1 << 2,
  railZeroed: 1 << 3,
  timedOut: 1 << 4,
  runaway: 1 << 5,
  hot: 1 << 6,
  clipped: 1 << 7,
  atStop: 1 << 8,
  pushExpired: 1 << 9,
  paced: 1 << 10,
} as const;

/** Which zeros a `setZero` message sets. */
export const ZERO = { handle: 1, rail: 2 } as const;

/** The board's unit of time: one pass of its servo, s. */
export const SERVO_PERIOD_S = 0.0005;

/** The time between states at the full rate, and when the host has asked for them paced, ms. */
export const STATE_PERIOD_MS = { full: 1, paced: 9 } as const;

/** The motor's full force, in the board's unit of force. */
export const FULL_FORCE = 16384;
export const FULL_DUTY = 255;

/** A test push is at most this share of the full force, and lasts at most this long, s. */
export const MAX_PUSH_SHARE = 0.5;
export const MAX_PUSH_S = 3;

/** A hot motor is limited to this share of its force. */
export const HOT_SHARE = 0.5;

/** The dead band is at most this share of the full force. */
export const MAX_DEAD_BAND_SHARE = 0.6;

/** Firmware 1.0.0 allows only this share, both for a test push and for the dead band. */
export const VERSION_1_MAX_SHARE = 0.25;

/** A soft stop begins this far inside each hard stop, m. */
export const SOFT_STOP_MARGIN_M = 0.004;

/** The board adds the dead band to a force, but never more than this many times the force. */
export const DEAD_BAND_SLOPE = 16;
export const VERSION_1_DEAD_BAND_SLOPE = 4;

/** The board's position is clamped to this many counts either side of its zero. */
export const MAX_POSITION_COUNTS = 16383;
